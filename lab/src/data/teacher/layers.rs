//! The layers that both networks are built from.

use super::reader::{Reader, rows};
use super::{HEADS, WIDTH};
use anyhow::Result;
use whiteout_core::internals::prefetch;

/// A fully connected layer, with its 8-bit weights widened so that the products vectorise well.
pub struct Layer<const INPUTS: usize> {
    biases: Vec<i32>,
    weights: Vec<[i16; INPUTS]>,
}

impl<const INPUTS: usize> Layer<INPUTS> {
    pub fn read(reader: &mut Reader, outputs: usize) -> Result<Self> {
        let biases = reader.plain(outputs, i32::from_le_bytes)?;
        Ok(Self { biases, weights: rows(reader.plain(outputs * INPUTS, |[byte]| i16::from(byte as i8))?) })
    }

    #[inline(always)]
    pub fn apply<const OUTPUTS: usize>(&self, inputs: &[i16; INPUTS]) -> [i32; OUTPUTS] {
        let mut sums = [0; OUTPUTS];
        // Four outputs share each load of the inputs.
        for (sums, rows) in sums.chunks_mut(4).zip(self.weights.chunks(4)) {
            let rows: [_; 4] = std::array::from_fn(|row| &rows[row % rows.len()]);
            let mut totals = [0; 4];
            for at in 0..INPUTS {
                for (total, row) in totals.iter_mut().zip(rows) {
                    *total += i32::from(row[at]) * i32::from(inputs[at]);
                }
            }
            sums.copy_from_slice(&totals[..sums.len()]);
        }
        sums.iter_mut().zip(&self.biases).for_each(|(sum, bias)| *sum += bias);
        sums
    }
}

/// The first layer's weights and material terms, by feature.
pub struct Features<T> {
    pub weights: Vec<[T; WIDTH]>,
    pub material: Vec<[i32; HEADS]>,
}

impl<T> Features<T> {
    /// Starts to fetch a feature's weights, which are too many to stay in the cache.
    #[inline(always)]
    pub fn prefetch(&self, feature: usize) {
        self.weights[feature].iter().step_by(64 / size_of::<T>()).for_each(prefetch);
        prefetch(&self.material[feature]);
    }
}

/// The sums over some active features.
#[derive(Clone)]
#[repr(C, align(64))]
pub struct Accumulator {
    pub sums: [i16; WIDTH],
    pub material: [i32; HEADS],
}

impl Accumulator {
    pub fn new(sums: [i16; WIDTH]) -> Self {
        Self { sums, material: [0; HEADS] }
    }

    /// Adds a feature if `sign` is 1, and removes it if it is -1.
    #[inline(always)]
    pub fn toggle<T: Copy + Into<i16>>(&mut self, features: &Features<T>, feature: usize, sign: i16) {
        for (sum, &weight) in self.sums.iter_mut().zip(&features.weights[feature]) {
            *sum = sum.wrapping_add(sign.wrapping_mul(weight.into()));
        }
        for (sum, term) in self.material.iter_mut().zip(features.material[feature]) {
            *sum += i32::from(sign) * term;
        }
    }
}
