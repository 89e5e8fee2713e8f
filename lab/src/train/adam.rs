//! AdamW on rows of 64 weights.

use bytemuck::{Pod, Zeroable};

pub const LANES: usize = 64;

const MOMENTUM_DECAY: f32 = 0.9;
const VARIANCE_DECAY: f32 = 0.999;
const WEIGHT_DECAY: f32 = 0.01;
/// Gradients are sums over a batch, not means, so this is larger than usual.
const EPSILON: f32 = 1e-5;
/// Keeps the moments of idle weights out of the denormal range, where some CPUs crawl.
const GRADIENT_FLOOR: f32 = 1e-12;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Lanes(pub [f32; LANES]);

impl Lanes {
    pub const ZERO: Self = Self([0.0; LANES]);

    #[inline(always)]
    pub fn add(&mut self, other: &Self) {
        for lane in 0..LANES {
            self.0[lane] += other.0[lane];
        }
    }
}

/// The sizes of one optimiser step.
#[derive(Clone, Copy)]
pub struct Step {
    rate: f32,
    shrink: f32,
}

impl Step {
    /// The step after `done` others.
    pub fn new(rate: f64, done: u64) -> Self {
        let filled = |decay: f32| 1.0 - f64::from(decay).powf(done as f64 + 1.0);
        Self {
            rate: (rate * filled(VARIANCE_DECAY).sqrt() / filled(MOMENTUM_DECAY)) as f32,
            shrink: 1.0 - rate as f32 * WEIGHT_DECAY,
        }
    }

    pub fn times(self, factor: f32) -> Self {
        Self { rate: self.rate * factor, ..self }
    }
}

/// Weights with their optimiser state.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Row {
    pub weights: Lanes,
    momentum: Lanes,
    variance: Lanes,
}

impl Row {
    pub fn new(weight: impl FnMut(usize) -> f32) -> Self {
        Self { weights: Lanes(std::array::from_fn(weight)), ..Self::zeroed() }
    }

    /// Moves the weights against `gradient`, keeping them within `limit`.
    #[inline(always)]
    pub fn descend(&mut self, gradient: &Lanes, step: Step, limit: f32) {
        for lane in 0..LANES {
            let slope = gradient.0[lane] + GRADIENT_FLOOR;
            let momentum = MOMENTUM_DECAY * self.momentum.0[lane] + (1.0 - MOMENTUM_DECAY) * slope;
            let variance = VARIANCE_DECAY * self.variance.0[lane] + (1.0 - VARIANCE_DECAY) * slope * slope;
            let weight =
                self.weights.0[lane] * step.shrink - step.rate * momentum / (variance.sqrt() + EPSILON);
            (self.momentum.0[lane], self.variance.0[lane], self.weights.0[lane]) =
                (momentum, variance, weight.max(-limit).min(limit));
        }
    }
}
