//! A profile's figures, now and over time, each with the positions behind it.

use crate::cards::DAY_MS;
use crate::digest::{Digest, Mistake};
use crate::insights::{LEAST_GAMES, Place};
use crate::puzzles::Solver;
use crate::{Catalog, Cause, ProfileId, Row};
use whiteout_game::baselines::Baseline;
use whiteout_game::tree::Outcome;

/// A chart has at most this many.
const MOST_POINTS: usize = 8;

/// What is measured in games.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Measure {
    Accuracy,
    /// In a game.
    Blunders,
    /// In a game.
    Errors(Cause),
    /// The percentage of won positions that were won.
    Converted,
    /// The percentage of lost positions that were drawn or won.
    Saved,
}

/// A mean over games.
#[derive(Clone, Debug, PartialEq)]
pub struct Figure {
    pub value: f64,
    pub games: usize,
    /// Those of the first and the last game.
    pub dates: [String; 2],
    pub places: Vec<Place>,
}

impl Measure {
    /// What one game gives, if it has a say.
    fn of_game(self, row: &Row, own: &Digest) -> Option<(f64, Vec<Place>)> {
        let errors = |fits: &dyn Fn(&&Mistake) -> bool| {
            let places: Vec<_> =
                own.mistakes.iter().filter(fits).map(|mistake| Place::of_error(row, mistake)).collect();
            Some((places.len() as f64, places))
        };
        let outcome = row.entry.summary.outcome;
        let result = |ply: Option<u32>, is_success: bool| {
            let place = Place::of_result(row, ply.filter(|_| outcome != Outcome::Unknown)?.saturating_sub(1));
            Some((100.0 * f64::from(is_success), vec![place]))
        };
        match self {
            Self::Accuracy => {
                own.accuracy.map(|accuracy| (accuracy.into(), vec![Place::of_game(row, accuracy)]))
            }
            Self::Blunders => errors(&|mistake| mistake.is_blunder()),
            Self::Errors(cause) => errors(&|mistake| Cause::of(mistake) == cause),
            Self::Converted => result(own.won_at, row.is_won()),
            Self::Saved => {
                let opponent = !row.side?;
                result(row.entry.review.as_ref()?[opponent.index()].won_at, outcome != Outcome::Win(opponent))
            }
        }
    }

    /// `rows` are newest first. `None` if none of them has a say.
    pub fn of(self, rows: &[Row]) -> Option<Figure> {
        let (values, places): (Vec<_>, Vec<_>) =
            rows.iter().filter_map(|row| self.of_game(row, row.own()?)).unzip();
        let dates = [rows.last()?, rows.first()?].map(|row| row.entry.summary.date.clone());
        let games = values.len();
        (games > 0).then(|| Figure {
            value: values.iter().sum::<f64>() / games as f64,
            games,
            dates,
            places: places.concat(),
        })
    }

    /// For runs of about equally many reviewed games, oldest first. Empty unless there are enough for two.
    pub fn over_time(self, rows: &[Row]) -> Vec<Figure> {
        let reviewed: Vec<Row> = rows.iter().filter(|row| row.own().is_some()).cloned().collect();
        let points = (reviewed.len() / LEAST_GAMES).min(MOST_POINTS);
        let edge = |point: usize| point * reviewed.len() / points;
        (0..points)
            .rev()
            .filter(|_| points > 1)
            .filter_map(|point| self.of(&reviewed[edge(point)..edge(point + 1)]))
            .collect()
    }

    /// The figure of the players of `baseline`.
    pub fn of_peers(self, baseline: &Baseline) -> Option<f64> {
        match self {
            Self::Accuracy => Some(baseline.accuracy),
            Self::Blunders => Some(baseline.blunders),
            Self::Errors(_) => None,
            Self::Converted => Some(baseline.converted),
            Self::Saved => Some(baseline.saved),
        }
    }
}

/// The rating in the latest of the player's own `rows` that gives one.
pub fn latest_rating(rows: &[Row]) -> Option<u32> {
    rows.iter().filter(|row| row.counts()).find_map(|row| row.entry.summary.ratings[row.side?.index()])
}

/// A run of rated puzzles.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stretch {
    /// When it began and ended.
    pub times: [u64; 2],
    /// At its end.
    pub rating: i32,
    pub puzzles: usize,
    /// The key and rating of each that was failed.
    pub failed: Vec<(String, u32)>,
}

impl Solver {
    /// Oldest first. Empty unless there are enough puzzles for two.
    pub fn over_time(&self) -> Vec<Stretch> {
        let history: Vec<_> = self.history().collect();
        let points = (history.len() / LEAST_GAMES).min(MOST_POINTS);
        let stretch = |point: usize| {
            let run = &history[point * history.len() / points..(point + 1) * history.len() / points];
            let failed =
                run.iter().filter(|step| !step.0.solved).map(|step| (step.0.puzzle.clone(), step.0.rating));
            run.last().map(|(last, rating)| Stretch {
                times: [run[0].0.at, last.at],
                rating: rating.value(),
                puzzles: run.len(),
                failed: failed.collect(),
            })
        };
        (0..points).filter(|_| points > 1).filter_map(stretch).collect()
    }
}

/// How much was practised lately.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Activity {
    pub puzzles: usize,
    /// Cards, endings, defences and moves of the repertoire.
    pub others: usize,
}

impl Catalog {
    pub fn activity(&self, profile: &ProfileId, days: u64, now: u64) -> Activity {
        let since = now.saturating_sub(days * DAY_MS);
        let puzzles = self.solver(profile).attempts.iter().filter(|attempt| attempt.at >= since).count();
        Activity { puzzles, others: self.tried_since(profile, since, &|_| true) }
    }
}
