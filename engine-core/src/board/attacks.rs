//! The squares that each piece attacks.

use super::rays::{BISHOP_STEPS, ROOK_STEPS, slide};
use super::{Bitboard, Color, Piece, PieceKind, Square};

#[cfg(feature = "search")]
mod magic {
    use super::{Bitboard, Square};

    pub(super) struct Magic {
        mask: u64,
        factor: u64,
        shift: u32,
        /// Where this square begins in `CHOICES` and in `ATTACKS`.
        slots: u32,
        sets: u32,
    }

    include!(concat!(env!("OUT_DIR"), "/magics.rs"));

    #[inline]
    fn look_up(magic: &Magic, occupied: Bitboard) -> u64 {
        let slot = (occupied.bits() & magic.mask).wrapping_mul(magic.factor) >> magic.shift;
        // A square has at most 144 attack sets, so a byte for each slot makes the tables a fifth of the size.
        let choice = CHOICES[(magic.slots as usize + slot as usize) % CHOICES.len()];
        ATTACKS[(magic.sets as usize + usize::from(choice)) % ATTACKS.len()]
    }

    #[inline]
    pub(super) fn bishop(square: Square, occupied: Bitboard) -> u64 {
        look_up(&BISHOP[square.index()], occupied)
    }

    #[inline]
    pub(super) fn rook(square: Square, occupied: Bitboard) -> u64 {
        look_up(&ROOK[square.index()], occupied)
    }
}

/// Diagonal attacks up to and including the first occupied square of each ray.
#[inline]
pub fn bishop(square: Square, occupied: Bitboard) -> Bitboard {
    #[cfg(feature = "search")]
    return Bitboard::new(magic::bishop(square, occupied));
    #[cfg(not(feature = "search"))]
    return Bitboard::new(slide(square.index(), occupied.bits(), &BISHOP_STEPS));
}

/// Straight attacks up to and including the first occupied square of each ray.
#[inline]
pub fn rook(square: Square, occupied: Bitboard) -> Bitboard {
    #[cfg(feature = "search")]
    return Bitboard::new(magic::rook(square, occupied));
    #[cfg(not(feature = "search"))]
    return Bitboard::new(slide(square.index(), occupied.bits(), &ROOK_STEPS));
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
    let mut rays = [[0; 2]; 64];
    let mut square = 0;
    while square < 64 {
        rays[square] = [slide(square, 0, &BISHOP_STEPS), slide(square, 0, &ROOK_STEPS)];
        square += 1;
    }
    let mut table = [[0; 64]; 64];
    let mut case = 0;
    while case < 64 * 64 * 2 {
        let (a, b, kind) = (case / 128, case / 2 % 64, case % 2);
        if rays[a][kind] >> b & 1 != 0 {
            table[a][b] = rays[a][kind] & rays[b][kind] | 1 << a | 1 << b;
        }
        case += 1;
    }
    table
}
