//! Colours and pieces.

use std::{fmt, ops::Not};

/// A side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum Color {
    White,
    Black,
}

impl Color {
    /// White, then Black.
    pub const ALL: [Self; 2] = [Self::White, Self::Black];

    /// 0 for White, 1 for Black.
    #[inline]
    pub const fn index(self) -> usize {
        self as usize
    }

    /// `white` for White and `black` for Black.
    #[inline]
    pub fn pick<T>(self, white: T, black: T) -> T {
        if self == Self::White { white } else { black }
    }
}

impl Not for Color {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        self.pick(Self::Black, Self::White)
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.pick("White", "Black"))
    }
}

/// A piece without its colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs)]
pub enum PieceKind {
    Pawn,
    Knight,
    Bishop,
    Rook,
    Queen,
    King,
}

impl PieceKind {
    /// From pawn to king.
    pub const ALL: [Self; 6] = [Self::Pawn, Self::Knight, Self::Bishop, Self::Rook, Self::Queen, Self::King];

    /// The place in [`Self::ALL`].
    #[inline]
    pub const fn index(self) -> usize {
        self as usize
    }

    /// The English letter, in upper case.
    pub const fn letter(self) -> char {
        b"PNBRQK"[self.index()] as char
    }

    /// Reads an English letter in either case.
    pub fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|kind| kind.letter() == letter.to_ascii_uppercase())
    }

    /// The English name, in lower case.
    pub const fn name(self) -> &'static str {
        ["pawn", "knight", "bishop", "rook", "queen", "king"][self.index()]
    }

    /// The textbook value in pawns; 0 for the king.
    #[inline]
    pub const fn points(self) -> i32 {
        [1, 3, 3, 5, 9, 0][self.index()]
    }
}

/// A piece of one side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Piece(Code);

/// An enum, so that the compiler knows the range and `Option<Piece>` is one byte.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[rustfmt::skip]
enum Code { WP, BP, WN, BN, WB, BB, WR, BR, WQ, BQ, WK, BK }

impl Piece {
    /// The `kind` of `color`.
    #[inline]
    pub const fn new(color: Color, kind: PieceKind) -> Self {
        use Code::*;
        Self(match kind.index() * 2 + color.index() {
            0 => WP,
            1 => BP,
            2 => WN,
            3 => BN,
            4 => WB,
            5 => BB,
            6 => WR,
            7 => BR,
            8 => WQ,
            9 => BQ,
            10 => WK,
            _ => BK,
        })
    }

    /// Whose it is.
    #[inline]
    pub const fn color(self) -> Color {
        if self.index() & 1 == 0 { Color::White } else { Color::Black }
    }

    /// What it is.
    #[inline]
    pub const fn kind(self) -> PieceKind {
        match self.index() / 2 {
            0 => PieceKind::Pawn,
            1 => PieceKind::Knight,
            2 => PieceKind::Bishop,
            3 => PieceKind::Rook,
            4 => PieceKind::Queen,
            _ => PieceKind::King,
        }
    }

    /// The FEN letter: upper case for White.
    pub fn letter(self) -> char {
        let letter = self.kind().letter();
        self.color().pick(letter, letter.to_ascii_lowercase())
    }

    #[inline]
    pub(crate) const fn index(self) -> usize {
        self.0 as usize
    }
}
