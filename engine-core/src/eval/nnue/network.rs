//! A net laid out for the SIMD kernels.

use super::counts::{COUNTS, counts};
use super::coverage::Coverage;
use super::file::{NetError, Weights};
use super::head::{self, Head};
use super::inputs::Inputs;
use super::shape::{ACTIVATION_ONE, Activation, OUTPUT_ONE, Shape};
use super::simd::{Block, PackedBlock, Tables, Vector, weighted_sum};
use crate::board::Color;
use crate::eval::UNITS_PER_LOGIT;

/// A trained evaluation net.
pub struct Network {
    pub(super) shape: Shape,
    input: Vec<Block>,
    relations: Vec<PackedBlock>,
    pub(super) input_bias: Vec<Block>,
    output: Vec<Block>,
    output_bias: Vec<i32>,
    /// By output bucket, or none.
    heads: Vec<Head>,
}

impl Network {
    /// Reads and checks a net file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, NetError> {
        let weights = Weights::decode(bytes)?;
        let width = weights.shape.width;
        let outputs = weights.output.chunks(weights.output.len() / weights.shape.output_buckets);
        let heads = outputs.zip(weights.head.chunks(head::LEN)).map(|(output, head)| Head::new(output, head));
        Ok(Self {
            heads: heads.collect(),
            shape: weights.shape,
            input: blocks(weights.input, width, Block),
            relations: blocks(weights.relations, width, PackedBlock::new),
            input_bias: blocks(weights.input_bias, 0, Block),
            output: blocks(weights.output, 0, Block),
            output_bias: weights.output_bias,
        })
    }

    /// The length of one perspective's accumulator.
    #[inline]
    pub(super) fn blocks(&self) -> usize {
        self.input_bias.len()
    }

    #[inline]
    pub(super) fn tables(&self) -> Tables<'_> {
        Tables { pieces: &self.input, relations: &self.relations }
    }

    /// The value of a position from its accumulators, the mover's first.
    #[inline(always)]
    pub(super) fn output<V: Vector>(
        &self,
        vector: V,
        perspectives: [&[Block]; 2],
        (inputs, coverage, mover): (&Inputs, &Coverage, Color),
    ) -> i32 {
        let bucket = self.shape.output_bucket((inputs.by_color[0] | inputs.by_color[1]).len());
        let (own, other) = self.output[bucket * 2 * self.blocks()..].split_at(self.blocks());
        let sum = match (self.heads.get(bucket), self.shape.activation) {
            (Some(head), _) => {
                let mut both = [[0; COUNTS]; 2];
                for color in Color::ALL {
                    both[usize::from(color != mover)] = counts(inputs, coverage, color);
                }
                head.output(vector, perspectives, &both)
            }
            (None, Activation::Clipped) => weighted_sum::<V, false>(vector, perspectives, [own, other]),
            (None, Activation::Squared) => {
                weighted_sum::<V, true>(vector, perspectives, [own, other]) / ACTIVATION_ONE
            }
        };
        let logit = i64::from(sum) + i64::from(self.output_bias[bucket]);
        (logit * i64::from(UNITS_PER_LOGIT) / i64::from(ACTIVATION_ONE * OUTPUT_ONE)) as i32
    }
}

/// `values` and then so many `zeros`, in one allocation, since WebAssembly never gives memory back.
fn blocks<T: Copy + Default, B, const N: usize>(
    values: Vec<T>,
    zeros: usize,
    block: fn([T; N]) -> B,
) -> Vec<B> {
    let zeros = std::iter::repeat_n([T::default(); N], zeros / N);
    values.as_chunks().0.iter().copied().chain(zeros).map(block).collect()
}

impl std::fmt::Display for Network {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Shape { width, output_buckets, .. } = self.shape;
        let relations = if self.shape.relations { " + threats + pawn pairs" } else { "" };
        write!(f, "(768x{}{relations} -> {width})x2 -> ", self.shape.king_buckets())?;
        match self.shape.head {
            true => {
                write!(f, "({} -> {} -> {} -> 1)x{output_buckets}", head::INPUTS, head::FIRST, head::SECOND)
            }
            false => write!(f, "1x{output_buckets}"),
        }
    }
}
