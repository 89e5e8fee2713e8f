//! Two small layers that correct the net's output, from partial sums of its neurons and from counts.

use super::counts::{COUNT_ONE, COUNTS};
use super::shape::{ACTIVATION_ONE, OUTPUT_ONE};
use super::simd::{Block, Vector, dense, partial_sums, product};

/// Each neuron has this many output weights. The first is also its weight in the net's output.
pub const SUM_ROWS: usize = 4;
/// Blocks of 64 neurons are dealt out to this many groups, and each group has a sum for each row.
pub const SUM_GROUPS: usize = 6;
/// How many partial sums there are.
pub const SUMS: usize = SUM_ROWS * SUM_GROUPS;
/// The sums, the sums with a bias and a ReLU, and the counts of both sides.
pub const INPUTS: usize = 2 * SUMS + 2 * COUNTS;
/// The neurons of the first layer. Each gives two values: its ReLU, and the square of that.
pub const FIRST: usize = 32;
/// The neurons of the second layer, which work alike.
pub const SECOND: usize = 16;
/// A neuron is clipped here before it is squared.
pub const SQUARE_LIMIT: i32 = 4;
/// The lengths of the parts of one output bucket's head: the sums' biases, the weights and biases of
/// each layer, and the output weights of both layers' values.
pub const PARTS: [usize; 6] = [SUMS, FIRST * INPUTS, FIRST, SECOND * 2 * FIRST, SECOND, 2 * (FIRST + SECOND)];
/// Their total.
pub const LEN: usize = PARTS[0] + PARTS[1] + PARTS[2] + PARTS[3] + PARTS[4] + PARTS[5];
/// The weight or bias that stands for 1.
pub const WEIGHT_ONE: i32 = 2048;
/// The input or neuron that stands for 1.
pub(super) const VALUE_ONE: i32 = 512;
/// The partial sum that stands for 1.
pub const SUM_ONE: i32 = 1 << 23;
const SUM_SHIFT: u32 = (SUM_ONE / VALUE_ONE).ilog2();

/// The head of one output bucket, laid out for the SIMD kernels.
pub(super) struct Head {
    /// By block of neurons, view and row.
    rows: Vec<[[Block; SUM_ROWS]; 2]>,
    /// What [`partial_sums`] leaves out, and half a unit for rounding.
    offsets: [[i32; SUM_ROWS]; SUM_GROUPS],
    sum_biases: [i32; SUMS],
    first: Layer<FIRST>,
    second: Layer<SECOND>,
    output: [Block; 2],
}

struct Layer<const NEURONS: usize> {
    /// By four neurons, block of inputs, and neuron of the four.
    weights: Vec<[Block; 4]>,
    biases: [i32; NEURONS],
}

impl Head {
    /// `output` is by view, row and neuron, and `weights` holds the [`PARTS`].
    pub(super) fn new(output: &[i16], mut weights: &[i16]) -> Self {
        let [sum_biases, first, first_biases, second, second_biases, last] =
            PARTS.map(|len| weights.split_off(..len).unwrap_or_default());
        let output = output.as_chunks().0;
        let blocks = output.len() / (2 * SUM_ROWS);
        let views = |block| {
            [0, 1].map(|view| {
                std::array::from_fn(|row| Block(output[(view * SUM_ROWS + row) * blocks + block]))
            })
        };
        let mut offsets = [[1i32 << (SUM_SHIFT - 1); SUM_ROWS]; SUM_GROUPS];
        for (index, weights) in output.iter().enumerate() {
            let offset = &mut offsets[index % blocks % SUM_GROUPS][index / blocks % SUM_ROWS];
            *offset = offset.wrapping_add(weights.iter().map(|&weight| i32::from(weight) << 15).sum());
        }
        Self {
            rows: (0..blocks).map(views).collect(),
            offsets,
            sum_biases: biases(sum_biases),
            first: Layer::new(first, first_biases),
            second: Layer::new(second, second_biases),
            output: [0, 1].map(|layer| {
                Block(std::array::from_fn(|at| *last.get(2 * FIRST * layer + at).unwrap_or(&0)))
            }),
        }
    }

    /// The logit without its bias, in units of `1 / (ACTIVATION_ONE * OUTPUT_ONE)`. The mover comes first.
    #[inline(always)]
    pub(super) fn output<V: Vector>(
        &self,
        vector: V,
        perspectives: [&[Block]; 2],
        counts: &[[i16; COUNTS]; 2],
    ) -> i32 {
        let mut sums = self.offsets;
        partial_sums(vector, perspectives, &self.rows, &mut sums);
        let mut inputs = [Block([0; _]); 2];
        for (at, (sum, bias)) in sums.as_flattened().iter().zip(&self.sum_biases).enumerate() {
            let sum = (sum >> SUM_SHIFT).clamp(-32 * VALUE_ONE, 32 * VALUE_ONE);
            (inputs[0].0[at], inputs[0].0[SUMS + at]) = (sum as i16, (sum + bias).max(0) as i16);
        }
        let (low, high) = counts.as_flattened().split_at(INPUTS / 2 - 2 * SUMS);
        inputs[0].0[2 * SUMS..].copy_from_slice(low);
        inputs[1].0.copy_from_slice(high);
        let scale = |count: &mut i16| *count = count.wrapping_mul((VALUE_ONE / COUNT_ONE) as i16);
        inputs[0].0[2 * SUMS..].iter_mut().for_each(scale);
        inputs[1].0.iter_mut().for_each(scale);

        let first = self.first.apply(vector, &inputs);
        let second = self.second.apply(vector, std::slice::from_ref(&first));
        let correction =
            product(vector, &first, &self.output[0]).wrapping_add(product(vector, &second, &self.output[1]));
        let direct: i32 = inputs[0].0[..SUMS].iter().step_by(SUM_ROWS).map(|&sum| i32::from(sum)).sum();
        (direct + correction / WEIGHT_ONE) * ACTIVATION_ONE / (VALUE_ONE / OUTPUT_ONE)
    }
}

impl<const NEURONS: usize> Layer<NEURONS> {
    fn new(weights: &[i16], bias_weights: &[i16]) -> Self {
        let weights = weights.as_chunks().0;
        let blocks = weights.len() / NEURONS;
        let fours = weights.chunks(4 * blocks).flat_map(|four| {
            (0..blocks).map(move |block| std::array::from_fn(|neuron| Block(four[neuron * blocks + block])))
        });
        Self { weights: fours.collect(), biases: biases(bias_weights) }
    }

    /// The neurons' ReLUs, then their squares.
    #[inline(always)]
    fn apply<V: Vector>(&self, vector: V, inputs: &[Block]) -> Block {
        let (mut sums, mut values) = ([0; NEURONS], Block([0; _]));
        dense(vector, inputs, &self.weights, &mut sums);
        for (at, (sum, bias)) in sums.iter().zip(&self.biases).enumerate() {
            let value = ((sum >> WEIGHT_ONE.ilog2()) + bias).clamp(0, i16::MAX.into());
            let square = value.min(SQUARE_LIMIT * VALUE_ONE).pow(2) >> VALUE_ONE.ilog2();
            (values.0[at], values.0[NEURONS + at]) = (value as i16, square as i16);
        }
        values
    }
}

fn biases<const N: usize>(values: &[i16]) -> [i32; N] {
    std::array::from_fn(|at| i32::from(values[at]) / (WEIGHT_ONE / VALUE_ONE))
}
