//! The latest games' accuracy, in small.

use leptos::prelude::*;
use whiteout_library::insights::RECENT_GAMES;

const MOST_GAMES: usize = 40;

/// A dot for each game, and a line for the mean of the recent ones.
pub fn sparkline(games: &[u8]) -> Option<AnyView> {
    let games = games.rchunks(MOST_GAMES).next().filter(|games| games.len() > 1)?;
    let range = f64::from(100 - games.iter().min()?.min(&60) / 20 * 20);
    let place = |index: usize, accuracy: f64| {
        format!(
            "{:.2} {:.1}",
            100.0 * (index as f64 + 0.5) / games.len() as f64,
            100.0 * (100.0 - accuracy) / range
        )
    };
    let mean = |index: usize| {
        let recent = &games[(index + 1).saturating_sub(RECENT_GAMES)..=index];
        recent.iter().map(|&accuracy| f64::from(accuracy)).sum::<f64>() / recent.len() as f64
    };
    let dots: String = games
        .iter()
        .enumerate()
        .map(|(index, &accuracy)| format!("M{}h0", place(index, accuracy.into())))
        .collect();
    let line: String = (0..games.len())
        .map(|index| format!("{}{}", if index == 0 { 'M' } else { 'L' }, place(index, mean(index))))
        .collect();
    Some(view! { <svg class="plot sparkline" viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true"><path class="dots" d=dots /><path d=line /></svg> }.into_any())
}
