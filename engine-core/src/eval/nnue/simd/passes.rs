//! The net's passes over whole accumulators.
//!
//! Each takes its rows from start to end, so that their cache misses overlap, and keeps few vectors
//! alive at a time, because V8 would move the rest to the stack.

use super::{Block, PackedBlock, Vector};
use crate::eval::nnue::shape::ACTIVATION_ONE;
use crate::prefetch::prefetch_or_load;

/// The weights of all inputs, row after row. Each table ends with a row of zeros.
#[derive(Clone, Copy)]
pub struct Tables<'a> {
    pub pieces: &'a [Block],
    pub relations: &'a [PackedBlock],
}

/// Where some rows of the [`Tables`] begin, for each side.
#[derive(Default)]
pub struct Rows {
    pieces: Vec<[usize; 2]>,
    relations: Vec<[usize; 2]>,
}

/// A row is asked for as soon as it is listed, so that its cache miss overlaps with the others.
impl Rows {
    #[inline(always)]
    pub fn clear(&mut self) {
        self.pieces.clear();
        self.relations.clear();
    }

    #[inline(always)]
    pub fn add_piece(&mut self, tables: Tables, starts: [usize; 2]) {
        for start in starts {
            prefetch_or_load(&tables.pieces[start].0[0]);
        }
        self.pieces.push(starts);
    }

    #[inline(always)]
    pub fn add_relation(&mut self, tables: Tables, starts: [usize; 2]) {
        for start in starts {
            prefetch_or_load(&tables.relations[start].0[0]);
        }
        self.relations.push(starts);
    }
}

/// `target = source + added - removed`, for one side.
#[cfg_attr(target_arch = "wasm32", inline(never))]
#[cfg_attr(not(target_arch = "wasm32"), inline(always))]
pub fn apply<V: Vector>(
    vector: V,
    Tables { pieces, relations }: Tables,
    [added, removed]: &[Rows; 2],
    side: usize,
    source: &[Block],
    target: &mut [Block],
) {
    let len = target.len();
    let source = &source[..len];
    let [plus, minus] = pair(pieces, len, [&added.pieces, &removed.pieces], 0, side);
    for block in 0..len {
        let [source, plus, minus] =
            [&source[block], &plus[block], &minus[block]].map(|row| vector.words(row));
        for (at, sum) in vector.words_mut(&mut target[block]).iter_mut().enumerate() {
            *sum = vector.sub(vector.add(source[at], plus[at]), minus[at]);
        }
    }
    for index in 1..added.pieces.len().max(removed.pieces.len()) {
        let [plus, minus] = pair(pieces, len, [&added.pieces, &removed.pieces], index, side);
        for block in 0..len {
            let (plus, minus) = (vector.words(&plus[block]), vector.words(&minus[block]));
            for (at, sum) in vector.words_mut(&mut target[block]).iter_mut().enumerate() {
                *sum = vector.sub(vector.add(*sum, plus[at]), minus[at]);
            }
        }
    }
    // As many rows are added as removed, so the offsets of their low bytes cancel.
    let lists = [&added.relations[..], &removed.relations];
    for index in (0..added.relations.len().max(removed.relations.len())).step_by(2) {
        let [a, b] = pair(relations, len, lists, index, side);
        let [c, d] = pair(relations, len, lists, index + 1, side);
        for block in 0..len {
            let [a, b, c, d] = [&a[block], &b[block], &c[block], &d[block]].map(|row| vector.packed(row));
            let (low, high) = vector.words_mut(&mut target[block]).split_at_mut(a.len());
            for at in 0..a.len() {
                let both = vector.add(vector.sub(a[at], b[at]), vector.sub(c[at], d[at]));
                let [a, b, c, d] = [a[at], b[at], c[at], d[at]].map(|word| vector.shift_right(word));
                let upper = vector.add(vector.sub(a, b), vector.sub(c, d));
                low[at] = vector.sub(vector.add(low[at], both), vector.shift_left(upper));
                high[at] = vector.add(high[at], upper);
            }
        }
    }
}

/// The row at `index` of each list, or zeros where a list is shorter.
#[inline(always)]
fn pair<'a, T>(
    table: &'a [T],
    len: usize,
    lists: [&[[usize; 2]]; 2],
    index: usize,
    side: usize,
) -> [&'a [T]; 2] {
    let row = |list: &[[usize; 2]]| {
        &table[list.get(index).map_or(table.len() - len, |starts| starts[side])..][..len]
    };
    [row(lists[0]), row(lists[1])]
}

/// The activated neurons of both perspectives times their output weights, summed.
#[inline(always)]
pub fn weighted_sum<V: Vector, const SQUARED: bool>(
    vector: V,
    perspectives: [&[Block]; 2],
    weights: [&[Block]; 2],
) -> i32 {
    let mut sums = vector.zero();
    for side in 0..2 {
        for (values, factors) in perspectives[side].iter().zip(weights[side]) {
            for (&value, &factor) in vector.words(values).iter().zip(vector.words(factors)) {
                let active = vector.clamp(value, ACTIVATION_ONE as i16);
                // (value * weight) * value keeps the first product within 16 bits.
                let factor = if SQUARED { vector.mul(active, factor) } else { factor };
                sums = vector.dot(sums, active, factor);
            }
        }
    }
    vector.total(sums)
}

/// Adds each block of both perspectives, activated and times four rows of weights, to one of `totals`
/// in turn. To fit a signed word, every squared neuron counts 2^15 less than it is.
#[cfg_attr(target_arch = "wasm32", inline(never))]
#[cfg_attr(not(target_arch = "wasm32"), inline(always))]
pub fn partial_sums<V: Vector, const GROUPS: usize>(
    vector: V,
    [own, other]: [&[Block]; 2],
    weights: &[[[Block; 4]; 2]],
    totals: &mut [[i32; 4]; GROUPS],
) {
    let (offset, steps) = (vector.words(&Block([i16::MIN; _]))[0], vector.steps());
    for (((own, other), weights), group) in own.iter().zip(other).zip(weights).zip((0..GROUPS).cycle()) {
        let mut sums = [vector.zero(); 4];
        for at in 0..steps.clamp(1, vector.words(own).len()) {
            for (values, rows) in [(own, &weights[0]), (other, &weights[1])] {
                let active = vector.clamp(vector.words(values)[at], ACTIVATION_ONE as i16);
                let square = vector.add(vector.mul(active, active), offset);
                for (sum, row) in sums.iter_mut().zip(rows) {
                    *sum = vector.dot(*sum, square, vector.words(row)[at]);
                }
            }
        }
        for (total, sum) in totals[group].iter_mut().zip(vector.totals(sums)) {
            *total = total.wrapping_add(sum);
        }
    }
}

/// The product of `inputs` with each row of `weights`. Four rows share each load of an input.
#[cfg_attr(target_arch = "wasm32", inline(never))]
#[cfg_attr(not(target_arch = "wasm32"), inline(always))]
pub fn dense<V: Vector>(vector: V, inputs: &[Block], weights: &[[Block; 4]], totals: &mut [i32]) {
    for (totals, weights) in totals.as_chunks_mut().0.iter_mut().zip(weights.chunks_exact(inputs.len())) {
        let mut sums = [vector.zero(); 4];
        for (inputs, rows) in inputs.iter().zip(weights) {
            for at in 0..vector.steps().clamp(1, vector.words(inputs).len()) {
                for (sum, row) in sums.iter_mut().zip(rows) {
                    *sum = vector.dot(*sum, vector.words(inputs)[at], vector.words(row)[at]);
                }
            }
        }
        *totals = vector.totals(sums);
    }
}

/// The product of two blocks.
#[inline(always)]
pub fn product<V: Vector>(vector: V, a: &Block, b: &Block) -> i32 {
    let mut sums = vector.zero();
    for (&a, &b) in vector.words(a).iter().zip(vector.words(b)) {
        sums = vector.dot(sums, a, b);
    }
    vector.total(sums)
}
