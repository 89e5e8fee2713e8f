//! The policy net in floating point, with its gradients.

use crate::train::adam::{LANES, Lanes, Row, Step};
use multiversion::multiversion;
use whiteout_core::Random;
use whiteout_core::internals::{
    INPUTS, MOVE_NEURON_DIVISOR, MOVE_NEURONS, POLICY_ONE, POSITION_NEURONS, TRAITS, TRAITS_OF_VERSION_1,
    Traits, encode_policy,
};

/// An input or a trait has so many rows of [`LANES`] weights for the position's neurons, then one for the move's.
const MOVE_PART: usize = POSITION_NEURONS / LANES;
const PARTS: usize = MOVE_PART + 1;
const _: () = assert!(MOVE_NEURONS == LANES);
/// A chance that is off by less teaches too little to be worth the time.
const LEAST_ERROR: f32 = 0.002;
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

    /// Takes the rows of a checkpoint of version 1, which has fewer and shorter ones.
    pub fn load_version_1(&mut self, bytes: &[u8]) -> Option<()> {
        let size = size_of::<[Row; MOVE_PART]>();
        (bytes.len() == (INPUTS + TRAITS_OF_VERSION_1) * size).then(|| {
            for (rows, old) in self.rows.iter_mut().zip(bytes.chunks(size)) {
                bytemuck::cast_slice_mut(&mut rows[..MOVE_PART]).copy_from_slice(old);
            }
        })
    }

    pub fn to_file(&self) -> Vec<u8> {
        let weights = self.rows.iter().flatten().flat_map(|row| row.weights.0);
        encode_policy(weights.map(|weight| (weight * POLICY_ONE as f32).round() as i8))
    }
}

/// Applies the sum of `gradients`, and empties them.
#[multiversion(targets("x86_64+avx512f", "x86_64+avx2+fma"))]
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
#[multiversion(targets("x86_64+avx512f", "x86_64+avx2+fma"))]
pub fn learn(model: &Model, sample: &Sample, gradient: &mut Gradient) {
    let mut hidden = [Lanes::ZERO; PARTS];
    for &input in &sample.inputs {
        for (sum, row) in hidden.iter_mut().zip(&model.rows[usize::from(input)]) {
            sum.add(&row.weights);
        }
    }
    hidden[..MOVE_PART].iter_mut().flat_map(|part| &mut part.0).for_each(|neuron| *neuron = neuron.max(0.0));
    hidden[MOVE_PART - 1].0[LANES - 1] = 1.0;
    let outputs = Lanes(std::array::from_fn(
        |lane| if lane < LANES / 2 { 1.0 } else { -1.0 } / MOVE_NEURON_DIVISOR as f32,
    ));

    // Most traits belong to many moves, so each is multiplied out only once.
    let (mut seen, mut logits) = (Vec::with_capacity(512), vec![0.0; sample.moves.len()]);
    let mut own_neurons = Vec::with_capacity(sample.moves.len());
    for (traits, logit) in sample.moves.iter().zip(&mut logits) {
        let mut own = hidden[MOVE_PART];
        for &index in traits {
            own.add(&model.rows[INPUTS + usize::from(index)][MOVE_PART].weights);
        }
        own.0.iter_mut().for_each(|neuron| *neuron = neuron.max(0.0));
        *logit = dot(&own, &outputs);
        own_neurons.push(own);
        for index in traits.map(usize::from) {
            if gradient.appeals[index].is_none() {
                seen.push(index);
                let parts = model.rows[INPUTS + index].iter().zip(&hidden).take(MOVE_PART);
                gradient.appeals[index] = Some((parts.map(|(row, part)| dot(&row.weights, part)).sum(), 0.0));
            }
            *logit += gradient.appeals[index].map_or(0.0, |appeal| appeal.0);
        }
    }
    let top = logits.iter().copied().fold(f32::MIN, f32::max);
    let weights: Vec<f32> = logits.iter().map(|logit| (logit - top).max(-30.0).exp()).collect();
    let total: f32 = weights.iter().sum();
    gradient.loss -= f64::from((weights[sample.played] / total).ln());
    let mut back = [Lanes::ZERO; PARTS];
    for (number, (traits, weight)) in sample.moves.iter().zip(weights).enumerate() {
        let error = weight / total - f32::from(number == sample.played);
        for &index in traits {
            if let Some(appeal) = &mut gradient.appeals[usize::from(index)] {
                appeal.1 += error;
            }
        }
        if error.abs() >= LEAST_ERROR {
            let mut slopes = Lanes::ZERO;
            add_scaled(&mut slopes, &outputs, error);
            keep_active(&mut slopes, &own_neurons[number]);
            back[MOVE_PART].add(&slopes);
            for &index in traits {
                gradient.vectors[INPUTS + usize::from(index)][MOVE_PART].add(&slopes);
            }
        }
    }

    for index in seen {
        let error = gradient.appeals[index].take().map_or(0.0, |appeal| appeal.1);
        for part in (0..MOVE_PART).filter(|_| error.abs() >= LEAST_ERROR / 4.0) {
            add_scaled(&mut back[part], &model.rows[INPUTS + index][part].weights, error);
            add_scaled(&mut gradient.vectors[INPUTS + index][part], &hidden[part], error);
        }
    }
    for part in 0..MOVE_PART {
        keep_active(&mut back[part], &hidden[part]);
    }
    back[MOVE_PART - 1].0[LANES - 1] = 0.0;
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
fn keep_active(slopes: &mut Lanes, neurons: &Lanes) {
    for lane in 0..LANES {
        slopes.0[lane] = if neurons.0[lane] > 0.0 { slopes.0[lane] } else { 0.0 };
    }
}

#[inline(always)]
fn dot(first: &Lanes, second: &Lanes) -> f32 {
    let mut sums = [0.0; 8];
    for (first, second) in first.0.as_chunks::<8>().0.iter().zip(second.0.as_chunks::<8>().0) {
        sums = std::array::from_fn(|lane| sums[lane] + first[lane] * second[lane]);
    }
    ((sums[0] + sums[4]) + (sums[2] + sums[6])) + ((sums[1] + sums[5]) + (sums[3] + sums[7]))
}
