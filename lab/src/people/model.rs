//! The policy net in floating point, with its gradients.

use crate::train::adam::{LANES, Lanes, Row, Step};
use multiversion::multiversion;
use whiteout_core::Random;
use whiteout_core::internals::{INPUTS, POLICY_ONE, POLICY_WIDTH, TRAITS, Traits, encode_policy};

/// The rows of [`LANES`] weights that make up one input's or trait's vector.
const PARTS: usize = POLICY_WIDTH / LANES;
const LIMIT: f32 = i8::MAX as f32 / POLICY_ONE as f32;
const INITIAL_SPREAD: f32 = 0.1;

type Vector = [Lanes; PARTS];

pub struct Sample {
    pub inputs: Vec<u16>,
    pub moves: Vec<Traits>,
    /// An index into `moves`.
    pub played: usize,
}

pub struct Model {
    /// The inputs, then the traits.
    pub rows: Vec<[Row; PARTS]>,
}

/// One thread's share of a batch.
pub struct Gradient {
    vectors: Vec<Vector>,
    /// For the traits of the current sample: the part of a logit that each gives, and its error.
    appeals: Vec<Option<(f32, f32)>>,
    pub loss: f64,
}

impl Default for Gradient {
    fn default() -> Self {
        Self { vectors: vec![[Lanes::ZERO; PARTS]; INPUTS + TRAITS], appeals: vec![None; TRAITS], loss: 0.0 }
    }
}

impl Model {
    pub fn new(random: &mut Random) -> Self {
        let mut row = |_| Row::new(|_| (random.unit() as f32 - 0.5) * INITIAL_SPREAD);
        Self { rows: (0..INPUTS + TRAITS).map(|_| std::array::from_fn(&mut row)).collect() }
    }

    pub fn to_file(&self) -> Vec<u8> {
        let weights = self.rows.iter().flatten().flat_map(|row| row.weights.0);
        encode_policy(weights.map(|weight| (weight * POLICY_ONE as f32).round() as i8))
    }
}

/// Applies the sum of `gradients`, and empties them.
#[multiversion(targets("x86_64+avx2+fma"))]
pub fn descend(model: &mut Model, gradients: &mut [Gradient], step: Step) {
    for (index, rows) in model.rows.iter_mut().enumerate() {
        for (part, row) in rows.iter_mut().enumerate() {
            let mut sum = Lanes::ZERO;
            for gradient in gradients.iter_mut() {
                sum.add(&std::mem::replace(&mut gradient.vectors[index][part], Lanes::ZERO));
            }
            row.descend(&sum, step, LIMIT);
        }
    }
}

/// Adds the gradient of one sample's cross-entropy.
#[multiversion(targets("x86_64+avx2+fma"))]
pub fn learn(model: &Model, sample: &Sample, gradient: &mut Gradient) {
    let mut hidden = [Lanes::ZERO; PARTS];
    for &input in &sample.inputs {
        for (sum, row) in hidden.iter_mut().zip(&model.rows[usize::from(input)]) {
            sum.add(&row.weights);
        }
    }
    hidden.iter_mut().flat_map(|part| &mut part.0).for_each(|neuron| *neuron = neuron.max(0.0));
    hidden[PARTS - 1].0[LANES - 1] = 1.0;

    // Most traits belong to many moves, so each is multiplied out only once.
    let (mut seen, mut logits) = (Vec::with_capacity(256), vec![0.0; sample.moves.len()]);
    for (traits, logit) in sample.moves.iter().zip(&mut logits) {
        for index in traits.map(usize::from) {
            if gradient.appeals[index].is_none() {
                seen.push(index);
                gradient.appeals[index] = Some((dot(&model.rows[INPUTS + index], &hidden), 0.0));
            }
            *logit += gradient.appeals[index].map_or(0.0, |appeal| appeal.0);
        }
    }
    let top = logits.iter().copied().fold(f32::MIN, f32::max);
    let weights: Vec<f32> = logits.iter().map(|logit| (logit - top).max(-30.0).exp()).collect();
    let total: f32 = weights.iter().sum();
    gradient.loss -= f64::from((weights[sample.played] / total).ln());
    for (number, (traits, weight)) in sample.moves.iter().zip(weights).enumerate() {
        for &index in traits {
            if let Some(appeal) = &mut gradient.appeals[usize::from(index)] {
                appeal.1 += weight / total - f32::from(number == sample.played);
            }
        }
    }

    let mut back = [Lanes::ZERO; PARTS];
    for index in seen {
        let error = gradient.appeals[index].take().map_or(0.0, |appeal| appeal.1);
        for part in 0..PARTS {
            add_scaled(&mut back[part], &model.rows[INPUTS + index][part].weights, error);
            add_scaled(&mut gradient.vectors[INPUTS + index][part], &hidden[part], error);
        }
    }
    for (slopes, neurons) in back.iter_mut().zip(&hidden) {
        slopes
            .0
            .iter_mut()
            .zip(neurons.0)
            .for_each(|(slope, neuron)| *slope = if neuron > 0.0 { *slope } else { 0.0 });
    }
    back[PARTS - 1].0[LANES - 1] = 0.0;
    for &input in &sample.inputs {
        for (sum, slopes) in gradient.vectors[usize::from(input)].iter_mut().zip(&back) {
            sum.add(slopes);
        }
    }
}

#[inline(always)]
fn add_scaled(sum: &mut Lanes, other: &Lanes, factor: f32) {
    for lane in 0..LANES {
        sum.0[lane] += other.0[lane] * factor;
    }
}

#[inline(always)]
fn dot(rows: &[Row; PARTS], hidden: &Vector) -> f32 {
    let mut sums = [0.0; 8];
    for (row, part) in rows.iter().zip(hidden) {
        for (weights, neurons) in row.weights.0.as_chunks::<8>().0.iter().zip(part.0.as_chunks::<8>().0) {
            sums = std::array::from_fn(|lane| sums[lane] + weights[lane] * neurons[lane]);
        }
    }
    sums.iter().sum()
}
