//! Scores as people and GUIs see them.

use std::{fmt, ops::Neg};

/// The worth of a position to the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Score {
    /// 100 means an even chance of winning when the engine plays itself.
    Centipawns(i32),
    /// Mate in this many moves; negative if the mover gets mated, and 0 if it is mated already.
    Mate(i32),
}

impl Score {
    /// A number that orders scores, with faster mates beyond slower ones and all beyond centipawns.
    pub fn rank(self) -> i32 {
        match self {
            Self::Centipawns(centipawns) => centipawns,
            Self::Mate(moves) if moves > 0 => 100_000 - moves,
            Self::Mate(moves) => -100_000 - moves,
        }
    }
}

impl Neg for Score {
    type Output = Self;

    fn neg(self) -> Self {
        match self {
            Self::Centipawns(centipawns) => Self::Centipawns(centipawns.saturating_neg()),
            Self::Mate(moves) => Self::Mate(moves.saturating_neg()),
        }
    }
}

/// As in a UCI `info` line.
impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Centipawns(centipawns) => write!(f, "cp {centipawns}"),
            Self::Mate(moves) => write!(f, "mate {moves}"),
        }
    }
}

/// The mover's chances per thousand when the engine plays itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Wdl {
    pub win: u32,
    pub draw: u32,
    pub loss: u32,
}
