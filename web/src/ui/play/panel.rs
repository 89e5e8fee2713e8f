//! The panel beside the board: the state of the game, its moves, and what the player can do.

use super::setup::Setup;
use crate::model::{play::Play, route::Route};
use crate::ui::controls::reveal_current_move;
use leptos::prelude::*;
use whiteout_game::{san, tree::Outcome};

#[component]
pub fn StatusLine(play: RwSignal<Play>) -> impl IntoView {
    let text = Memo::new(move |_| {
        let play = play.read();
        let last = play
            .line
            .moves()
            .len()
            .checked_sub(1)
            .map(|ply| san::write_line(&play.line.positions()[ply], &play.line.moves()[ply..]));
        match play.result() {
            Some((outcome, reason)) => {
                let headline = match outcome {
                    Outcome::Win(winner) if winner == play.player => "You win",
                    Outcome::Win(_) => "Whiteout wins",
                    Outcome::Draw | Outcome::Unknown => "Draw",
                };
                (headline, format!("{reason} · {}", outcome.text().replace("1/2", "½")))
            }
            None if play.turn() == Some(play.player) => (
                "Your move",
                last.map_or("Move a piece to begin, or set up a new game.".into(), |mv| {
                    format!("Whiteout played {mv}")
                }),
            ),
            None => (
                "Whiteout is thinking…",
                last.map_or("It has the first move.".into(), |mv| format!("You played {mv}")),
            ),
        }
    });
    view! {
        <div class="status" class:over=move || play.read().result().is_some() role="status">
            <h2>{move || text.read().0}</h2>
            <p>{move || text.read().1.clone()}</p>
        </div>
    }
}

#[component]
pub fn Moves(play: RwSignal<Play>, current: Signal<usize>, show: Callback<usize>) -> impl IntoView {
    Effect::watch(move || current.get(), |_, _, _| reveal_current_move(), true);
    let moves = move || {
        let line = &play.read().line;
        let entry = |(ply, (position, &mv)): (usize, (&whiteout_core::Position, _))| {
            let number = position
                .side_to_move()
                .pick(true, false)
                .then(|| view! { <span class="number">{position.fullmove_number()}</span> });
            let current = move || (current.get() == ply).then_some("step");
            (
                number,
                view! { <button class="move" aria-current=current on:click=move |_| show.run(ply)>{san::write(position, mv)}</button> },
            )
        };
        (1..).zip(line.positions().iter().zip(line.moves())).map(entry).collect_view()
    };
    view! { <div class="moves strip">{moves}</div> }
}

#[component]
pub fn Actions(play: RwSignal<Play>, flipped: RwSignal<bool>) -> impl IntoView {
    let setting_up = RwSignal::new(false);
    let confirming = RwSignal::new(false);
    let resign = move |_| {
        if confirming.get() {
            play.write().resigned = true;
        }
        confirming.set(!confirming.get());
    };
    let on_start = Callback::new(move |game| {
        play.set(game);
        flipped.set(false);
    });
    let is_over = move || play.read().result().is_some();
    view! {
        <Show when=move || is_over() && !play.read().line.moves().is_empty()>
            <a class="button primary" href=move || Route::of_game(&play.read().to_game(), play.read().player, None).fragment()>"Review this game"</a>
        </Show>
        <div class="actions">
            <button disabled=move || play.read().last_own_ply().is_none() on:click=move |_| play.write().take_back()>"Take back"</button>
            <button
                class:danger=confirming
                disabled=move || is_over() || play.read().line.moves().is_empty()
                on:click=resign
                on:blur=move |_| confirming.set(false)
            >
                {move || if confirming.get() { "Sure?" } else { "Resign" }}
            </button>
            <button class:primary=move || !is_over() on:click=move |_| setting_up.set(true)>"New game"</button>
        </div>
        <Setup open=setting_up play on_start />
    }
}
