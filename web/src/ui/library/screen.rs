//! The library's screen.

use super::{edits, list::Games, queue::QueuePanel, transfer::Transfer};
use crate::model::text;
use crate::ui::{context, icon::icons, states::Empty, sync::SyncPanel};
use leptos::prelude::*;
use whiteout_core::Position;
use whiteout_library::{DAYS_TO_UNDO, GameId, Row};

const MOST_DELETED: usize = 30;

/// With `position`, it lists the games that reached it.
#[component]
pub fn LibraryScreen(position: Option<Position>) -> impl IntoView {
    let library = context::library();
    let has_games = Memo::new(move |_| !library.games.read().is_empty());
    view! {
        <main class="page">
            <div class="row heading">
                <h1>"Library"</h1>
                <a class="button" href="#/insights">"See insights"</a>
            </div>
            <p class="lead">"Every game that you play, save or sync is kept here. Those that you played count in your insights and training."</p>
            {position.is_none().then(|| view! { <SyncPanel /> <QueuePanel /> })}
            <Show when=move || has_games.get() fallback=no_games><Games position /></Show>
            <Deleted />
            <Transfer />
        </main>
    }
}

fn no_games() -> impl IntoView {
    view! {
        <Empty icon=icons::LuLibraryBig title="No games yet" text="Fetch yours by name above, or begin with one.">
            <a class="button" href="#/play">"Play a game"</a>
            <a class="button" href="#/review">"Open a PGN"</a>
        </Empty>
    }
}

#[component]
fn Deleted() -> impl IntoView {
    let library = context::library();
    let rows = Memo::new(move |_| library.catalog.read().deleted_games(&library.profile.read()));
    let ids = move || rows.read().iter().map(|row| row.entry.id.clone()).collect::<Vec<GameId>>();
    let line = |row: &Row| {
        let (id, summary) = (row.entry.id.clone(), &row.entry.summary);
        view! {
            <li class="row heading">
                <span>{summary.players.join(" – ")} " " <span class="quiet">{summary.date.clone()}</span></span>
                <button on:click=move |_| edits::bring_back(vec![id.clone()])>"Bring back"</button>
            </li>
        }
    };
    view! {
        <Show when=move || !rows.read().is_empty()>
            <details class="card deleted">
                <summary>{move || format!("Recently deleted: {}", text::count(rows.read().len(), "game"))}</summary>
                <p class="row heading">
                    <span class="quiet">{format!("A deleted game is erased after {DAYS_TO_UNDO} days.")}</span>
                    <button hidden=move || rows.read().len() < 2 on:click=move |_| edits::bring_back(ids())>"Bring all back"</button>
                </p>
                <ul>{move || rows.read().iter().take(MOST_DELETED).map(line).collect_view()}</ul>
            </details>
        </Show>
    }
}
