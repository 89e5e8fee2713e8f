//! What a review says of the player's repertoire.

use super::state::{Mode, State};
use crate::model::{route::Route, text};
use crate::ui::context;
use leptos::prelude::*;
use whiteout_game::explorer::Ply;
use whiteout_game::tree::Game;

/// It shows at the start of one of the player's own games, and at the move that left the repertoire.
#[component]
pub fn RepertoireNote(state: State) -> impl IntoView {
    let library = context::library();
    let own = Memo::new(move |_| {
        let row = library.row(&state.keeper.id.get()?).filter(|row| row.counts())?;
        Some((row.entry.id.clone(), row.side?))
    });
    let departure = Memo::new(move |_| {
        let (_, side) = own.get()?;
        let repertoire =
            library.catalog.read_untracked().repertoire(&library.profile.read().id, side).ok()?;
        repertoire.departure(&Ply::all_of(&state.review.read_untracked().game))
    });
    Effect::new(move || {
        if let Some(((id, side), left)) = own.get().zip(departure.get())
            && left.is_lapse_of(side)
        {
            library.run(async move |store, profile| store.record_lapse(&profile, &left.position, &id).await);
        }
    });
    move || {
        let ((_, side), left, node) = (own.get()?, departure.get()?, state.current.get());
        let is_shown = node == Game::ROOT || state.played.read_value().get(left.ply) == Some(&node);
        let drill =
            left.is_lapse_of(side).then(|| view! { <a href=Route::Drill(side).fragment()>"Drill it"</a> });
        (is_shown && state.mode.get() == Mode::Browsing)
            .then(|| view! { <p class="note repertoire-note">{text::departure(&left, side)} " " {drill}</p> })
    }
}
