//! The squares that each piece attacks.

use super::sliders::{self, AXES, slide};
use super::{Bitboard, Color, Piece, PieceKind, Square};

/// Diagonal attacks up to and including the first occupied square of each ray.
#[inline]
pub fn bishop(square: Square, occupied: Bitboard) -> Bitboard {
    Bitboard::new(sliders::bishop(square.index(), occupied.bits()))
}

/// Straight attacks up to and including the first occupied square of each ray.
#[inline]
pub fn rook(square: Square, occupied: Bitboard) -> Bitboard {
    Bitboard::new(sliders::rook(square.index(), occupied.bits()))
}

/// A knight's attacks.
#[inline]
pub fn knight(square: Square) -> Bitboard {
    static TABLE: [u64; 64] = leaps(5, 5);
    Bitboard::new(TABLE[square.index()])
}

/// A king's attacks.
#[inline]
pub fn king(square: Square) -> Bitboard {
    static TABLE: [u64; 64] = leaps(1, 2);
    Bitboard::new(TABLE[square.index()])
}

/// The attacks of all `pawns` of `color`.
#[inline]
pub fn pawns(color: Color, pawns: Bitboard) -> Bitboard {
    pawns.forward(color).beside()
}

/// The attacks of any piece.
#[inline(always)]
pub fn of(piece: Piece, square: Square, occupied: Bitboard) -> Bitboard {
    match piece.kind() {
        PieceKind::Pawn => pawns(piece.color(), square.bit()),
        PieceKind::Knight => knight(square),
        PieceKind::Bishop => bishop(square, occupied),
        PieceKind::Rook => rook(square, occupied),
        PieceKind::Queen => bishop(square, occupied) | rook(square, occupied),
        PieceKind::King => king(square),
    }
}

/// The squares strictly between two squares on one rank, file or diagonal; otherwise none.
#[inline]
pub fn between(a: Square, b: Square) -> Bitboard {
    let (a_bit, b_bit) = (a.bit().bits(), b.bit().bits());
    let span = a_bit.wrapping_sub(1) ^ b_bit.wrapping_sub(1);
    line(a, b) & Bitboard::new(span & !a_bit & !b_bit)
}

/// The whole rank, file or diagonal through two squares; otherwise none.
#[inline]
pub fn line(a: Square, b: Square) -> Bitboard {
    static TABLE: [[u64; 64]; 64] = lines();
    Bitboard::new(TABLE[a.index()][b.index()])
}

/// For each square, those whose squared distance from it is in `nearest..=farthest`.
const fn leaps(nearest: i32, farthest: i32) -> [u64; 64] {
    let mut table = [0; 64];
    let mut pair = 0i32;
    while pair < 64 * 64 {
        let (from, to) = (pair / 64, pair % 64);
        let distance = (from % 8 - to % 8).pow(2) + (from / 8 - to / 8).pow(2);
        if distance >= nearest && distance <= farthest {
            table[from as usize] |= 1 << to;
        }
        pair += 1;
    }
    table
}

const fn lines() -> [[u64; 64]; 64] {
    let mut table = [[0; 64]; 64];
    let mut case = 0;
    while case < 64 * AXES.len() {
        let square = case % 64;
        let mut others = slide(square, 0, AXES[case / 64]);
        let line = others | 1 << square;
        while others != 0 {
            table[square][others.trailing_zeros() as usize] = line;
            others &= others - 1;
        }
        case += 1;
    }
    table
}
