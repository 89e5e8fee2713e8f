//! The library's screen.

use super::{list::Games, queue::QueuePanel, sync::SyncForm, transfer::Transfer};
use crate::ui::services;
use leptos::prelude::*;

#[component]
pub fn LibraryScreen() -> impl IntoView {
    let has_games = Memo::new(|_| !services::library().entries.read().is_empty());
    view! {
        <main class="page">
            <div class="row heading"><h1>"Library"</h1><a class="button" href="#/insights">"See insights"</a></div>
            <p class="lead">"Every game that you play or review is kept here. Sync brings your latest games from lichess and chess.com, and reviews them."</p>
            <SyncForm />
            <QueuePanel />
            <Show when=move || has_games.get()><Games /></Show>
            <Transfer />
        </main>
    }
}
