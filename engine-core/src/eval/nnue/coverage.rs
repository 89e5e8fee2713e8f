//! The squares that the pieces attack, for the net's threats and counts and for move ordering. Pins are ignored.

use crate::board::{Bitboard, Color, PieceKind, Square, attacks};

/// What one side attacks.
#[derive(Clone, Copy)]
pub(crate) struct Side {
    pub(crate) by_kind: [Bitboard; 6],
    pub(crate) all: Bitboard,
    pub(crate) twice: Bitboard,
}

impl Side {
    /// That of `color`, which has these `pieces`. `visit` gets the attacks of each piece that is not a pawn.
    #[inline(always)]
    pub(crate) fn of(
        color: Color,
        pieces: impl Fn(PieceKind) -> Bitboard,
        occupied: Bitboard,
        mut visit: impl FnMut(Square, Bitboard),
    ) -> Self {
        let front = pieces(PieceKind::Pawn).forward(color);
        let (mut all, mut twice) = (front.beside(), front.east() & front.west());
        let mut by_kind = [Bitboard::EMPTY; 6];
        by_kind[0] = all;
        let mut add = |kind: PieceKind, from: Square, reach: Bitboard| {
            visit(from, reach);
            by_kind[kind.index()] |= reach;
            twice |= all & reach;
            all |= reach;
        };
        for from in pieces(PieceKind::Knight) {
            add(PieceKind::Knight, from, attacks::knight(from));
        }
        for from in pieces(PieceKind::Bishop) {
            add(PieceKind::Bishop, from, attacks::bishop(from, occupied));
        }
        for from in pieces(PieceKind::Rook) {
            add(PieceKind::Rook, from, attacks::rook(from, occupied));
        }
        for from in pieces(PieceKind::Queen) {
            add(PieceKind::Queen, from, attacks::bishop(from, occupied) | attacks::rook(from, occupied));
        }
        let king = pieces(PieceKind::King).lowest();
        add(PieceKind::King, king, attacks::king(king));
        Self { by_kind, all, twice }
    }
}

/// What both sides attack.
pub struct Coverage {
    pub(super) sides: [Side; 2],
    /// By the square of a piece that is not a pawn. The others hold leftovers.
    pub(super) by_square: [Bitboard; 64],
}

impl Coverage {
    /// That of an empty board.
    pub const NONE: Self = Self {
        sides: [Side { by_kind: [Bitboard::EMPTY; 6], all: Bitboard::EMPTY, twice: Bitboard::EMPTY }; 2],
        by_square: [Bitboard::EMPTY; 64],
    };

    #[inline(always)]
    pub(super) fn find(&mut self, by_kind: &[Bitboard; 6], by_color: &[Bitboard; 2]) {
        let occupied = by_color[0] | by_color[1];
        for color in Color::ALL {
            let pieces = |kind: PieceKind| by_kind[kind.index()] & by_color[color.index()];
            let keep = |from: Square, reach| self.by_square[from.index()] = reach;
            self.sides[color.index()] = Side::of(color, pieces, occupied, keep);
        }
    }
}
