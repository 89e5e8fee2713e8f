//! White's winning chances over a game, as an area.

use leptos::prelude::*;

/// `points` are in percent from the top left corner.
#[component]
pub fn Area(#[prop(into)] points: Signal<Vec<(f64, f64)>>) -> impl IntoView {
    let outline = move || {
        format!(
            "M0 100{}V100Z",
            points.read().iter().map(|(x, y)| format!("L{x:.2} {y:.1}")).collect::<String>()
        )
    };
    view! { <svg viewBox="0 0 100 100" preserveAspectRatio="none"><path d=outline /></svg> }
}
