//! Finding what the library has of a game before its review opens.

use super::place::Place;
use super::screen::Screen;
use crate::model::study::Opened;
use crate::ui::context::{self, LibraryContext};
use crate::ui::states::{Failure, Loading};
use crate::ui::task;
use futures::future::{Either, select};
use gloo_timers::future::TimeoutFuture;
use leptos::prelude::*;
use std::pin::pin;
use whiteout_core::Color;
use whiteout_game::tree::Game;
use whiteout_library::{GameId, Result};

/// A link opens without the library if that takes longer, as when an older tab blocks its upgrade.
const LIBRARY_PATIENCE_MS: u32 = 10_000;

#[derive(Clone)]
pub struct Loaded {
    pub opened: Opened,
    pub id: Option<GameId>,
    /// Whether the library has all of it, with its notes.
    pub is_saved: bool,
    pub saved_review: Option<String>,
}

/// A game or a position that came in a link. It is only viewed until it is saved or annotated.
#[component]
pub fn ReviewScreen(mut opened: Opened) -> impl IntoView {
    opened.game.remove_review();
    opened.game.seal();
    let library = context::library();
    once_loaded(move || {
        let viewed = Loaded { opened: opened.clone(), id: None, is_saved: false, saved_review: None };
        async move {
            if viewed.opened.game.end() == Game::ROOT {
                return Ok(viewed);
            }
            let stored = pin!(with_stored_notes(library, viewed.opened.clone()));
            match select(stored, TimeoutFuture::new(LIBRARY_PATIENCE_MS)).await {
                Either::Left((Ok(Some(stored)), _)) => Ok(stored),
                _ => Ok(viewed),
            }
        }
    })
}

async fn with_stored_notes(context: LibraryContext, opened: Opened) -> Result<Option<Loaded>> {
    let (library, profile) = context.ready().await?;
    let Some(id) = library.find_game(&profile, &opened.game).await? else { return Ok(None) };
    let mut loaded = stored(context, id, opened.ply).await?;
    loaded.is_saved = loaded.opened.game.merge(&opened.game) == Ok(false);
    loaded.opened.black |= opened.black;
    Ok(Some(loaded))
}

/// A game of the library.
#[component]
pub fn StoredReview(id: GameId, ply: Option<usize>) -> impl IntoView {
    let library = context::library();
    once_loaded(move || stored(library, id.clone(), ply))
}

async fn stored(context: LibraryContext, id: GameId, ply: Option<usize>) -> Result<Loaded> {
    let (library, _) = context.ready().await?;
    let mut game = library.game(&id).await?;
    game.remove_review();
    let black = untrack(|| context.row(&id)).is_some_and(|row| row.side == Some(Color::Black));
    let saved_review = library.saved_review(&id).await?;
    Ok(Loaded { opened: Opened { game, black, ply }, id: Some(id), is_saved: true, saved_review })
}

fn once_loaded<F: Future<Output = Result<Loaded>> + 'static>(
    load: impl Fn() -> F + 'static,
) -> impl IntoView {
    let outcome = RwSignal::new(None);
    task::follow(move || {
        let loading = load();
        async move { outcome.set(Some(loading.await.map_err(|error| error.to_string()))) }
    });
    move || match outcome.get() {
        None => view! { <Loading text="Opening the game…" /> }.into_any(),
        Some(Ok(loaded)) => untrack(|| view! { <Screen loaded place=Place::read() /> }.into_any()),
        Some(Err(reason)) => view! {
            <Failure title="This game cannot be opened" text=reason>
                <a class="button" href="#/library">"Back to the library"</a>
            </Failure>
        }
        .into_any(),
    }
}
