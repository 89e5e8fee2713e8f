//! Taking the game or the position along: as a link, as PGN or as a picture.

use super::address::place_of;
use super::state::{Progress, State};
use crate::browser::{files, http, site_file};
use crate::model::diagram::{Diagram, PIXELS};
use crate::model::route::{Carried, Route};
use crate::ui::{context, dialog::Dialog};
use leptos::{prelude::*, task::spawn_local};
use whiteout_core::Color;
use whiteout_game::tree::{Game, NodeId};
use whiteout_game::{pgn, share};

/// What to call the game in a heading or a file's name.
pub fn title(state: State) -> String {
    state.game(|game| match (state.repertoire_side(), game.tag("ChapterName")) {
        (Some(side), _) => format!("Repertoire as {side}"),
        (_, Some(name)) => name.into(),
        _ if !state.has_game() && game.tag("White").is_none() => "Analysis".into(),
        _ => format!("{} vs {}", game.player(Color::White), game.player(Color::Black)),
    })
}

pub fn export(state: State) {
    // Without a finished review, the player's own part can still be taken along.
    let review = state.review.read_untracked();
    let is_reviewed = state.has_game() && state.progress.get() == Progress::Done;
    let game = if is_reviewed { review.annotated() } else { review.game.clone() };
    context::notices().check(files::download(&title(state), "pgn", &pgn::write(&game)));
}

/// With the player's arrows and circles.
pub fn diagram(state: State, node: NodeId) -> Diagram {
    state.game(|game| Diagram {
        position: game[node].position,
        bottom: state.bottom.get(),
        last_move: game[node].mv,
        drawings: game[node].notes.drawings(),
    })
}

pub fn save_picture(state: State, is_png: bool) {
    let (diagram, name, notices) = (diagram(state, state.current.get()), title(state), context::notices());
    let address = site_file(context::settings().read().pieces.file());
    spawn_local(async move {
        let Some(sprite) =
            notices.check(http::bytes(&address, "*/*").await.or(Err("The pieces could not be loaded.")))
        else {
            return;
        };
        let svg = diagram.standalone(&String::from_utf8_lossy(&sprite));
        notices.check(if is_png {
            files::download_png(&name, &svg, PIXELS).await
        } else {
            files::download(&name, "svg", &svg)
        });
    });
}

fn copy_link(state: State, with_notes: bool) {
    let (place, notices) = (place_of(state), context::notices());
    let game = Carried::Packed(state.game(if with_notes { share::pack_whole } else { share::pack_bare }));
    let route = Route::Game {
        game,
        black: state.bottom.get() == Color::Black,
        ply: place.ply.filter(|&ply| ply > 0),
        line: place.line,
    };
    let here = window().location().href().unwrap_or_default();
    let link = format!("{}{}", here.split('#').next().unwrap_or_default(), route.fragment());
    let holds = if with_notes {
        "It holds the whole game, with your notes."
    } else {
        "It holds the moves, and no notes."
    };
    spawn_local(async move {
        if files::copy(&link).await {
            notices.info(format!("Link copied. {holds}"));
        } else {
            _ = window().prompt_with_message_and_default(&format!("Copy this link. {holds}"), &link);
        }
    });
}

/// It asks before any notes go along.
#[component]
pub fn LinkButton(state: State) -> impl IntoView {
    let open = RwSignal::new(false);
    view! {
        <button on:click=move |_| if state.game(Game::has_notes) { open.set(true) } else { copy_link(state, false) }>"Copy link"</button>
        <Dialog title="Copy a link" open>
            <p class="quiet">"The link holds the game itself, and opens at this move."</p>
            <div class="menu">
                <button on:click=move |_| copy_link(state, false)>"Only the moves"</button>
                <button on:click=move |_| copy_link(state, true)>"With my notes and variations"</button>
            </div>
        </Dialog>
    }
}
