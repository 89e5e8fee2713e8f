//! Choosing the records of a step and turning them into net inputs.

use crate::data::Record;
use whiteout_core::internals::{Shape, feature};
use whiteout_core::{Color, PieceKind, Random, Square};

/// An endless order of the records, which visits each once an epoch and needs no memory.
pub struct Order {
    len: u64,
    seed: u64,
}

impl Order {
    pub fn new(len: usize, seed: u64) -> Self {
        Self { len: len as u64, seed }
    }

    /// Puts the `count` records from place `first` of the order into `chosen`.
    pub fn gather(&self, records: &[Record], first: u64, count: usize, chosen: &mut Vec<Record>) {
        let (mut index, stride) = self.start(first);
        chosen.clear();
        for _ in 0..count {
            chosen.push(records[index as usize]);
            index += stride;
            index -= if index >= self.len { self.len } else { 0 };
        }
    }

    /// Each epoch strides through the data by its own step, which shares no factor with the length.
    fn start(&self, place: u64) -> (u64, u64) {
        let mut random = Random::new(Random::new(self.seed).next_u64() ^ (place / self.len));
        let mut stride = (self.len as f64 * (0.2 + 0.6 * random.unit())) as u64;
        while greatest_common_divisor(stride, self.len) != 1 {
            stride += 1;
        }
        ((u128::from(place % self.len) * u128::from(stride) % u128::from(self.len)) as u64, stride)
    }
}

fn greatest_common_divisor(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { greatest_common_divisor(b, a % b) }
}

/// One position as one side sees it.
#[derive(Clone, Copy)]
pub struct View {
    features: [u16; 32],
    len: u8,
    /// Twice the output bucket, plus 1 for the waiting side.
    pub output_row: u8,
    pub sample: u32,
}

impl View {
    #[inline(always)]
    pub fn features(&self) -> &[u16] {
        &self.features[..self.len.into()]
    }
}

#[derive(Default)]
pub struct Batch {
    /// Grouped by king bucket, so that one bucket's weights stay in the cache while they are needed.
    pub views: Vec<Vec<View>>,
    pub targets: Vec<f32>,
    pub output_buckets: Vec<u8>,
}

impl Batch {
    pub fn fill(&mut self, shape: &Shape, records: &[Record], result_share: f32) {
        self.views.resize(shape.king_buckets(), Vec::new());
        self.views.iter_mut().for_each(Vec::clear);
        self.targets.clear();
        self.output_buckets.clear();
        for (sample, record) in records.iter().enumerate() {
            let mut unflipped = [[0; 32]; 2];
            let mut kings = [Square::from_index(0); 2];
            for (index, (square, piece)) in record.placement().enumerate() {
                for side in Color::ALL {
                    unflipped[side.index()][index % 32] = feature(side, 0, piece, square) as u16;
                }
                let king = &mut kings[piece.color().index()];
                *king = if piece.kind() == PieceKind::King { square } else { *king };
            }
            let output_bucket = shape.output_bucket(record.pieces()) as u8;
            for side in Color::ALL {
                let (bucket, flip) = shape.perspective(side, kings[side.index()]);
                self.views[bucket].push(View {
                    features: unflipped[side.index()].map(|feature| feature ^ flip as u16),
                    len: record.pieces() as u8,
                    output_row: 2 * output_bucket + side.index() as u8,
                    sample: sample as u32,
                });
            }
            self.targets.push(record.target(result_share));
            self.output_buckets.push(output_bucket);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use whiteout_core::Position;

    #[test]
    fn an_epoch_visits_every_record_once() {
        let records: Vec<Record> = (0..600).map(|value| Record::new(&Position::default(), value)).collect();
        let (order, mut chosen, mut values) = (Order::new(600, 7), Vec::new(), Vec::new());
        for first in (600..1200).step_by(100) {
            order.gather(&records, first, 100, &mut chosen);
            values.extend(chosen.iter().map(Record::value));
        }
        assert!(!values.is_sorted());
        values.sort();
        assert!(values.into_iter().eq(0..600));
    }
}
