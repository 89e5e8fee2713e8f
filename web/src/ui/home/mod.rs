//! The first screen: what the site is for, or a returning player's day.

mod today;
mod welcome;

use super::board::Board;
use super::context::{self, Access};
use super::states::Loading;
use crate::browser::storage;
use crate::model::play;
use leptos::prelude::*;
use whiteout_core::{Color, Move, Position};

#[component]
pub fn HomeScreen() -> impl IntoView {
    let library = context::library();
    let saved = storage::load("play").and_then(|text| play::restore(&text).ok()).map(|(game, _)| game);
    let running = saved.filter(|game| game.turn().is_some() && game.last_own_ply().is_some());
    // It is decided once, so that the screen does not change under a newcomer who is giving their name.
    move || {
        if library.access.get() == Access::Opening {
            return view! { <Loading text="Opening your library…" /> }.into_any();
        }
        untrack(|| {
            let profile = library.profile.get();
            let is_new = running.is_none()
                && library.games.read().is_empty()
                && !has_account()
                && library.catalog.read().solver(&profile.id).tried().next().is_none();
            match is_new {
                true => view! { <welcome::Welcome /> }.into_any(),
                false => view! { <today::Today running=running.clone() /> }.into_any(),
            }
        })
    }
}

fn has_account() -> bool {
    context::library().profile.read().accounts().next().is_some()
}

/// A board that is only a picture.
#[component]
fn Scene(
    position: Position,
    bottom: Color,
    last_move: Option<Move>,
    suggestion: Option<Move>,
) -> impl IntoView {
    view! {
        <div class="scene" inert aria-hidden="true">
            <Board position last_move bottom own=None on_move=Callback::new(|_| ()) suggestion />
        </div>
    }
}
