//! Ways to keep the game, or to go on from it.

use super::share::{self, LinkButton};
use super::state::{Progress, State};
use crate::browser::fresh_random;
use crate::model::route::Route;
use crate::ui::icon::{Icon, icons};
use crate::ui::{collect::CollectDialog, context, dialog::Dialog};
use leptos::{html, prelude::*};
use whiteout_core::{Color, Position};
use whiteout_game::tree::Game;
use whiteout_library::StudyId;
use whiteout_library::collections::Item;

/// Saves a game that is only viewed.
#[component]
pub fn SaveButton(state: State) -> impl IntoView {
    let (dialog, library, keeper) = (NodeRef::<html::Dialog>::new(), context::library(), state.keeper);
    let is_deleted = move || keeper.id.get().and_then(|id| library.row(&id)).is_some_and(|row| row.deleted);
    let is_saved = move || keeper.is_saved.get() && !is_deleted();
    view! {
        <button class="save" disabled=is_saved on:click=move |_| _ = dialog.get().map(|dialog| dialog.show_modal())>
            {move || if is_saved() { "Saved" } else { "Save" }}
        </button>
        <WhoseGame state dialog on_answer=Callback::new(move |side| keeper.save(state.game(Game::clone), side)) />
    }
}

#[component]
fn WhoseGame(
    state: State,
    dialog: NodeRef<html::Dialog>,
    on_answer: Callback<Option<Color>>,
) -> impl IntoView {
    let choice = move |side: Option<Color>| {
        let label = move || {
            side.map_or("Just keep it".into(), |side| {
                match state.game(|game| game.tag(&side.to_string()).map(String::from)) {
                    Some(name) => format!("I played {side} ({name})"),
                    None => format!("I played {side}"),
                }
            })
        };
        view! { <button on:click=move |_| on_answer.run(side)>{label}</button> }
    };
    view! {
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

fn go(route: &Route) {
    _ = window().location().set_hash(&route.fragment());
}

/// The main line of an analysis becomes a game of the library, which opens for its review.
fn save_as_game(state: State, side: Option<Color>) {
    let game = state.game(Game::clone);
    context::library().run(async move |library, profile| {
        go(&Route::Stored { id: library.save_game(&profile, &game, side).await?, ply: None });
        Ok(())
    });
}

/// The moves of a game cannot be changed, but those of an analysis can.
fn edit_copy(state: State) {
    let (game, id) = (state.game(Game::clone), StudyId::new(&mut fresh_random()));
    context::library().run(async move |library, profile| {
        library.edit_analysis(&profile, &id, &game, |_| ()).await?;
        go(&Route::of_analysis(&id, &[]));
        Ok(())
    });
}

#[component]
pub fn Tools(state: State) -> impl IntoView {
    let (keeper, [open, is_collecting]) = (state.keeper, [false; 2].map(RwSignal::new));
    let position = move || state.game(|game| game[state.current.get()].position);
    let play_on =
        move || Route::Play { from: Some(Box::new(position())), side: state.repertoire_side() }.fragment();
    let item = move || keeper.id.get().map(Item::Game).or(keeper.analysis.get_value().map(Item::Analysis));
    let collect = move |_| {
        if !keeper.is_saved.get() {
            keeper.save(state.game(Game::clone), None);
        }
        is_collecting.set(true);
    };
    let whose = NodeRef::<html::Dialog>::new();
    view! {
        <div class="tools actions">
            <button disabled=move || matches!(state.progress.get(), Progress::Labels(_) | Progress::Reasons) on:click=move |_| share::export(state)>"Export PGN"</button>
            <LinkButton state />
            <a class="button" title="Play from this position" href=play_on>"Play on"</a>
            <button aria-label="More tools" title="More tools" on:click=move |_| open.set(true)><Icon icon=icons::LuEllipsis /></button>
        </div>
        <Dialog title="More tools" open>
            <div class="menu two">
                <button hidden=state.has_game() disabled=move || state.game(Game::end) == Game::ROOT on:click=move |_| _ = whose.get().map(|dialog| dialog.show_modal())>"Save as a game"</button>
                <button hidden=!state.has_game() on:click=move |_| edit_copy(state)>"Edit a copy"</button>
                <button on:click=collect>"Add to a collection"</button>
                <a class="button" href=move || Route::Editor { fen: Some(position().fen()) }.fragment()>"Edit this position"</a>
                <a class="button" href=move || Route::Library { position: Some(Box::new(position())) }.fragment()>"Find in my games"</a>
                <button on:click=move |_| share::save_picture(state, true)>"Diagram as PNG"</button>
                <button on:click=move |_| share::save_picture(state, false)>"Diagram as SVG"</button>
                // The dialog closes first.
                <button on:click=|_| request_animation_frame(|| _ = window().print())>"Print"</button>
                <a class="button" href=Route::analyse(&Position::default(), &[], Color::White).fragment()>"New analysis"</a>
            </div>
        </Dialog>
        <CollectDialog open=is_collecting items=Signal::derive(move || item().into_iter().collect()) />
        {(!state.has_game()).then(|| view! { <WhoseGame state dialog=whose on_answer=Callback::new(move |side| save_as_game(state, side)) /> })}
    }
}
