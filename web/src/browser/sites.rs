//! Talking to lichess and chess.com, one request at a time.

use super::http::{self, Failure};
use crate::model::games::Cursor;
use leptos::prelude::document;
use std::cell::Cell;
use whiteout_game::import::chesscom::{self, GameRef, Month};
use whiteout_game::import::{BadReply, Listing, Site, lichess};

/// After a 429, both sites ask for a minute of quiet.
const BACK_OFF_MS: f64 = 60_000.0;
const PAGE: usize = 30;
const JSON: &str = "application/json";

thread_local! {
    static QUIET_UNTIL: [Cell<f64>; 2] = const { [Cell::new(0.0), Cell::new(0.0)] };
}

/// A failure in words that say what to do next.
pub struct Problem {
    pub text: String,
    pub not_found: bool,
}

impl From<String> for Problem {
    fn from(text: String) -> Self {
        Self { text, not_found: false }
    }
}

impl From<BadReply> for Problem {
    fn from(_: BadReply) -> Self {
        "The site sent a reply that is not a game. Try again later, or paste the PGN.".to_string().into()
    }
}

/// `missing` says what a 404 means.
async fn get(
    site: Site,
    path: &str,
    accept: &str,
    missing: &str,
    on_progress: impl FnMut(&mut Vec<u8>),
) -> Result<String, Problem> {
    let name = site.name();
    let wait = |ms: f64| {
        format!(
            "{name} has had too many requests from here. Wait {} seconds, then try again.",
            (ms / 1000.0).ceil()
        )
    };
    let quiet_ms = QUIET_UNTIL.with(|until| until[site as usize].get()) - js_sys::Date::now();
    if quiet_ms > 0.0 {
        return Err(wait(quiet_ms).into());
    }
    // The addresses stand in index.html, so that tests can point them at a mock.
    let tag = document().query_selector(&format!("meta[name={}-api]", name.replace('.', ""))).ok().flatten();
    let base = tag
        .and_then(|tag| tag.get_attribute("content"))
        .ok_or(format!("This copy of the site has no address for {name}."))?;
    let failure = match http::stream(&format!("{base}{path}"), accept, on_progress).await {
        Ok(body) => return Ok(String::from_utf8_lossy(&body).into()),
        Err(failure) => failure,
    };
    let text = match failure {
        Failure::Status(404) => missing.into(),
        Failure::Status(410) => format!(
            "{name} says that this is gone for good, as when an account is closed. If you have the PGN, paste it here."
        ),
        Failure::Status(429) => {
            QUIET_UNTIL.with(|until| until[site as usize].set(js_sys::Date::now() + BACK_OFF_MS));
            wait(BACK_OFF_MS)
        }
        Failure::Status(401 | 403) => format!(
            "{name} does not give this out without a login. Download the PGN there and paste it here."
        ),
        Failure::Status(status) => {
            format!("{name} answered with error {status}. Try again later, or paste the PGN.")
        }
        Failure::Network => format!(
            "{name} could not be reached. Check your connection; after many requests, wait a minute. Or paste the PGN."
        ),
        Failure::TooLarge => {
            format!("{name} sent more than this page can hold. Choose a single round, chapter or game.")
        }
    };
    Err(Problem { text, not_found: failure == Failure::Status(404) })
}

pub async fn lichess_game(id: &str) -> Result<Listing, Problem> {
    let json = get(
        Site::Lichess,
        &lichess::game_path(id),
        JSON,
        &format!("lichess has no game {id}. Check the link."),
        |_| (),
    )
    .await?;
    Ok(lichess::Reply::parse(&json)?.listing())
}

pub async fn lichess_pgn(path: &str) -> Result<String, Problem> {
    let missing = "lichess has no public study or broadcast at that link. If it is private, download its PGN there and paste it here.";
    get(Site::Lichess, path, "application/x-chess-pgn", missing, |_| ()).await
}

/// The place from which `name`'s newest games are fetched.
pub async fn first_cursor(site: Site, name: &str) -> Result<Cursor, Problem> {
    if site == Site::Lichess {
        return Ok(Cursor::Lichess { before: None });
    }
    Ok(Cursor::ChessCom { months: chess_com_months(name).await? })
}

/// Fetches one page or month of `name`'s games, and returns where the next begins.
pub async fn page(name: &str, cursor: Cursor, on_game: impl Fn(Listing)) -> Result<Option<Cursor>, Problem> {
    match cursor {
        Cursor::Lichess { before } => lichess_page(name, before, on_game).await,
        Cursor::ChessCom { mut months } => {
            let Some(month) = months.pop() else { return Ok(None) };
            for (index, game) in chess_com_month(name, month).await?.iter().enumerate() {
                on_game(game.listing());
                if index % 50 == 49 {
                    super::breathe().await;
                }
            }
            Ok((!months.is_empty()).then_some(Cursor::ChessCom { months }))
        }
    }
}

async fn lichess_page(
    name: &str,
    mut before: Option<u64>,
    on_game: impl Fn(Listing),
) -> Result<Option<Cursor>, Problem> {
    let (path, mut count, mut fault) =
        (lichess::games_path(name, None, before.map(|time| time - 2), PAGE), 0, None);
    let mut take = |text: &str| {
        for line in text.lines().filter(|line| !line.trim().is_empty()) {
            match lichess::Reply::parse(line) {
                Ok(reply) => {
                    (count, before) = (count + 1, Some(reply.created_at));
                    on_game(reply.listing());
                }
                Err(reason) => fault = Some(reason),
            }
        }
    };
    let whole_lines = |body: &mut Vec<u8>| {
        let end = body.iter().rposition(|&byte| byte == b'\n').map_or(0, |at| at + 1);
        take(&String::from_utf8_lossy(body.drain(..end).as_slice()));
    };
    match get(Site::Lichess, &path, "application/x-ndjson", "", whole_lines).await {
        Ok(rest) => take(&rest),
        // The export has been seen to answer 404 for players who exist.
        Err(Problem { not_found: true, .. }) => {
            let profile =
                get(Site::Lichess, &lichess::user_path(name), JSON, &no_player(Site::Lichess, name), |_| ())
                    .await?;
            let reason = if profile.replace(' ', "").contains("\"disabled\":true") {
                "has closed the account"
            } else {
                "exists, but lichess will not list the games"
            };
            return Err(format!("{name} {reason}. Paste a game's link or PGN instead.").into());
        }
        Err(problem) => return Err(problem),
    }
    fault.map_or(Ok((count >= PAGE).then_some(Cursor::Lichess { before })), |reason| Err(reason.into()))
}

fn no_player(site: Site, name: &str) -> String {
    format!("{} has no player called {name}. Check the spelling, or try the other site.", site.name())
}

async fn chess_com_months(name: &str) -> Result<Vec<Month>, Problem> {
    Ok(chesscom::months(
        &get(Site::ChessCom, &chesscom::archives_path(name), JSON, &no_player(Site::ChessCom, name), |_| ())
            .await?,
    )?)
}

async fn chess_com_month(name: &str, month: Month) -> Result<Vec<chesscom::Reply>, Problem> {
    match get(Site::ChessCom, &chesscom::month_path(name, month), JSON, "", |_| ()).await {
        // A listed month can be without data.
        Err(Problem { not_found: true, .. }) => Ok(Vec::new()),
        reply => Ok(chesscom::games(&reply?)?),
    }
}

/// Looks through `name`'s months, newest first, for one game.
pub async fn chess_com_game(
    name: &str,
    wanted: &GameRef,
    on_progress: impl Fn(String),
) -> Result<Option<Listing>, Problem> {
    let months = chess_com_months(name).await?;
    for (index, month) in months.iter().rev().enumerate() {
        on_progress(format!("Searching {name}'s games of {month}, month {} of {}…", index + 1, months.len()));
        if let Some(game) = chess_com_month(name, *month).await?.iter().find(|game| game.is(wanted)) {
            return Ok(Some(game.listing()));
        }
    }
    Ok(None)
}
