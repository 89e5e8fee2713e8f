//! Moves in UCI's coordinate notation.

use super::{Move, Position};

/// How castling is written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum CastlingNotation {
    /// `e1g1`. Castling that only Chess960 allows is still written as king takes rook.
    #[default]
    Standard,
    /// `e1h1`, as with `UCI_Chess960`.
    KingTakesRook,
}

/// Text that names no legal move.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{text} is not a legal move in {fen}")]
pub struct IllegalMove {
    text: String,
    fen: String,
}

impl Move {
    /// The move in UCI notation.
    pub fn to_uci(self, notation: CastlingNotation) -> String {
        let orthodox = self.from().file() == 4 && matches!(self.to().file(), 0 | 7);
        let to = if notation == CastlingNotation::Standard && orthodox { self.landing() } else { self.to() };
        let mut text = format!("{}{to}", self.from());
        text.extend(self.promotion().map(|kind| kind.letter().to_ascii_lowercase()));
        text
    }
}

impl Position {
    /// Reads a move in UCI notation, with castling written in either way.
    pub fn parse_uci(&self, text: &str) -> Result<Move, IllegalMove> {
        let from = text.get(..2).and_then(|name| super::Square::parse(&name.to_ascii_lowercase()));
        let spells = |mv: Move, notation| mv.to_uci(notation).eq_ignore_ascii_case(text);
        self.legal_moves()
            .into_iter()
            .filter(|mv| Some(mv.from()) == from)
            .find(|&mv| spells(mv, CastlingNotation::Standard) || spells(mv, CastlingNotation::KingTakesRook))
            .ok_or_else(|| IllegalMove { text: text.chars().take(20).collect(), fen: self.fen() })
    }
}
