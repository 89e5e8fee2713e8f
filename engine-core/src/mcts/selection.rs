//! PUCT: which move a simulation follows.

use super::node::{Node, Proof};
use crate::search::params;

/// Every first move gets `sqrt(visits) / this` visits, so that a sacrifice is not missed for its prior.
const ROOT_PATIENCE: f64 = 8.0;
/// What is left of the exploration in a position that is all but won or lost.
const LEAST_DOUBT: f64 = 0.01;

/// How the search weighs the known against the unknown.
#[derive(Clone, Copy, Debug)]
pub struct Settings {
    /// The weight of the prior.
    pub exploration: f64,
    /// How much worse than its position an untried move is taken to be, once the likely ones are tried.
    pub untried_penalty: f64,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            exploration: f64::from(params::tree_exploration()) / 100.0,
            untried_penalty: f64::from(params::tree_untried_penalty()) / 100.0,
        }
    }
}

impl Settings {
    /// The index of the child to visit, unless all of them are won or lost.
    pub(super) fn select<M>(&self, parent: &Node<M>, children: &[Node<M>], is_root: bool) -> Option<usize> {
        let q = -parent.total / f64::from(parent.visits.max(1));
        // Q values crowd together near a win or a loss, where a constant bonus would drown their differences.
        let doubt = (1.0 - q.abs()).max(LEAST_DOUBT);
        let reach = (f64::from(parent.visits) + f64::from(parent.waiting)).sqrt();
        let tried: f32 = children.iter().filter(|child| child.visits > 0).map(|child| child.prior).sum();
        let untried = q - doubt * self.untried_penalty * f64::from(tried).sqrt();
        let least_visits = if is_root { (reach / ROOT_PATIENCE) as u32 } else { 0 };

        let mut best = (None, f64::MIN);
        for (index, child) in children.iter().enumerate().filter(|(_, child)| child.proof.rank() == 0) {
            let visits = child.visits.saturating_add(child.waiting.into());
            if visits < least_visits && child.proof == Proof::Open && child.waiting == 0 {
                return Some(index);
            }
            // Waiting simulations count as poor results, which spreads a batch over the tree.
            let crowding = doubt * f64::from(child.waiting) / f64::from(visits.max(1));
            let bonus = doubt * self.exploration * reach * f64::from(child.prior) / (f64::from(visits) + 1.0);
            let appeal = child.q().unwrap_or(untried) - crowding + bonus;
            if appeal > best.1 {
                best = (Some(index), appeal);
            }
        }
        best.0
    }
}
