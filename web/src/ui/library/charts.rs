//! The charts of the insights.

use crate::model::text;
use leptos::prelude::*;
use whiteout_library::insights::{Bar, Insights, RECENT_GAMES};

const MOST_GAMES: usize = 200;
const MOST_GAMES_IN_BRIEF: usize = 40;

/// Accuracies, or else counts of errors. `empty` says why there may be none.
pub fn bars(title: &'static str, bars: Vec<Bar>, is_accuracy: bool, empty: &'static str) -> AnyView {
    let most = if is_accuracy { 100.0 } else { bars.iter().map(|bar| bar.value).fold(1.0, f64::max) };
    let note = bars.is_empty().then(|| view! { <p class="quiet">{empty}</p> });
    let row = |bar: Bar| {
        let games = is_accuracy.then(|| text::count(bar.count, "game"));
        view! {
            <li>
                <span class="label">{bar.label} " " <span class="quiet">{games}</span></span>
                <b>{format!("{:.0}{}", bar.value, if is_accuracy { "%" } else { "" })}</b>
                <i style=format!("--share: {:.0}%", 100.0 * bar.value / most)></i>
            </li>
        }
    };
    view! { <section class="card"><h2>{title}</h2><ul class="bars" class:errors=!is_accuracy>{bars.into_iter().map(row).collect_view()}</ul>{note}</section> }.into_any()
}

pub fn history(insights: &Insights) -> Option<AnyView> {
    let (trend, games) = (insights.trend()?, insights.history.rchunks(MOST_GAMES).next()?);
    Some(view! {
        <section class="card wide">
            <div class="row heading"><h2>"Accuracy over time"</h2><span class="quiet">{text::trend(trend)}</span></div>
            <div class="history" data-top="100%" data-bottom=format!("{}%", floor(games))>{plot(games, "plot")}</div>
            <p class="scale"><span>{games[0].0.clone()}</span><span>"A dot for each game"</span><span>{games[games.len() - 1].0.clone()}</span></p>
        </section>
    }
    .into_any())
}

/// [`history`] in small, without its scales.
pub fn sparkline(games: &[(String, u8)]) -> Option<AnyView> {
    games
        .rchunks(MOST_GAMES_IN_BRIEF)
        .next()
        .filter(|games| games.len() > 1)
        .map(|games| plot(games, "plot sparkline"))
}

/// The accuracy at the bottom of a plot.
fn floor(games: &[(String, u8)]) -> u8 {
    games.iter().map(|game| game.1).min().unwrap_or(0).min(60) / 20 * 20
}

/// A dot for each game's accuracy, and a line for the mean of the recent ones.
fn plot(games: &[(String, u8)], class: &'static str) -> AnyView {
    let range = f64::from(100 - floor(games));
    let place = |index: usize, accuracy: f64| {
        format!(
            "{:.2} {:.1}",
            100.0 * (index as f64 + 0.5) / games.len() as f64,
            100.0 * (100.0 - accuracy) / range
        )
    };
    let mean = |index: usize| {
        let recent = &games[(index + 1).saturating_sub(RECENT_GAMES)..=index];
        recent.iter().map(|game| f64::from(game.1)).sum::<f64>() / recent.len() as f64
    };
    let dots: String =
        games.iter().enumerate().map(|(index, game)| format!("M{}h0", place(index, game.1.into()))).collect();
    let line: String = (0..games.len())
        .map(|index| format!("{}{}", if index == 0 { 'M' } else { 'L' }, place(index, mean(index))))
        .collect();
    view! { <svg class=class viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true"><path class="dots" d=dots /><path d=line /></svg> }.into_any()
}
