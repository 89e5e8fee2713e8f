//! Dividing the clock among the moves.

use super::{Clock, Limits, params};

/// Longer times are cut to this, about 35 years, so that products cannot overflow.
const LONGEST_MS: u64 = 1 << 40;
/// More than the ending solver's longest step takes.
const SOLVER_STEP_MS: u64 = 30;
const NODES_PER_MS: u64 = 1500;

/// The time for one move.
#[derive(Clone, Copy, Debug)]
pub(super) struct Budget {
    /// No iteration is begun after this, scaled by how settled the search is.
    soft_ms: Option<u64>,
    /// The search is cut off here.
    pub hard_ms: Option<u64>,
    minimum_ms: u64,
}

/// How settled the choice of move is.
pub(crate) struct Progress {
    /// Iterations in a row with the same best move.
    pub stability: i32,
    /// How far the value has fallen below its recent average.
    pub drop: i32,
    /// The best move's share of the nodes, in percent.
    pub node_share: i32,
    pub only_move: bool,
}

impl Budget {
    pub fn new(limits: &Limits) -> Self {
        // A fixed time is a request, not a flag: most of it is used whatever the overhead.
        let fixed = limits.move_time_ms.map(|time| time - limits.overhead_ms.min(time / 50));
        let Some(clock) = limits.clock else {
            return Self { soft_ms: None, hard_ms: fixed, minimum_ms: 0 };
        };
        let (share, most) = divide(clock, limits.overhead_ms.min(LONGEST_MS));
        let minimum_ms = limits.minimum_time_ms.min(most / 2);
        let hard = percent(share, params::time_hard()).clamp(minimum_ms, most);
        Self {
            soft_ms: Some(percent(share, params::time_soft())),
            hard_ms: Some(fixed.map_or(hard, |fixed| fixed.min(hard))),
            minimum_ms,
        }
    }

    /// Whether to play now instead of beginning another iteration.
    pub fn is_spent(&self, elapsed_ms: u64, progress: &Progress) -> bool {
        let Some(soft_ms) = self.soft_ms else { return false };
        let factors = [
            (params::time_node_base() - params::time_node_slope() * progress.node_share / 100).max(30),
            params::time_unstable() - params::time_stable_step() * progress.stability.min(7),
            100 + (progress.drop * params::time_drop() / 100).clamp(-10, 50),
        ];
        elapsed_ms >= self.minimum_ms
            && (progress.only_move || elapsed_ms >= factors.into_iter().fold(soft_ms, percent))
    }
}

impl Limits {
    /// The time for a move that needs no more than its share.
    pub(crate) fn fair_time_ms(&self) -> Option<u64> {
        let budget = Budget::new(self);
        budget.soft_ms.into_iter().chain(budget.hard_ms).min()
    }

    /// About how many nodes a fast thread searches, at most, before time ends the search.
    pub(super) fn likely_nodes(&self) -> Option<u64> {
        Budget::new(self).hard_ms.map(|time| time.saturating_mul(NODES_PER_MS))
    }

    /// How long after the start the ending solver may begin another step.
    pub(crate) fn solving_time_ms(&self) -> Option<u64> {
        self.fair_time_ms().map(|time| time.min(LONGEST_MS).saturating_sub(SOLVER_STEP_MS) * 3 / 4)
    }
}

/// This move's fair share of the clock, and the most that it may take.
fn divide(clock: Clock, overhead_ms: u64) -> (u64, u64) {
    let (remaining, increment) = (clock.remaining_ms.min(LONGEST_MS), clock.increment_ms.min(LONGEST_MS));
    let usual_moves = params::time_moves_left() as u64;
    let moves = clock.moves_to_go.map_or(usual_moves, |moves| u64::from(moves).clamp(1, usual_moves));
    // Without an increment to pay for it, the overhead of the coming moves is put by as well.
    let reserve = 2 * overhead_ms + overhead_ms.saturating_sub(increment) * moves.min(12);
    let usable = remaining.saturating_sub(reserve);
    let most = percent(usable, if moves == 1 { 85 } else { 60 });
    ((usable / moves + percent(increment, 85)).min(most), most)
}

fn percent(time: u64, factor: i32) -> u64 {
    time * factor as u64 / 100
}

#[cfg(test)]
mod tests {
    use super::*;

    fn budget(
        remaining_ms: u64,
        increment_ms: u64,
        moves_to_go: Option<u32>,
        minimum_time_ms: u64,
    ) -> Budget {
        let clock = Some(Clock { remaining_ms, increment_ms, moves_to_go });
        Budget::new(&Limits { clock, overhead_ms: 10, minimum_time_ms, ..Limits::default() })
    }

    #[test]
    fn no_move_may_use_the_whole_clock() {
        for remaining in [0, 1, 15, 100, 1000, 60_000, u64::MAX] {
            for increment in [0, 10, 30_000, u64::MAX] {
                for moves in [None, Some(0), Some(1), Some(40)] {
                    let hard = budget(remaining, increment, moves, 5000).hard_ms.unwrap();
                    assert!(
                        hard <= remaining.saturating_sub(20),
                        "{remaining}+{increment} {moves:?}: {hard}"
                    );
                }
            }
        }
    }

    #[test]
    fn an_unsettled_search_gets_more_time() {
        let budget = budget(60_000, 0, None, 0);
        assert!(budget.is_spent(2000, &Progress { stability: 9, drop: 0, node_share: 95, only_move: false }));
        assert!(
            !budget.is_spent(4000, &Progress { stability: 0, drop: 60, node_share: 30, only_move: false })
        );
    }

    #[test]
    fn an_only_move_waits_just_for_the_minimum_time() {
        let forced = Progress { stability: 0, drop: 0, node_share: 100, only_move: true };
        assert!(!budget(60_000, 0, None, 300).is_spent(299, &forced));
        assert!(budget(60_000, 0, None, 300).is_spent(300, &forced));
    }
}
