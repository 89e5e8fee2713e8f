//! Undo and redo, by button and by key.

use super::state::State;
use crate::ui::icon::{Icon, icons};
use leptos::{ev, prelude::*};
use web_sys::Element;
use whiteout_game::tree::{Game, History};

/// Also shows where the change was.
pub fn undo(state: State, is_redo: bool) {
    let Some(path) = state.record(if is_redo { History::redo } else { History::undo }) else { return };
    let node = state.review.write_untracked().game.reach(&path).unwrap_or(Game::ROOT);
    state.go_to(state.game(|game| game.ancestors(node).find(|&node| game.is_kept(node))).unwrap_or(node));
}

pub fn follow_keys(state: State) {
    let keys = window_event_listener(ev::keydown, move |event| {
        // A field with text in it has its own undo.
        let is_typing =
            event_target::<Element>(&event).matches("input:not(.typed:placeholder-shown), textarea");
        let key = event.key().to_lowercase();
        if (event.ctrl_key() || event.meta_key())
            && ["z", "y"].contains(&key.as_str())
            && is_typing != Ok(true)
            && !state.is_guided()
        {
            event.prevent_default();
            undo(state, key == "y" || event.shift_key());
        }
    });
    on_cleanup(move || keys.remove());
}

#[component]
pub fn UndoButton(state: State, #[prop(optional)] is_redo: bool) -> impl IntoView {
    let (name, icon) = if is_redo { ("Redo", icons::LuRedo2) } else { ("Undo", icons::LuUndo2) };
    let is_possible = move || state.history.with(if is_redo { History::can_redo } else { History::can_undo });
    view! { <button class="undo" aria-label=name title=name disabled=move || !is_possible() on:click=move |_| undo(state, is_redo)><Icon icon /></button> }
}
