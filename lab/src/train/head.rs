//! The net's head in training, one for each output bucket. It runs in floats, since the engine's
//! 16-bit weights for it are fine enough.

use super::adam::{LANES, Lanes, Row, Step};
use ndarray::linalg::general_mat_mul;
use ndarray::{Array1, Array2, ArrayView2, Axis};
use whiteout_core::Random;
use whiteout_core::internals::head::{COUNT_ONE, COUNTS, FIRST, INPUTS, LEN, PARTS, SECOND};
use whiteout_core::internals::head::{SQUARE_LIMIT, SUMS, WEIGHT_ONE};

const LIMIT: f32 = i16::MAX as f32 / WEIGHT_ONE as f32;
/// Every sample reaches every weight here, so they can take larger steps than the inputs' weights.
const RATE_FACTOR: f32 = 8.0;
const CLIP: f32 = SQUARE_LIMIT as f32;

pub type Counts = [[i16; COUNTS]; 2];

/// The parts of the engine's head, one after the other.
#[derive(Clone)]
pub struct Head(pub Vec<Row>);

impl Head {
    /// One that corrects next to nothing yet.
    pub fn random(random: &mut Random) -> Self {
        let spreads = [0.0, 0.15, 0.1, 0.15, 0.1, 0.002].into_iter().zip(PARTS);
        let spreads = spreads.flat_map(|(spread, len)| std::iter::repeat_n(spread, len));
        Self::of(spreads.map(|spread| spread * (2.0 * random.unit() as f32 - 1.0)))
    }

    pub fn from_weights(weights: &[i16]) -> Self {
        Self::of(weights.iter().map(|&weight| f32::from(weight) / WEIGHT_ONE as f32))
    }

    fn of(mut weights: impl Iterator<Item = f32>) -> Self {
        Self((0..LEN.div_ceil(LANES)).map(|_| Row::new(|_| weights.next().unwrap_or(0.0))).collect())
    }

    fn weights(&self) -> impl Iterator<Item = f32> {
        self.0.iter().flat_map(|row| row.weights.0).take(LEN)
    }

    pub fn rounded(&self) -> impl Iterator<Item = i16> {
        self.weights().map(|weight| (weight * WEIGHT_ONE as f32).round() as i16)
    }

    pub fn descend(&mut self, gradient: &Parts, step: Step) {
        let Parts { sum_biases, first, second, output } = gradient;
        let layers = [first, second].into_iter().flat_map(|layer| layer.weights.iter().chain(&layer.biases));
        let mut slopes = sum_biases.iter().chain(layers).chain(output.iter().flatten()).copied();
        for row in &mut self.0 {
            let gradient = Lanes(std::array::from_fn(|_| slopes.next().unwrap_or(0.0)));
            row.descend(&gradient, step.times(RATE_FACTOR), LIMIT);
        }
    }

    pub fn parts(&self) -> Parts {
        Parts::of(self.weights())
    }
}

/// A head's weights as matrices, or their gradients.
pub struct Parts {
    sum_biases: Array1<f32>,
    first: Layer,
    second: Layer,
    /// For the values of each layer.
    output: [Array1<f32>; 2],
}

/// What a forward pass leaves for the backward one, with a row for each sample.
pub struct Pass {
    inputs: Array2<f32>,
    values: [Array2<f32>; 2],
    pub corrections: Array1<f32>,
}

impl Parts {
    pub fn zero() -> Self {
        Self::of(std::iter::empty())
    }

    fn of(mut weights: impl Iterator<Item = f32>) -> Self {
        let mut next = || weights.next().unwrap_or(0.0);
        let sum_biases = Array1::from_shape_simple_fn(SUMS, &mut next);
        let [first, second] = [(FIRST, INPUTS), (SECOND, 2 * FIRST)].map(|shape| Layer {
            weights: Array2::from_shape_simple_fn(shape, &mut next),
            biases: Array1::from_shape_simple_fn(shape.0, &mut next),
        });
        let output = [FIRST, SECOND].map(|neurons| Array1::from_shape_simple_fn(2 * neurons, &mut next));
        Self { sum_biases, first, second, output }
    }

    pub fn forward<'a>(&self, samples: impl Iterator<Item = (&'a [f32; SUMS], &'a Counts)>) -> Pass {
        let mut rows = Vec::with_capacity(samples.size_hint().0);
        for (sums, counts) in samples {
            let mut row = [0.0; INPUTS];
            row[..SUMS].copy_from_slice(sums);
            for (input, (sum, bias)) in row[SUMS..].iter_mut().zip(sums.iter().zip(flat(&self.sum_biases))) {
                *input = (sum + bias).max(0.0);
            }
            for (input, &count) in row[2 * SUMS..].iter_mut().zip(counts.as_flattened()) {
                *input = f32::from(count) / COUNT_ONE as f32;
            }
            rows.push(row);
        }
        let inputs = Array2::from(rows);
        let first = self.first.forward(&inputs);
        let second = self.second.forward(&first);
        let corrections = first.dot(&self.output[0]) + second.dot(&self.output[1]);
        Pass { inputs, values: [first, second], corrections }
    }

    /// Given the slope of the loss for each correction, adds to `gradient` and returns the sums' slopes.
    pub fn backward(&self, pass: &Pass, slopes: &[f32], gradient: &mut Self) -> Vec<[f32; SUMS]> {
        let [first, second] = &pass.values;
        let [mut to_first, to_second] = [0, 1].map(|layer| {
            let mut pulls = Array2::zeros(pass.values[layer].dim());
            for ((mut pulls, values), &slope) in
                pulls.outer_iter_mut().zip(pass.values[layer].outer_iter()).zip(slopes)
            {
                gradient.output[layer].scaled_add(slope, &values);
                pulls.scaled_add(slope, &self.output[layer]);
            }
            pulls
        });
        let pulls = gradient.second.gather(first.view(), second, &to_second);
        general_mat_mul(1.0, &pulls, &self.second.weights, 1.0, &mut to_first);
        let pulls = gradient.first.gather(pass.inputs.view(), first, &to_first);
        let to_inputs = pulls.dot(&self.first.weights.view().split_at(Axis(1), 2 * SUMS).0);

        let mut to_biases = [0.0; SUMS];
        let rows = flat(&to_inputs)
            .as_chunks::<{ 2 * SUMS }>()
            .0
            .iter()
            .zip(flat(&pass.inputs).as_chunks::<INPUTS>().0);
        let to_sums = rows.map(|(pulls, inputs)| {
            let mut to_sums = [0.0; SUMS];
            for at in 0..SUMS {
                let rectified = if inputs[SUMS + at] > 0.0 { pulls[SUMS + at] } else { 0.0 };
                to_biases[at] += rectified;
                to_sums[at] = pulls[at] + rectified;
            }
            to_sums
        });
        let to_sums = to_sums.collect();
        gradient.sum_biases += &ndarray::aview1(&to_biases);
        to_sums
    }
}

struct Layer {
    /// By neuron and input.
    weights: Array2<f32>,
    biases: Array1<f32>,
}

impl Layer {
    /// For each sample, the neurons' ReLUs and then their squares.
    fn forward(&self, inputs: &Array2<f32>) -> Array2<f32> {
        let (sums, neurons) = (inputs.dot(&self.weights.t()), self.biases.len());
        let mut values = Array2::zeros((inputs.nrows(), 2 * neurons));
        for (values, sums) in flat_mut(&mut values).chunks_mut(2 * neurons).zip(flat(&sums).chunks(neurons)) {
            let (plain, squares) = values.split_at_mut(neurons);
            for (((plain, square), sum), bias) in
                plain.iter_mut().zip(squares).zip(sums).zip(flat(&self.biases))
            {
                *plain = (sum + bias).max(0.0);
                *square = plain.min(CLIP).powi(2);
            }
        }
        values
    }

    /// Adds to this gradient, given the `pulls` on the layer's `values`, and returns those on its sums.
    fn gather(&mut self, inputs: ArrayView2<f32>, values: &Array2<f32>, pulls: &Array2<f32>) -> Array2<f32> {
        let neurons = self.biases.len();
        let mut to_sums = Array2::zeros((inputs.nrows(), neurons));
        let rows = flat(values).chunks(2 * neurons).zip(flat(pulls).chunks(2 * neurons));
        for (to_sums, (values, pulls)) in flat_mut(&mut to_sums).chunks_mut(neurons).zip(rows) {
            let pulls = pulls.iter().zip(&pulls[neurons..]);
            for ((to_sum, &value), (plain, square)) in to_sums.iter_mut().zip(values).zip(pulls) {
                let pull = plain + if value < CLIP { 2.0 * value } else { 0.0 } * square;
                *to_sum = if value > 0.0 { pull } else { 0.0 };
            }
        }
        general_mat_mul(1.0, &to_sums.t(), &inputs, 1.0, &mut self.weights);
        self.biases += &to_sums.sum_axis(Axis(0));
        to_sums
    }
}

/// Loops over slices vectorise, and those over an array's iterators do not.
fn flat<D: ndarray::Dimension>(array: &ndarray::Array<f32, D>) -> &[f32] {
    array.as_slice().expect("the arrays here are stored row by row")
}

fn flat_mut(array: &mut Array2<f32>) -> &mut [f32] {
    array.as_slice_mut().expect("the arrays here are stored row by row")
}
