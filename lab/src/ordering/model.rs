//! The ordering net in floating point, with its gradients.

use crate::train::adam::{LANES, Lanes, Row, Step};
use multiversion::multiversion;
use whiteout_core::internals::ordering::{
    INPUTS, LastMoves, PLACES, ROW_ONE, ROWS, Situation, TRAIT_ONE, TRAIT_VALUES, TRAITS,
};
use whiteout_core::{Move, Position, Random};

/// The traits' weights lie in further rows, so that one optimiser serves all.
const ALL_ROWS: usize = ROWS + TRAITS * TRAIT_VALUES / LANES;
/// Traits have eight times the range of the other weights, and few examples each.
const TRAIT_SCALE: f32 = (ROW_ONE / TRAIT_ONE) as f32;
const LIMIT: f32 = i8::MAX as f32 / ROW_ONE as f32;

/// A quiet move as the net sees it.
struct Choice {
    rows: [usize; 2],
    traits: [usize; TRAITS],
    logit: f32,
}

/// How well the net knew the best move of one position.
pub struct Guess {
    /// In bits.
    pub loss: f32,
    pub is_first: bool,
}

pub struct Model {
    rows: Vec<Row>,
    /// The weights alone, which fit the cache.
    weights: Vec<Lanes>,
    gradient: Vec<Lanes>,
    /// Of the last position.
    inputs: Vec<usize>,
    choices: Vec<Choice>,
}

impl Model {
    pub fn new(random: &mut Random) -> Self {
        let spread = |row| if row < ROWS { 0.2 } else { 0.0 };
        let rows: Vec<Row> =
            (0..ALL_ROWS).map(|row| Row::new(|_| spread(row) * (random.unit() as f32 - 0.5))).collect();
        Self {
            weights: rows.iter().map(|row| row.weights).collect(),
            rows,
            gradient: vec![Lanes::ZERO; ALL_ROWS],
            inputs: Vec::new(),
            choices: Vec::new(),
        }
    }

    /// The file that the engine includes.
    pub fn to_bytes(&self) -> Vec<u8> {
        let quantise = |weight: f32| ((weight * ROW_ONE as f32).round() as i8).cast_unsigned();
        self.weights.iter().flat_map(|row| row.0.map(quantise)).collect()
    }

    /// Rates the quiet moves of `position`, and adds the gradient for `best`, times `weight`.
    pub fn learn(&mut self, position: &Position, last: LastMoves, best: Move, weight: f32) -> Guess {
        let situation = Situation::new(position, last);
        self.inputs.clear();
        situation.inputs(|input| self.inputs.push(input));
        self.choices.clear();
        let mut answer = 0;
        for moves in position.legal_moves().chunk_by(|a, b| a.from() == b.from()) {
            let mover = situation.mover(moves[0]);
            for &mv in moves.iter().filter(|mv| !mv.is_noisy()) {
                let (place, traits) = situation.describe(&mover, mv);
                let mut values = mover.traits.into_iter().chain(traits);
                answer = if mv == best { self.choices.len() } else { answer };
                self.choices.push(Choice {
                    rows: [INPUTS + mover.place, INPUTS + PLACES + place],
                    traits: std::array::from_fn(|table| {
                        ROWS * LANES + table * TRAIT_VALUES + values.next().unwrap_or(0)
                    }),
                    logit: 0.0,
                });
            }
        }
        pass(self, answer, weight)
    }

    /// Takes one optimiser step with the gradient gathered so far.
    pub fn descend(&mut self, step: Step) {
        descend(self, step);
    }
}

#[multiversion(targets("x86_64+avx512f+avx512bw+avx512vl+avx512dq", "x86_64+avx2+fma"))]
fn descend(model: &mut Model, step: Step) {
    for ((row, weights), gradient) in model.rows.iter_mut().zip(&mut model.weights).zip(&mut model.gradient) {
        row.descend(gradient, step, LIMIT);
        (*weights, *gradient) = (row.weights, Lanes::ZERO);
    }
}

#[multiversion(targets("x86_64+avx512f+avx512bw+avx512vl+avx512dq", "x86_64+avx2+fma"))]
fn pass(model: &mut Model, answer: usize, weight: f32) -> Guess {
    let Model { weights, gradient, inputs, choices, .. } = model;
    let mut neurons = Lanes::ZERO;
    inputs.iter().for_each(|&input| neurons.add(&weights[input]));
    neurons.0.iter_mut().for_each(|neuron| *neuron = neuron.max(0.0));
    neurons.0[0] = 1.0;

    for choice in choices.iter_mut() {
        let mut row = weights[choice.rows[0]];
        row.add(&weights[choice.rows[1]]);
        let bias: f32 = choice.traits.iter().map(|&at| weights[at / LANES].0[at % LANES]).sum();
        choice.logit = dot(&row, &neurons) + TRAIT_SCALE * bias;
    }
    let top = choices.iter().map(|choice| choice.logit).fold(f32::MIN, f32::max);
    let shortfall = top - choices[answer].logit;
    choices.iter_mut().for_each(|choice| choice.logit = (choice.logit - top).max(-40.0).exp2());
    let total: f32 = choices.iter().map(|choice| choice.logit).sum();

    let mut back = Lanes::ZERO;
    for (index, choice) in choices.iter().enumerate() {
        let slope = weight * (choice.logit / total - f32::from(index == answer));
        for row in choice.rows {
            add_scaled(&mut back, &weights[row], slope);
            add_scaled(&mut gradient[row], &neurons, slope);
        }
        choice.traits.iter().for_each(|&at| gradient[at / LANES].0[at % LANES] += slope);
    }
    for lane in 0..LANES {
        back.0[lane] = if neurons.0[lane] > 0.0 && lane > 0 { back.0[lane] } else { 0.0 };
    }
    inputs.iter().for_each(|&input| gradient[input].add(&back));
    Guess { loss: shortfall + total.log2(), is_first: shortfall == 0.0 }
}

#[inline(always)]
fn add_scaled(sum: &mut Lanes, row: &Lanes, factor: f32) {
    for lane in 0..LANES {
        sum.0[lane] += factor * row.0[lane];
    }
}

/// Sums by halves, an order that the compiler can vectorise.
#[inline(always)]
fn dot(a: &Lanes, b: &Lanes) -> f32 {
    let quarter: [f32; 16] =
        std::array::from_fn(|lane| (0..4).map(|part| a.0[16 * part + lane] * b.0[16 * part + lane]).sum());
    let eighth: [f32; 8] = std::array::from_fn(|lane| quarter[lane] + quarter[lane + 8]);
    let four: [f32; 4] = std::array::from_fn(|lane| eighth[lane] + eighth[lane + 4]);
    (four[0] + four[2]) + (four[1] + four[3])
}

#[cfg(test)]
mod tests {
    use super::*;
    use whiteout_core::internals::Kernel;
    use whiteout_core::internals::ordering::{PRIOR_ONE, priors};

    const SHIPPED: &[u8] = include_bytes!("../../../engine-core/src/search/ordering/weights.bin");

    #[test]
    fn the_trainer_and_the_engine_read_the_weights_alike() {
        let mut model = Model::new(&mut Random::new(1));
        for (weight, byte) in model.weights.iter_mut().flat_map(|row| &mut row.0).zip(SHIPPED) {
            *weight = f32::from(byte.cast_signed()) / ROW_ONE as f32;
        }
        assert_eq!(model.to_bytes(), SHIPPED);

        let start =
            Position::from_fen("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq").unwrap();
        let mv = start.parse_uci("a2a3").unwrap();
        let (position, last) = (start.after(mv), [Some(mv), None]);
        let moves: Vec<Move> = position.legal_moves().into_iter().filter(|mv| !mv.is_noisy()).collect();
        let mut found = vec![0; moves.len()];
        priors(Kernel::best(), &position, last, &moves, &mut found);
        for (mv, prior) in moves.into_iter().zip(found) {
            let bits = model.learn(&position, last, mv, 0.0).loss;
            assert!((bits + prior as f32 / PRIOR_ONE as f32).abs() < 0.15, "{mv:?}: {bits} and {prior}");
        }
    }
}
