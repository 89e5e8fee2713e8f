//! Backups, and the library as PGN.

use crate::browser::database::{self, Change};
use crate::browser::{files, storage};
use crate::model::backup::{self, GAMES, LOCAL, Record, STORES};
use crate::model::text;
use crate::ui::services;
use leptos::{ev, prelude::*, task::spawn_local};
use std::collections::BTreeMap;
use web_sys::{File, HtmlInputElement};

/// What belongs to one tab, and not to the player.
const UNSAVED: &str = "tab";

#[component]
pub fn Transfer() -> impl IntoView {
    let (done, problem) = (RwSignal::new(String::new()), RwSignal::new(String::new()));
    let tell = move |result: Result<String, String>| {
        done.try_set(result.clone().unwrap_or_default());
        problem.try_set(result.err().unwrap_or_default());
    };
    let pick = move |event: ev::Event| {
        let picker = event_target::<HtmlInputElement>(&event);
        if let Some(file) = picker.files().and_then(|files| files.get(0)) {
            spawn_local(async move { tell(restore(file).await) });
        }
        picker.set_value("");
    };
    view! {
        <section class="card" aria-label="Backup">
            <p class="quiet">"Your library, training and settings are only in this browser. A backup keeps them safe, or moves them to another device."</p>
            <div class="actions">
                <button on:click=move |_| spawn_local(async move { tell(back_up().await) })>"Back up"</button>
                <label class="button picker">"Restore" <input type="file" class="hidden" on:change=pick /></label>
                <button on:click=move |_| spawn_local(async move { tell(export().await) })>"Export PGN"</button>
            </div>
            <p role="status">{done}</p>
            <p class="notice" role="alert">{problem}</p>
        </section>
    }
}

async fn stored(store: &str) -> Result<BTreeMap<String, String>, String> {
    Ok(database::all(store).await.map_err(|fault| fault.0)?.into_iter().collect())
}

async fn back_up() -> Result<String, String> {
    let local = storage::all().into_iter().filter(|(key, _)| key != UNSAVED);
    let mut records: Vec<Record> = local.map(|(key, value)| [LOCAL.into(), key, value]).collect();
    for store in STORES {
        records.extend(stored(store).await?.into_iter().map(|(key, value)| [store.into(), key, value]));
    }
    files::download("whiteout backup", "txt", &backup::write(&records))?;
    Ok("The backup is in your downloads.".into())
}

/// Adds what the backup has to what is here.
async fn restore(file: File) -> Result<String, String> {
    let refusal = |reason| format!("{} cannot be restored: {reason}. Nothing has changed.", file.name());
    let records = backup::read(&files::read_exact_text(&file).await?).map_err(refusal)?;
    let mut changes: Vec<Change> = Vec::new();
    for store in STORES {
        let ours = stored(store).await?;
        let is_news = |[from, key, value]: &&Record| {
            from == store && ours.get(key).is_none_or(|own| backup::supersedes(store, value, own))
        };
        changes.extend(
            records.iter().filter(is_news).map(|[_, key, value]| (store, key.clone(), Some(value.clone()))),
        );
    }
    database::write(&changes).await.map_err(|fault| fault.0)?;
    let mut missing = records
        .iter()
        .filter(|[store, key, _]| store == LOCAL && storage::load(key).is_none_or(|own| own.is_empty()));
    let has_settings = missing.all(|[_, key, value]| storage::save(key, value));
    services::load_settings();
    services::library().reload();
    let games = text::count(changes.iter().filter(|change| change.0 == GAMES).count(), "new game");
    if has_settings {
        Ok(format!("The backup is restored, with {games}."))
    } else {
        Err(format!("{games} were restored, but there was no room for the settings."))
    }
}

async fn export() -> Result<String, String> {
    let games = stored(GAMES).await?;
    let text: String = services::library()
        .entries
        .read_untracked()
        .iter()
        .filter_map(|entry| games.get(&entry.id).map(String::as_str))
        .collect();
    if text.is_empty() {
        return Err("There are no games to export yet.".into());
    }
    files::download("whiteout library", "pgn", &text)?;
    Ok("Your games are in your downloads.".into())
}
