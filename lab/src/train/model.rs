//! The net in training.

use super::adam::{LANES, Lanes, Row, Step};
use super::batch::Batch;
use super::slab::{self, INPUT_LIMIT, Slab, Words};
use crate::data::sigmoid;
use rayon::prelude::*;
use whiteout_core::Random;
use whiteout_core::internals::{ACTIVATION_ONE, Activation, FEATURES_PER_BUCKET, OUTPUT_ONE, Shape, Weights};

const BIAS_ONE: f32 = (ACTIVATION_ONE * OUTPUT_ONE) as f32;
const BIAS_LIMIT: f32 = 8.0;

pub struct Model {
    pub shape: Shape,
    slabs: Vec<Slab>,
    /// One lane for each output bucket.
    output_bias: Row,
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
        Self { shape, slabs: (0..shape.width / LANES).map(slab).collect(), output_bias: Row::new(|_| 0.0) }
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
        Self { shape, slabs: (0..shape.width / LANES).map(slab).collect(), output_bias }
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
            head: Vec::new(),
        }
    }

    /// The mean squared error between predicted and target scores.
    pub fn loss(&mut self, batch: &Batch) -> f64 {
        mean_squared_error(&self.predict(batch), &batch.targets)
    }

    /// Takes one step, and returns the loss before it.
    pub fn learn(&mut self, batch: &Batch, step: Step) -> f64 {
        let scores = self.predict(batch);
        let slopes: Vec<f32> = scores
            .iter()
            .zip(&batch.targets)
            .map(|(score, target)| (score - target) * score * (1.0 - score))
            .collect();
        let backward = if self.is_squared() { slab::backward::<true> } else { slab::backward::<false> };
        self.slabs.par_iter_mut().for_each(|slab| backward(slab, batch, &slopes, step));

        let mut gradient = Lanes::ZERO;
        for (&bucket, slope) in batch.output_buckets.iter().zip(&slopes) {
            gradient.0[usize::from(bucket)] += slope;
        }
        self.output_bias.descend(&gradient, step, BIAS_LIMIT);
        mean_squared_error(&scores, &batch.targets)
    }

    /// The expected score of each sample.
    pub fn predict(&mut self, batch: &Batch) -> Vec<f32> {
        let forward = if self.is_squared() { slab::forward::<true> } else { slab::forward::<false> };
        self.slabs.par_iter_mut().for_each(|slab| forward(slab, batch));
        let scale = 1.0 / if self.is_squared() { BIAS_ONE * ACTIVATION_ONE as f32 } else { BIAS_ONE };
        let mut logits: Vec<f32> = batch
            .output_buckets
            .iter()
            .map(|&bucket| self.output_bias.weights.0[usize::from(bucket)])
            .collect();
        for (index, view) in batch.groups.iter().flat_map(|group| &group.views).enumerate() {
            logits[view.sample as usize] +=
                scale * self.slabs.iter().map(|slab| i64::from(slab.sums[index])).sum::<i64>() as f32;
        }
        logits.into_iter().map(sigmoid).collect()
    }

    /// Everything that a checkpoint must hold. Call [`Self::round_all`] after changing it.
    pub fn rows(&mut self) -> impl Iterator<Item = &mut [Row]> {
        self.slabs.iter_mut().flat_map(Slab::rows).chain([std::slice::from_mut(&mut self.output_bias)])
    }

    pub fn round_all(&mut self) {
        self.slabs.iter_mut().for_each(Slab::round_all);
    }

    fn is_squared(&self) -> bool {
        self.shape.activation == Activation::Squared
    }
}

fn mean_squared_error(scores: &[f32], targets: &[f32]) -> f64 {
    scores.iter().zip(targets).map(|(score, target)| f64::from(score - target).powi(2)).sum::<f64>()
        / scores.len() as f64
}
