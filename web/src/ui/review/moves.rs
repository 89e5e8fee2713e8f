//! The move list, with classes, times, and the player's notes and variations.

use super::state::State;
use crate::model::move_list::{self, Cell, Word};
use crate::ui::badge::Badge;
use crate::ui::coach::Overlay;
use crate::ui::controls::reveal_current_move;
use leptos::{ev, prelude::*};
use whiteout_game::tree::NodeId;

#[component]
pub fn Moves(state: State, overlay: Overlay) -> impl IntoView {
    let blocks = Memo::new(move |_| state.game(move_list::blocks));
    let listed = Memo::new(move |_| state.listed());
    // Labels widen the moves of a phone's strip as they arrive.
    let layout =
        move || (listed.get(), blocks.read().iter().map(Vec::len).sum::<usize>(), state.classes.read().len());
    let layout = Memo::new(move |_| layout());
    Effect::watch(move || layout.get(), |_, _, _| reveal_current_move(), true);
    let resizes = window_event_listener(ev::resize, |_| reveal_current_move());
    on_cleanup(move || resizes.remove());

    let entry = move |node: NodeId, text: String, spent: Option<String>| {
        let class = Memo::new(move |_| state.classes.read().get(&node).copied());
        let go = move |_| {
            overlay.close();
            state.go_to(node);
        };
        view! {
            <button class="move" aria-current=move || (listed.get() == node).then_some("step") on:click=go>
                <span class="san">{text}</span>
                {move || class.get().map(|class| view! { <Badge class /> })}
                {spent.map(|spent| view! { <span class="spent">{spent}</span> })}
            </button>
        }
        .into_any()
    };
    let word = move |word: Word| match word {
        Word::Open => "(".into_any(),
        Word::Close => ")".into_any(),
        Word::Move(node, text) => entry(node, text, None),
        Word::Note(text) => view! { <span class="remark">{text}</span> }.into_any(),
    };
    let cell = move |cell: Cell| match cell {
        Cell::Number(_, number) => view! { <span class="number">{number}</span> }.into_any(),
        Cell::Gap(_) => view! { <span class="gap">"…"</span> }.into_any(),
        Cell::Move { node, text, spent } => entry(node, text, spent),
        Cell::Note(_, text) => view! { <p class="remark">{text}</p> }.into_any(),
        Cell::Variation(words) => {
            view! { <div class="variation">{words.into_iter().map(word).collect_view()}</div> }.into_any()
        }
    };
    let block = move |index: usize| {
        let cells = move || blocks.read().get(index).cloned().unwrap_or_default();
        view! { <div class="block"><For each=cells key=Cell::clone children=cell /></div> }
    };
    view! { <div class="moves"><For each=move || 0..blocks.read().len() key=usize::clone children=block /></div> }
}
