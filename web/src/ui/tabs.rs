//! Two tabs must not both change the game in progress or the training, so the latest one takes over.

use super::services;
use crate::browser::{fresh_random, storage};
use crate::model::route::Route;
use leptos::{ev, prelude::*};

const KEY: &str = "tab";

/// Whether another tab has taken over. Opening a screen that needs to be alone takes over again.
pub fn watch(route: RwSignal<Route>) -> RwSignal<bool> {
    let displaced = RwSignal::new(false);
    window_event_listener(ev::storage, move |event| {
        if event.key().is_some_and(|key| key.ends_with(".tab")) {
            displaced.set(true);
        }
    });
    Effect::new(move || {
        if route.read().is_exclusive() {
            storage::save(KEY, &fresh_random().next_u64().to_string());
            if displaced.get_untracked() {
                services::load_settings();
                services::library().reload();
                displaced.set(false);
            }
        }
    });
    displaced
}

#[component]
pub fn Elsewhere(route: RwSignal<Route>) -> impl IntoView {
    view! {
        <main class="page">
            <h1>"Whiteout is open in another tab"</h1>
            <p class="lead">"Your game, library and training go on there, so that the two tabs cannot undo each other's work. Nothing is lost."</p>
            <div class="row"><button class="primary" on:click=move |_| route.notify()>"Use it here"</button></div>
        </main>
    }
}
