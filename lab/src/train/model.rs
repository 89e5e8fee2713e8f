//! The net in training.

use super::adam::{LANES, Lanes, Row, Step};
use super::batch::Batch;
use super::head::{Head, Parts};
use super::slab::{self, INPUT_LIMIT, Slab, Words};
use crate::data::sigmoid;
use rayon::prelude::*;
use whiteout_core::Random;
use whiteout_core::internals::head::{self, SUM_GROUPS, SUM_ROWS, SUMS};
use whiteout_core::internals::{ACTIVATION_ONE, Activation, FEATURES_PER_BUCKET, OUTPUT_ONE, Shape, Weights};

const BIAS_ONE: f32 = (ACTIVATION_ONE * OUTPUT_ONE) as f32;
const BIAS_LIMIT: f32 = 8.0;
/// A head takes this many samples at a time, so that its matrices stay in the cache.
const TILE: usize = 256;

pub struct Model {
    pub shape: Shape,
    slabs: Vec<Slab>,
    /// One lane for each output bucket.
    output_bias: Row,
    /// By output bucket, or none.
    heads: Vec<Head>,
}

/// What the samples of one output bucket say.
struct Verdict {
    squared_error: f64,
    bias_slope: f32,
    /// For each sample, the slope of the loss for each of its sums.
    slopes: Vec<[f32; SUMS]>,
    head_gradient: Parts,
}

impl Model {
    pub fn random(shape: Shape, seed: u64) -> Self {
        let mut random = Random::new(seed);
        let mut row = |spread: f32| Row::new(|_| (2.0 * random.unit() as f32 - 1.0) * spread);
        let slab = |_| {
            let shared = (0..FEATURES_PER_BUCKET).map(|_| row(0.08)).collect();
            // The output buckets start alike, so that they pull the neurons the same way.
            let spread = 1.5 / (shape.width as f32).sqrt();
            let output = [row(spread), row(spread)].repeat(shape.output_buckets);
            Slab::new(
                vec![Row::new(|_| 0.0); shape.king_buckets() * FEATURES_PER_BUCKET],
                shared,
                vec![Row::new(|_| 0.0); shape.relation_count()],
                Row::new(|_| 0.1),
                output,
            )
        };
        Self {
            shape,
            slabs: (0..shape.width / LANES).map(slab).collect(),
            output_bias: Row::new(|_| 0.0),
            heads: Vec::new(),
        }
    }

    pub fn from_weights(weights: &Weights) -> Self {
        let (shape, buckets) = (weights.shape, weights.shape.king_buckets());
        let relations: Vec<i16> = weights.relations.iter().map(|&weight| weight.into()).collect();
        let slab = |slab: usize| {
            let rows = |values: &[i16], one: i32| -> Vec<Row> {
                values
                    .chunks(shape.width)
                    .map(|row| Row::new(|lane| f32::from(row[slab * LANES + lane]) / one as f32))
                    .collect()
            };
            let mut input = rows(&weights.input, ACTIVATION_ONE);
            // The middle of the buckets' range leaves both parts of every weight within their limit.
            let middle = |feature: usize, lane: usize| {
                let values = || {
                    (0..buckets).map(|bucket| input[bucket * FEATURES_PER_BUCKET + feature].weights.0[lane])
                };
                ((values().fold(f32::MAX, f32::min) + values().fold(f32::MIN, f32::max)) / 2.0)
                    .clamp(-INPUT_LIMIT, INPUT_LIMIT)
            };
            let shared: Vec<Row> =
                (0..FEATURES_PER_BUCKET).map(|feature| Row::new(|lane| middle(feature, lane))).collect();
            for (row, shared) in input.iter_mut().zip(shared.iter().cycle()) {
                row.weights.add(&Lanes(shared.weights.0.map(|weight| -weight)));
            }
            Slab::new(
                input,
                shared,
                rows(&relations, ACTIVATION_ONE),
                rows(&weights.input_bias, ACTIVATION_ONE)[0],
                rows(&weights.output, OUTPUT_ONE),
            )
        };
        let output_bias =
            Row::new(|bucket| weights.output_bias.get(bucket).map_or(0.0, |&bias| bias as f32 / BIAS_ONE));
        let heads = weights.head.chunks(head::LEN).map(Head::from_weights).collect();
        Self { shape, slabs: (0..shape.width / LANES).map(slab).collect(), output_bias, heads }
    }

    /// Adds a head, which at first hardly changes the net's values.
    pub fn add_head(&mut self, seed: u64) {
        let mut random = Random::new(seed);
        self.shape.head = true;
        self.heads = vec![Head::random(&mut random); self.shape.output_buckets];
        for slab in &mut self.slabs {
            let mut row = |_| Row::new(|_| 0.3 * (2.0 * random.unit() as f32 - 1.0));
            let by_view: [[Row; SUM_ROWS - 1]; 2] = [(); 2].map(|()| std::array::from_fn(&mut row));
            let rows = slab.output.iter().zip(by_view.iter().cycle());
            slab.output = rows.flat_map(|(first, more)| [&[*first], &more[..]].concat()).collect();
            slab.round_all();
        }
    }

    /// The net as the engine will run it.
    pub fn weights(&self) -> Weights {
        let join = |part: fn(&Slab) -> &[Words]| -> Vec<i16> {
            (0..part(&self.slabs[0]).len())
                .flat_map(|row| self.slabs.iter().flat_map(move |slab| part(slab)[row].0))
                .collect()
        };
        let biases = &self.output_bias.weights.0[..self.shape.output_buckets];
        Weights {
            shape: self.shape,
            input: join(|slab| &slab.rounded_input),
            relations: join(|slab| &slab.rounded_relations).into_iter().map(|weight| weight as i8).collect(),
            input_bias: join(|slab| std::slice::from_ref(&slab.rounded_bias)),
            output: join(|slab| &slab.rounded_output),
            output_bias: biases.iter().map(|bias| (bias * BIAS_ONE).round() as i32).collect(),
            head: self.heads.iter().flat_map(Head::rounded).collect(),
        }
    }

    /// The mean squared error between predicted and target scores.
    pub fn loss(&mut self, batch: &Batch) -> f64 {
        mean_squared_error(&self.judge(batch), batch)
    }

    /// Takes one step, and returns the loss before it.
    pub fn learn(&mut self, batch: &Batch, step: Step) -> f64 {
        let (verdicts, rows) = (self.judge(batch), self.shape.output_rows());
        let backward = match (self.shape.head, self.is_squared()) {
            (true, _) => slab::backward::<true, SUM_ROWS>,
            (false, true) => slab::backward::<true, 1>,
            (false, false) => slab::backward::<false, 1>,
        };
        self.slabs.par_iter_mut().enumerate().for_each(|(index, slab)| {
            let mut slopes = vec![0.0; rows * batch.targets.len()];
            for (samples, verdict) in batch.output_buckets.iter().zip(&verdicts) {
                for (sample, all) in samples.iter().zip(&verdict.slopes) {
                    let own = all[index % SUM_GROUPS * SUM_ROWS..].iter();
                    slopes[sample * rows..][..rows]
                        .iter_mut()
                        .zip(own)
                        .for_each(|(slope, own)| *slope = *own);
                }
            }
            backward(slab, batch, &slopes, step);
        });
        for (head, verdict) in self.heads.iter_mut().zip(&verdicts) {
            head.descend(&verdict.head_gradient, step);
        }
        let slope = |bucket: usize| verdicts.get(bucket).map_or(0.0, |verdict| verdict.bias_slope);
        self.output_bias.descend(&Lanes(std::array::from_fn(slope)), step, BIAS_LIMIT);
        mean_squared_error(&verdicts, batch)
    }

    fn judge(&mut self, batch: &Batch) -> Vec<Verdict> {
        let sums = match (self.shape.head, self.is_squared()) {
            (true, _) => self.sums::<true, SUM_ROWS>(batch),
            (false, true) => self.sums::<true, 1>(batch),
            (false, false) => self.sums::<false, 1>(batch),
        };
        (0..self.shape.output_buckets)
            .into_par_iter()
            .map(|bucket| self.verdict(bucket, batch, &sums))
            .collect()
    }

    /// The weighted sums of each sample's neurons, by group and row.
    fn sums<const SQUARED: bool, const ROWS: usize>(&mut self, batch: &Batch) -> Vec<[f32; SUMS]> {
        self.slabs.par_iter_mut().for_each(|slab| slab::forward::<SQUARED, ROWS>(slab, batch));
        let scale = 1.0
            / match (self.shape.head, SQUARED) {
                (true, _) => head::SUM_ONE as f32,
                (false, true) => BIAS_ONE * ACTIVATION_ONE as f32,
                (false, false) => BIAS_ONE,
            };
        let mut sums = vec![[0.0; SUMS]; batch.targets.len()];
        for (index, view) in batch.groups.iter().flat_map(|group| &group.views).enumerate() {
            let groups = sums[view.sample as usize].as_chunks_mut::<SUM_ROWS>().0;
            for (number, slab) in self.slabs.iter().enumerate() {
                for (sum, &part) in
                    groups[number % SUM_GROUPS].iter_mut().zip(&slab.sums.as_chunks::<ROWS>().0[index])
                {
                    *sum += scale * part as f32;
                }
            }
        }
        sums
    }

    fn verdict(&self, bucket: usize, batch: &Batch, sums: &[[f32; SUMS]]) -> Verdict {
        let (samples, head) = (&batch.output_buckets[bucket], self.heads.get(bucket).map(Head::parts));
        let slopes = Vec::with_capacity(samples.len());
        let mut verdict =
            Verdict { squared_error: 0.0, bias_slope: 0.0, slopes, head_gradient: Parts::zero() };
        for tile in samples.chunks(TILE) {
            let inputs = tile.iter().map(|&sample| (&sums[sample], &batch.counts[sample]));
            let pass = head.as_ref().map(|head| (head, head.forward(inputs)));
            let mut slopes = Vec::with_capacity(TILE);
            for (at, &sample) in tile.iter().enumerate() {
                let direct =
                    self.output_bias.weights.0[bucket] + sums[sample].iter().step_by(SUM_ROWS).sum::<f32>();
                let score = sigmoid(direct + pass.as_ref().map_or(0.0, |(_, pass)| pass.corrections[at]));
                let error = score - batch.targets[sample];
                verdict.squared_error += f64::from(error).powi(2);
                slopes.push(error * score * (1.0 - score));
            }
            let mut to_sums = match pass {
                Some((head, pass)) => head.backward(&pass, &slopes, &mut verdict.head_gradient),
                None => vec![[0.0; SUMS]; tile.len()],
            };
            for (to_sums, slope) in to_sums.iter_mut().zip(slopes) {
                to_sums.iter_mut().step_by(SUM_ROWS).for_each(|to_sum| *to_sum += slope);
                verdict.bias_slope += slope;
            }
            verdict.slopes.append(&mut to_sums);
        }
        verdict
    }

    /// Everything that a checkpoint must hold. Call [`Self::round_all`] after changing it.
    pub fn rows(&mut self) -> impl Iterator<Item = &mut [Row]> {
        let heads = self.heads.iter_mut().map(|head| &mut head.0[..]);
        self.slabs
            .iter_mut()
            .flat_map(Slab::rows)
            .chain([std::slice::from_mut(&mut self.output_bias)])
            .chain(heads)
    }

    pub fn round_all(&mut self) {
        self.slabs.iter_mut().for_each(Slab::round_all);
    }

    fn is_squared(&self) -> bool {
        self.shape.activation == Activation::Squared
    }
}

fn mean_squared_error(verdicts: &[Verdict], batch: &Batch) -> f64 {
    verdicts.iter().map(|verdict| verdict.squared_error).sum::<f64>() / batch.targets.len() as f64
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::data::Record;
    use std::sync::Arc;
    use whiteout_core::internals::{Evaluator, Kernel, Nnue};
    use whiteout_core::{Network, Position};

    #[test]
    fn the_engine_gives_the_values_that_a_net_with_a_head_was_trained_to() {
        let (mut random, mut positions) = (Random::new(1), vec![Position::default()]);
        for _ in 0..60 {
            let last = positions[positions.len() - 1];
            positions.extend(random.choose(&last.legal_moves()).map(|&mv| last.after(mv)));
        }
        let labels: Vec<i32> = positions.iter().map(|_| random.below(400) as i32 - 200).collect();
        let records: Vec<Record> =
            positions.iter().zip(&labels).map(|(at, &label)| Record::new(at, label)).collect();
        let shape = Shape {
            width: 128,
            king_map: [0; 32],
            output_buckets: 2,
            activation: Activation::Squared,
            relations: true,
            head: false,
        };
        let (mut model, mut batch) = (Model::random(shape, 1), Batch::default());
        model.add_head(1);
        crate::train::batch::fill(&mut batch, &model.shape, &records, 0.0);
        for step in 0..300 {
            model.learn(&batch, Step::new(0.001 * (1.0 - step as f64 / 300.0), step));
        }

        let weights = model.weights();
        assert_eq!(Model::from_weights(&weights).weights().head, weights.head);
        let mut nnue = Nnue::new(Arc::new(Network::from_bytes(&weights.encode()).unwrap()), Kernel::best());
        for (position, label) in positions.iter().zip(labels) {
            nnue.reset(position);
            let value = nnue.evaluate(position);
            assert!((value - label).abs() <= 10, "{value} for {label} in {position:?}");
        }
    }
}
