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

/// A move in a library game.
#[derive(Clone, Debug, PartialEq)]
pub struct Place {
    pub id: GameId,
    pub ply: usize,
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
    pub count: usize,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Insights {
    /// Dates and accuracies, oldest first.
    pub history: Vec<(String, u8)>,
    pub weaknesses: Vec<Weakness>,
    pub by_phase: Vec<Bar>,
    pub by_colour: Vec<Bar>,
    pub by_opening: Vec<Bar>,
    pub by_speed: Vec<Bar>,
    pub by_family: Vec<Bar>,
    pub by_reason: Vec<Bar>,
    pub by_clock: Vec<Bar>,
    pub won_positions: usize,
    pub not_converted: Vec<Place>,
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
        let mean = |games: &[(String, u8)]| {
            games.iter().map(|game| f64::from(game.1)).sum::<f64>() / games.len() as f64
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
        let mut mistakes: Vec<(&Row, &Mistake)> = games
            .iter()
            .flat_map(|&(row, own)| own.mistakes.iter().map(move |mistake| (row, mistake)))
            .collect();
        mistakes.sort_by_key(|(_, mistake)| Reverse(mistake.loss()));
        let accuracy_by = |label: &dyn Fn(&Row) -> &str| {
            commonest(means(&mut games.iter().filter_map(|(row, own)| Some((label(row), own.accuracy?)))))
        };
        let reasons: Vec<Kind> = mistakes.iter().filter_map(|(_, mistake)| mistake.reason()).collect();
        let bar = |label: &str, count: usize| Bar { label: label.into(), value: count as f64, count };
        let with_reason =
            |label, fits: &dyn Fn(&&Kind) -> bool| bar(label, reasons.iter().filter(fits).count());
        let phase = |phase: Phase| {
            games.iter().filter_map(move |(_, own)| Some((phase.name(), own.phases[phase as usize]?)))
        };
        let clocks = [
            ("Over half", 50..101),
            ("25–50%", 25..50),
            ("10–25%", TIME_TROUBLE..25),
            ("Under 10%", 0..TIME_TROUBLE),
        ];
        let by_clock = clocks.map(|(label, range)| {
            bar(
                label,
                mistakes
                    .iter()
                    .filter_map(|(_, mistake)| mistake.clock)
                    .filter(|left| range.contains(left))
                    .count(),
            )
        });
        let won = games
            .iter()
            .filter(|(row, _)| row.entry.summary.outcome != Outcome::Unknown)
            .filter_map(|&(row, own)| Some((row, own.won_at?)));
        Self {
            history: games
                .iter()
                .rev()
                .filter_map(|(row, own)| Some((row.entry.summary.date.clone(), own.accuracy?)))
                .collect(),
            weaknesses: if games.len() >= LEAST_GAMES { weaknesses(&mistakes) } else { Vec::new() },
            by_phase: means(&mut Phase::ALL.into_iter().flat_map(phase)),
            by_colour: accuracy_by(&|row| row.side.map_or("", |side| side.pick("White", "Black"))),
            by_opening: accuracy_by(&|row| row.entry.opening().split(':').next().unwrap_or_default()),
            by_speed: accuracy_by(&|row| row.entry.summary.speed.map_or("", Speed::name)),
            by_family: commonest(
                Family::ALL.map(|family| with_reason(family.title(), &|kind| kind.family() == family)).into(),
            ),
            by_reason: commonest(
                Kind::all().map(|kind| with_reason(kind.title(), &|its| **its == kind)).collect(),
            ),
            by_clock: if by_clock.iter().any(|bar| bar.count > 0) { by_clock.into() } else { Vec::new() },
            won_positions: won.clone().count(),
            not_converted: won
                .filter(|(row, _)| !row.is_won())
                .map(|(row, ply)| {
                    let is_drawn = row.entry.summary.outcome == Outcome::Draw;
                    place(row, ply.saturating_sub(1), if is_drawn { "Drawn" } else { "Lost" })
                })
                .collect(),
        }
    }
}

fn place(row: &Row, ply: u32, what: &str) -> Place {
    Place {
        id: row.entry.id.clone(),
        ply: ply as usize,
        label: format!("{what} against {}", row.opponent().unwrap_or_default()),
    }
}

fn weaknesses(mistakes: &[(&Row, &Mistake)]) -> Vec<Weakness> {
    let causes: Vec<Cause> = mistakes.iter().map(|(_, mistake)| Cause::of(mistake)).collect();
    let gather = |cause| {
        let own = mistakes.iter().zip(&causes).filter(|(_, its)| **its == cause).map(|(error, _)| error);
        let places = own.clone().map(|(row, mistake)| place(row, mistake.ply, &mistake.name)).collect();
        let missed = own.clone().filter(|(_, mistake)| mistake.is_missed).count();
        Weakness { cause, missed, cost: own.map(|(_, mistake)| mistake.loss()).sum(), places }
    };
    let mut all: Vec<Weakness> =
        Cause::all().map(gather).filter(|weakness| weakness.places.len() >= LEAST_ERRORS).collect();
    all.sort_by_key(|weakness| Reverse(weakness.cost));
    all.truncate(MOST_WEAKNESSES);
    all
}

/// The mean for each label, in the order in which the labels first come.
fn means(values: &mut dyn Iterator<Item = (&str, u8)>) -> Vec<Bar> {
    let mut bars: Vec<Bar> = Vec::new();
    for (label, value) in values.filter(|(label, _)| !label.is_empty()) {
        let index = bars.iter().position(|bar| bar.label == label).unwrap_or_else(|| {
            bars.push(Bar { label: label.into(), value: 0.0, count: 0 });
            bars.len() - 1
        });
        bars[index].count += 1;
        bars[index].value += (f64::from(value) - bars[index].value) / bars[index].count as f64;
    }
    bars
}

fn commonest(mut bars: Vec<Bar>) -> Vec<Bar> {
    bars.retain(|bar| bar.count > 0);
    bars.sort_by_key(|bar| Reverse(bar.count));
    bars.truncate(MOST_BARS);
    bars
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_trend_compares_the_recent_games_with_enough_earlier_ones() {
        let trend = |earlier: usize| {
            let history =
                [vec![(String::new(), 70); earlier], vec![(String::new(), 80); RECENT_GAMES]].concat();
            Insights { history, ..Insights::default() }.trend().unwrap()
        };
        assert_eq!(trend(LEAST_GAMES), Trend { accuracy: 80.0, games: RECENT_GAMES, change: Some(10.0) });
        assert_eq!(trend(LEAST_GAMES - 1).change, None);
        assert_eq!(Insights::default().trend(), None);
    }
}
