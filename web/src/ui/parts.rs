//! The screens that a release fetches on demand, so that the first board need not wait for them.
//!
//! Whatever only a part's function reaches is cut out with it. A quick build is one piece.

use super::states::{Failure, Loading};
use super::{arena, editor, import, library, openings, profiles, progress, review, study, task, train};
use crate::model::route::Route;
use leptos::prelude::*;
use wasm_split_helpers::SplitLoaderError;

type Draw = fn(Route) -> AnyView;

macro_rules! part {
    ($name:ident, $draw:expr) => {
        #[cfg(not(debug_assertions))]
        #[wasm_split_helpers::wasm_split($name, fallible)]
        fn $name() -> Result<Draw, SplitLoaderError> {
            Ok($draw)
        }

        #[cfg(debug_assertions)]
        async fn $name() -> Result<Draw, SplitLoaderError> {
            Ok($draw)
        }
    };
}

part!(reviewing, |route| match route {
    Route::Stored { id, ply } => view! { <review::StoredReview id ply /> }.into_any(),
    Route::Analysis { source, black, line } =>
        view! { <review::AnalysisScreen source black line /> }.into_any(),
    route => match route.carried_game() {
        Ok(opened) => view! { <review::ReviewScreen opened /> }.into_any(),
        Err(reason) => {
            expect_context::<import::Importer>().report_broken_link(reason);
            view! { <Part route=Route::Import /> }.into_any()
        }
    },
});

part!(pages, |route| match route {
    Route::Library { position } =>
        view! { <library::LibraryScreen position=position.map(|position| *position) /> }.into_any(),
    Route::Study { collection: None } => view! { <study::StudyScreen /> }.into_any(),
    Route::Study { collection: Some(id) } => view! { <study::CollectionScreen id /> }.into_any(),
    Route::Editor { fen } => view! { <editor::EditorScreen fen /> }.into_any(),
    Route::Openings(side) => view! { <openings::OpeningsScreen side /> }.into_any(),
    Route::Drill(side) => view! { <openings::DrillScreen side quota=None /> }.into_any(),
    Route::Insights => view! { <progress::InsightsScreen /> }.into_any(),
    Route::Profiles => view! { <profiles::ProfilesScreen /> }.into_any(),
    Route::Report => view! { <progress::ReportScreen /> }.into_any(),
    Route::Train { cause } => view! { <train::CardsScreen cause quota=None /> }.into_any(),
    Route::Session(step) => view! { <train::SessionScreen step /> }.into_any(),
    Route::Puzzles { theme } =>
        view! { <train::PuzzlesScreen source=train::Source::Theme(theme) quota=None /> }.into_any(),
    Route::FailedPuzzle(key) =>
        view! { <train::PuzzlesScreen source=train::Source::Failed(key) quota=None /> }.into_any(),
    Route::Themes => view! { <train::ThemesScreen /> }.into_any(),
    Route::Run(run) => view! { <train::RunScreen run /> }.into_any(),
    Route::Defence => view! { <train::DefenceScreen quota=None /> }.into_any(),
    Route::Endgames => view! { <train::CourseScreen /> }.into_any(),
    Route::Ending(key) => view! { <train::EndingScreen key is_in_session=false /> }.into_any(),
    Route::Arena => view! { <arena::ArenaScreen /> }.into_any(),
    _ => view! { <import::ImportScreen importer=expect_context() /> }.into_any(),
});

/// Fetches every part, so that none is waited for later. A failure shows when the part is needed.
pub async fn preload() {
    drop(futures::join!(reviewing(), pages()));
}

/// The screen of `route`, once its part has arrived.
#[component]
pub fn Part(route: Route) -> impl IntoView {
    let is_review = matches!(
        route,
        Route::Stored { .. } | Route::Game { .. } | Route::Analysis { .. } | Route::Broken(_)
    );
    let loaded = RwSignal::new(None::<Option<Draw>>);
    task::follow(move || async move {
        loaded.set(Some(if is_review { reviewing().await } else { pages().await }.ok()));
    });
    move || {
        match loaded.get() {
        None => view! { <Loading text="Loading…" /> }.into_any(),
        Some(Some(draw)) => untrack(|| draw(route.clone())),
        Some(None) => view! {
            <Failure title="This screen could not be loaded" text="Check your connection, and reload. Nothing is lost.">
                <button class="primary" on:click=|_| _ = window().location().reload()>"Reload"</button>
            </Failure>
        }
        .into_any(),
    }
    }
}
