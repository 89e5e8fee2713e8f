//! The solver's rating, and the choice of the next puzzle.

use crate::store::{Record, Table};
use crate::versioned::{Migration, Versioned};
use crate::{Library, ProfileId, Result, id};
use serde::{Deserialize, Serialize};
use serde_json::json;
use std::collections::{BTreeMap, BTreeSet};
use whiteout_core::Random;
use whiteout_game::coach::Motif;
use whiteout_game::puzzle::{HEADER, Puzzle};
use whiteout_game::stats::expected_score;

pub(crate) const KEY: &str = "solver";
/// Each puzzle's rating is blurred by up to this much, so that the order differs between solvers.
const BLUR: usize = 120;
const LOWEST_RATING: i32 = 100;

/// Every attempt at a puzzle. The rating follows from them, so two devices' histories add up.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Solver {
    start: Start,
    attempts: BTreeSet<Attempt>,
}

/// The state from before attempts were kept.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Start {
    rating: i32,
    /// The [`key`] of each puzzle tried.
    tried: Vec<String>,
}

/// The derived order is that of time.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
struct Attempt {
    at: u64,
    puzzle: String,
    rating: u32,
    solved: bool,
}

impl Default for Start {
    fn default() -> Self {
        Self { rating: 1000, tried: Vec::new() }
    }
}

impl Versioned for Solver {
    const MIGRATIONS: &'static [Migration] = &[|start| json!({ "start": start, "attempts": [] })];
}

impl Record for Solver {
    const TABLE: Table = Table::Puzzles;
}

/// It depends on the position alone, so it outlives a new set of puzzles.
fn key(fen: &str) -> String {
    id::hash(fen)[8..].into()
}

fn shows(line: &str, motif: Motif) -> bool {
    line.split('\t').nth(3).is_some_and(|names| names.split(' ').any(|name| name == motif.name()))
}

impl Solver {
    /// It moves as in Elo's system, fast at first.
    pub fn rating(&self) -> i32 {
        let step = |rating: i32, (earlier, attempt): (usize, &Attempt)| {
            let pace = 24.0 + 600.0 / (earlier + 5) as f64;
            let expected = expected_score(f64::from(rating) - f64::from(attempt.rating));
            let surprise = f64::from(u8::from(attempt.solved)) - expected;
            rating.saturating_add((pace * surprise).round() as i32).max(LOWEST_RATING)
        };
        (self.start.tried.len()..).zip(&self.attempts).fold(self.start.rating, step)
    }

    /// The key of each puzzle tried, once for each try.
    pub fn tried(&self) -> impl Iterator<Item = &str> {
        self.start.tried.iter().chain(self.attempts.iter().map(|attempt| &attempt.puzzle)).map(String::as_str)
    }

    /// The least tried puzzle of `file` that is nearest to the rating. With a `motif`, one that shows it.
    pub fn next(&self, file: &str, motif: Option<Motif>, random: &mut Random) -> Option<Puzzle> {
        let (own, mut tries) = (self.rating(), BTreeMap::<&str, usize>::new());
        self.tried().for_each(|key| *tries.entry(key).or_default() += 1);
        let distance = |line: &&str| {
            let mut fields = line.split('\t');
            let (key, rating) =
                (key(fields.next().unwrap_or_default()), fields.nth(1).and_then(|text| text.parse().ok()));
            (
                tries.get(key.as_str()).copied(),
                own.abs_diff(rating.unwrap_or(i32::MIN / 2)) as usize + random.below(BLUR),
            )
        };
        let fits = |line: &&str| motif.is_none_or(|motif| shows(line, motif));
        Puzzle::parse(file.strip_prefix(HEADER)?.lines().filter(fits).min_by_key(distance)?)
    }

    fn record(&mut self, puzzle: &Puzzle, solved: bool, now: u64) {
        // The attempt is the latest, even if the clock has been set back.
        let at = self.attempts.last().map_or(now, |last| now.max(last.at.saturating_add(1)));
        let key = key(&puzzle.line.positions()[0].fen());
        self.attempts.insert(Attempt { at, puzzle: key, rating: puzzle.rating, solved });
    }

    /// Of two starts, the rating that rests on more puzzles is kept.
    pub(crate) fn merge(&mut self, mut other: Self) {
        if other.start.tried.len() > self.start.tried.len() {
            std::mem::swap(&mut self.start, &mut other.start);
        }
        let known: BTreeSet<String> = self.start.tried.iter().cloned().collect();
        self.start.tried.extend(other.start.tried.into_iter().filter(|key| !known.contains(key)));
        self.attempts.extend(other.attempts);
    }
}

impl Library {
    /// Returns the rating before and after.
    pub async fn record_puzzle(
        &self,
        profile: &ProfileId,
        puzzle: &Puzzle,
        solved: bool,
    ) -> Result<[i32; 2]> {
        let key = profile.key(KEY);
        self.transaction(async |tx| {
            let mut solver: Solver = tx.get(&key).await?.unwrap_or_default();
            let before = solver.rating();
            solver.record(puzzle, solved, tx.now);
            tx.put(&key, &solver);
            Ok([before, solver.rating()])
        })
        .await
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FILE: &str = include_str!("../../book/puzzles.tsv");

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
    fn a_motif_can_be_practised() {
        let puzzle = Solver::default().next(FILE, Some(Motif::Skewer), &mut Random::new(1)).unwrap();
        assert!(puzzle.motifs.contains(&Motif::Skewer));
    }

    #[test]
    fn the_rating_finds_the_solvers_level_without_repeats() {
        let (mut solver, mut random) = (Solver::default(), Random::new(1));
        for _ in 0..40 {
            let puzzle = solver.next(FILE, None, &mut random).unwrap();
            solver.record(&puzzle, puzzle.rating < 1500, 0);
        }
        assert!((1350..1650).contains(&solver.rating()), "{}", solver.rating());
        assert_eq!(solver.tried().collect::<BTreeSet<_>>().len(), 40);
    }
}
