//! Choosing among the results of several threads.

use super::{Analysis, Line, value};

/// Lets the thread with the lowest value count for something too.
const BASE_WEIGHT: i64 = 16;

/// The main thread's result, which comes first, with the line that the threads favour. Each votes for
/// its move by depth and value. A proven win needs no majority, and a set of lines is never mixed.
pub(super) fn best_result(mut results: Vec<Analysis>) -> Analysis {
    let voters: Vec<(u32, &Line)> = (results.iter().filter(|result| result.depth > 0))
        .filter_map(|result| if let [line] = &result.lines[..] { Some((result.depth, line)) } else { None })
        .collect();
    let lowest = voters.iter().map(|(_, line)| line.value).min().unwrap_or(0);
    let weight =
        |&(depth, line): &(u32, &Line)| (i64::from(line.value - lowest) + BASE_WEIGHT) * i64::from(depth);
    let rank = |voter: &(u32, &Line)| {
        let Line { value, moves, .. } = voter.1;
        let votes: i64 =
            voters.iter().filter(|other| other.1.moves.first() == moves.first()).map(weight).sum();
        ((*value).max(value::PROVEN - 1), votes, voter.0)
    };
    // Of equals, `max_by_key` takes the last.
    if let Some((depth, line)) = voters.iter().rev().copied().max_by_key(rank) {
        (results[0].depth, results[0].lines) = (depth, vec![line.clone()]);
    }
    results.swap_remove(0)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Position;
    use crate::eval::{Evaluator, classic::Classic};

    /// Each thread is a move, a depth and a value; the answer is the chosen thread's place.
    fn chosen(threads: &[(&str, u32, i32)]) -> usize {
        let root = Position::default();
        let result = |&(mv, depth, value): &(&str, u32, i32)| Analysis {
            lines: vec![Line::new(vec![root.parse_uci(mv).unwrap()], value, &Classic::WDL, &root)],
            depth,
            ..Analysis::default()
        };
        let results: Vec<Analysis> = threads.iter().map(result).collect();
        let best = best_result(results.clone());
        results.iter().position(|result| *result == best).unwrap()
    }

    #[test]
    fn a_majority_beats_one_deeper_thread() {
        assert_eq!(chosen(&[("e2e4", 12, 30), ("d2d4", 14, 30), ("e2e4", 13, 28)]), 2);
    }

    #[test]
    fn a_deeper_thread_with_a_much_worse_move_loses() {
        assert_eq!(chosen(&[("e2e4", 12, 60), ("f2f3", 13, -40)]), 0);
    }

    #[test]
    fn the_shortest_mate_wins_alone() {
        let mate = |plies| -value::mated_at(plies);
        assert_eq!(chosen(&[("e2e4", 20, mate(9)), ("e2e4", 20, mate(9)), ("d2d4", 8, mate(5))]), 2);
    }

    #[test]
    fn a_thread_that_finished_no_iteration_has_no_vote() {
        assert_eq!(chosen(&[("e2e4", 1, 0), ("a2a3", 0, 900)]), 0);
    }
}
