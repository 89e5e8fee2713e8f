//! The figures that the insights and the report share, in words and as charts.

use super::charts::{self, Link, Point};
use crate::browser::date_of;
use crate::model::{route::Route, text};
use leptos::prelude::*;
use whiteout_game::baselines::{BAND, Baseline};
use whiteout_library::insights::LEAST_GAMES;
use whiteout_library::progress::{Figure, Measure, Stretch};
use whiteout_library::{Row, puzzles::Solver};

pub const HEADLINES: [(Measure, &str); 4] = [
    (Measure::Accuracy, "Accuracy"),
    (Measure::Blunders, "Blunders per game"),
    (Measure::Converted, "Wins converted"),
    (Measure::Saved, "Lost games saved"),
];

pub fn number(measure: Measure, value: f64) -> String {
    match measure {
        Measure::Blunders | Measure::Errors(_) => format!("{value:.1}"),
        _ => format!("{value:.0}%"),
    }
}

pub fn band(baseline: &Baseline) -> String {
    format!("{}–{}", baseline.rating, baseline.rating + BAND - 1)
}

/// Its value, unless it would be chance, and what it rests on.
pub fn headline(measure: Measure, figure: Option<&Figure>) -> (String, String) {
    match figure {
        Some(figure) if figure.games >= LEAST_GAMES => {
            (number(measure, figure.value), format!("In {}", text::count(figure.games, "game")))
        }
        _ => (
            "–".into(),
            format!("{}: too few to tell", text::count(figure.map_or(0, |figure| figure.games), "game")),
        ),
    }
}

pub fn over_time(measure: Measure, rows: &[Row], baseline: Option<Baseline>) -> AnyView {
    let point = |figure: Figure| Point {
        value: figure.value,
        text: number(measure, figure.value),
        basis: text::count(figure.games, "game"),
        links: Link::all(&figure.places),
        dates: figure.dates,
    };
    let peers = baseline.and_then(|baseline| {
        measure
            .of_peers(&baseline)
            .map(|value| (value, format!("{}: {}", band(&baseline), number(measure, value))))
    });
    let too_few = format!("Too few games to show a change: it takes {}.", 2 * LEAST_GAMES);
    charts::line(measure.over_time(rows).into_iter().map(point).collect(), peers, too_few)
}

pub fn puzzles_over_time(solver: &Solver) -> AnyView {
    let link =
        |(key, rating)| Link { route: Route::FailedPuzzle(key), label: format!("A puzzle rated {rating}") };
    let point = |stretch: Stretch| Point {
        value: stretch.rating.into(),
        text: stretch.rating.to_string(),
        dates: stretch.times.map(date_of),
        basis: format!("{} missed of {}", stretch.failed.len(), text::count(stretch.puzzles, "puzzle")),
        links: stretch.failed.into_iter().map(link).collect(),
    };
    let too_few = format!("Too few puzzles to show a change: it takes {}.", 2 * LEAST_GAMES);
    charts::line(solver.over_time().into_iter().map(point).collect(), None, too_few)
}
