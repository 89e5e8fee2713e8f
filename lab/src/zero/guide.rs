//! A deep net as the tree search's guide.

use super::net::Net;
use super::subject::{Subject, View};
use anyhow::{Result, ensure};
use whiteout_core::internals::{Advice, Guide, Settings};

/// A young net's priors deserve less trust than the built-in ones.
pub const SETTINGS: Settings = Settings { exploration: 1.5, untried_penalty: 0.2 };

pub struct NetGuide {
    net: Net,
    views: Vec<View>,
}

impl NetGuide {
    pub fn new(net: &Net) -> Self {
        // Weights that are being trained would record every step for a gradient.
        let weights = net.weights.iter().map(|(name, tensor)| (name.clone(), tensor.detach())).collect();
        Self { net: Net { weights, ..net.clone() }, views: Vec::new() }
    }

    pub fn advise(&self, views: &[View]) -> Result<Vec<Advice>> {
        let mut advice = Vec::with_capacity(views.len());
        for views in views.chunks(self.net.batch_size()) {
            let (logits, worths) = self.net.forward(views)?;
            let rows = candle_nn::ops::softmax_last_dim(&logits)?.to_vec2::<f32>()?;
            for ((view, mut priors), worth) in views.iter().zip(rows).zip(worths.to_vec1::<f32>()?) {
                ensure!(worth.is_finite() && priors[0].is_finite(), "the net's outputs are not numbers");
                priors.truncate(view.moves.len());
                advice.push(Advice { priors, worth });
            }
        }
        Ok(advice)
    }
}

impl<G: Subject> Guide<G> for NetGuide {
    fn batch_size(&self) -> usize {
        self.net.batch_size()
    }

    fn observe(&mut self, game: &G, moves: &[G::Move]) {
        self.views.push(game.view(moves));
    }

    fn judge(&mut self) -> Result<Vec<Advice>, String> {
        let views = std::mem::take(&mut self.views);
        self.advise(&views).map_err(|error| format!("{error:#}"))
    }
}
