//! A small net that says how likely each quiet move is to be the best one. The search orders, reduces
//! and prunes by it, besides the histories. docs/nets.md gives its shape.

pub(crate) mod features;
#[cfg(test)]
mod tests;

use crate::board::{Move, Position};
use crate::eval::nnue::simd::{Block, ByteBlock, Kernel, Task, Vector};
use features::{INPUTS, LastMoves, MOVE_TRAITS, PIECE_TRAITS, PLACES, Situation, TRAIT_VALUES};
use std::sync::LazyLock;

/// Logits and priors are logarithms to base 2, and this is a factor of two.
pub const PRIOR_ONE: i32 = 256;
/// A weight of 1 in a row.
pub const ROW_ONE: i32 = 128;
/// A trait's weight of 1.
pub const TRAIT_ONE: i32 = 16;
/// The rows of the inputs come first, then those of the places that are left, then of those reached.
pub const ROWS: usize = INPUTS + 2 * PLACES;
/// The tables of the traits follow the rows, those of the piece first.
pub const TRAITS: usize = PIECE_TRAITS + MOVE_TRAITS;

static WEIGHTS: &[u8; ROWS * size_of::<ByteBlock>() + TRAITS * TRAIT_VALUES] = include_bytes!("weights.bin");

/// The weights, aligned for the SIMD kernels.
struct Net {
    rows: Box<[ByteBlock; ROWS]>,
    traits: [[i8; TRAIT_VALUES]; TRAITS],
}

static NET: LazyLock<Net> = LazyLock::new(|| {
    let (rows, traits) = WEIGHTS.split_at(ROWS * size_of::<ByteBlock>());
    let rows: Box<[_]> = rows.as_chunks().0.iter().map(|row| ByteBlock(row.map(u8::cast_signed))).collect();
    Net {
        rows: rows.try_into().unwrap_or_else(|_| unreachable!("the length is ROWS")),
        traits: std::array::from_fn(|table| traits.as_chunks().0[table].map(u8::cast_signed)),
    }
});

/// Writes the logarithm of each quiet move's chance to be the best of `moves` into `priors`.
/// The moves of one piece should lie together, and the position must not be check.
#[inline]
pub fn priors(kernel: Kernel, position: &Position, last: LastMoves, moves: &[Move], priors: &mut [i32]) {
    kernel.run(Inference { net: &NET, position, last, moves, priors });
}

struct Inference<'a> {
    net: &'a Net,
    position: &'a Position,
    last: LastMoves,
    moves: &'a [Move],
    priors: &'a mut [i32],
}

impl Task for Inference<'_> {
    #[inline(always)]
    fn run<V: Vector>(self, vector: V) -> i32 {
        let Self { net, position, last, moves, priors } = self;
        let situation = Situation::new(position, last);
        let neurons = net.neurons(vector, &situation);
        let mut logits = priors.iter_mut();
        for moves in moves.chunk_by(|a, b| a.from() == b.from()) {
            let mover = situation.mover(moves[0]);
            let shared = net.appeal(vector, &neurons, INPUTS + mover.place) + net.bias(0, mover.traits);
            for (&mv, logit) in moves.iter().zip(&mut logits) {
                let (place, traits) = situation.describe(&mover, mv);
                *logit = shared
                    + net.appeal(vector, &neurons, INPUTS + PLACES + place)
                    + net.bias(PIECE_TRAITS, traits);
            }
        }
        let total = log_sum_exp(priors);
        priors.iter_mut().for_each(|logit| *logit -= total);
        0
    }
}

impl Net {
    #[inline(always)]
    fn neurons<V: Vector>(&self, vector: V, situation: &Situation) -> Block {
        let mut neurons = Block([0; _]);
        situation.inputs(
            #[inline(always)]
            |input| {
                for (at, sum) in vector.words_mut(&mut neurons).iter_mut().enumerate() {
                    *sum = vector.add(*sum, vector.widen(&self.rows[input], at));
                }
            },
        );
        for neuron in vector.words_mut(&mut neurons) {
            *neuron = vector.clamp(*neuron, i16::MAX);
        }
        // This gives each place a bias.
        neurons.0[0] = ROW_ONE as i16;
        neurons
    }

    #[inline(always)]
    fn appeal<V: Vector>(&self, vector: V, neurons: &Block, row: usize) -> i32 {
        let mut sums = vector.zero();
        for (at, &neuron) in vector.words(neurons).iter().enumerate() {
            sums = vector.dot(sums, neuron, vector.widen(&self.rows[row], at));
        }
        vector.total(sums) >> (ROW_ONE * ROW_ONE / PRIOR_ONE).ilog2()
    }

    #[inline(always)]
    fn bias<const N: usize>(&self, first: usize, values: [usize; N]) -> i32 {
        let weight = |table: usize| i32::from(self.traits[first + table][values[table] % TRAIT_VALUES]);
        (0..N).map(weight).sum::<i32>() * (PRIOR_ONE / TRAIT_ONE)
    }
}

/// The logarithm of the sum of the powers, with straight lines between the whole powers of two.
#[inline(always)]
fn log_sum_exp(logits: &[i32]) -> i32 {
    const FRACTION: u32 = PRIOR_ONE.ilog2();
    let Some(top) = logits.iter().copied().reduce(i32::max) else { return 0 };
    let power = |&logit: &i32| {
        (2 * PRIOR_ONE - ((top - logit) & (PRIOR_ONE - 1))) >> ((top - logit) >> FRACTION).min(31)
    };
    let total: i32 = logits.iter().map(power).sum();
    let doublings = total.ilog2() - FRACTION;
    top + (doublings as i32 - 2) * PRIOR_ONE + (total >> doublings)
}
