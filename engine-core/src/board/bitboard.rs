//! Sets of squares.

use super::{Color, Square};
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not};

/// A set of squares. Iterating yields them from a1 to h8.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Bitboard(u64);

impl Bitboard {
    /// No square.
    pub const EMPTY: Self = Self(0);
    /// Every square.
    pub const FULL: Self = Self(!0);
    /// The dark squares.
    pub const DARK: Self = Self(0xAA55_AA55_AA55_AA55);

    /// The set with one square for each bit, a1 lowest.
    #[inline]
    pub const fn new(bits: u64) -> Self {
        Self(bits)
    }

    /// A whole file, 0 to 7.
    #[inline]
    pub const fn file(file: u8) -> Self {
        Self(0x0101_0101_0101_0101 << (file & 7))
    }

    /// A whole rank, 0 to 7, counted from `color`'s side.
    #[inline]
    pub const fn rank(color: Color, rank: u8) -> Self {
        Self(0xFF << Square::new(0, rank).relative_to(color).index())
    }

    /// One bit for each square, a1 lowest.
    #[inline]
    pub const fn bits(self) -> u64 {
        self.0
    }

    /// Whether it holds no square.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether it holds any square.
    #[inline]
    pub const fn is_any(self) -> bool {
        self.0 != 0
    }

    /// Whether it holds two squares or more.
    #[inline]
    pub const fn is_several(self) -> bool {
        self.0 & self.0.wrapping_sub(1) != 0
    }

    /// Whether it holds `square`.
    #[inline]
    pub const fn contains(self, square: Square) -> bool {
        self.0 >> square.index() & 1 != 0
    }

    /// How many squares it holds.
    #[inline]
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// The square nearest to a1.
    #[inline]
    pub const fn first(self) -> Option<Square> {
        if self.0 == 0 { None } else { Some(self.lowest()) }
    }

    /// Every square moved one rank in the direction of `color`'s pawns.
    #[inline]
    pub fn forward(self, color: Color) -> Self {
        Self(color.pick(self.0 << 8, self.0 >> 8))
    }

    /// The squares to the left and right of these.
    #[inline]
    pub fn beside(self) -> Self {
        self.east() | self.west()
    }

    /// These squares and all that lie ahead of them for `color`.
    #[inline]
    pub fn fill_forward(self, color: Color) -> Self {
        Self([8, 16, 32].iter().fold(self.0, |bits, shift| bits | color.pick(bits << shift, bits >> shift)))
    }

    /// [`Self::first`] for a set that is known not to be empty.
    #[inline]
    pub(crate) const fn lowest(self) -> Square {
        Square::from_index(self.0.trailing_zeros() as usize)
    }

    #[inline]
    pub(crate) const fn east(self) -> Self {
        Self((self.0 & !Self::file(7).0) << 1)
    }

    #[inline]
    pub(crate) const fn west(self) -> Self {
        Self((self.0 & !Self::file(0).0) >> 1)
    }
}

impl Iterator for Bitboard {
    type Item = Square;

    #[inline]
    fn next(&mut self) -> Option<Square> {
        let square = self.first()?;
        self.0 &= self.0 - 1;
        Some(square)
    }
}

impl Not for Bitboard {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self(!self.0)
    }
}

macro_rules! set_operator {
    ($operator:ident $method:ident, $assigning:ident $assigning_method:ident) => {
        impl $operator for Bitboard {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0))
            }
        }

        impl $assigning for Bitboard {
            #[inline]
            fn $assigning_method(&mut self, other: Self) {
                self.0.$assigning_method(other.0);
            }
        }
    };
}

set_operator!(BitAnd bitand, BitAndAssign bitand_assign);
set_operator!(BitOr bitor, BitOrAssign bitor_assign);
set_operator!(BitXor bitxor, BitXorAssign bitxor_assign);
