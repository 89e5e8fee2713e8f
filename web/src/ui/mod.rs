//! The screens.

mod arena;
mod badge;
mod board;
mod controls;
mod engine_status;
mod eval_bar;
mod filters;
mod frame;
mod graph;
mod home;
mod import;
mod library;
mod play;
mod review;
mod searching;
mod services;
mod settings;
mod tabs;
mod task;
mod train;

use crate::model::route::Route;
use leptos::{ev, prelude::*};

#[component]
pub fn App() -> impl IntoView {
    services::load_settings();
    // The list of games outlives the screen, so that going back from a review finds it as it was.
    let importer = import::Importer::new();

    let read_route = || Route::parse(&window().location().hash().unwrap_or_default());
    let route = RwSignal::new(read_route());
    window_event_listener(ev::hashchange, move |_| route.set(read_route()));
    let displaced = tabs::watch(route);
    let is_shut_out = Memo::new(move |_| displaced.get() && route.read().is_exclusive());
    services::library().open(Signal::derive(move || !displaced.get() && !route.read().needs_engine()));

    let screen = move || {
        window().scroll_to_with_x_and_y(0.0, 0.0);
        let (now, is_shut_out) = (route.get(), is_shut_out.get());
        untrack(|| match now {
            _ if is_shut_out => view! { <tabs::Elsewhere route /> }.into_any(),
            Route::Home => view! { <home::HomeScreen /> }.into_any(),
            Route::Play { from } => {
                view! { <play::PlayScreen from=from.map(|position| *position) /> }.into_any()
            }
            Route::Import => view! { <import::ImportScreen importer /> }.into_any(),
            Route::Library => library::once_open(|| view! { <library::LibraryScreen /> }.into_any()),
            Route::Insights => library::once_open(|| view! { <library::InsightsScreen /> }.into_any()),
            Route::Train { cause } => {
                library::once_open(move || view! { <train::CardsScreen cause=cause.clone() /> }.into_any())
            }
            Route::Puzzles => view! { <train::PuzzlesScreen /> }.into_any(),
            Route::Arena => view! { <arena::ArenaScreen /> }.into_any(),
            Route::Stored { id, ply } => {
                library::once_open(move || view! { <review::StoredReview id=id.clone() ply /> }.into_any())
            }
            route => match route.study() {
                Ok(study) => view! { <review::ReviewScreen opened=study /> }.into_any(),
                Err(reason) => {
                    importer.report(format!("This link cannot be opened: {reason}."));
                    view! { <import::ImportScreen importer /> }.into_any()
                }
            },
        })
    };
    view! { <frame::Header route /> {screen} <frame::Footer /> }
}
