//! One row of a list of games.

use super::Speed;
use crate::clock::TimeControl;
use crate::pgn::{self, Entry, Fault, GameError, Warning};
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
    pub refusal: Option<Refusal>,
    pub warnings: Vec<Warning>,
    pgn: String,
}

/// Why a game cannot be reviewed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("this game is still being played, and engine help is not allowed until it ends")]
    Running,
    #[error("it ended before any move was played")]
    NoMoves,
    #[error("{}", Fault::Variant(.0.clone()))]
    Variant(String),
    #[error("the site sent it in a form that cannot be read")]
    Malformed,
    #[error(transparent)]
    Pgn(Box<GameError>),
}

impl Refusal {
    pub(super) fn variant(name: &str) -> Self {
        Self::Variant(name.chars().take(40).collect())
    }
}

impl From<GameError> for Refusal {
    fn from(error: GameError) -> Self {
        Self::Pgn(Box::new(error))
    }
}

/// The first game of `text`.
pub(super) fn read_game(text: &str) -> Result<Game, Refusal> {
    Ok(pgn::Reader::new(text).next().ok_or(Refusal::Malformed)?.game?)
}

impl Listing {
    /// The row for a game that a [`pgn::Reader`] or a [`pgn::Stream`] found in `text`.
    pub fn of_entry(text: &str, entry: Entry) -> Self {
        let text = &text[entry.span];
        match entry.game {
            Ok(game) => Self { pgn: text.into(), warnings: entry.warnings, ..Self::describe(&game) },
            Err(error) => Self { refusal: Some(error.into()), ..Self::describe(&pgn::tags_only(text)) },
        }
    }

    /// The row for a game of a site. `header` gives the tags of one that is refused.
    pub(super) fn of_reply(game: Result<Game, Refusal>, header: impl FnOnce() -> Game) -> Self {
        match game {
            Ok(game) => Self { pgn: pgn::write(&game), ..Self::describe(&game) },
            Err(refusal) => Self { refusal: Some(refusal), ..Self::describe(&header()) },
        }
    }

    /// The row for `game`, without its text.
    pub fn describe(game: &Game) -> Self {
        let first_tag =
            |names: &[&str]| names.iter().find_map(|name| game.tag(name)).unwrap_or_default().to_string();
        Self {
            players: Color::ALL.map(|color| game.player(color).into()),
            ratings: ["WhiteElo", "BlackElo"].map(|tag| game.tag(tag)?.parse().ok()),
            outcome: game.outcome,
            speed: Speed::of(game),
            time_control: TimeControl::of(game).map(|control| control.to_string()).unwrap_or_default(),
            opening: first_tag(&["Opening", "ChapterName", "ECO"]),
            date: first_tag(&["Date", "UTCDate"]).trim_end_matches(['?', '.']).replace('.', "-"),
            link: first_tag(&["GameURL", "Link", "Site"]),
            ..Self::default()
        }
    }

    /// Refuses a broadcast game that has no result yet.
    pub fn require_finished(&mut self) {
        if self.outcome == Outcome::Unknown {
            self.refusal.get_or_insert(Refusal::Running);
        }
    }

    /// The side that `name` played.
    pub fn side_of(&self, name: &str) -> Option<Color> {
        Color::ALL.into_iter().find(|color| self.players[color.index()].eq_ignore_ascii_case(name))
    }

    /// About how much memory it holds.
    pub fn bytes(&self) -> usize {
        size_of::<Self>() + self.pgn.len()
    }

    pub fn game(&self) -> Result<Game, Refusal> {
        self.refusal.clone().map_or_else(|| read_game(&self.pgn), Err)
    }
}
