//! What a profile's reviewed games have in common.

use crate::cause::TIME_TROUBLE;
use crate::digest::{Digest, Mistake};
use crate::{Cause, GameId, Row};
use std::cmp::Reverse;
use whiteout_game::coach::{Family, Kind};
use whiteout_game::import::Speed;
use whiteout_game::review::accuracy::Phase;
use whiteout_game::tree::Outcome;

/// With fewer games than this, or fewer errors of a kind, a pattern would be chance.
pub const LEAST_GAMES: usize = 5;
const LEAST_ERRORS: usize = 3;
const MOST_WEAKNESSES: usize = 3;
const MOST_BARS: usize = 6;
/// How many games count as recent.
pub const RECENT_GAMES: usize = 10;

/// A library game, or a move in it.
#[derive(Clone, Debug, PartialEq)]
pub struct Place {
    pub id: GameId,
    pub ply: Option<usize>,
    pub label: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Weakness {
    pub cause: Cause,
    /// Points of winning chances, in all.
    pub cost: u32,
    /// How many were chances of the player's own.
    pub missed: usize,
    /// The costliest first.
    pub places: Vec<Place>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Bar {
    pub label: String,
    pub value: f64,
    /// The games or errors behind it.
    pub places: Vec<Place>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Insights {
    /// The games' accuracies, oldest first.
    pub history: Vec<u8>,
    pub weaknesses: Vec<Weakness>,
    pub by_phase: Vec<Bar>,
    pub by_colour: Vec<Bar>,
    pub by_opening: Vec<Bar>,
    pub by_speed: Vec<Bar>,
    pub by_family: Vec<Bar>,
    pub by_reason: Vec<Bar>,
    pub by_clock: Vec<Bar>,
}

/// The mean accuracy of the recent games.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Trend {
    pub accuracy: f64,
    pub games: usize,
    /// From the games before them, if there are enough.
    pub change: Option<f64>,
}

impl Insights {
    pub fn trend(&self) -> Option<Trend> {
        let mean = |games: &[u8]| {
            games.iter().map(|&accuracy| f64::from(accuracy)).sum::<f64>() / games.len() as f64
        };
        let mut groups = self.history.rchunks(RECENT_GAMES);
        let recent = groups.next()?;
        let earlier = groups.next().filter(|games| games.len() >= LEAST_GAMES);
        Some(Trend {
            accuracy: mean(recent),
            games: recent.len(),
            change: earlier.map(|games| mean(recent) - mean(games)),
        })
    }

    /// `rows` are newest first. Those that do not count are left out.
    pub fn of(rows: &[Row]) -> Self {
        let games: Vec<(&Row, &Digest)> = rows.iter().filter_map(|row| Some((row, row.own()?))).collect();
        let mistakes = mistakes(rows);
        let accuracy_by = |label: &dyn Fn(&Row) -> &str| {
            commonest(means(
                &mut games.iter().filter_map(|&(row, own)| Some((label(row), row, own.accuracy?))),
            ))
        };
        let errors = |label: &str, fits: &dyn Fn(&Mistake) -> bool| {
            let own = mistakes.iter().filter(|(_, mistake)| fits(mistake));
            let places: Vec<_> = own.map(|(row, mistake)| Place::of_error(row, mistake)).collect();
            Bar { label: label.into(), value: places.len() as f64, places }
        };
        let phase = |phase: Phase| {
            games.iter().filter_map(move |&(row, own)| Some((phase.name(), row, own.phases[phase as usize]?)))
        };
        let clocks = [
            ("Over half", 50..101),
            ("25–50%", 25..50),
            ("10–25%", TIME_TROUBLE..25),
            ("Under 10%", 0..TIME_TROUBLE),
        ];
        let by_clock = clocks.map(|(label, range)| {
            errors(label, &|mistake| mistake.clock.is_some_and(|left| range.contains(&left)))
        });
        let of_family = |family: Family| {
            errors(family.title(), &|mistake| mistake.reason().map(Kind::family) == Some(family))
        };
        let mut weaknesses = Self::weaknesses(rows);
        weaknesses.truncate(MOST_WEAKNESSES);
        Self {
            history: games.iter().rev().filter_map(|(_, own)| own.accuracy).collect(),
            weaknesses,
            by_phase: means(&mut Phase::ALL.into_iter().flat_map(phase)),
            by_colour: accuracy_by(&|row| row.side.map_or("", |side| side.pick("White", "Black"))),
            by_opening: accuracy_by(&|row| row.entry.opening().split(':').next().unwrap_or_default()),
            by_speed: accuracy_by(&|row| row.entry.summary.speed.map_or("", Speed::name)),
            by_family: commonest(Family::ALL.map(of_family).into()),
            by_reason: commonest(
                Kind::all()
                    .map(|kind| errors(kind.title(), &|mistake| mistake.reason() == Some(kind)))
                    .collect(),
            ),
            by_clock: if by_clock.iter().any(|bar| !bar.places.is_empty()) {
                by_clock.into()
            } else {
                Vec::new()
            },
        }
    }

    /// Every cause that is more than chance, the costliest first.
    pub(crate) fn weaknesses(rows: &[Row]) -> Vec<Weakness> {
        if rows.iter().filter_map(Row::own).count() < LEAST_GAMES {
            return Vec::new();
        }
        let mistakes = mistakes(rows);
        let causes: Vec<Cause> = mistakes.iter().map(|(_, mistake)| Cause::of(mistake)).collect();
        let gather = |cause| {
            let own = mistakes.iter().zip(&causes).filter(|(_, its)| **its == cause).map(|(error, _)| error);
            let places = own.clone().map(|(row, mistake)| Place::of_error(row, mistake)).collect();
            let missed = own.clone().filter(|(_, mistake)| mistake.is_missed).count();
            Weakness { cause, missed, cost: own.map(|(_, mistake)| mistake.loss()).sum(), places }
        };
        let mut all: Vec<Weakness> =
            Cause::all().map(gather).filter(|weakness| weakness.places.len() >= LEAST_ERRORS).collect();
        all.sort_by_key(|weakness| Reverse(weakness.cost));
        all
    }
}

impl Place {
    fn new(row: &Row, ply: Option<u32>, what: &str) -> Self {
        let label = format!("{what} against {}", row.opponent().unwrap_or_default());
        Self { id: row.entry.id.clone(), ply: ply.map(|ply| ply as usize), label }
    }

    pub(crate) fn of_error(row: &Row, mistake: &Mistake) -> Self {
        Self::new(row, Some(mistake.ply), &mistake.name)
    }

    pub(crate) fn of_game(row: &Row, accuracy: u8) -> Self {
        Self::new(row, None, &format!("{accuracy}%"))
    }

    pub(crate) fn of_result(row: &Row, ply: u32) -> Self {
        let is_drawn = row.entry.summary.outcome == Outcome::Draw;
        Self::new(
            row,
            Some(ply),
            if is_drawn {
                "Drawn"
            } else if row.is_won() {
                "Won"
            } else {
                "Lost"
            },
        )
    }
}

/// The costliest first.
fn mistakes(rows: &[Row]) -> Vec<(&Row, &Mistake)> {
    let own = rows.iter().filter_map(|row| Some((row, row.own()?)));
    let mut mistakes: Vec<_> =
        own.flat_map(|(row, own)| own.mistakes.iter().map(move |mistake| (row, mistake))).collect();
    mistakes.sort_by_key(|(_, mistake)| Reverse(mistake.loss()));
    mistakes
}

/// The mean accuracy for each label, in the order in which the labels first come.
fn means(values: &mut dyn Iterator<Item = (&str, &Row, u8)>) -> Vec<Bar> {
    let mut bars: Vec<Bar> = Vec::new();
    for (label, row, value) in values.filter(|(label, ..)| !label.is_empty()) {
        let index = bars.iter().position(|bar| bar.label == label).unwrap_or_else(|| {
            bars.push(Bar { label: label.into(), value: 0.0, places: Vec::new() });
            bars.len() - 1
        });
        let bar = &mut bars[index];
        bar.places.push(Place::of_game(row, value));
        bar.value += (f64::from(value) - bar.value) / bar.places.len() as f64;
    }
    bars
}

fn commonest(mut bars: Vec<Bar>) -> Vec<Bar> {
    bars.retain(|bar| !bar.places.is_empty());
    bars.sort_by_key(|bar| Reverse(bar.places.len()));
    bars.truncate(MOST_BARS);
    bars
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_trend_compares_the_recent_games_with_enough_earlier_ones() {
        let trend = |earlier: usize| {
            let history = [vec![70; earlier], vec![80; RECENT_GAMES]].concat();
            Insights { history, ..Insights::default() }.trend().unwrap()
        };
        assert_eq!(trend(LEAST_GAMES), Trend { accuracy: 80.0, games: RECENT_GAMES, change: Some(10.0) });
        assert_eq!(trend(LEAST_GAMES - 1).change, None);
        assert_eq!(Insights::default().trend(), None);
    }
}
