//! Writing the player's own comment and glyph on a move, and tidying their variations.

use super::state::State;
use super::undo::UndoButton;
use crate::model::move_list::move_name;
use leptos::{ev, html, prelude::*};
use whiteout_game::tree::{Edit, Game, Notes, glyph_sign};

/// From the best to the worst.
const ASSESSMENTS: [u8; 6] = [3, 1, 5, 6, 2, 4];

#[component]
pub fn NoteEditor(state: State) -> impl IntoView {
    let current = state.current;
    let notes = Memo::new(move |_| state.game(|game| game[current.get()].notes.clone()));
    let field = NodeRef::<html::Textarea>::new();
    Effect::new(move || {
        let (text, Some(field)) = (notes.read().text(), field.get()) else { return };
        // What is being typed stays as it is, although the stored text has its spaces tidied.
        let mut typed = Notes::default();
        typed.set_text(&field.value());
        if typed.text() != text {
            field.set_value(&text);
        }
    });
    let title = move || match current.get() {
        Game::ROOT => "Your note on the start".into(),
        node => format!("Your note on {}", state.game(|game| move_name(game, node))),
    };
    let glyph = move |glyph: u8| {
        let ((sign, meaning), is_set) =
            (glyph_sign(glyph)?, move || notes.read().assessment() == Some(glyph));
        Some(view! {
            <button
                aria-label=meaning
                title=meaning
                aria-pressed=move || is_set().to_string()
                disabled=move || current.get() == Game::ROOT
                on:click=move |_| state.edit(current.get(), Edit::Assess((!is_set()).then_some(glyph)))
            >
                {sign}
            </button>
        })
    };
    let status = move || match (state.has_game(), state.keeper.is_saved.get()) {
        (_, true) if !state.keeper.is_settled() => "Saving…",
        (false, false) => "A move or a note saves this analysis.",
        (false, true) if state.repertoire_side().is_some() => "Your repertoire is saved.",
        (false, true) => "It is saved, under Study.",
        (true, false) => "A note saves this game to your library.",
        (true, true) => "Your notes are saved.",
    };
    view! {
        <div class="note-editor">
            <label class="field">
                {title}
                <textarea rows="4" node_ref=field on:input=move |event| state.edit(current.get(), Edit::Comment(event_target_value(&event)))></textarea>
            </label>
            <div class="glyphs" role="group" aria-label="Your mark">{ASSESSMENTS.map(glyph)}</div>
            <LineButtons state />
            <p class="quiet">{status}</p>
            <p class="quiet mouse-only">"Drag with the right button to draw an arrow, and again to remove it."</p>
        </div>
    }
}

#[component]
fn LineButtons(state: State) -> impl IntoView {
    let current = state.current;
    let is_listed = move || state.listed() == current.get();
    let is_fixed = move || {
        !is_listed() || current.get() == Game::ROOT || state.game(|game| game.is_sealed(current.get()))
    };
    // The second click would take the move before with it.
    let delete = move |event: ev::MouseEvent| {
        if event.detail() < 2 {
            let node = current.get();
            state.edit(node, Edit::Delete);
            state.go_to(state.game(|game| game[node].parent).unwrap_or(Game::ROOT));
        }
    };
    view! {
        <div class="actions">
            <button hidden=is_listed on:click=move |_| state.edit(current.get(), Edit::Restore(Notes::default()))>"Keep this line"</button>
            <button hidden=move || !is_listed() disabled=move || !state.game(|game| game.can_promote(current.get())) on:click=move |_| state.edit(current.get(), Edit::Promote)>"Move line up"</button>
            <button disabled=is_fixed on:click=delete>"Delete from here"</button>
        </div>
        <div class="actions">
            <button disabled=is_fixed on:click=move |_| state.ask_for_correction()>"Correct this move"</button>
            {state.has_game().then(|| view! { <UndoButton state /> })}
            <UndoButton state is_redo=true />
        </div>
    }
}
