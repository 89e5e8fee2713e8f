//! Puzzles and their themes.

mod pack;

pub use pack::{Listed, Pack, PackError};

use crate::coach::Motif;
use std::fmt;
use whiteout_core::{CastlingNotation, GameLine, Position};

/// What a puzzle is about. The names are lichess's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Theme {
    Tactic(Motif),
    /// From 1 to 4, which also stands for longer mates.
    MateIn(u8),
}

const MATES: [[&str; 2]; 4] = [
    ["mateIn1", "Mate in one"],
    ["mateIn2", "Mate in two"],
    ["mateIn3", "Mate in three"],
    ["mateIn4", "Longer mates"],
];

impl Theme {
    /// Packs number the themes in this order.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        Motif::ALL.map(Self::Tactic).into_iter().chain((1..=MATES.len() as u8).map(Self::MateIn))
    }

    pub fn from_name(name: &str) -> Option<Self> {
        let name = if name == "mateIn5" { "mateIn4" } else { name };
        Self::all().find(|theme| theme.name() == name)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Tactic(motif) => motif.name(),
            Self::MateIn(moves) => MATES[usize::from(moves) - 1][0],
        }
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Tactic(motif) => motif.title(),
            Self::MateIn(moves) => MATES[usize::from(moves) - 1][1],
        }
    }

    pub fn advice(self) -> &'static str {
        match self {
            Self::Tactic(motif) => motif.advice(),
            Self::MateIn(_) => "Count the king's free squares, then look at every check.",
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Puzzle {
    /// The opponent's error, then the solution, which ends with a move of the solver's.
    pub line: GameLine,
    pub rating: u32,
    pub themes: Vec<Theme>,
}

impl Puzzle {
    /// `moves` in UCI and `themes` by name, each between spaces. Unknown themes are left out.
    pub fn new(fen: &str, moves: &str, rating: u32, themes: &str) -> Option<Self> {
        let mut line = GameLine::new(Position::from_fen(fen).ok()?);
        for text in moves.split(' ') {
            line.push(line.position().parse_uci(text).ok()?);
        }
        let mut themes: Vec<Theme> = themes.split(' ').filter_map(Theme::from_name).collect();
        themes.sort();
        line.moves().len().is_multiple_of(2).then_some(Self { line, rating, themes })
    }

    /// Reads what [`fmt::Display`] writes: a FEN, the moves, the rating and the themes, between tabs.
    pub fn parse(text: &str) -> Option<Self> {
        let [fen, moves, rating, themes] = text.split('\t').collect::<Vec<_>>()[..] else { return None };
        Self::new(fen, moves, rating.parse().ok()?, themes)
    }
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let moves: Vec<String> =
            self.line.moves().iter().map(|mv| mv.to_uci(CastlingNotation::Standard)).collect();
        let themes: Vec<&str> = self.themes.iter().map(|theme| theme.name()).collect();
        let fen = self.line.positions()[0].fen();
        write!(f, "{fen}\t{}\t{}\t{}", moves.join(" "), self.rating, themes.join(" "))
    }
}
