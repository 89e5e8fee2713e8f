//! One row of a list of games.

use super::Speed;
use crate::clock::TimeControl;
use crate::pgn::{self, Entry};
use crate::tree::{Game, Outcome};
use whiteout_core::Color;

/// A game in a list. It keeps the text and not the tree, so that a large database fits in memory.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Listing {
    /// White's, then Black's.
    pub players: [String; 2],
    pub ratings: [Option<u32>; 2],
    pub outcome: Outcome,
    pub speed: Option<Speed>,
    /// Such as "3+2"; empty if unknown, like the next three.
    pub time_control: String,
    pub opening: String,
    pub date: String,
    /// The game's address on its site.
    pub link: String,
    /// Why it cannot be reviewed.
    pub refusal: Option<String>,
    pub(super) pgn: String,
}

pub(super) const STILL_RUNNING: &str =
    "this game is still being played, and engine help is not allowed until it ends";

impl Listing {
    /// The row for a game that a [`pgn::Reader`] found in `text`.
    pub fn of_entry(text: &str, entry: Entry) -> Self {
        let text = &text[entry.span];
        match entry.game {
            Ok(game) => Self { pgn: text.into(), ..Self::describe(&game) },
            Err(error) => Self { refusal: Some(error.to_string()), ..Self::describe(&pgn::tags_only(text)) },
        }
    }

    /// The row for `game`, without its text.
    pub fn describe(game: &Game) -> Self {
        let control = TimeControl::of(game);
        let first_tag =
            |names: &[&str]| names.iter().find_map(|name| game.tag(name)).unwrap_or_default().to_string();
        Self {
            players: Color::ALL.map(|color| game.player(color).into()),
            ratings: ["WhiteElo", "BlackElo"].map(|tag| game.tag(tag)?.parse().ok()),
            outcome: game.outcome,
            speed: Speed::of(game),
            time_control: control.map(|control| control.to_string()).unwrap_or_default(),
            opening: first_tag(&["Opening", "ChapterName", "ECO"]),
            date: first_tag(&["Date", "UTCDate"]).trim_end_matches(['?', '.']).replace('.', "-"),
            link: first_tag(&["GameURL", "Link", "Site"]),
            refusal: None,
            pgn: String::new(),
        }
    }

    /// Refuses a broadcast game that has no result yet.
    pub fn require_finished(&mut self) {
        if self.outcome == Outcome::Unknown {
            self.refusal.get_or_insert(STILL_RUNNING.into());
        }
    }

    /// The side that `name` played.
    pub fn side_of(&self, name: &str) -> Option<Color> {
        Color::ALL.into_iter().find(|color| self.players[color.index()].eq_ignore_ascii_case(name))
    }

    pub fn game(&self) -> Result<Game, String> {
        let read = || {
            pgn::Reader::new(&self.pgn)
                .next()
                .ok_or("it has no moves")?
                .game
                .map_err(|error| error.to_string())
        };
        self.refusal.clone().map_or_else(read, Err)
    }
}
