//! What the sync is doing, or has done.

use super::Syncer;
use crate::model::sync as wording;
use crate::ui::{context, countdown::Countdown};
use leptos::{ev, prelude::*};

#[component]
pub fn SyncStatus() -> impl IntoView {
    let syncer = expect_context::<Syncer>();
    let status = Memo::new(move |_| match wording::headline(&syncer.report.read()) {
        _ if syncer.is_behind_other_tab.get() => "Another tab is fetching games. This one goes next.".into(),
        headline if headline.is_empty() && syncer.is_running() => "Looking for your games…".into(),
        headline => headline,
    });
    let problems = Memo::new(move |_| {
        let own: Vec<String> = syncer.problems.read().iter().map(ToString::to_string).collect();
        [own, wording::problems(&syncer.report.read())].concat().join(" ")
    });
    view! {
        <div class="row working sync-status">
            <span class="spinner" hidden=move || !syncer.is_running()></span>
            <p role="status">{status}</p>
        </div>
        <Countdown wait=syncer.wait />
        <p class="notice" role="alert">{problems}</p>
    }
}

/// Fetches the new games of the profile's accounts whenever it comes into view, and tells of them.
#[component]
pub fn NewGames() -> impl IntoView {
    let (syncer, profile) = (expect_context::<Syncer>(), context::library().profile);
    let has_account = move || profile.read().accounts().next().is_some();
    let refresh = move || {
        if has_account() && !document().hidden() {
            syncer.refresh();
        }
    };
    Effect::new(refresh);
    // An installed site is left open for days.
    let listeners = [
        window_event_listener(ev::visibilitychange, move |_| untrack(refresh)),
        window_event_listener(ev::online, move |_| untrack(refresh)),
    ];
    on_cleanup(move || listeners.into_iter().for_each(WindowListenerHandle::remove));
    view! { <Show when=has_account><SyncStatus /></Show> }
}
