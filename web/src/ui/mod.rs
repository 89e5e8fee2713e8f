//! The screens.

mod board;
mod controls;
mod eval_bar;
mod play;
mod shapes;
mod task;

use crate::browser::engine::{self, Engine, Status};
use leptos::prelude::*;

/// More threads would gain little against a person, and warm a phone.
const MAX_THREADS: usize = 4;

/// The engine that all screens share.
type SharedEngine = StoredValue<Engine, LocalStorage>;

#[component]
pub fn App() -> impl IntoView {
    let engine: SharedEngine = StoredValue::new_local(Engine::start(engine::cores().min(MAX_THREADS)));
    provide_context(engine);
    view! {
        <header class="top">
            <a class="brand" href="#/">
                <controls::Icon path=controls::SNOWFLAKE />
                "Whiteout"
            </a>
            <EngineStatus />
        </header>
        <play::PlayScreen />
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
