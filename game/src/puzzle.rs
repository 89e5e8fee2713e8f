//! Puzzles, and their file: a header, then a FEN, moves, a rating and motifs on each line, between tabs.

use crate::coach::Motif;
use std::fmt;
use whiteout_core::{CastlingNotation, GameLine, Position};

pub const HEADER: &str = "puzzles 1\n";

#[derive(Clone, Debug, PartialEq)]
pub struct Puzzle {
    /// The opponent's error, then the solution, which ends with a move of the solver's.
    pub line: GameLine,
    pub rating: u32,
    pub motifs: Vec<Motif>,
}

impl Puzzle {
    pub fn parse(text: &str) -> Option<Self> {
        let [fen, moves, rating, motifs] = text.split('\t').collect::<Vec<_>>()[..] else { return None };
        let mut line = GameLine::new(Position::from_fen(fen).ok()?);
        for text in moves.split(' ') {
            line.push(line.position().parse_uci(text).ok()?);
        }
        let puzzle = Self {
            line,
            rating: rating.parse().ok()?,
            motifs: motifs.split(' ').filter_map(Motif::from_name).collect(),
        };
        puzzle.line.moves().len().is_multiple_of(2).then_some(puzzle)
    }
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let moves: Vec<String> =
            self.line.moves().iter().map(|mv| mv.to_uci(CastlingNotation::Standard)).collect();
        let motifs: Vec<&str> = self.motifs.iter().map(|motif| motif.name()).collect();
        write!(
            f,
            "{}\t{}\t{}\t{}",
            self.line.positions()[0].fen(),
            moves.join(" "),
            self.rating,
            motifs.join(" ")
        )
    }
}
