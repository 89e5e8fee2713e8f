//! The move list, with classes, times and variations.

use super::state::State;
use crate::model::study::{self, Mark};
use crate::ui::badge::Badge;
use crate::ui::controls::reveal_current_move;
use leptos::prelude::*;
use whiteout_core::Color;
use whiteout_game::clock::{self, Thinking};
use whiteout_game::san;
use whiteout_game::tree::{Game, NodeId};

#[component]
pub fn Moves(state: State) -> impl IntoView {
    Effect::watch(move || state.current.get(), |_, _, _| reveal_current_move(), true);
    let list = move || {
        // A memo that is only tracked, and never read, is never computed.
        state.tree_size.with(|_| ());
        let (game, mut cells) = (&state.review.read_untracked().game, Vec::new());
        let mut needs_row = true;
        for node in game.main_line() {
            let (before, parent) = (game.before(node), game[node].parent.unwrap_or(Game::ROOT));
            let is_white = before.side_to_move() == Color::White;
            if is_white || needs_row {
                cells.push(view! { <span class="number">{before.fullmove_number()}</span> }.into_any());
                cells.extend((!is_white).then(|| view! { <span class="gap">"…"</span> }.into_any()));
            }
            let spent = Thinking::of(game, node).map(|thinking| {
                if thinking.spent_ms < 59_500 {
                    format!("{}s", (thinking.spent_ms + 500) / 1000)
                } else {
                    clock::face(thinking.spent_ms)
                }
            });
            cells.push(entry(state, node, game.san(node), spent));
            let others = game.variations(parent);
            cells.extend(others.iter().map(|&first| variation(state, game, first)));
            needs_row = !others.is_empty();
        }
        cells.extend(game.variations(game.end()).iter().map(|&first| variation(state, game, first)));
        cells
    };
    view! { <div class="moves">{list}</div> }
}

fn entry(state: State, node: NodeId, text: String, spent: Option<String>) -> AnyView {
    let class = Memo::new(move |_| state.classes.read().get(&node).copied());
    view! {
        <button class="move" aria-current=move || (state.current.get() == node).then_some("step") on:click=move |_| state.go_to(node)>
            <span class="san">{text}</span>
            {move || class.get().map(|class| view! { <Badge class /> })}
            {spent.map(|spent| view! { <span class="spent">{spent}</span> })}
        </button>
    }
    .into_any()
}

fn variation(state: State, game: &Game, first: NodeId) -> AnyView {
    let mark = |mark| match mark {
        Mark::Open => "(".into_any(),
        Mark::Close => ")".into_any(),
        Mark::Move { node, numbered: false } => entry(state, node, game.san(node), None),
        Mark::Move { node, numbered: true } => {
            entry(state, node, format!("{} {}", san::number(game.before(node)), game.san(node)), None)
        }
    };
    view! { <div class="variation">{study::variation(game, first).into_iter().map(mark).collect_view()}</div> }.into_any()
}
