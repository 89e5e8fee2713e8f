//! The search and filters above a list of games.

use crate::model::games::Filter;
use leptos::prelude::*;

pub const SPEEDS: [&str; 5] = ["Bullet", "Blitz", "Rapid", "Classical", "Correspondence"];

/// With `own`, the games are one player's.
#[component]
pub fn Filters(
    filter: RwSignal<Filter>,
    own: bool,
    #[prop(default = "Player, opening or date")] hint: &'static str,
) -> impl IntoView {
    let choice = move |any: &'static str, options: &[&'static str], field: fn(&mut Filter) -> &mut String| {
        view! {
            <select aria-label=any prop:value=move || field(&mut filter.get()).clone() on:change=move |event| *field(&mut filter.write()) = event_target_value(&event)>
                <option value="">{any}</option>
                {options.iter().map(|&option| view! { <option>{option}</option> }).collect_view()}
            </select>
        }
    };
    view! {
        <div class="filters">
            <input type="search" aria-label="Search" placeholder=hint prop:value=move || filter.get().text on:input=move |event| filter.write().text = event_target_value(&event) />
            {choice("Result", if own { &["Won", "Lost", "Drawn"] } else { &["1-0", "0-1", "½-½"] }, |filter| &mut filter.result)}
            {choice("Speed", &SPEEDS, |filter| &mut filter.speed)}
            {own.then(|| choice("Colour", &["White", "Black"], |filter| &mut filter.color))}
        </div>
    }
}
