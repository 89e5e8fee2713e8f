//! The dimensions of a net, shared by the engine and the trainer.

use super::head::SUM_ROWS;
use super::inputs::RELATIONS;
use crate::board::{Color, Square};

/// One input for each piece on each square.
pub const FEATURES_PER_BUCKET: usize = 768;
/// The accumulator value at which a neuron saturates.
pub const ACTIVATION_ONE: i32 = 255;
/// The output weight that stands for 1.
pub const OUTPUT_ONE: i32 = 128;

/// What a neuron does to its sum after clamping it to `0..=ACTIVATION_ONE`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Activation {
    /// Nothing (CReLU).
    Clipped,
    /// Squares it (SCReLU).
    Squared,
}

/// The dimensions of a net.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    /// Neurons for each perspective: a multiple of 64.
    pub width: usize,
    /// The bucket of each king square on files a to d, rank by rank.
    pub king_map: [u8; 32],
    /// Output layers, chosen by the number of pieces.
    pub output_buckets: usize,
    /// The hidden layer's activation.
    pub activation: Activation,
    /// Whether it has inputs for threats and pawn pairs.
    pub relations: bool,
    /// Whether small layers correct its output. They need relations and the squared activation.
    pub head: bool,
}

/// How one side sees the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Perspective {
    /// The set of piece weights that its king's square chooses.
    pub bucket: usize,
    /// XOR with this turns a feature, `64 * piece + square`, into the side's own: its pieces count
    /// as White's, its back rank comes first, and its king is on files a to d.
    pub mask: usize,
}

impl Shape {
    /// The widest net that a file may hold.
    pub const MAX_WIDTH: usize = 4096;
    /// The most king buckets or output buckets that a file may hold.
    pub const MAX_BUCKETS: usize = 32;

    /// How many sets of input weights there are.
    pub fn king_buckets(&self) -> usize {
        usize::from(self.king_map.into_iter().max().unwrap_or(0)) + 1
    }

    /// How many inputs there are for relations.
    pub fn relation_count(&self) -> usize {
        if self.relations { RELATIONS } else { 0 }
    }

    /// How many output weights a neuron has in each output bucket and view.
    pub fn output_rows(&self) -> usize {
        if self.head { SUM_ROWS } else { 1 }
    }

    /// Whether the engine can run it.
    pub fn is_supported(&self) -> bool {
        (64..=Self::MAX_WIDTH).contains(&self.width)
            && self.width.is_multiple_of(64)
            && self.king_buckets() <= Self::MAX_BUCKETS
            && (1..=Self::MAX_BUCKETS).contains(&self.output_buckets)
            && (!self.head || self.relations && self.activation == Activation::Squared)
    }

    /// The perspective of `side`, whose king is on `king`.
    #[inline]
    pub fn perspective(&self, side: Color, king: Square) -> Perspective {
        let flip = 56 * side.index() + if king.file() >= 4 { 7 } else { 0 };
        let seen = Square::from_index(king.index() ^ flip);
        let bucket = self.king_map[usize::from(seen.rank() * 4 + (seen.file() & 3))].into();
        Perspective { bucket, mask: 64 * side.index() + flip }
    }

    /// The output layer for a position with 2 to 32 `pieces`.
    #[inline]
    pub fn output_bucket(&self, pieces: usize) -> usize {
        (pieces - 1) * self.output_buckets / 32
    }
}
