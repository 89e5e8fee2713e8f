//! Whether the engine has arrived, and the way on if it cannot.

use super::context;
use crate::browser::engine::Status;
use crate::model::text;
use leptos::prelude::*;

#[component]
pub fn EngineStatus() -> impl IntoView {
    let status = context::engine().status;
    move || {
        match status.get() {
        Status::Loading { percent } => view! {
            <span class="engine-status" data-state="loading" title="The engine">
                "Loading engine…" {percent.map(|percent| format!(" {percent}%"))}
            </span>
            {percent.map(|percent| view! { <progress class="download" aria-label="Downloading the engine" max="100" value=percent></progress> })}
        }
        .into_any(),
        Status::Ready { threads } => {
            view! { <span class="engine-status" data-state="ready" title="The engine">{text::count(threads, "thread")}</span> }
                .into_any()
        }
        Status::Failed(error) => view! {
            <div class="banner notice" role="alert">
                <span>{error.to_string()}</span>
                <button on:click=|_| context::engine().retry()>"Try again"</button>
            </div>
        }
        .into_any(),
    }
    }
}
