//! A deep net as the tree search's predictor.

use super::net::Net;
use super::subject::{Subject, View};
use anyhow::{Result, ensure};
use whiteout_core::internals::{Prediction, Predictor, Settings};

/// A young net's priors deserve less trust than the built-in ones.
pub const SETTINGS: Settings = Settings { exploration: 1.5, untried_penalty: 0.2 };

pub struct NetPredictor {
    net: Net,
    views: Vec<View>,
}

impl NetPredictor {
    pub fn new(net: &Net) -> Self {
        // Weights that are being trained would record every step for a gradient.
        let weights = net.weights.iter().map(|(name, tensor)| (name.clone(), tensor.detach())).collect();
        Self { net: Net { weights, ..net.clone() }, views: Vec::new() }
    }

    pub fn predict(&self, views: &[View]) -> Result<Vec<Prediction>> {
        let mut predictions = Vec::with_capacity(views.len());
        for views in views.chunks(self.net.batch_size()) {
            let (logits, q_values) = self.net.forward(views)?;
            let rows = candle_nn::ops::softmax_last_dim(&logits)?.to_vec2::<f32>()?;
            for ((view, mut priors), q) in views.iter().zip(rows).zip(q_values.to_vec1::<f32>()?) {
                ensure!(q.is_finite() && priors[0].is_finite(), "the net's outputs are not numbers");
                priors.truncate(view.moves.len());
                predictions.push(Prediction { priors, q });
            }
        }
        Ok(predictions)
    }
}

impl<G: Subject> Predictor<G> for NetPredictor {
    fn batch_size(&self) -> usize {
        self.net.batch_size()
    }

    fn observe(&mut self, game: &G, moves: &[G::Move]) {
        self.views.push(game.view(moves));
    }

    fn judge(&mut self) -> Result<Vec<Prediction>, String> {
        let views = std::mem::take(&mut self.views);
        self.predict(&views).map_err(|error| format!("{error:#}"))
    }
}
