//! Finding what the library has of a game before its review opens.

use super::place::Place;
use super::screen::Screen;
use crate::browser::fresh_random;
use crate::model::{route::Source, study::Opened};
use crate::ui::context::{self, LibraryContext};
use crate::ui::states::{Failure, Loading};
use crate::ui::task;
use futures::future::{Either, select};
use gloo_timers::future::TimeoutFuture;
use leptos::prelude::*;
use std::pin::pin;
use whiteout_core::{Color, Position};
use whiteout_game::tree::Game;
use whiteout_library::{Error, GameId, Result, StudyId};

/// A link opens without the library if that takes longer, as when an older tab blocks its upgrade.
const LIBRARY_PATIENCE_MS: u32 = 10_000;

#[derive(Clone)]
pub struct Loaded {
    pub opened: Opened,
    pub id: Option<GameId>,
    /// Set if it is no game. Every move can then be changed, and the first change stores it.
    pub analysis: Option<StudyId>,
    /// Whether the library has all of it, with its notes.
    pub is_saved: bool,
    pub saved_review: Option<String>,
}

/// A game or a position that came in a link. It is only viewed until it is saved or annotated.
#[component]
pub fn ReviewScreen(mut opened: Opened) -> impl IntoView {
    opened.game.remove_review();
    opened.game.seal();
    if opened.may_be_cut {
        context::notices().info("The game in this link has no result, so the link may have been cut short.");
    }
    let library = context::library();
    once_loaded(move || {
        let viewed =
            Loaded { opened: opened.clone(), id: None, analysis: None, is_saved: false, saved_review: None };
        async move {
            if viewed.opened.game.end() == Game::ROOT {
                return Ok(Loaded { analysis: Some(StudyId::new(&mut fresh_random())), ..viewed });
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
    loaded.opened.line = opened.line;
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
    let opened = Opened { black, ply, ..Opened::new(game) };
    Ok(Loaded { opened, id: Some(id), analysis: None, is_saved: true, saved_review })
}

/// `line` leads to the move to show.
#[component]
pub fn AnalysisScreen(source: Source, black: bool, line: Vec<String>) -> impl IntoView {
    let context = context::library();
    once_loaded(move || {
        let (source, line) = (source.clone(), line.clone());
        async move {
            // Without a library there is still a board. The first change says that it cannot be kept.
            if !matches!(source, Source::New(_)) {
                drop(select(pin!(context.ready()), TimeoutFuture::new(LIBRARY_PATIENCE_MS)).await);
            }
            let (id, game, is_saved) = untrack(|| find_analysis(context, source))?;
            let black = black || id.repertoire_side() == Some(Color::Black);
            let opened = Opened { black, line, ..Opened::new(game) };
            Ok(Loaded { opened, id: None, analysis: Some(id), is_saved, saved_review: None })
        }
    })
}

/// Also says whether it is stored.
fn find_analysis(context: LibraryContext, source: Source) -> Result<(StudyId, Game, bool)> {
    let (catalog, profile) = (context.catalog.read(), context.profile.read().id.clone());
    let new = |start| Ok((StudyId::new(&mut fresh_random()), Game::new(start), false));
    let (id, start) = match source {
        Source::New(start) => return new(*start),
        Source::Stored(id, start) => (id, start.map(|start| *start)),
        Source::Latest => {
            match catalog.loose_analyses(&profile).into_iter().find(|found| found.1.deleted_at.is_none()) {
                Some((id, _)) => (id, None),
                None => return new(Position::default()),
            }
        }
    };
    match (catalog.analysis(&profile, &id), start.or(id.repertoire_side().map(|_| Position::default()))) {
        (Some(analysis), _) => Ok((id, analysis.game()?, true)),
        (None, Some(start)) => Ok((id, Game::new(start), false)),
        (None, None) => Err(Error::NoSuchAnalysis),
    }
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
            <Failure title="This cannot be opened" text=reason>
                <a class="button" href="#/library">"Back to the library"</a>
            </Failure>
        }
        .into_any(),
    }
}
