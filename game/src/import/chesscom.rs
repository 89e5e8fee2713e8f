//! Chess.com's published-data API. It has no way to ask for one game, only for a player's months.

use super::listing::read_game;
use super::{BadReply, Listing, Refusal, Speed};
use crate::pgn;
use crate::tree::{Game, Outcome};
use chrono::{Months, NaiveDate, NaiveTime};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::fmt;
use whiteout_core::{Color, Position};

/// Other spellings of the name are redirected, which a page may not be allowed to follow.
pub fn user_path(name: &str) -> String {
    format!("/pub/player/{}", name.to_lowercase())
}

pub fn archives_path(name: &str) -> String {
    format!("{}/games/archives", user_path(name))
}

pub fn month_path(name: &str, month: Month) -> String {
    format!("{}/games/{}/{:02}", user_path(name), month.0, month.1)
}

/// A year, and a month from 1 to 12. An archive holds the games that ended in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Month(u16, u8);

impl Month {
    fn of_url(url: &str) -> Option<Self> {
        let (year, month) = url.rsplit_once("/games/")?.1.split_once('/')?;
        Some(Self(year.parse().ok()?, month.parse().ok()?)).filter(|month| month.end_ms().is_some())
    }

    /// When the next month begins, in milliseconds since 1970.
    pub fn end_ms(self) -> Option<u64> {
        let next =
            NaiveDate::from_ymd_opt(self.0.into(), self.1.into(), 1)?.checked_add_months(Months::new(1))?;
        next.and_time(NaiveTime::MIN).and_utc().timestamp_millis().try_into().ok()
    }
}

impl fmt::Display for Month {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{:02}", self.0, self.1)
    }
}

/// The months in an archive list, oldest first. Its addresses are not followed as they are.
pub fn months(json: &str) -> Result<Vec<Month>, BadReply> {
    #[derive(Deserialize)]
    struct Archives {
        archives: Vec<String>,
    }
    let Archives { archives } = serde_json::from_str(json)?;
    let mut months: Vec<Month> =
        archives.iter().map(|url| Month::of_url(url)).collect::<Option<_>>().ok_or(BadReply)?;
    months.sort();
    Ok(months)
}

/// The games of a month, newest first. One that is odd is refused later: it must not hide the rest.
pub fn games(json: &str) -> Result<Vec<Reply>, BadReply> {
    #[derive(Deserialize)]
    struct Archive {
        games: Vec<Value>,
    }
    let Archive { games } = serde_json::from_str(json)?;
    let read = |game: &Value| {
        Reply::deserialize(game).unwrap_or_else(|_| Reply {
            url: game["url"].as_str().unwrap_or_default().into(),
            end_time: game["end_time"].as_u64().unwrap_or_default(),
            ..Reply::default()
        })
    };
    let mut games: Vec<Reply> = games.iter().map(read).collect();
    games.sort_by_key(|game| game.end_time);
    games.reverse();
    Ok(games)
}

/// A game as a link names it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameRef {
    pub id: String,
    /// If the link says. A live game and a daily one can have the same number.
    pub is_daily: Option<bool>,
}

/// One game as the API sends it.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Reply {
    pub url: String,
    /// Seconds since 1970.
    pub end_time: u64,
    uuid: String,
    pgn: Option<String>,
    rules: String,
    initial_setup: String,
    time_class: String,
    eco: String,
    white: Player,
    black: Player,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Player {
    username: String,
}

impl Reply {
    pub fn is(&self, game: &GameRef) -> bool {
        let tagged = self.pgn.as_deref().and_then(|pgn| pgn.split_once("[Link \"")?.1.split('"').next());
        let has_id = |link: &str| link.rsplit('/').next() == Some(&game.id);
        let is_same_kind = game.is_daily.is_none_or(|is_daily| is_daily == (self.time_class == "daily"));
        self.uuid == game.id || (is_same_kind && (has_id(&self.url) || tagged.is_some_and(has_id)))
    }

    pub fn listing(&self) -> Listing {
        let header = || {
            let mut header = pgn::tags_only(self.pgn.as_deref().unwrap_or_default());
            crate::clock::stamp(&mut header, self.end_time);
            self.write_tags(&mut header);
            header
        };
        let mut row = Listing::of_reply(self.game(), header);
        row.link.clone_from(&self.url);
        row
    }

    pub fn game(&self) -> Result<Game, Refusal> {
        if !matches!(self.rules.as_str(), "" | "chess" | "chess960" | "oddschess") {
            return Err(Refusal::variant(&self.rules));
        }
        let mut text = pgn::tidy(self.pgn.as_deref().ok_or(Refusal::Malformed)?);
        let start = Position::from_fen(&self.initial_setup).ok();
        if let Some(start) = start.filter(|start| *start != Position::default() && !text.contains("[FEN ")) {
            text.insert_str(0, &format!("[FEN \"{}\"]\n", start.fen()));
        }
        let mut game = read_game(&text)?;
        if game.end() == Game::ROOT {
            return Err(Refusal::NoMoves);
        } else if game.outcome == Outcome::Unknown {
            return Err(Refusal::Running);
        }
        self.write_tags(&mut game);
        Ok(game)
    }

    fn write_tags(&self, game: &mut Game) {
        // The PGN keeps the names of its day, while these follow a change of name.
        for (color, player) in Color::ALL.into_iter().zip([&self.white, &self.black]) {
            if !player.username.is_empty() {
                game.set_tag(&color.to_string(), &player.username);
            }
        }
        Speed::from_name(&self.time_class).inspect(|speed| speed.tag(game));
        // The opening's name is in an address, followed by the moves that define the line.
        if let Some((_, slug)) = self.eco.rsplit_once("/openings/") {
            let words = slug.split("...").next().unwrap_or(slug).split('-');
            let words: Vec<&str> =
                words.take_while(|word| !word.starts_with(|first: char| first.is_ascii_digit())).collect();
            game.set_tag("Opening", words.join(" ").trim_end_matches(" with"));
        }
    }
}
