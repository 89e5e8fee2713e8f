//! Squares.

use super::{Bitboard, Color};
use std::fmt;

/// One of the 64 squares, from a1 = 0 to h8 = 63.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(u8);

impl Square {
    /// The square at `file` and `rank`, both counted from 0 and taken modulo 8.
    #[inline]
    pub const fn new(file: u8, rank: u8) -> Self {
        Self((rank & 7) * 8 + (file & 7))
    }

    /// The square with this index, taken modulo 64.
    #[inline]
    pub const fn from_index(index: usize) -> Self {
        Self(index as u8 & 63)
    }

    /// Reads a name such as `e4`.
    pub fn parse(name: &str) -> Option<Self> {
        match *name.as_bytes() {
            [file @ b'a'..=b'h', rank @ b'1'..=b'8'] => Some(Self::new(file - b'a', rank - b'1')),
            _ => None,
        }
    }

    /// 0 for a1 to 63 for h8.
    #[inline]
    pub const fn index(self) -> usize {
        // The mask lets the compiler drop the bounds check of every table of 64.
        (self.0 & 63) as usize
    }

    /// 0 for the a-file to 7 for the h-file.
    #[inline]
    pub const fn file(self) -> u8 {
        self.0 & 7
    }

    /// 0 for the first rank to 7 for the eighth.
    #[inline]
    pub const fn rank(self) -> u8 {
        (self.0 >> 3) & 7
    }

    /// The letter of the file.
    pub const fn file_letter(self) -> char {
        (b'a' + self.file()) as char
    }

    /// The square as `color` sees it, with its own back rank first.
    #[inline]
    pub const fn relative_to(self, color: Color) -> Self {
        Self(self.0 ^ (56 * color.index() as u8))
    }

    /// The number of king steps to `other`.
    #[inline]
    pub fn distance(self, other: Self) -> u8 {
        self.file().abs_diff(other.file()).max(self.rank().abs_diff(other.rank()))
    }

    /// The set that holds only this square.
    #[inline]
    pub const fn bit(self) -> Bitboard {
        Bitboard::new(1 << self.index())
    }

    /// The next square in the direction of `color`'s pawns. It wraps around at the edge.
    #[inline]
    pub(crate) fn ahead(self, color: Color) -> Self {
        Self::from_index(self.index() + color.pick(8, 56))
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.file_letter(), self.rank() + 1)
    }
}

impl fmt::Debug for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
