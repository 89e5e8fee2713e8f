//! The solver's history and ratings, and the choice of the next puzzle.

use crate::cards::DAY_MS;
use crate::store::{Record, Table};
use crate::versioned::{Migration, Versioned};
use crate::{Library, ProfileId, Result, id};
use serde::{Deserialize, Serialize};
use serde_json::json;
use std::collections::{BTreeMap, BTreeSet};
use whiteout_core::Random;
use whiteout_game::puzzle::{Listed, Puzzle, Theme};
use whiteout_game::rating::Rating;

pub(crate) const KEY: &str = "solver";
/// Each puzzle's rating is blurred by up to this much, so that the order differs between solvers.
const BLUR: usize = 60;
/// How unsure the rating is before any puzzle.
const FIRST_DEVIATION: f64 = 600.0;
/// How far one theme's strength usually lies from the whole.
const THEME_DEVIATION: f64 = 200.0;
/// How far a solver's strength may move with each puzzle, and with each day.
const DRIFTS: [f64; 2] = [4.0, 8.0];
/// With fewer puzzles, a theme's rating says little.
pub const LEAST_OF_THEME: usize = 5;

/// Every attempt at a puzzle. The ratings follow from them, so two devices' histories add up.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Solver {
    start: Start,
    pub(crate) attempts: BTreeSet<Attempt>,
    /// The most puzzles solved in a run of each kind.
    #[serde(default)]
    records: [usize; 2],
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
pub(crate) struct Attempt {
    pub at: u64,
    pub puzzle: String,
    pub rating: u32,
    pub solved: bool,
    /// Their names, between spaces.
    #[serde(default)]
    themes: String,
    /// A puzzle that was known, or tried in a run, says little about the solver.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_unrated: bool,
    /// The whole of a failed puzzle, so that it can return whatever the packs hold by then.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    text: Option<String>,
}

/// Puzzles that get harder, one after another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Run {
    Timed,
    Streak,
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
pub fn key(puzzle: &Puzzle) -> String {
    id::hash(&puzzle.line.positions()[0].fen())[8..].into()
}

impl Attempt {
    pub(crate) fn has(&self, theme: Theme) -> bool {
        self.themes.split(' ').any(|name| name == theme.name())
    }
}

/// The rating after each of `attempts`.
fn ratings<'a>(
    start: Rating,
    attempts: impl Iterator<Item = &'a Attempt>,
) -> impl Iterator<Item = (&'a Attempt, Rating)> {
    attempts.filter(|attempt| !attempt.is_unrated).scan((start, u64::MAX), |(rating, last), attempt| {
        let days = attempt.at.saturating_sub(*last) as f64 / DAY_MS as f64;
        let before = rating.widened(DRIFTS[0].hypot(DRIFTS[1] * days.sqrt()));
        (*rating, *last) = (before.after(attempt.rating.into(), u8::from(attempt.solved).into()), attempt.at);
        Some((attempt, *rating))
    })
}

impl Solver {
    fn first_rating(&self) -> Rating {
        let deviation = FIRST_DEVIATION / (1.0 + self.start.tried.len() as f64 / 2.0).sqrt();
        Rating { mean: self.start.rating.into(), deviation: deviation.max(80.0) }
    }

    pub(crate) fn history(&self) -> impl Iterator<Item = (&Attempt, Rating)> {
        ratings(self.first_rating(), self.attempts.iter())
    }

    pub fn rating(&self) -> Rating {
        self.history().last().map_or(self.first_rating(), |last| last.1)
    }

    /// Each theme's rating, which starts from the overall one, and the number of puzzles that it rests on.
    pub fn theme_ratings(&self) -> BTreeMap<Theme, (Rating, usize)> {
        let start = self.rating().widened(THEME_DEVIATION);
        let of = |theme| {
            let steps = ratings(start, self.attempts.iter().filter(|attempt| attempt.has(theme)));
            (theme, steps.fold((start, 0), |(_, count), (_, rating)| (rating, count + 1)))
        };
        Theme::all().map(of).collect()
    }

    /// The themes with enough puzzles behind them, weakest first.
    pub fn ranked_themes(&self) -> Vec<(Theme, Rating)> {
        let known = self.theme_ratings().into_iter().filter(|(_, (_, count))| *count >= LEAST_OF_THEME);
        let mut themes: Vec<_> = known.map(|(theme, (rating, _))| (theme, rating)).collect();
        themes.sort_by_key(|(_, rating)| rating.value());
        themes
    }

    /// The key of each puzzle tried, once for each try.
    pub fn tried(&self) -> impl Iterator<Item = &str> {
        self.start.tried.iter().chain(self.attempts.iter().map(|attempt| &attempt.puzzle)).map(String::as_str)
    }

    /// The puzzles whose last try failed, before `dawn`. The longest waiting comes first.
    pub fn returning(&self, dawn: u64) -> Vec<Puzzle> {
        let mut seen = BTreeSet::new();
        let last = self.attempts.iter().rev().filter(|attempt| seen.insert(&attempt.puzzle));
        let due = last.filter(|attempt| attempt.at < dawn);
        let mut puzzles: Vec<_> = due.filter_map(|attempt| Puzzle::parse(attempt.text.as_deref()?)).collect();
        puzzles.reverse();
        puzzles
    }

    /// A puzzle that has been failed, by its [`key`].
    pub fn failed(&self, key: &str) -> Option<Puzzle> {
        self.attempts
            .iter()
            .filter(|attempt| attempt.puzzle == key)
            .find_map(|attempt| Puzzle::parse(attempt.text.as_deref()?))
    }

    /// One of `puzzles` that is rated near `rating`, and new if any is.
    pub fn choose<'a>(
        &self,
        puzzles: impl Iterator<Item = &'a Listed>,
        rating: i32,
        random: &mut Random,
    ) -> Option<Puzzle> {
        let distance = |listed: &'a Listed| {
            (rating.abs_diff(listed.rating as i32) as usize + random.below(BLUR), listed)
        };
        let mut nearest: Vec<_> = puzzles.map(distance).collect();
        nearest.sort_unstable_by_key(|entry| entry.0);
        let tried: BTreeSet<&str> = self.tried().collect();
        let mut unpacked = nearest.iter().filter_map(|entry| entry.1.unpack());
        unpacked.clone().find(|puzzle| !tried.contains(key(puzzle).as_str())).or_else(|| unpacked.next())
    }

    pub fn best(&self, run: Run) -> usize {
        self.records[run as usize]
    }

    fn record(&mut self, puzzle: &Puzzle, solved: bool, is_in_run: bool, now: u64) {
        let key = key(puzzle);
        self.attempts.insert(Attempt {
            // The attempt is the latest, even if the clock has been set back.
            at: self.attempts.last().map_or(now, |last| now.max(last.at.saturating_add(1))),
            is_unrated: is_in_run || self.tried().any(|known| known == key),
            puzzle: key,
            rating: puzzle.rating,
            solved,
            themes: puzzle.themes.iter().map(|theme| theme.name()).collect::<Vec<_>>().join(" "),
            text: (!solved).then(|| puzzle.to_string()),
        });
    }

    /// Of two starts, the rating that rests on more puzzles is kept.
    pub(crate) fn merge(&mut self, mut other: Self) {
        if other.start.tried.len() > self.start.tried.len() {
            std::mem::swap(&mut self.start, &mut other.start);
        }
        let known: BTreeSet<String> = self.start.tried.iter().cloned().collect();
        self.start.tried.extend(other.start.tried.into_iter().filter(|key| !known.contains(key)));
        self.attempts.extend(other.attempts);
        self.records = [0, 1].map(|run| self.records[run].max(other.records[run]));
    }
}

impl Library {
    /// Returns the rating before and after.
    pub async fn record_puzzle(
        &self,
        profile: &ProfileId,
        puzzle: &Puzzle,
        solved: bool,
    ) -> Result<[Rating; 2]> {
        self.change_solver(profile, |solver, now| {
            let before = solver.rating();
            solver.record(puzzle, solved, false, now);
            [before, solver.rating()]
        })
        .await
    }

    /// It leaves the rating alone, and returns another day.
    pub async fn record_miss_in_run(&self, profile: &ProfileId, puzzle: &Puzzle) -> Result<()> {
        self.change_solver(profile, |solver, now| solver.record(puzzle, false, true, now)).await
    }

    /// A run has got to `solved` puzzles.
    pub async fn record_run(&self, profile: &ProfileId, run: Run, solved: usize) -> Result<()> {
        self.change_solver(profile, |solver, _| solver.records[run as usize] = solver.best(run).max(solved))
            .await
    }

    async fn change_solver<T>(
        &self,
        profile: &ProfileId,
        change: impl Fn(&mut Solver, u64) -> T,
    ) -> Result<T> {
        let key = profile.key(KEY);
        self.transaction(async |tx| {
            let mut solver: Solver = tx.get(&key).await?.unwrap_or_default();
            let result = change(&mut solver, tx.now);
            tx.put(&key, &solver);
            Ok(result)
        })
        .await
    }
}
