//! The charts of the insights.

use crate::model::text;
use leptos::prelude::*;
use whiteout_library::insights::Bar;

const MOST_GAMES: usize = 200;
/// The line is the mean of up to this many games.
const SMOOTHING: usize = 10;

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

/// The accuracy of the latest games, oldest first.
pub fn history(games: &[(String, u8)]) -> AnyView {
    let games = &games[games.len().saturating_sub(MOST_GAMES)..];
    let floor = games.iter().map(|game| game.1).min().unwrap_or(0).min(60) / 20 * 20;
    let place = |index: usize, accuracy: f64| {
        format!(
            "{:.2} {:.1}",
            100.0 * (index as f64 + 0.5) / games.len() as f64,
            100.0 * (100.0 - accuracy) / f64::from(100 - floor)
        )
    };
    let mean = |index: usize| {
        let recent = &games[(index + 1).saturating_sub(SMOOTHING)..=index];
        recent.iter().map(|game| f64::from(game.1)).sum::<f64>() / recent.len() as f64
    };
    let dots: String =
        games.iter().enumerate().map(|(index, game)| format!("M{}h0", place(index, game.1.into()))).collect();
    let line: String = (0..games.len())
        .map(|index| format!("{}{}", if index == 0 { 'M' } else { 'L' }, place(index, mean(index))))
        .collect();
    let summary = format!(
        "{:.0}% over the last {}",
        mean(games.len() - 1),
        text::count(games.len().min(SMOOTHING), "game")
    );
    view! {
        <section class="card wide">
            <div class="row heading"><h2>"Accuracy over time"</h2><span class="quiet">{summary}</span></div>
            <div class="history" data-top="100%" data-bottom=format!("{floor}%")>
                <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true"><path class="games" d=dots /><path d=line /></svg>
            </div>
            <p class="scale"><span>{games[0].0.clone()}</span><span>"A dot for each game"</span><span>{games[games.len() - 1].0.clone()}</span></p>
        </section>
    }
    .into_any()
}
