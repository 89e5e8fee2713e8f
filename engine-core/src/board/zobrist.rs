//! The random keys that positions are hashed with.

use super::{Piece, Square};
use crate::random::Random;

static PIECES: [[u64; 64]; 12] = keys(1);
static RIGHTS: [[u64; 64]; 1] = keys(2);

pub(super) const BLACK_TO_MOVE: u64 = Random::new(3).next_u64();

#[inline]
pub(super) fn piece(piece: Piece, square: Square) -> u64 {
    PIECES[piece.index()][square.index()]
}

/// A castling rook's square or an en passant square; the two never share a rank.
#[inline]
pub(super) fn right(square: Square) -> u64 {
    RIGHTS[0][square.index()]
}

const fn keys<const ROWS: usize>(seed: u64) -> [[u64; 64]; ROWS] {
    let mut random = Random::new(seed);
    let mut table = [[0; 64]; ROWS];
    let mut index = 0;
    while index < ROWS * 64 {
        table[index / 64][index % 64] = random.next_u64();
        index += 1;
    }
    table
}
