//! A sync: every game of a profile's accounts, newest first.

use super::progress::{Archive, Progress, Span};
use super::{AccountReport, Client, Problem, Report, Skip};
use crate::games::BATCH;
use crate::{Account, Added, Error, Library, Origin, ProfileId, Result};
use std::collections::{BTreeMap, BTreeSet};
use whiteout_game::import::chesscom::Month;
use whiteout_game::import::{Refusal, Site, is_practice, lichess};
use whiteout_game::tree::Game;

/// How many of the player's latest games a sync queues for review.
pub const LATEST_GAMES: usize = 30;
/// Lichess sends 20 games a second, so a page takes two and a half.
const PAGE: usize = 50;
/// A longer list of running games only costs a request for each that it leaves out.
const MOST_RUNNING: usize = 300;
/// How long after its end a month may still gain games: chess.com's data can be 12 hours old, and its
/// months need not end at midnight UTC.
const SETTLING_MS: u64 = 3 * 24 * 3_600_000;

/// How far back a sync goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    /// The games since the last sync. With no earlier one, at least the [`LATEST_GAMES`].
    New,
    All,
}

impl Library {
    /// Adds the games of the profile's accounts that it lacks, and queues the latest for review.
    /// `watch` sees the report grow. A site's failure is in the report; an error is the store's.
    pub async fn sync(
        &self,
        profile: &ProfileId,
        client: &Client,
        reach: Reach,
        watch: impl Fn(&Report),
    ) -> Result<Report> {
        let accounts: Vec<Account> = self.profile(profile).await?.accounts().cloned().collect();
        let mut runs: Vec<Run> =
            accounts.iter().map(|account| Run::new(self, client, profile, account)).collect();
        let report = |runs: &[Run], current| Report {
            accounts: runs.iter().map(|run| run.report.clone()).collect(),
            current,
        };
        // Every account's latest games come first, so that their reviews need not wait for years of history.
        for enough in [LATEST_GAMES, usize::MAX] {
            for index in 0..runs.len() {
                while !runs[index].has_reached(reach) && runs[index].report.added < enough {
                    watch(&report(&runs, Some(index)));
                    runs[index].advance().await?;
                }
            }
            // A sync that nobody asked for does not fill a queue that the player has emptied.
            let has_news = runs.iter().any(|run| reach == Reach::All || run.report.added > 0);
            if enough == LATEST_GAMES && has_news {
                self.queue_latest(profile, LATEST_GAMES).await?;
            }
        }
        Ok(report(&runs, None))
    }

    /// Whether the last sync of `account` stopped with games left to fetch.
    pub async fn is_sync_unfinished(&self, profile: &ProfileId, account: &Account) -> Result<bool> {
        let key = Progress::key(profile, account);
        self.transaction(async |tx| Ok(tx.progress(&key).await?.is_unfinished)).await
    }
}

/// What an account's next request is for.
#[derive(Clone, Debug, PartialEq, Eq)]
enum Stage {
    Start,
    /// Lichess: the games that were running, and are no longer listed as such.
    Ended(Vec<(String, u64)>),
    /// Lichess: the games since the newest that has been seen.
    Newest,
    Gaps,
    /// Chess.com: the months to fetch, oldest first, and the newest that there is.
    Months(Vec<Month>, Option<Month>),
    Done,
}

enum Stop {
    Site(Problem),
    Store(Error),
}

impl From<Problem> for Stop {
    fn from(problem: Problem) -> Self {
        Self::Site(problem)
    }
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Store(error)
    }
}

/// A game of a reply.
struct Fetched {
    id: String,
    game: Result<Game, Refusal>,
    /// Whether an earlier request has dealt with it, so that skipping it is no news.
    is_repeat: bool,
}

/// The sync of one account.
struct Run<'a> {
    library: &'a Library,
    client: &'a Client,
    profile: &'a ProfileId,
    account: &'a Account,
    stage: Stage,
    /// As it was last stored.
    progress: Progress,
    /// Whether no earlier sync has seen a game.
    is_first: bool,
    counted: BTreeSet<String>,
    report: AccountReport,
}

impl<'a> Run<'a> {
    fn new(library: &'a Library, client: &'a Client, profile: &'a ProfileId, account: &'a Account) -> Self {
        let (progress, counted, report) =
            (Progress::default(), BTreeSet::new(), AccountReport::new(account.clone()));
        Self {
            library,
            client,
            profile,
            account,
            stage: Stage::Start,
            progress,
            is_first: true,
            counted,
            report,
        }
    }

    fn has_reached(&self, reach: Reach) -> bool {
        let is_history_next = match &self.stage {
            Stage::Done => return true,
            Stage::Gaps => self.progress.latest_gap().is_some_and(|gap| gap.from == 0),
            Stage::Months(months, _) => months.last().is_some_and(|&next| self.progress.begins_after(next)),
            _ => false,
        };
        let seen = self.report.added + self.counted.len();
        reach == Reach::New && is_history_next && (!self.is_first || seen >= LATEST_GAMES)
    }

    /// Makes one request, and stores what it brings.
    async fn advance(&mut self) -> Result<()> {
        let next = match std::mem::replace(&mut self.stage, Stage::Done) {
            Stage::Start => self.start().await,
            Stage::Ended(games) => self.fetch_ended(games).await,
            Stage::Newest => self.fetch_span(self.progress.newest(), None).await,
            Stage::Gaps => match self.progress.latest_gap() {
                Some(gap) => self.fetch_span(Some(gap.from), Some(gap.to)).await,
                None => self.finish().await,
            },
            Stage::Months(months, newest) => self.fetch_month(months, newest).await,
            Stage::Done => Ok(Stage::Done),
        };
        match next {
            Ok(stage) => self.stage = stage,
            Err(Stop::Site(problem)) => self.report.problem = Some(problem),
            Err(Stop::Store(error)) => return Err(error),
        }
        Ok(())
    }

    async fn start(&mut self) -> Result<Stage, Stop> {
        let key = Progress::key(self.profile, self.account);
        self.progress = self.library.transaction(async |tx| tx.progress(&key).await).await?;
        self.is_first = self.progress.is_empty();
        if self.account.site == Site::ChessCom {
            let mut months = self.client.months(self.account).await?;
            let newest = months.last().copied();
            months.retain(|&month| !self.progress.archive(month).is_some_and(|archive| archive.is_final));
            return Ok(Stage::Months(months, newest));
        }
        // Lists are in the order of creation, so a game that has ended since is behind newer ones.
        let mut ended = self.progress.running.clone();
        if !ended.is_empty() {
            let path = lichess::running_path(&self.account.name, MOST_RUNNING);
            for game in self.client.lichess_games(self.account, path).await? {
                if game.is_running() && ended.remove(&game.id).is_some() {
                    self.count_skip(game.id, Skip::Running);
                }
            }
        }
        Ok(Stage::Ended(ended.into_iter().collect()))
    }

    async fn fetch_ended(&mut self, mut games: Vec<(String, u64)>) -> Result<Stage, Stop> {
        let Some((id, time)) = games.pop() else { return Ok(Stage::Newest) };
        // Not the game's own address: there, one that lichess has since removed looks like a failure.
        let path = lichess::games_path(&self.account.name, Some(time), Some(time), PAGE);
        let mut replies = self.lichess_games(path, true).await?;
        replies.retain(|reply| reply.id == id);
        self.keep_lichess(&replies, |progress| _ = progress.running.remove(&id)).await?;
        Ok(Stage::Ended(games))
    }

    /// Fetches the newest page of the games from `since` to `until`. Pages overlap by the games of one
    /// millisecond, of which a page's end may have cut some off.
    async fn fetch_span(&mut self, since: Option<u64>, until: Option<u64>) -> Result<Stage, Stop> {
        let path = lichess::games_path(&self.account.name, since.filter(|&time| time > 0), until, PAGE);
        let replies = self.lichess_games(path, until.is_some()).await?;
        let times = || replies.iter().map(|reply| reply.created_at);
        let span = match (times().min().zip(times().max()), until) {
            (seen, None) => seen.map(|(from, to)| Span { from, to }),
            (Some((from, _)), Some(to)) if from < to => Some(Span { from, to }),
            // A page full of one moment's games would be asked for without end.
            (_, Some(to)) if replies.len() >= PAGE => Some(Span { from: to.saturating_sub(2), to }),
            // A short page is no proof that there are no more games, but a page with no older one is.
            (_, Some(to)) => Some(Span { from: since.unwrap_or(0), to }),
        };
        self.keep_lichess(&replies, |progress| span.into_iter().for_each(|span| progress.cover(span)))
            .await?;
        Ok(Stage::Gaps)
    }

    /// An empty list where a game `is_expected` is believed only the second time: games are seldom removed.
    async fn lichess_games(&self, path: String, is_expected: bool) -> Result<Vec<lichess::Reply>, Problem> {
        let replies = self.client.lichess_games(self.account, path.clone()).await?;
        if !replies.is_empty() || !is_expected {
            return Ok(replies);
        }
        self.client.pause().await;
        self.client.lichess_games(self.account, path).await
    }

    async fn keep_lichess(&mut self, replies: &[lichess::Reply], mark: impl Fn(&mut Progress)) -> Result<()> {
        let read = |reply: &lichess::Reply| Fetched {
            id: reply.id.clone(),
            game: reply.game(),
            is_repeat: self.progress.covers(reply.created_at)
                && !self.progress.running.contains_key(&reply.id),
        };
        let fetched: Vec<Fetched> = replies.iter().map(read).collect();
        let times = replies.iter().zip(&fetched).map(|(reply, fetched)| {
            (&reply.id, matches!(fetched.game, Err(Refusal::Running)).then_some(reply.created_at))
        });
        let running: BTreeMap<&String, Option<u64>> = times.collect();
        self.keep(fetched, |progress| {
            mark(progress);
            for (&id, &time) in &running {
                match time {
                    Some(time) => progress.running.insert(id.clone(), time),
                    None => progress.running.remove(id),
                };
            }
        })
        .await
    }

    async fn fetch_month(&mut self, mut months: Vec<Month>, newest: Option<Month>) -> Result<Stage, Stop> {
        let Some(month) = months.pop() else { return self.finish().await };
        let replies = match self.client.month(self.account, month).await {
            Err(problem) if problem.is_local() => {
                self.report.missed_months.push(month);
                return Ok(Stage::Months(months, newest));
            }
            replies => replies?,
        };
        // The device's clock may be wrong, so a later month must also have begun on the site.
        let is_over = month.end_ms().is_some_and(|end| end + SETTLING_MS < self.library.now());
        let is_final = is_over && Some(month) != newest;
        let seen = self.progress.archive(month).map(|archive| archive.latest);
        let archive = replies.first().map(|latest| Archive { month, latest: latest.end_time, is_final });
        let mut batches = replies.chunks(BATCH).peekable();
        while let Some(batch) = batches.next() {
            let fetched = batch.iter().map(|reply| Fetched {
                id: reply.url.clone(),
                game: reply.game(),
                is_repeat: Some(reply.end_time) <= seen,
            });
            let done = archive.filter(|_| batches.peek().is_none());
            self.keep(fetched.collect(), |progress| {
                done.into_iter().for_each(|done| progress.add_archive(done))
            })
            .await?;
        }
        Ok(Stage::Months(months, newest))
    }

    async fn finish(&mut self) -> Result<Stage, Stop> {
        let is_unfinished = !self.report.is_complete();
        self.keep(Vec::new(), |progress| progress.is_unfinished = is_unfinished).await?;
        Ok(Stage::Done)
    }

    /// Stores games and `mark`'s change of the progress, both or neither.
    async fn keep(&mut self, fetched: Vec<Fetched>, mark: impl Fn(&mut Progress)) -> Result<()> {
        let (mut games, mut sources, mut skips) = (Vec::new(), Vec::new(), Vec::new());
        for Fetched { id, game, is_repeat } in fetched {
            match game {
                Ok(game) => {
                    games.push(game);
                    sources.push((id, is_repeat));
                }
                Err(refusal) => skips.push((id, is_repeat, Skip::from(&refusal))),
            }
        }
        let (key, origin) = (Progress::key(self.profile, self.account), Origin::Sync(self.account.site));
        let (added, progress) = (self.library)
            .transaction(async |tx| {
                let added = tx.add_games(self.profile, &games, origin).await?;
                let mut progress = tx.progress(&key).await?;
                progress.is_unfinished = true;
                mark(&mut progress);
                tx.put(&key, &progress);
                Ok((added, progress))
            })
            .await?;
        self.progress = progress;
        for (((id, is_repeat), game), (_, added)) in sources.into_iter().zip(&games).zip(added) {
            match added {
                Added::New => {
                    self.report.added += 1;
                    self.report.practice += usize::from(is_practice(game));
                }
                Added::Known | Added::Merged => skips.push((id, is_repeat, Skip::Known)),
                Added::Deleted => skips.push((id, is_repeat, Skip::Deleted)),
                Added::Empty => skips.push((id, is_repeat, Skip::NoMoves)),
            }
        }
        for (id, _, skip) in skips.into_iter().filter(|(_, is_repeat, _)| !is_repeat) {
            self.count_skip(id, skip);
        }
        Ok(())
    }

    fn count_skip(&mut self, id: String, skip: Skip) {
        if self.counted.insert(id) {
            *self.report.skipped.entry(skip).or_default() += 1;
        }
    }
}
