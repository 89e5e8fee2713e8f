//! The piece features of both networks: each piece on each square, by the own king's square.

use super::WIDTH;
use super::layers::{Accumulator, Features};
use whiteout_core::{Bitboard, Color, PieceKind, Position};

pub const FEATURES: usize = 32 * 704;

/// For each side and king square, the sums for the pieces last seen with it.
pub struct PieceCache(Vec<(Accumulator, [[Bitboard; 2]; 6])>);

impl PieceCache {
    pub fn new(biases: [i16; WIDTH]) -> Self {
        Self(vec![(Accumulator::new(biases), Default::default()); 2 * 64])
    }

    #[inline(always)]
    pub fn update(&mut self, features: &Features<i16>, position: &Position, side: Color) -> &Accumulator {
        let king = position.king(side);
        let (accumulator, pieces) = &mut self.0[side.index() * 64 + king.index()];
        let flip = 56 * side.index() + if king.file() < 4 { 7 } else { 0 };
        let seen = king.index() ^ flip;
        let bucket = 4 * (7 - seen / 8) + (7 - seen % 8);
        for kind in PieceKind::ALL {
            for color in Color::ALL {
                let plane = (2 * kind.index() + usize::from(color != side)).min(10);
                let now = position.pieces(color, kind);
                let before = std::mem::replace(&mut pieces[kind.index()][color.index()], now);
                for square in now ^ before {
                    let feature = 704 * bucket + 64 * plane + (square.index() ^ flip);
                    accumulator.toggle(features, feature, if now.contains(square) { 1 } else { -1 });
                }
            }
        }
        accumulator
    }
}
