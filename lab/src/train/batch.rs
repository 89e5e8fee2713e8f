//! Choosing the records of a step and turning them into net inputs.

use super::head::Counts;
use crate::data::Record;
use multiversion::multiversion;
use whiteout_core::internals::{Coverage, Inputs, Shape, head};
use whiteout_core::{Bitboard, Color, PieceKind, Random, Square};

/// The rows of relations overflow the cache, so each is fetched this many rows before its use.
const LOOK_AHEAD: usize = 40;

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
    /// Where its relations lie in its group's list.
    relations: [u32; 2],
}

impl View {
    #[inline(always)]
    pub fn features(&self) -> &[u16] {
        &self.features[..self.len.into()]
    }
}

/// The views of one king bucket.
#[derive(Default)]
pub struct Group {
    pub views: Vec<View>,
    relations: Vec<u16>,
}

impl Group {
    /// The relations of `view`, each with one of a later view, whose row is worth fetching now.
    #[inline(always)]
    pub fn relations(&self, view: &View) -> impl Iterator<Item = (usize, usize)> {
        let [start, end] = view.relations.map(|place| place as usize);
        let later = &self.relations[start + LOOK_AHEAD..];
        self.relations[start..end].iter().zip(later).map(|(&now, &later)| (now.into(), later.into()))
    }
}

#[derive(Default)]
pub struct Batch {
    /// By king bucket, so that one bucket's weights stay in the cache while they are needed.
    pub groups: Vec<Group>,
    pub targets: Vec<f32>,
    /// The samples of each output bucket.
    pub output_buckets: Vec<Vec<usize>>,
    /// By sample, if the net has a head.
    pub counts: Vec<Counts>,
}

#[multiversion(targets("x86_64+avx2+bmi1+popcnt"))]
pub fn fill(batch: &mut Batch, shape: &Shape, records: &[Record], result_share: f32) {
    batch.groups.resize_with(shape.king_buckets(), Group::default);
    for group in &mut batch.groups {
        group.views.clear();
        group.relations.clear();
    }
    batch.targets.clear();
    batch.counts.clear();
    batch.output_buckets = vec![Vec::new(); shape.output_buckets];
    let (mut relations, mut coverage) = (Vec::new(), Coverage::NONE);
    for (sample, record) in records.iter().enumerate() {
        let (mut inputs, mut features) = (Inputs::NONE, [0; 32]);
        let mut kings = [Square::from_index(0); 2];
        for (index, (square, piece)) in record.placement().enumerate() {
            inputs.put(square, piece);
            features[index % 32] = inputs.feature(square) as u16;
            let king = &mut kings[piece.color().index()];
            *king = if piece.kind() == PieceKind::King { square } else { *king };
        }
        let perspectives = Color::ALL.map(|side| shape.perspective(side, kings[side.index()]));
        if shape.relations {
            let masks = perspectives.map(|perspective| perspective.mask);
            inputs.find_threats(&mut coverage);
            relations.clear();
            inputs.relations(&Inputs::NONE, !Bitboard::EMPTY, masks, |rows| relations.push(rows));
        }
        let output_bucket = shape.output_bucket(record.pieces()) as u8;
        for (side, perspective) in perspectives.into_iter().enumerate() {
            let group = &mut batch.groups[perspective.bucket];
            let start = group.relations.len() as u32;
            group.relations.extend(relations.iter().map(|rows| rows[side] as u16));
            group.views.push(View {
                features: features.map(|feature| feature ^ perspective.mask as u16),
                len: record.pieces() as u8,
                output_row: 2 * output_bucket + side as u8,
                sample: sample as u32,
                relations: [start, group.relations.len() as u32],
            });
        }
        batch.targets.push(record.target(result_share));
        batch.output_buckets[usize::from(output_bucket)].push(sample);
        if shape.head {
            batch.counts.push([
                head::counts(&inputs, &coverage, Color::White),
                head::counts(&inputs, &coverage, Color::Black),
            ]);
        }
    }
    batch.groups.iter_mut().for_each(|group| group.relations.extend([0; LOOK_AHEAD]));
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
