//! Gradient steps on the policy's cross-entropy and the value's squared error.

use super::example::Example;
use super::net::{Net, padded};
use anyhow::{Context, Result, ensure};
use candle_core::{Tensor, Var, backprop::GradStore};
use candle_nn::{AdamW, Optimizer, ParamsAdamW};
use rayon::prelude::*;
use whiteout_core::Random;

/// The value's error is far smaller than the policy's, and would be neglected.
const VALUE_WEIGHT: f64 = 4.0;
/// A fresh optimiser takes so many steps to reach its rate.
const WARM_UP_STEPS: u32 = 20;

/// The policy's and the value's.
pub type Losses = [f64; 2];

pub struct Learner {
    pub net: Net,
    optimiser: AdamW,
    steps: u32,
}

impl Learner {
    pub fn new(net: &Net) -> Result<Self> {
        let (mut net, mut variables) = (net.clone(), Vec::new());
        for tensor in net.weights.values_mut() {
            let variable = Var::from_tensor(&tensor.detach().copy()?)?;
            *tensor = variable.as_tensor().clone();
            variables.push(variable);
        }
        let optimiser = AdamW::new(variables, ParamsAdamW { beta2: 0.99, ..ParamsAdamW::default() })?;
        Ok(Self { net, optimiser, steps: 0 })
    }

    /// Learns from one batch, with half of what may be mirrored turned round. Returns its mean losses.
    pub fn step(&mut self, batch: &[&Example], rate: f64, random: &mut Random) -> Result<Losses> {
        let vary = |&example: &&Example| {
            let is_mirrored = example.view.may_mirror && random.below(2) == 0;
            let view =
                if is_mirrored { example.view.mirrored(self.net.shape.game) } else { example.view.clone() };
            Example { view, weights: example.weights.clone(), q: example.q }
        };
        let batch: Vec<Example> = batch.iter().map(vary).collect();
        let parts = batch.par_chunks(self.net.batch_size()).map(|part| self.gradients(part, batch.len()));
        // Summed in order, so that the result does not depend on the threads.
        let mut parts = parts.collect::<Result<Vec<_>>>()?.into_iter();
        let (mut sum, mut losses) = parts.next().context("there is nothing to learn from")?;
        for (gradients, part_losses) in parts {
            for weights in self.net.weights.values() {
                let (so_far, more) =
                    sum.get(weights).zip(gradients.get(weights)).context("a matrix has no gradient")?;
                sum.insert(weights, (so_far + more)?);
            }
            losses = [losses[0] + part_losses[0], losses[1] + part_losses[1]];
        }
        ensure!(losses.iter().all(|loss| loss.is_finite()), "the training has diverged: try a lower --rate");
        self.steps += 1;
        self.optimiser
            .set_learning_rate(rate * f64::from(self.steps.min(WARM_UP_STEPS)) / f64::from(WARM_UP_STEPS));
        self.optimiser.step(&sum)?;
        Ok(losses)
    }

    fn gradients(&self, part: &[Example], batch_len: usize) -> Result<(GradStore, Losses)> {
        let (logits, q_values) =
            self.net.forward(&part.iter().map(|example| example.view.clone()).collect::<Vec<_>>())?;
        let shares = part.iter().map(|example| {
            let total: f32 = example.weights.iter().map(|&weight| weight as f32).sum();
            example.weights.iter().map(move |&weight| weight as f32 / total)
        });
        let policy =
            (candle_nn::ops::log_softmax(&logits, 1)? * padded(shares, 0.0, &self.net.device)?)?.neg()?;
        let value =
            (q_values - Tensor::from_iter(part.iter().map(|example| example.q), &self.net.device)?)?.sqr()?;
        let (policy, value) =
            ((policy.sum_all()? / batch_len as f64)?, (value.sum_all()? / batch_len as f64)?);
        let losses = [policy.to_scalar::<f32>()?.into(), value.to_scalar::<f32>()?.into()];
        Ok(((policy + (value * VALUE_WEIGHT)?)?.backward()?, losses))
    }
}
