//! The solver's rating, and the choice of the next puzzle.

use super::versioned::fingerprint;
use serde::{Deserialize, Serialize};
use whiteout_core::Random;
use whiteout_game::puzzle::{HEADER, Puzzle};
use whiteout_game::stats::expected_score;

/// Each puzzle's rating is blurred by up to this much, so that the order differs between solvers.
const BLUR: usize = 120;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Solver {
    pub rating: i32,
    /// The [`key`] of each puzzle tried, oldest first.
    pub tried: Vec<String>,
}

impl Default for Solver {
    fn default() -> Self {
        Self { rating: 1000, tried: Vec::new() }
    }
}

/// It depends on the position alone, so it outlives a new set of puzzles.
fn key(fen: &str) -> String {
    fingerprint(fen)[8..].into()
}

impl Solver {
    /// The untried puzzle nearest to the rating; once all are tried, any.
    pub fn next(&self, file: &str, random: &mut Random) -> Option<Puzzle> {
        let distance = |line: &&str| {
            let mut fields = line.split('\t');
            let (key, rating) =
                (key(fields.next().unwrap_or_default()), fields.nth(1).and_then(|text| text.parse().ok()));
            (
                self.tried.iter().filter(|tried| **tried == key).count(),
                self.rating.abs_diff(rating.unwrap_or(i32::MIN / 2)) as usize + random.below(BLUR),
            )
        };
        Puzzle::parse(file.strip_prefix(HEADER)?.lines().min_by_key(distance)?)
    }

    /// Moves the rating, fast at first, and returns by how much.
    pub fn record(&mut self, puzzle: &Puzzle, solved: bool) -> i32 {
        let pace = 24.0 + 600.0 / (self.tried.len() + 5) as f64;
        let surprise =
            f64::from(u8::from(solved)) - expected_score(f64::from(self.rating) - f64::from(puzzle.rating));
        let change = ((pace * surprise).round() as i32).max(100 - self.rating);
        self.rating += change;
        self.tried.push(key(&puzzle.line.positions()[0].fen()));
        change
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FILE: &str = include_str!("../../../book/puzzles.tsv");

    #[test]
    fn every_shipped_puzzle_can_be_played() {
        assert!(
            FILE.lines()
                .skip(1)
                .all(|line| Puzzle::parse(line).is_some_and(|puzzle| puzzle.to_string() == line))
        );
        assert!(FILE.lines().count() > 2000);
    }

    #[test]
    fn the_rating_finds_the_solvers_level_without_repeats() {
        let (mut solver, mut random) = (Solver::default(), Random::new(1));
        for _ in 0..40 {
            let puzzle = solver.next(FILE, &mut random).unwrap();
            solver.record(&puzzle, puzzle.rating < 1500);
        }
        assert!((1350..1650).contains(&solver.rating), "{}", solver.rating);
        assert_eq!(solver.tried.iter().collect::<std::collections::HashSet<_>>().len(), 40);
    }
}
