//! 64 neurons of the net with all their weights: small enough for the cache, and the unit of work
//! that a thread takes.
//!
//! The forward pass runs on the rounded weights, exactly as the engine will, so nothing is lost
//! when the net is saved. Gradients go to the unrounded weights.

use super::adam::{LANES, Lanes, Row, Step};
use super::batch::Batch;
use multiversion::multiversion;
use whiteout_core::internals::{ACTIVATION_ONE, FEATURES_PER_BUCKET, OUTPUT_ONE, Weights, prefetch};

const ONE: f32 = ACTIVATION_ONE as f32;
/// A bucket's weight and the shared one may each take half of the range.
pub const INPUT_LIMIT: f32 = (Weights::MAX_INPUT / 2) as f32 / ONE;
const RELATION_LIMIT: f32 = i8::MAX as f32 / ONE;
const OUTPUT_LIMIT: f32 = Weights::MAX_OUTPUT as f32 / OUTPUT_ONE as f32;
/// Scattering gradients to their features is most of the work, and 16-bit tallies halve it. They
/// are emptied into floats after this many views. Relations are rarer, so theirs last a whole batch.
const TALLY_RUN: usize = 2048;
/// Tally steps in a typical slope: fine enough to round well, coarse enough to rarely saturate.
const TALLY_RESOLUTION: f32 = 128.0;

#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub struct Words(pub [i16; LANES]);

impl Words {
    const ZERO: Self = Self([0; LANES]);

    #[inline(always)]
    fn prefetch(&self) {
        prefetch(&self.0[0]);
        prefetch(&self.0[LANES / 2]);
    }

    #[inline(always)]
    fn add(&mut self, other: &Self) {
        for lane in 0..LANES {
            self.0[lane] = self.0[lane].wrapping_add(other.0[lane]);
        }
    }

    #[inline(always)]
    fn tally(&mut self, other: &Self) {
        for lane in 0..LANES {
            self.0[lane] = self.0[lane].saturating_add(other.0[lane]);
        }
    }

    /// Empties a tally into `gradient`.
    #[inline(always)]
    fn drain(&mut self, units: &Lanes, gradient: &mut Lanes) {
        for lane in 0..LANES {
            gradient.0[lane] += f32::from(self.0[lane]) * units.0[lane];
        }
        *self = Self::ZERO;
    }
}

pub struct Slab {
    /// By king bucket and feature.
    pub input: Vec<Row>,
    /// By feature. These are added to every bucket, so that rare buckets learn from common ones.
    pub shared: Vec<Row>,
    relations: Vec<Row>,
    relation_tallies: Vec<Words>,
    pub bias: Row,
    /// By output bucket, view and row.
    pub output: Vec<Row>,
    pub rounded_input: Vec<Words>,
    pub rounded_relations: Vec<Words>,
    pub rounded_bias: Words,
    pub rounded_output: Vec<Words>,
    /// For each view of the batch: its clamped neurons, and their weighted sum for each output row.
    neurons: Vec<[u8; LANES]>,
    pub sums: Vec<i32>,
}

impl Slab {
    pub fn new(input: Vec<Row>, shared: Vec<Row>, relations: Vec<Row>, bias: Row, output: Vec<Row>) -> Self {
        let mut slab = Self {
            rounded_input: vec![Words::ZERO; input.len()],
            rounded_relations: Vec::new(),
            rounded_bias: Words::ZERO,
            rounded_output: Vec::new(),
            relation_tallies: vec![Words::ZERO; relations.len()],
            input,
            shared,
            relations,
            bias,
            output,
            neurons: Vec::new(),
            sums: Vec::new(),
        };
        slab.round_all();
        slab
    }

    pub fn round_all(&mut self) {
        for (index, row) in self.input.iter().enumerate() {
            self.rounded_input[index] = round_input(row, &self.shared[index % FEATURES_PER_BUCKET]);
        }
        self.rounded_relations = self.relations.iter().map(|row| round(&row.weights, ONE)).collect();
        self.rounded_output.resize(self.output.len(), Words::ZERO);
        self.round_small_layers();
    }

    #[inline(always)]
    fn round_small_layers(&mut self) {
        self.rounded_bias = round(&self.bias.weights, ONE);
        for (rounded, row) in self.rounded_output.iter_mut().zip(&self.output) {
            *rounded = round(&row.weights, OUTPUT_ONE as f32);
        }
    }

    /// Everything that a checkpoint must hold.
    pub fn rows(&mut self) -> [&mut [Row]; 5] {
        [
            &mut self.input,
            &mut self.shared,
            std::slice::from_mut(&mut self.bias),
            &mut self.output,
            &mut self.relations,
        ]
    }
}

#[inline(always)]
fn round(weights: &Lanes, one: f32) -> Words {
    // Adding 1.5 * 2^23 leaves the nearest integer in the low bits; unlike a cast, it vectorises.
    let mut words = Words::ZERO;
    for lane in 0..LANES {
        words.0[lane] = (weights.0[lane] * one + 12_582_912.0).to_bits() as i16;
    }
    words
}

#[inline(always)]
fn round_input(own: &Row, shared: &Row) -> Words {
    let mut sum = own.weights;
    sum.add(&shared.weights);
    round(&sum, ONE)
}

/// Fills `slab.sums` with each view's share of the output.
#[multiversion(targets("x86_64+avx512f+avx512bw+avx512vl+avx512dq", "x86_64+avx2+fma"))]
pub fn forward<const SQUARED: bool, const ROWS: usize>(slab: &mut Slab, batch: &Batch) {
    slab.neurons.resize(2 * batch.targets.len(), [0; LANES]);
    slab.sums.resize(2 * ROWS * batch.targets.len(), 0);
    let mut results = slab.neurons.iter_mut().zip(slab.sums.as_chunks_mut::<ROWS>().0);
    for (group, rows) in batch.groups.iter().zip(slab.rounded_input.as_chunks::<FEATURES_PER_BUCKET>().0) {
        for (view, (neurons, sums)) in group.views.iter().zip(&mut results) {
            let mut accumulator = slab.rounded_bias;
            for &feature in view.features() {
                accumulator.add(&rows[usize::from(feature)]);
            }
            for (relation, later) in group.relations(view) {
                slab.rounded_relations[later].prefetch();
                accumulator.add(&slab.rounded_relations[relation]);
            }
            let mut clamped = accumulator.0;
            for (clamped, neuron) in clamped.iter_mut().zip(neurons) {
                *clamped = (*clamped).clamp(0, ACTIVATION_ONE as i16);
                *neuron = *clamped as u8;
            }
            let rows = &slab.rounded_output[usize::from(view.output_row) * ROWS..][..ROWS];
            for (sum, weights) in sums.iter_mut().zip(rows) {
                let mut total = 0i32;
                for (&neuron, &weight) in clamped.iter().zip(&weights.0) {
                    let factor = if SQUARED { neuron.wrapping_mul(weight) } else { weight };
                    total = total.wrapping_add(i32::from(neuron) * i32::from(factor));
                }
                *sum = total;
            }
        }
    }
}

/// Takes one optimiser step, given the slope of the loss for each sample and output row of the last forward pass.
#[multiversion(targets("x86_64+avx512f+avx512bw+avx512vl+avx512dq", "x86_64+avx2+fma"))]
pub fn backward<const SQUARED: bool, const ROWS: usize>(
    slab: &mut Slab,
    batch: &Batch,
    slopes: &[f32],
    step: Step,
) {
    let slopes = slopes.as_chunks::<ROWS>().0;
    let mut input_gradient = vec![Lanes::ZERO; FEATURES_PER_BUCKET];
    let mut shared_gradient = vec![Lanes::ZERO; FEATURES_PER_BUCKET];
    let mut output_gradient = vec![Lanes::ZERO; slab.output.len()];
    let mut bias_gradient = Lanes::ZERO;
    let mut tallies = vec![Words::ZERO; FEATURES_PER_BUCKET];
    let relation_tallies = &mut slab.relation_tallies[..];
    let units = tally_units(&slab.output, slopes);
    let pulls: Vec<Lanes> = slab
        .output
        .iter()
        .map(|row| Lanes(std::array::from_fn(|lane| row.weights.0[lane] / units.0[lane])))
        .collect();
    let mut all_neurons = slab.neurons.iter();

    for (bucket, group) in batch.groups.iter().enumerate() {
        for run in group.views.chunks(TALLY_RUN) {
            for (view, neurons) in run.iter().zip(&mut all_neurons) {
                let row = usize::from(view.output_row) * ROWS;
                let to_input = neuron_gradients::<SQUARED, ROWS>(
                    neurons,
                    slopes[view.sample as usize],
                    &pulls[row..][..ROWS],
                    &mut output_gradient[row..][..ROWS],
                );
                bias_gradient.add(&to_input);
                let to_input = round(&to_input, 1.0);
                for &feature in view.features() {
                    tallies[usize::from(feature)].tally(&to_input);
                }
                for (relation, later) in group.relations(view) {
                    relation_tallies[later].prefetch();
                    relation_tallies[relation].tally(&to_input);
                }
            }
            for (gradient, tally) in input_gradient.iter_mut().zip(&mut tallies) {
                tally.drain(&units, gradient);
            }
        }
        for feature in 0..FEATURES_PER_BUCKET {
            let (index, gradient) = (bucket * FEATURES_PER_BUCKET + feature, &mut input_gradient[feature]);
            slab.input[index].descend(gradient, step, INPUT_LIMIT);
            // The shared weights are one step old here, which spares a second pass over all rows.
            slab.rounded_input[index] = round_input(&slab.input[index], &slab.shared[feature]);
            shared_gradient[feature].add(gradient);
            *gradient = Lanes::ZERO;
        }
    }

    for (index, tally) in relation_tallies.iter_mut().enumerate() {
        // Most relations are absent from a batch, and many from every game.
        if tally.0.iter().fold(0, |all, lane| all | lane) != 0 {
            let mut gradient = Lanes::ZERO;
            tally.drain(&units, &mut gradient);
            slab.relations[index].descend(&gradient, step, RELATION_LIMIT);
            slab.rounded_relations[index] = round(&slab.relations[index].weights, ONE);
        }
    }
    for (row, gradient) in slab.shared.iter_mut().zip(&shared_gradient) {
        row.descend(gradient, step, INPUT_LIMIT);
    }
    for (row, gradient) in slab.output.iter_mut().zip(&output_gradient) {
        row.descend(gradient, step, OUTPUT_LIMIT);
    }
    slab.bias.descend(
        &Lanes(std::array::from_fn(|lane| bias_gradient.0[lane] * units.0[lane])),
        step,
        INPUT_LIMIT,
    );
    slab.round_small_layers();
}

/// For each neuron, the gradient that one step of a 16-bit tally stands for.
fn tally_units<const ROWS: usize>(output: &[Row], slopes: &[[f32; ROWS]]) -> Lanes {
    let sizes = || slopes.iter().map(|slopes| slopes.iter().map(|slope| slope.abs()).sum::<f32>());
    let typical = (sizes().map(|slope| slope * slope).sum::<f32>() / slopes.len() as f32).sqrt();
    let steepest = sizes().fold(0.0, f32::max);
    // The second term keeps the largest single gradient within 16 bits.
    let slope_unit = (typical / TALLY_RESOLUTION).max(steepest / 16_000.0).max(1e-12);
    Lanes(std::array::from_fn(|lane| {
        slope_unit * output.iter().fold(0.01, |most: f32, row| most.max(row.weights.0[lane].abs()))
    }))
}

/// Adds to the gradients of one view's output weights, and returns those of its neurons' sums.
#[inline(always)]
fn neuron_gradients<const SQUARED: bool, const ROWS: usize>(
    neurons: &[u8; LANES],
    slopes: [f32; ROWS],
    weights: &[Lanes],
    to_output: &mut [Lanes],
) -> Lanes {
    let mut to_input = Lanes::ZERO;
    for (lane, &neuron) in neurons.iter().enumerate() {
        let neuron = f32::from(neuron) * (1.0 / ONE);
        let (active, derivative) =
            if SQUARED { (neuron * neuron, 2.0 * neuron) } else { (neuron, neuron.ceil()) };
        let mut pull = 0.0;
        for row in 0..ROWS {
            to_output[row].0[lane] += slopes[row] * active;
            pull += slopes[row] * weights[row].0[lane];
        }
        to_input.0[lane] = if neuron < 0.999 { pull * derivative } else { 0.0 };
    }
    to_input
}
