//! What a page and the engine's worker say to each other. docs/browser.md shows the same as JavaScript.
//!
//! Moves travel in UCI's notation, with castling as king takes rook.

#[cfg(feature = "serve")]
mod script;
#[cfg(feature = "serve")]
mod serve;

#[cfg(feature = "serve")]
pub use {
    script::run_script,
    serve::{serve, warm_up},
};

use serde::{Deserialize, Serialize};
use whiteout_core::{CastlingNotation, FenError, GameLine, IllegalMove, Move, Position};

/// A question to the engine. It holds all that it depends on, so any worker can answer it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Request {
    /// Answered by [`Update::Decision`].
    Search(Search),
    /// Answered by [`Update::Priors`].
    Priors { game: Game, rating: u32 },
}

/// A start position and the moves played from it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Game {
    /// `None` is the standard start.
    pub fen: Option<String>,
    pub moves: Vec<String>,
}

/// The first limit reached ends a search. With none, it runs until it is stopped.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Search {
    pub game: Game,
    pub depth: Option<u32>,
    pub nodes: Option<u64>,
    pub move_time_ms: Option<u64>,
    pub clock: Option<Clock>,
    /// If not empty, only these first moves are searched.
    pub first_moves: Vec<String>,
    /// How many best lines to find.
    pub lines: usize,
    pub method: Method,
    /// Plays as a person of this rating. `None` is full strength.
    pub rating: Option<u32>,
    /// At most; the worker may have fewer.
    pub threads: usize,
    pub hash_megabytes: usize,
    /// `false` selects the hand-written evaluation.
    pub nnue: bool,
    pub book: bool,
    /// Forgets all earlier searches first.
    pub fresh: bool,
    /// Sends an [`Update::Analysis`] after each iteration.
    pub progress: bool,
}

impl Default for Search {
    fn default() -> Self {
        Self {
            game: Game::default(),
            depth: None,
            nodes: None,
            move_time_ms: None,
            clock: None,
            first_moves: Vec::new(),
            lines: 1,
            method: Method::AlphaBeta,
            rating: None,
            threads: 1,
            hash_megabytes: 8,
            nnue: true,
            book: false,
            fresh: false,
            progress: false,
        }
    }
}

/// The mover's clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Clock {
    pub remaining_ms: u64,
    #[serde(default)]
    pub increment_ms: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Method {
    AlphaBeta,
    Tree,
}

/// The engine's word on a request. Each request ends with one `Decision`, `Priors` or `Refused`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Update {
    Analysis(Analysis),
    /// The search goes on, but not quite as asked.
    Warning(String),
    /// The final analysis. Its first line starts with the move to play.
    Decision(Analysis),
    /// Every legal move with its chance out of 2^20, likeliest first.
    Priors(Vec<(String, u32)>),
    /// The request is faulty, for this reason.
    Refused(String),
}

/// A whole set of lines, best first.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Analysis {
    pub depth: u32,
    pub nodes: u64,
    pub time_ms: u64,
    pub lines: Vec<Line>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Line {
    /// For the side to move.
    #[serde(with = "Score")]
    pub score: whiteout_core::Score,
    /// The mover's wins, draws and losses per thousand.
    pub wdl: [u32; 3],
    /// Empty only if the game is over.
    pub moves: Vec<String>,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "whiteout_core::Score", rename_all = "camelCase")]
enum Score {
    Centipawns(i32),
    Mate(i32),
}

/// Why a [`Game`] cannot be played through.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum GameError {
    #[error("invalid FEN: {0}")]
    Fen(#[from] FenError),
    #[error(transparent)]
    Move(#[from] IllegalMove),
}

impl Game {
    /// `line` from its ply `first` on.
    pub fn from_ply(line: &GameLine, first: usize) -> Self {
        Self { fen: Some(line.positions()[first].fen()), moves: write_moves(&line.moves()[first..]) }
    }

    pub fn read(&self) -> Result<GameLine, GameError> {
        let mut line =
            GameLine::new(self.fen.as_deref().map(Position::from_fen).transpose()?.unwrap_or_default());
        for text in &self.moves {
            line.push(line.position().parse_uci(text)?);
        }
        Ok(line)
    }
}

impl From<&GameLine> for Game {
    fn from(line: &GameLine) -> Self {
        Self::from_ply(line, 0)
    }
}

pub fn write_move(mv: Move) -> String {
    mv.to_uci(CastlingNotation::KingTakesRook)
}

pub fn write_moves(moves: &[Move]) -> Vec<String> {
    moves.iter().copied().map(write_move).collect()
}
