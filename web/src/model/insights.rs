//! What the owner's reviewed games have in common.

use super::entry::{Digest, Entry, Slip, WON};
use whiteout_game::coach::Motif;
use whiteout_game::review::accuracy::Phase;

/// With fewer games than this, or fewer errors of a kind, a pattern would be chance.
pub const LEAST_GAMES: usize = 5;
const LEAST_ERRORS: usize = 3;
const TIME_TROUBLE: u8 = 10;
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

    pub fn of(slip: &Slip) -> Self {
        match slip.motif.as_deref().and_then(Motif::from_name) {
            _ if slip.clock.is_some_and(|left| left < TIME_TROUBLE) => Self::Clock,
            _ if slip.class == "miss" => Self::Missed,
            Some(motif) => Self::Allowed(motif),
            None if slip.chances[0] >= WON => Self::Relaxed,
            None => Self::Judgement(Phase::ALL[usize::from(slip.phase).min(2)]),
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
    pub id: String,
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
    /// `entries` are newest first.
    pub fn of(entries: &[Entry]) -> Self {
        let games: Vec<(&Entry, &Digest)> =
            entries.iter().filter_map(|entry| Some((entry, entry.own()?))).collect();
        let mut slips: Vec<(&Entry, &Slip)> =
            games.iter().flat_map(|&(entry, own)| own.slips.iter().map(move |slip| (entry, slip))).collect();
        slips.sort_by_key(|(_, slip)| 100 - slip.loss().min(100));
        let accuracy_by = |label: &dyn Fn(&Entry) -> &str| {
            commonest(means(&mut games.iter().filter_map(|(entry, own)| Some((label(entry), own.accuracy?)))))
        };
        let errors = |label: &str, fits: &dyn Fn(&Slip) -> bool| {
            let count = slips.iter().filter(|(_, slip)| fits(slip)).count();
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
            errors(label, &|slip| slip.clock.is_some_and(|left| range.contains(&left)))
        });
        let won = games
            .iter()
            .filter(|(entry, _)| entry.result != "*")
            .filter_map(|&(entry, own)| Some((entry, own.won_at?)));
        Self {
            history: games
                .iter()
                .rev()
                .filter_map(|(entry, own)| Some((entry.date.clone(), own.accuracy?)))
                .collect(),
            weaknesses: if games.len() >= LEAST_GAMES { weaknesses(&slips) } else { Vec::new() },
            by_phase: means(&mut Phase::ALL.into_iter().flat_map(phase)),
            by_colour: accuracy_by(&|entry| if entry.white == Some(true) { "White" } else { "Black" }),
            by_opening: accuracy_by(&|entry| entry.opening.split(':').next().unwrap_or_default()),
            by_speed: accuracy_by(&|entry| &entry.speed),
            by_motif: commonest(
                Motif::ALL
                    .map(|motif| errors(motif.title(), &|slip| slip.motif.as_deref() == Some(motif.name())))
                    .into(),
            ),
            by_clock: if by_clock.iter().any(|bar| bar.count > 0) { by_clock.into() } else { Vec::new() },
            won_positions: won.clone().count(),
            not_converted: won
                .filter(|(entry, _)| entry.verdict() != "Won")
                .map(|(entry, ply)| place(entry, ply - 1, entry.verdict()))
                .collect(),
        }
    }
}

fn place(entry: &Entry, ply: u32, what: &str) -> Place {
    Place { id: entry.id.clone(), ply: ply as usize, label: format!("{what} against {}", entry.opponent()) }
}

fn weaknesses(slips: &[(&Entry, &Slip)]) -> Vec<Weakness> {
    let gather = |cause| {
        let own = slips.iter().filter(|(_, slip)| Cause::of(slip) == cause);
        let places = own.clone().map(|(entry, slip)| place(entry, slip.ply, &slip.name)).collect();
        Weakness { cause, cost: own.map(|(_, slip)| slip.loss()).sum(), places }
    };
    let mut all: Vec<Weakness> =
        Cause::all().map(gather).filter(|weakness| weakness.places.len() >= LEAST_ERRORS).collect();
    // Picking the largest in turn spares the page another copy of the sorting code.
    (0..3).map_while(|_| Some(all.remove((0..all.len()).max_by_key(|&index| all[index].cost)?))).collect()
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
    (0..MOST_BARS)
        .map_while(|_| Some(bars.remove((0..bars.len()).rev().max_by_key(|&index| bars[index].count)?)))
        .collect()
}
