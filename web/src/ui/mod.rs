//! The screens.

mod arena;
mod badge;
mod board;
mod coach;
mod collect;
mod context;
mod controls;
mod countdown;
mod dialog;
mod editor;
mod engine_status;
mod eval_bar;
mod filters;
mod frame;
mod graph;
mod home;
mod icon;
mod import;
mod library;
mod notices;
mod openings;
mod parts;
mod pgn_input;
mod play;
mod profiles;
mod progress;
mod results;
mod review;
mod searching;
mod settings;
mod shortcuts;
mod states;
mod study;
mod sync;
mod tabs;
mod task;
mod train;

use crate::browser::engine::Status;
use crate::model::route::Route;
use crate::model::screens::Need;
use context::Access;
use leptos::{ev, prelude::*};
use std::cell::OnceCell;
use std::rc::Rc;

pub fn start() {
    crate::browser::attention::watch();
    let root = Rc::new(OnceCell::new());
    let found = root.clone();
    leptos::mount::mount_to_body(move || {
        found.get_or_init(Owner::current);
        context::provide();
        view! { <App /> }
    });
    // Tasks and the window's listeners have no owner of their own, and so find the root's context.
    root.get().into_iter().flatten().for_each(Owner::set);
}

#[component]
fn App() -> impl IntoView {
    // The lists of games outlive their screens, so that going back from a review finds them as they were.
    let importer = import::Importer::new();
    provide_context(library::Shelf::default());
    provide_context(progress::Selection::default());
    provide_context(importer);
    provide_context(sync::Syncer::new());
    importer.receive_from_other_apps();

    let read_route = || Route::parse(&window().location().hash().unwrap_or_default());
    let route = RwSignal::new(read_route());
    window_event_listener(ev::hashchange, move |_| route.set(read_route()));
    let needs = move |need| route.read().screen().needs(need);
    let displaced = tabs::watch(route);
    let is_shut_out = Memo::new(move |_| displaced.get() && needs(Need::OneTab));
    let access = context::library().access;
    let access = Memo::new(move |_| if needs(Need::Library) { access.get() } else { Access::Open });
    let is_idle = Signal::derive(move || !needs(Need::Engine));
    library::review_in_background(is_idle);
    context::library().warn_of_clearing(Signal::derive(move || is_idle.get() && !needs(Need::Room)));

    let engine = context::engine().status;
    Effect::new(move || {
        if !matches!(engine.get(), Status::Loading { .. }) {
            leptos::task::spawn_local(parts::preload());
        }
    });

    let screen = move || {
        window().scroll_to_with_x_and_y(0.0, 0.0);
        let (now, is_shut_out, access) = (route.get(), is_shut_out.get(), access.get());
        untrack(|| match access {
            _ if is_shut_out => view! { <tabs::Elsewhere route /> }.into_any(),
            Access::Opening => view! { <states::Loading text="Opening your library…" /> }.into_any(),
            Access::Refused(error) => view! {
                <states::Failure title="Your library cannot be opened" text=error.to_string()>
                    <button class="primary" on:click=|_| _ = window().location().reload()>"Reload"</button>
                </states::Failure>
            }
            .into_any(),
            Access::Open => screen(now),
        })
    };
    view! { <frame::Frame route>{screen}</frame::Frame> }
}

fn screen(route: Route) -> AnyView {
    match route {
        Route::Home => view! { <home::HomeScreen /> }.into_any(),
        Route::Play { from, side } => {
            view! { <play::PlayScreen from=from.map(|position| *position) side /> }.into_any()
        }
        route => view! { <parts::Part route /> }.into_any(),
    }
}
