//! The screens.

mod board;
mod controls;
mod eval_bar;
mod import;
mod play;
mod review;
mod shapes;
mod task;

use crate::browser::engine::{self, Engine, Status};
use crate::browser::reviewer::Reviewer;
use crate::model::route::Route;
use leptos::{ev, prelude::*};

/// More threads would gain little against a person, and warm a phone.
const MAX_THREADS: usize = 4;

/// The engine that all screens share.
type SharedEngine = StoredValue<Engine, LocalStorage>;

#[component]
pub fn App() -> impl IntoView {
    let engine: SharedEngine = StoredValue::new_local(Engine::start(engine::cores().min(MAX_THREADS)));
    provide_context(engine);
    provide_context(StoredValue::new_local(Reviewer::new(engine.get_value())));
    // The list of games outlives the screen, so that going back from a review finds it as it was.
    let importer = import::Importer::new();

    let read_route = || Route::parse(&window().location().hash().unwrap_or_default());
    let route = RwSignal::new(read_route());
    window_event_listener(ev::hashchange, move |_| route.set(read_route()));
    let section = move |name: &'static str| {
        let current = match *route.read() {
            Route::Play => "Play",
            Route::Import | Route::Game { .. } | Route::Broken(_) => "Review",
            Route::Analysis => "Analyse",
        };
        (current == name).then_some("page")
    };
    let link = move |(name, route): (&'static str, Route)| view! { <a href=route.fragment() aria-current=move || section(name)>{name}</a> };
    let screen = move || {
        window().scroll_to_with_x_and_y(0.0, 0.0);
        match route.get() {
            Route::Play => view! { <play::PlayScreen /> }.into_any(),
            Route::Import => view! { <import::ImportScreen importer /> }.into_any(),
            route => match route.study() {
                Ok(study) => view! { <review::ReviewScreen opened=study /> }.into_any(),
                Err(reason) => {
                    importer.report(format!("This link cannot be opened: {reason}."));
                    view! { <import::ImportScreen importer /> }.into_any()
                }
            },
        }
    };
    view! {
        <header class="top">
            <a class="brand" href="#/">
                <controls::Icon path=controls::SNOWFLAKE />
                <span>"Whiteout"</span>
            </a>
            <nav>{[("Play", Route::Play), ("Review", Route::Import), ("Analyse", Route::Analysis)].map(link)}</nav>
            <EngineStatus />
        </header>
        {screen}
        <footer>
            "Runs on your device, with no account. Pieces by Cburnett and Rfc1394, adapted for cm-chessboard, "
            <a href="https://creativecommons.org/licenses/by-sa/3.0/" rel="license noreferrer">"CC BY-SA 3.0"</a> "."
        </footer>
    }
}

#[component]
fn EngineStatus() -> impl IntoView {
    let engine = expect_context::<SharedEngine>();
    let status = engine.get_value().status;
    move || match status.get() {
        Status::Loading => {
            view! { <span class="engine-status" data-state="loading">"Loading engine…"</span> }.into_any()
        }
        Status::Ready { threads } => {
            let text = format!("{threads} thread{}", if threads == 1 { "" } else { "s" });
            view! { <span class="engine-status" data-state="ready" title="The engine is ready">{text}</span> }
                .into_any()
        }
        Status::Failed(reason) => view! {
            <div class="engine-failure notice" role="alert">
                <span>"The engine could not start: " {reason} ". Check your connection."</span>
                <button on:click=move |_| engine.get_value().retry()>"Try again"</button>
            </div>
        }
        .into_any(),
    }
}
