//! A guided review: which of a game's errors it visits, and how far the player has come.

use serde::{Deserialize, Serialize};
use whiteout_core::Color;
use whiteout_game::chances::win_percent;
use whiteout_game::review::{Class, Review};

/// More than this is a chore, and less than this no lesson.
const MOST_MOMENTS: usize = 6;
const FEWEST_MOMENTS: usize = 3;
/// The idea, the piece, the move.
pub const HINTS: usize = 3;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Guide {
    /// The errors to improve on, counted from 1.
    pub plies: Vec<usize>,
    pub index: usize,
    /// How many hints and tries this moment has taken.
    pub hints: usize,
    pub tries: usize,
    /// The moments that were solved at the first try, without a hint.
    pub solved: usize,
}

impl Guide {
    pub fn new(plies: Vec<usize>) -> Self {
        Self { plies, ..Self::default() }
    }

    /// `None` once all have been visited.
    pub fn ply(&self) -> Option<usize> {
        self.plies.get(self.index).copied()
    }

    /// The next moment. `is_right` says whether a good move is on the board.
    pub fn advanced(self, is_right: bool) -> Self {
        let solved = self.solved + usize::from(is_right && (self.hints, self.tries) == (0, 1));
        Self { index: self.index + 1, hints: 0, tries: 0, solved, ..self }
    }
}

/// The plies of the errors of `side` that teach the most, in the order of the game.
pub fn key_moments(review: &Review, side: Color) -> Vec<usize> {
    let nodes = review.main_nodes();
    let chances = |ply: usize| review.white_centipawns(nodes[ply]).map(win_percent);
    let error = |ply: usize| {
        let class = review.class(nodes[ply]).filter(|class| class.is_error())?;
        Some((ply, class, side.pick(1.0, -1.0) * (chances(ply - 1)? - chances(ply)?)))
    };
    let own = (1..nodes.len()).filter(|&ply| review.game.before(nodes[ply]).side_to_move() == side);
    choose(own.filter_map(error).collect())
}

/// The costliest serious errors, filled up with inaccuracies if they are few.
fn choose(mut errors: Vec<(usize, Class, f64)>) -> Vec<usize> {
    let is_slight = |error: &(usize, Class, f64)| error.1 == Class::Inaccuracy;
    errors.sort_by(|a, b| is_slight(a).cmp(&is_slight(b)).then(b.2.total_cmp(&a.2)));
    let count = errors.iter().filter(|error| !is_slight(error)).count().clamp(FEWEST_MOMENTS, MOST_MOMENTS);
    let mut plies: Vec<usize> = errors.iter().take(count).map(|error| error.0).collect();
    plies.sort_unstable();
    plies
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn serious_errors_come_before_inaccuracies_and_the_walk_stays_short() {
        let slight = [(1, 6.0), (3, 9.0), (5, 8.0)].map(|(ply, loss)| (ply, Class::Inaccuracy, loss));
        assert_eq!(choose([&slight[..], &[(7, Class::Miss, 2.0)]].concat()), [3, 5, 7]);
        let serious = (10..20).map(|ply| (ply, Class::Blunder, ply as f64));
        assert_eq!(choose(slight.into_iter().chain(serious).collect()), [14, 15, 16, 17, 18, 19]);
    }

    #[test]
    fn only_a_first_try_without_a_hint_counts_as_solved() {
        let solved = |hints, tries| Guide { hints, tries, ..Guide::new(vec![4]) }.advanced(true).solved;
        assert_eq!([solved(0, 1), solved(1, 1), solved(0, 2)], [1, 0, 0]);
    }
}
