//! Asking the two sites for games. Nothing here is stored.

use super::client::RETRIES;
use super::{Client, Problem, Request};
use crate::Account;
use whiteout_game::import::chesscom::{self, GameRef, Month};
use whiteout_game::import::{Listing, Site, lichess};

/// Lichess sends 20 games a second, so a list shows in about a second and a half.
const PAGE: usize = 30;

/// Where a player's older games are to be fetched from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cursor(Place);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Place {
    Newest,
    Until(u64),
    /// Those not yet fetched, oldest first.
    Months(Vec<Month>),
}

impl Cursor {
    pub const NEWEST: Self = Self(Place::Newest);
}

impl Client {
    pub async fn lichess_game(&self, id: &str) -> Result<Listing, Problem> {
        match self.get(&Request::json(Site::Lichess, lichess::game_path(id)), lichess::Reply::parse).await {
            Err(problem) if problem.may_be_missing() => Err(Problem::NoGame(id.into())),
            reply => Ok(reply?.listing()),
        }
    }

    /// The PGN of a study or a chapter.
    pub async fn study(&self, path: &str) -> Result<String, Problem> {
        self.lichess_pgn(path, Problem::NoStudy).await
    }

    /// The PGN of a broadcast or a round.
    pub async fn broadcast(&self, path: &str) -> Result<String, Problem> {
        self.lichess_pgn(path, Problem::NoBroadcast).await
    }

    async fn lichess_pgn(&self, path: &str, refused: Problem) -> Result<String, Problem> {
        let request = Request { site: Site::Lichess, path: path.into(), accept: "application/x-chess-pgn" };
        self.get(&request, |pgn| Ok(pgn.into())).await.map_err(|problem| match problem {
            Problem::NotFound(_) | Problem::Hidden(_) | Problem::NeedsLogin(_) => refused,
            other => other,
        })
    }

    /// Fails if there is no such account, or it is closed.
    pub async fn check_account(&self, account: &Account) -> Result<(), Problem> {
        let Account { site, name } = account;
        let is_closed = match site {
            Site::Lichess => {
                self.get(&Request::json(*site, lichess::user_path(name)), lichess::is_closed).await
            }
            Site::ChessCom => self.get(&Request::json(*site, chesscom::user_path(name)), |_| Ok(false)).await,
        };
        match is_closed {
            Ok(false) => Ok(()),
            Ok(true) => Err(Problem::Closed(name.clone())),
            Err(problem) if problem.may_be_missing() => Err(Problem::NoPlayer(*site, name.clone())),
            Err(problem) => Err(problem),
        }
    }

    /// One page or month of a player's games, newest first, and where the next begins. Pages may overlap.
    pub async fn page(
        &self,
        account: &Account,
        cursor: Cursor,
    ) -> Result<(Vec<Listing>, Option<Cursor>), Problem> {
        let mut months = match (account.site, cursor.0) {
            (_, Place::Until(time)) => return self.lichess_page(account, Some(time)).await,
            (Site::Lichess, _) => return self.lichess_page(account, None).await,
            (Site::ChessCom, Place::Newest) => self.months(account).await?,
            (Site::ChessCom, Place::Months(months)) => months,
        };
        let Some(month) = months.pop() else { return Ok((Vec::new(), None)) };
        let games = match self.month(account, month).await {
            // A month can stay without data, and must not hide those before it.
            Err(problem) if problem.may_be_missing() => Vec::new(),
            games => games?,
        };
        let older = (!months.is_empty()).then_some(Cursor(Place::Months(months)));
        Ok((games.iter().map(chesscom::Reply::listing).collect(), older))
    }

    async fn lichess_page(
        &self,
        account: &Account,
        until: Option<u64>,
    ) -> Result<(Vec<Listing>, Option<Cursor>), Problem> {
        let games =
            self.lichess_games(account, lichess::games_path(&account.name, None, until, PAGE)).await?;
        let oldest = games.iter().map(|game| game.created_at).min();
        let older = oldest.filter(|&oldest| games.len() >= PAGE && until.is_none_or(|until| oldest < until));
        Ok((
            games.iter().map(lichess::Reply::listing).collect(),
            older.map(|time| Cursor(Place::Until(time))),
        ))
    }

    /// Looks through a chess.com player's months, newest first. `on_month` is told each, and how many there are.
    pub async fn find_in_archives(
        &self,
        account: &Account,
        game: &GameRef,
        on_month: impl Fn(Month, usize, usize),
    ) -> Result<Option<Listing>, Problem> {
        let months = self.months(account).await?;
        for (number, &month) in (1..).zip(months.iter().rev()) {
            on_month(month, number, months.len());
            let games = match self.month(account, month).await {
                Err(problem) if problem.may_be_missing() => continue,
                games => games?,
            };
            if let Some(found) = games.iter().find(|reply| reply.is(game)) {
                return Ok(Some(found.listing()));
            }
        }
        Ok(None)
    }

    pub(super) async fn lichess_games(
        &self,
        account: &Account,
        path: String,
    ) -> Result<Vec<lichess::Reply>, Problem> {
        let request = Request { site: Site::Lichess, path, accept: "application/x-ndjson" };
        self.players_list(account, async || self.get(&request, lichess::games).await).await
    }

    pub(super) async fn months(&self, account: &Account) -> Result<Vec<Month>, Problem> {
        let request = Request::json(Site::ChessCom, chesscom::archives_path(&account.name));
        self.players_list(account, async || self.get(&request, chesscom::months).await).await
    }

    /// A list has been seen to be missing for a player who exists, so the account is looked up first.
    async fn players_list<T>(
        &self,
        account: &Account,
        get: impl AsyncFn() -> Result<T, Problem>,
    ) -> Result<T, Problem> {
        let problem = match get().await {
            Err(problem) if problem.may_be_missing() => problem,
            list => return list,
        };
        self.check_account(account).await?;
        match problem {
            // The export has a limit of its own, and its 429 may lack CORS headers.
            Problem::Hidden(Site::Lichess) => self.keep_quiet(Site::Lichess, 1),
            _ => self.pause().await,
        }
        let unlisted = Problem::Unlisted(account.site, account.name.clone());
        get().await.map_err(|problem| if problem.may_be_missing() { unlisted } else { problem })
    }

    /// A month that the archives name. A passing fault of the server can look like a 404.
    pub(super) async fn month(
        &self,
        account: &Account,
        month: Month,
    ) -> Result<Vec<chesscom::Reply>, Problem> {
        let request = Request::json(Site::ChessCom, chesscom::month_path(&account.name, month));
        for _ in 0..RETRIES {
            match self.get(&request, chesscom::games).await {
                Err(problem) if problem.may_be_missing() => self.pause().await,
                games => return games,
            }
        }
        self.get(&request, chesscom::games).await
    }
}
