//! The bar beside the board that shows who stands better.

use crate::model::text::Evaluation;
use leptos::prelude::*;
use whiteout_core::Color;

#[component]
pub fn EvalBar(
    #[prop(into)] evaluation: Signal<Option<Evaluation>>,
    #[prop(into)] bottom: Signal<Color>,
) -> impl IntoView {
    // Keeping the last value until the next arrives stops the bar from jumping to the middle.
    let shown =
        Memo::new(move |last: Option<&Option<Evaluation>>| evaluation.get().or(last.copied().flatten()));
    let share = move || shown.get().map_or(50.0, Evaluation::white_share);
    let text = move || shown.get().map(Evaluation::text).unwrap_or_default();
    view! {
        <div
            class="eval-bar"
            class:flipped=move || bottom.get() == Color::Black
            class:black-leads=move || { share() < 50.0 }
            style=move || format!("--white: {:.1}%", share())
            role="img"
            aria-label=move || format!("Evaluation {}", text())
        >
            <div class="fill"></div>
            <span>{move || text().trim_start_matches(['+', '−']).to_string()}</span>
        </div>
    }
}
