//! Random walks from the positions of a game. The leaves of one shallow search differ by a move or
//! two, and a net learns them by heart; those of walks are further apart, like a deep search's.

use super::games::is_quiet;
use whiteout_core::{Move, Position, Random};

/// The least distance between two positions that are kept.
const PLIES_APART: usize = 4;
/// The plies that a walk may need on top, to come to rest.
const PLIES_TO_SETTLE: usize = 4;
const TRIES: usize = 4;

/// The quiet positions of `game`, each followed by up to `count` from a walk that starts there.
pub fn along(game: &[Position], count: usize, random: &mut Random) -> Vec<Position> {
    let mut kept = Vec::new();
    for start in game {
        kept.extend(is_quiet(start).then_some(start));
        let mut last = *start;
        for _ in 0..count {
            last = walk(&last, random).inspect(|&end| kept.push(end)).unwrap_or(last);
        }
    }
    kept
}

/// A quiet position a few plies on. Whatever hangs on the way is taken.
fn walk(start: &Position, random: &mut Random) -> Option<Position> {
    let (mut position, plies) = (*start, PLIES_APART + random.below(2));
    for ply in 0..plies + PLIES_TO_SETTLE {
        let moves = position.legal_moves();
        position = match best_capture(&position, &moves) {
            Some(mv) => position.after(mv),
            None if ply >= plies && !position.in_check() && !moves.is_empty() => return Some(position),
            None => step(&position, &moves, random)?,
        };
    }
    None
}

/// The position after a random move, if possible one that leaves no more than a pawn to be won.
fn step(position: &Position, moves: &[Move], random: &mut Random) -> Option<Position> {
    let mut next = None;
    for _ in 0..TRIES {
        let mv = *random.choose(moves)?;
        if position.see(mv, 0) {
            let (after, loss) = (position.after(mv), 101 + 100 * points_taken(position, mv));
            next = Some(after);
            if !after.legal_moves().iter().any(|&reply| reply.is_noisy() && after.see(reply, loss)) {
                break;
            }
        }
    }
    next
}

/// Of the moves that win material, the one that takes the most.
pub fn best_capture(position: &Position, moves: &[Move]) -> Option<Move> {
    let gains = moves.iter().copied().filter(|&mv| mv.is_noisy() && position.see(mv, 1));
    gains.max_by_key(|&mv| points_taken(position, mv))
}

fn points_taken(position: &Position, mv: Move) -> i32 {
    position.captured(mv).map_or(0, |kind| kind.points())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn walks_end_in_quiet_positions_that_differ() {
        let kept = along(&[Position::default(); 20], 3, &mut Random::new(1));
        let keys: std::collections::HashSet<u64> = kept.iter().map(Position::key).collect();
        assert!(kept.iter().all(is_quiet) && keys.len() > 50, "{} of {}", keys.len(), kept.len());
    }
}
