//! What a profile's reviewed games have in common.

use crate::digest::{Digest, Mistake, Severity, WON};
use crate::{GameId, Row};
use std::cmp::Reverse;
use whiteout_game::coach::Motif;
use whiteout_game::import::Speed;
use whiteout_game::review::accuracy::Phase;
use whiteout_game::tree::Outcome;

/// With fewer games than this, or fewer errors of a kind, a pattern would be chance.
pub const LEAST_GAMES: usize = 5;
const LEAST_ERRORS: usize = 3;
const TIME_TROUBLE: u8 = 10;
const MOST_WEAKNESSES: usize = 3;
const MOST_BARS: usize = 6;

/// Why an error was made. Each error has just one cause, so that costs add up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cause {
    Clock,
    Allowed(Motif),
    Missed,
    Relaxed,
    Judgement(Phase),
}

impl Cause {
    pub fn all() -> impl Iterator<Item = Self> {
        [Self::Clock, Self::Missed, Self::Relaxed]
            .into_iter()
            .chain(Motif::ALL.map(Self::Allowed))
            .chain(Phase::ALL.map(Self::Judgement))
    }

    pub fn of(mistake: &Mistake) -> Self {
        match mistake.motif() {
            _ if mistake.clock.is_some_and(|left| left < TIME_TROUBLE) => Self::Clock,
            _ if mistake.class == Severity::Miss => Self::Missed,
            Some(motif) => Self::Allowed(motif),
            None if mistake.chances[0] >= WON => Self::Relaxed,
            None => Self::Judgement(mistake.phase()),
        }
    }

    /// Its name in addresses.
    pub fn key(self) -> &'static str {
        match self {
            Self::Clock => "clock",
            Self::Allowed(motif) => motif.name(),
            Self::Missed => "missed",
            Self::Relaxed => "winning",
            Self::Judgement(phase) => phase.name(),
        }
    }

    pub fn title(self) -> String {
        match self {
            Self::Clock => "Time trouble".into(),
            Self::Allowed(Motif::HangingPiece) => "Leaving pieces hanging".into(),
            Self::Allowed(Motif::TrappedPiece) => "Getting pieces trapped".into(),
            Self::Allowed(motif) => format!("Allowing {}s", motif.title().to_lowercase()),
            Self::Missed => "Missing your chances".into(),
            Self::Relaxed => "Slipping when winning".into(),
            Self::Judgement(phase) => format!("Decisions in the {}", phase.name().to_lowercase()),
        }
    }
}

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
    pub by_motif: Vec<Bar>,
    pub by_clock: Vec<Bar>,
    pub won_positions: usize,
    pub not_converted: Vec<Place>,
}

impl Insights {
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
        let errors = |label: &str, fits: &dyn Fn(&Mistake) -> bool| {
            let count = mistakes.iter().filter(|(_, mistake)| fits(mistake)).count();
            Bar { label: label.into(), value: count as f64, count }
        };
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
            errors(label, &|mistake| mistake.clock.is_some_and(|left| range.contains(&left)))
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
            by_motif: commonest(
                Motif::ALL
                    .map(|motif| errors(motif.title(), &|mistake| mistake.motif() == Some(motif)))
                    .into(),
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
    let gather = |cause| {
        let own = mistakes.iter().filter(|(_, mistake)| Cause::of(mistake) == cause);
        let places = own.clone().map(|(row, mistake)| place(row, mistake.ply, &mistake.name)).collect();
        Weakness { cause, cost: own.map(|(_, mistake)| mistake.loss()).sum(), places }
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
