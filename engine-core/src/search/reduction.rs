//! Late move reductions: the later a move comes in the order, the less depth it gets at first.

use super::node::{Candidate, Node};
use super::ordering::PRIOR_ONE;
use super::params::{self, when};
use super::table::Bound;
use crate::board::Move;

pub(super) const ONE_PLY: i32 = 1024;

/// `256 * ln(n)`, in integers so that every platform agrees.
static LOGARITHMS: [i32; 64] = {
    let mut table = [0; 64];
    let (mut n, mut sum) = (2, 0);
    while n < 64 {
        // ln(n / (n - 1)) = 2 atanh(1 / k), by its first two terms.
        let k = 2 * n as i32 - 1;
        sum += (2 << 20) / k + (2 << 20) / (3 * k * k * k);
        table[n] = sum >> 12;
        n += 1;
    }
    table
};

/// `256 * ln(n)`, which stops growing at 63.
#[inline]
pub(super) fn logarithm(n: i32) -> i32 {
    LOGARITHMS[(n as usize).min(63)]
}

/// The reduction of an average quiet move, in 1/1024 ply.
#[inline]
pub(super) fn base(depth: i32, number: i32) -> i32 {
    params::reduction_base() + ((logarithm(depth) * logarithm(number)) >> 8) * params::reduction_scale() / 256
}

impl Node<'_> {
    /// The plies to take from `candidate`. `child_cutoffs` counts recent refutations one ply down.
    #[inline(always)]
    pub fn reduction<const PV: bool>(
        &self,
        candidate: Candidate,
        gives_check: bool,
        child_cutoffs: i32,
    ) -> i32 {
        // A desperado piece saves the game only at the end of a long run of checks.
        if gives_check && self.position.is_boxed_in() {
            return 0;
        }
        let noisy = candidate.mv.is_noisy();
        let is_known_to_fail = self.entry.bound != Bound::None && self.entry.value <= self.alpha;
        let is_known_to_hold = self.entry.bound != Bound::None && self.entry.value > self.alpha;
        let shortfall =
            self.shortfall().clamp(-params::reduction_lead_limit(), params::reduction_shortfall_limit());
        let fine = base(self.depth, candidate.number)
            + when(!PV, params::reduction_off_pv())
            + when(self.cut, params::reduction_cut_node())
            + when(self.cut && self.entry.mv.is_none(), params::reduction_no_table_move())
            + when(!self.improving, params::reduction_not_improving())
            + when(!noisy && self.entry.mv.is_some_and(Move::is_noisy), params::reduction_table_capture())
            + when(child_cutoffs > 2, params::reduction_many_cutoffs())
            + when(is_known_to_fail, params::reduction_table_fail_low())
            + when(!noisy && !gives_check, shortfall * params::reduction_shortfall() / 16)
            // The logarithm of the move number alone reduces the last moves too much.
            + (6 - candidate.number.min(24)) * params::reduction_per_move()
            - when(candidate.is_killer, params::reduction_killer())
            - when(noisy, params::reduction_noisy())
            - when(self.was_pv, params::reduction_was_pv())
            - when(self.was_pv && is_known_to_hold, params::reduction_was_good_pv())
            - when(gives_check, params::reduction_check())
            - self.correction * params::reduction_correction()
            - candidate.prior * params::prior_reduction() / PRIOR_ONE
            - candidate.history * params::reduction_history() / 1024;
        fine / ONE_PLY
    }
}
