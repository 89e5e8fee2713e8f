//! The odds that a late quiet move beats alpha, as a logarithm to base 2 in units of [`PRIOR_ONE`].
//!
//! The weights began as a logistic regression on searched moves. One sum prunes fewer good moves than
//! separate limits on the move count, the evaluation and the history do.

use super::node::{Candidate, Node};
use super::ordering::PRIOR_ONE;
use super::params::{self, when};
use super::reduction;

impl Node<'_> {
    /// How far the evaluation falls short of alpha, within the range where that tells something.
    #[inline(always)]
    pub fn shortfall(&self) -> i32 {
        if self.position.in_check() { 0 } else { (self.alpha - self.eval).clamp(-200, 400) }
    }

    /// By how much the odds of a quiet move exceed those that are worth a search of this depth.
    #[inline(always)]
    pub fn spare_odds<const PV: bool>(&self, candidate: Candidate, gives_check: bool) -> i32 {
        let shortfall = self.shortfall();
        params::odds_per_depth() * self.depth - params::odds_base()
            + when(PV, params::odds_pv())
            + when(self.cut, params::odds_cut_node())
            + when(self.improving, params::odds_improving())
            + when(self.position.in_check(), params::odds_in_check())
            - when(self.entry.mv.is_some(), params::odds_table_move())
            - shortfall * params::odds_shortfall() / 16
            - reduction::logarithm(candidate.number) * params::odds_number() / 256
            + candidate.prior * params::odds_prior() / PRIOR_ONE
            + candidate.history * params::odds_history() / 1024
            + when(candidate.is_killer, params::odds_killer())
            // The evaluation says little about where a check leads.
            + when(gives_check, params::odds_check() + shortfall.max(0) * params::odds_check_shortfall() / 16)
    }
}
