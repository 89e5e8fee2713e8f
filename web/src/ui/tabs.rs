//! Two tabs must not both play the game in progress, so the latest one takes over.

use super::icon::{Icon, icons};
use crate::browser::{fresh_random, storage};
use crate::model::route::Route;
use crate::model::screens::Need;
use leptos::prelude::*;

const KEY: &str = "tab";

/// Whether another tab has taken over. Opening a screen that needs to be alone takes over again.
pub fn watch(route: RwSignal<Route>) -> RwSignal<bool> {
    let displaced = RwSignal::new(false);
    storage::on_change(KEY, move || displaced.set(true));
    Effect::new(move || {
        if route.read().screen().needs(Need::OneTab) {
            storage::save(KEY, &fresh_random().next_u64().to_string());
            displaced.set(false);
        }
    });
    displaced
}

#[component]
pub fn Elsewhere(route: RwSignal<Route>) -> impl IntoView {
    view! {
        <main class="state">
            <Icon icon=icons::LuAppWindow />
            <h1>"Whiteout is open in another tab"</h1>
            <p>"Your game goes on there, so that the two tabs cannot undo each other's moves. Nothing is lost."</p>
            <div class="row"><button class="primary" on:click=move |_| route.notify()>"Use it here"</button></div>
        </main>
    }
}
