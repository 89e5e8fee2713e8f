//! Moves and lists of them.

use super::{PieceKind, Square, Wing};
use std::{fmt, num::NonZeroU16, ops::Deref};

/// A move that some [`Position`](super::Position) generated. Castling is stored as king takes rook.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Move(NonZeroU16);

impl Move {
    pub(crate) const PLAIN: u16 = 0;
    pub(crate) const CASTLE: u16 = 1;
    pub(crate) const CAPTURE: u16 = 4;
    pub(crate) const EN_PASSANT: u16 = 5;
    /// Add 0 to 3 for knight to queen, and `CAPTURE` if it takes.
    pub(crate) const PROMOTION: u16 = 8;

    /// Fills unused slots. It is legal nowhere.
    pub(crate) const FILLER: Self = Self(NonZeroU16::MAX);

    #[inline]
    pub(crate) const fn new(from: Square, to: Square, flags: u16) -> Self {
        match NonZeroU16::new(to.index() as u16 | (from.index() as u16) << 6 | flags << 12) {
            Some(bits) => Self(bits),
            None => Self::FILLER,
        }
    }

    /// Where the piece starts.
    #[inline]
    pub const fn from(self) -> Square {
        Square::from_index(self.0.get() as usize >> 6)
    }

    /// Where the piece goes; for castling, the rook's square.
    #[inline]
    pub const fn to(self) -> Square {
        Square::from_index(self.0.get() as usize)
    }

    /// Where the moving piece ends up; for castling, the king's new square.
    #[inline]
    pub fn landing(self) -> Square {
        self.castling_wing().map_or(self.to(), |wing| wing.king_target(self.from().rank()))
    }

    /// What a pawn becomes.
    #[inline]
    pub const fn promotion(self) -> Option<PieceKind> {
        if self.flags() & Self::PROMOTION == 0 {
            return None;
        }
        Some(PieceKind::ALL[1 + (self.flags() & 3) as usize])
    }

    /// Whether it takes a piece, en passant included.
    #[inline]
    pub const fn is_capture(self) -> bool {
        self.flags() & Self::CAPTURE != 0
    }

    /// Whether it takes en passant.
    #[inline]
    pub const fn is_en_passant(self) -> bool {
        self.flags() == Self::EN_PASSANT
    }

    /// The wing, if it castles.
    #[inline]
    pub fn castling_wing(self) -> Option<Wing> {
        (self.flags() == Self::CASTLE).then(|| if self.to() > self.from() { Wing::King } else { Wing::Queen })
    }

    /// Whether it captures or promotes.
    #[inline]
    pub const fn is_noisy(self) -> bool {
        self.flags() >= Self::CAPTURE
    }

    #[inline]
    pub(crate) const fn flags(self) -> u16 {
        self.0.get() >> 12
    }

    /// The square of the piece that it takes, if it takes one.
    #[inline]
    pub(crate) const fn victim_square(self) -> Square {
        Square::from_index(self.to().index() ^ if self.is_en_passant() { 8 } else { 0 })
    }

    /// Book files hold these bits, so their meaning must not change.
    #[inline]
    pub(crate) fn from_bits(bits: u16) -> Option<Self> {
        NonZeroU16::new(bits).map(Self)
    }

    #[inline]
    pub(crate) const fn bits(self) -> u16 {
        self.0.get()
    }

    /// Both squares as one number below 4,096.
    #[cfg(feature = "search")]
    #[inline]
    pub(crate) const fn squares(self) -> usize {
        self.0.get() as usize & 4095
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.to_uci(super::CastlingNotation::KingTakesRook))
    }
}

/// The moves of one position.
#[derive(Clone)]
pub struct MoveList {
    moves: [Move; Self::CAPACITY],
    len: usize,
}

impl MoveList {
    /// A game reaches 218 at most, but a set-up position with 15 queens has up to 27 for each.
    pub(crate) const CAPACITY: usize = 416;

    pub(crate) fn new() -> Self {
        Self { moves: [Move::FILLER; Self::CAPACITY], len: 0 }
    }

    #[inline]
    pub(crate) fn push(&mut self, mv: Move) {
        self.moves[self.len] = mv;
        self.len += 1;
    }
}

impl Deref for MoveList {
    type Target = [Move];

    fn deref(&self) -> &[Move] {
        &self.moves[..self.len]
    }
}

impl IntoIterator for MoveList {
    type Item = Move;
    type IntoIter = Moves;

    fn into_iter(self) -> Moves {
        Moves { list: self, next: 0 }
    }
}

/// The iterator over a [`MoveList`].
pub struct Moves {
    list: MoveList,
    next: usize,
}

impl Iterator for Moves {
    type Item = Move;

    fn next(&mut self) -> Option<Move> {
        self.next += 1;
        self.list.get(self.next - 1).copied()
    }
}
