//! The player's openings: a report on them, a repertoire, and its drill.

mod drill;
mod repertoire;
mod report;

pub use drill::DrillScreen;

use super::context;
use crate::model::route::Route;
use leptos::prelude::*;
use whiteout_core::Color;
use whiteout_game::explorer::{CLUB_BANDS, club_band};

/// For a player who has no rated game.
const USUAL_RATING: u32 = 1500;

#[component]
pub fn OpeningsScreen(side: Color) -> impl IntoView {
    let index = context::index(true.into());
    let tab = move |color: Color| {
        view! { <a class="button" aria-current=(color == side).then_some("page") href=Route::Openings(color).fragment()>{format!("As {color}")}</a> }
    };
    view! {
        <main class="page openings">
            <div class="row heading"><h1>"Openings"</h1><nav class="sides" aria-label="Colour">{Color::ALL.map(tab)}</nav></div>
            <repertoire::RepertoireCards side index />
            <report::ReportCards side index />
        </main>
    }
}

/// The explorer's file for the rating of the player's latest rated game.
fn own_band() -> &'static str {
    let rating = whiteout_library::progress::latest_rating(&context::library().games.read());
    CLUB_BANDS[club_band(rating.unwrap_or(USUAL_RATING))].0
}
