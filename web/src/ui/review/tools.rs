//! Ways to keep the game, or to take it along.

use super::state::{Progress, State};
use crate::browser::files;
use crate::model::route::Route;
use crate::ui::context;
use leptos::task::spawn_local;
use leptos::{html, prelude::*};
use whiteout_core::Color;
use whiteout_game::pgn;
use whiteout_game::tree::Game;

/// Saves a game that is only viewed, and asks whose it is.
#[component]
pub fn SaveButton(state: State) -> impl IntoView {
    let (dialog, library, keeper) = (NodeRef::<html::Dialog>::new(), context::library(), state.keeper);
    let is_deleted = move || keeper.id.get().and_then(|id| library.row(&id)).is_some_and(|row| row.deleted);
    let is_saved = move || keeper.is_saved.get() && !is_deleted();
    let choice = move |side: Option<Color>| {
        let label = side.map_or("Just keep it".into(), |side| {
            match state.game(|game| game.tag(&side.to_string()).map(String::from)) {
                Some(name) => format!("I played {side} ({name})"),
                None => format!("I played {side}"),
            }
        });
        view! { <button on:click=move |_| keeper.save(state.game(Game::clone), side)>{label}</button> }
    };
    // Saved analysis is a game from then on, and opens as one.
    Effect::new(move || {
        if let Some(id) = keeper.id.get().filter(|_| !state.has_game()) {
            _ = window().location().replace(&Route::Stored { id, ply: None }.fragment());
        }
    });
    view! {
        <button class="save" disabled=move || is_saved() || state.game(Game::end) == Game::ROOT on:click=move |_| _ = dialog.get().map(|dialog| dialog.show_modal())>
            {move || if is_saved() { "Saved" } else { "Save" }}
        </button>
        <dialog class="saving" node_ref=dialog aria-labelledby="saving-title">
            <form method="dialog">
                <h2 id="saving-title">"Save to your library"</h2>
                <p class="quiet">"Only games that you played count in your insights and training."</p>
                {[Some(Color::White), Some(Color::Black), None].map(choice)}
                <button class="link">"Cancel"</button>
            </form>
        </dialog>
    }
}

#[component]
pub fn Tools(state: State) -> impl IntoView {
    let notices = context::notices();
    let export = move |_| {
        // Without a finished review, the player's own part can still be taken along.
        let review = state.review.read_untracked();
        let is_reviewed = state.has_game() && state.progress.get() == Progress::Done;
        let game = if is_reviewed { review.annotated() } else { review.game.clone() };
        let name = format!("{} vs {}", game.player(Color::White), game.player(Color::Black));
        notices.check(files::download(&name, "pgn", &pgn::write(&game)));
    };
    let share = move |_| {
        let route = state.game(|game| {
            let ply = game.main_line().position(|node| node == state.current.get()).map(|index| index + 1);
            Route::of_game(game, state.bottom.get(), ply)
        });
        let here = window().location().href().unwrap_or_default();
        let link = format!("{}{}", here.split('#').next().unwrap_or_default(), route.fragment());
        spawn_local(async move {
            if files::copy(&link).await {
                notices.info("Link copied. It holds the whole game, with your notes.");
            } else {
                _ = window()
                    .prompt_with_message_and_default("Copy this link. It holds the whole game.", &link);
            }
        });
    };
    let play_on = move || state.game(|game| Route::play_from(&game[state.current.get()].position).fragment());
    view! {
        <div class="tools actions">
            <button disabled=move || matches!(state.progress.get(), Progress::Labels(_) | Progress::Reasons) on:click=export>"Export PGN"</button>
            <button on:click=share>"Copy link"</button>
            <a class="button" title="Play from this position" href=play_on>"Play on"</a>
        </div>
    }
}
