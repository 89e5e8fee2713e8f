//! Endgame tables, as the search sees them.

use crate::board::Position;

/// A position's result with best play, for the side to move, just after a capture or a pawn move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[allow(missing_docs)]
pub enum Verdict {
    Loss,
    /// A loss, but for the fifty-move rule.
    BlessedLoss,
    Draw,
    /// A win, but for the fifty-move rule.
    CursedWin,
    Win,
}

impl Verdict {
    /// From the worst to the best.
    pub const ALL: [Self; 5] = [Self::Loss, Self::BlessedLoss, Self::Draw, Self::CursedWin, Self::Win];

    /// The former name of [`Self::BlessedLoss`].
    #[deprecated = "use `Verdict::BlessedLoss`"]
    #[allow(non_upper_case_globals)]
    pub const SavedLoss: Self = Self::BlessedLoss;

    /// The former name of [`Self::CursedWin`].
    #[deprecated = "use `Verdict::CursedWin`"]
    #[allow(non_upper_case_globals)]
    pub const SpoiledWin: Self = Self::CursedWin;

    /// The [`Tablebases::distance`] of a position in which a capture or a pawn move keeps this verdict.
    pub fn zeroing_distance(self) -> i32 {
        [-1, -101, 0, 101, 1][self as usize]
    }
}

impl std::ops::Neg for Verdict {
    type Output = Self;

    fn neg(self) -> Self {
        Self::ALL[Self::Win as usize - self as usize]
    }
}

/// Endgame tables. A probe gives `None` if a table that it needs is missing or damaged.
pub trait Tablebases: Send + Sync {
    /// The most pieces in any table, kings included.
    fn max_men(&self) -> usize;

    /// The verdict on a position without castling rights.
    fn verdict(&self, position: &Position) -> Option<Verdict>;

    /// Plies to the next capture, pawn move or mate with best play, perhaps one too few: positive
    /// if the mover wins, negative if it loses, and beyond 100 if the fifty-move rule comes first.
    fn distance(&self, position: &Position) -> Option<i32>;
}
