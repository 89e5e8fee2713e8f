//! Numbering the placements of a slice.

use super::placement::Placement;
use crate::board::{Bitboard, Square};

/// Without pawns, a symmetry of the board brings the white king to one of these: a1-d1-d4.
const TRIANGLE: [u8; 10] = [0, 1, 9, 2, 10, 18, 3, 11, 19, 27];

/// One of the board's eight symmetries.
#[derive(Clone, Copy, Default)]
pub(super) struct Symmetry {
    /// XORed into a square's index, before any transposition.
    flip: usize,
    transpose: bool,
}

impl Symmetry {
    #[inline]
    fn square(self, square: Square) -> Square {
        let flipped = Square::from_index(square.index() ^ self.flip);
        if self.transpose { Square::new(flipped.rank(), flipped.file()) } else { flipped }
    }

    #[inline]
    pub fn apply(self, squares: Bitboard) -> Bitboard {
        Bitboard::new(self.transposed(self.flipped(squares.bits())))
    }

    #[inline]
    pub fn undo(self, squares: Bitboard) -> Bitboard {
        Bitboard::new(self.flipped(self.transposed(squares.bits())))
    }

    #[inline]
    fn flipped(self, bits: u64) -> u64 {
        match self.flip {
            0 => bits,
            7 => bits.reverse_bits().swap_bytes(),
            56 => bits.swap_bytes(),
            _ => bits.reverse_bits(),
        }
    }

    #[inline]
    fn transposed(self, bits: u64) -> u64 {
        // Swaps the off-diagonal quarters of every 2x2, 4x4 and 8x8 block.
        const SWAPS: [(u32, u64); 3] =
            [(7, 0x00AA_00AA_00AA_00AA), (14, 0x0000_CCCC_0000_CCCC), (28, 0x0000_0000_F0F0_F0F0)];
        let swap = |bits: u64, (shift, mask): (u32, u64)| {
            let differing = (bits ^ bits >> shift) & mask;
            bits ^ differing ^ differing << shift
        };
        if self.transpose { SWAPS.into_iter().fold(bits, swap) } else { bits }
    }
}

/// An index holds the white king's square, then the square of each unit that is not a pawn.
#[derive(Clone, Copy)]
pub(super) struct Layout {
    example: Placement,
    has_pawns: bool,
    /// What one square further adds to the index, for each unit. 0 for a pawn.
    pub strides: [usize; 2],
    king_stride: usize,
}

impl Layout {
    pub fn new(example: Placement) -> Self {
        let (mut strides, mut king_stride) = ([0; 2], 1);
        for (index, _) in example.units().enumerate().filter(|(_, unit)| !unit.is_pawn()) {
            strides[index] = king_stride;
            king_stride *= 64;
        }
        Self { example, has_pawns: example.units().any(|unit| unit.is_pawn()), strides, king_stride }
    }

    pub fn len(&self) -> usize {
        self.king_stride * if self.has_pawns { 64 } else { TRIANGLE.len() }
    }

    #[inline]
    pub fn placement(&self, index: usize) -> Placement {
        let king = index >> self.king_stride.trailing_zeros();
        let mut placement = self.example;
        placement.king = Square::from_index(if self.has_pawns { king } else { TRIANGLE[king].into() });
        for (unit, stride) in placement.units.iter_mut().zip(self.strides) {
            if let Some(unit) = unit.as_mut().filter(|_| stride > 0) {
                unit.square = Square::from_index((index >> stride.trailing_zeros()) % 64);
            }
        }
        placement
    }

    /// The symmetry under which a placement with the white king on `king` is stored.
    #[inline]
    pub fn symmetry(&self, king: Square) -> Symmetry {
        if self.has_pawns {
            return Symmetry::default();
        }
        let flip = 7 * usize::from(king.file() >= 4) + 56 * usize::from(king.rank() >= 4);
        let corner = Square::from_index(king.index() ^ flip);
        Symmetry { flip, transpose: corner.rank() > corner.file() }
    }

    /// With the king on a long diagonal, a placement is stored a second time, under this symmetry.
    #[inline]
    pub fn second_symmetry(&self, king: Square) -> Option<Symmetry> {
        let on_diagonal = king.file() == king.rank() || king.file() + king.rank() == 7;
        (on_diagonal && !self.has_pawns).then(|| Symmetry { transpose: true, ..self.symmetry(king) })
    }

    #[inline]
    pub fn index(&self, placement: &Placement, symmetry: Symmetry) -> usize {
        let king = symmetry.square(placement.king);
        let (file, rank) = (usize::from(king.file()), usize::from(king.rank()));
        let first =
            self.king_stride * if self.has_pawns { king.index() } else { file * (file + 1) / 2 + rank };
        placement
            .units()
            .zip(self.strides)
            .fold(first, |index, (unit, stride)| index + stride * symmetry.square(unit.square).index())
    }
}
