//! The library's panel for linking accounts and fetching all their games.

use super::{SyncStatus, Syncer};
use crate::model::sync as wording;
use crate::ui::{context, task};
use leptos::{ev, prelude::*};
use whiteout_game::import::Site;
use whiteout_library::sync::LATEST_GAMES;

#[component]
pub fn SyncPanel() -> impl IntoView {
    let (syncer, library) = (expect_context::<Syncer>(), context::library());
    let is_running = Memo::new(move |_| syncer.is_running());
    let is_unfinished = RwSignal::new(false);
    task::follow(move || {
        let (profile, is_running) = (library.profile.get(), is_running.get());
        async move {
            is_unfinished.set(false);
            let Ok((library, _)) = library.ready().await else { return };
            for account in profile.accounts().filter(|_| !is_running) {
                if library.is_sync_unfinished(&profile.id, account).await == Ok(true) {
                    is_unfinished.set(true);
                }
            }
        }
    });
    // Enter in a field presses the button too.
    let press = move |event: ev::MouseEvent| {
        event.prevent_default();
        let is_double_click = event.detail() > 1;
        match (is_double_click, is_running.get()) {
            (true, _) => {}
            (false, true) => syncer.stop(),
            (false, false) => syncer.fetch_all(),
        }
    };
    let hint = move || match is_unfinished.get() {
        true => "Some games are still to be fetched. Sync goes on from where it stopped.".into(),
        false => format!("Sync fetches all your games, newest first, and reviews the latest {LATEST_GAMES}."),
    };
    let remarks = Memo::new(move |_| wording::remarks(&syncer.report.read()));
    view! {
        <form class="card sync" aria-label="Sync">
            <div class="row names">
                {Site::ALL.map(|site| view! { <Name site typed=syncer.names[site as usize] /> })}
                <button class="primary" type="submit" on:click=press>{move || if is_running.get() { "Stop" } else { "Sync" }}</button>
            </div>
            <SyncStatus />
            <ul class="remarks quiet">{move || remarks.get().into_iter().map(|line| view! { <li>{line}</li> }).collect_view()}</ul>
            <p class="quiet">{hint}</p>
        </form>
    }
}

/// The profile's accounts on `site`, or a field for the first.
#[component]
fn Name(site: Site, typed: RwSignal<String>) -> impl IntoView {
    let profile = context::library().profile;
    let linked = Memo::new(move |_| {
        let profile = profile.read();
        let names = profile.accounts().filter(|account| account.site == site);
        names.map(|account| account.name.as_str()).collect::<Vec<_>>().join(", ")
    });
    let field = move || {
        view! {
            <label class="field">
                {format!("Your {site} name")}
                <input type="text" autocapitalize="off" autocomplete="off" spellcheck="false" bind:value=typed />
            </label>
        }
    };
    view! {
        <Show when=move || !linked.read().is_empty() fallback=field>
            <div class="field">{format!("You on {site}")}<a class="linked" href="#/profiles" title="Change accounts">{linked}</a></div>
        </Show>
    }
}
