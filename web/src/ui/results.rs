//! How some games ended, as a bar.

use leptos::prelude::*;
use whiteout_game::explorer::Results;

/// A narrower part has no room for its number.
const LEAST_LABELLED: f64 = 15.0;

#[component]
pub fn ResultBar(results: Results) -> impl IntoView {
    let shares = results.0.map(|games| 100.0 * f64::from(games) / f64::from(results.games().max(1)));
    let label = format!("White won {:.0}%, drawn {:.0}%, Black won {:.0}%", shares[0], shares[1], shares[2]);
    let part = |share: f64| {
        view! { <span style=format!("width: {share:.1}%") data-label=(share >= LEAST_LABELLED).then(|| format!("{share:.0}"))></span> }
    };
    view! { <span class="results" role="img" aria-label=label.clone() title=label>{shares.map(part)}</span> }
}
