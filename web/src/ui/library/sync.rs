//! Fetching the owner's new games.

use crate::browser::sites::{self, Problem};
use crate::browser::storage;
use crate::model::text;
use crate::ui::{services, task};
use leptos::{ev, prelude::*};
use std::cell::RefCell;
use whiteout_game::import::{Listing, Site, is_name};

/// How far back the first sync of a name goes, and how far any later one.
const MOST_GAMES: [usize; 2] = [100, 2000];

#[component]
pub fn SyncForm() -> impl IntoView {
    let names = Site::ALL.map(|site| RwSignal::new(storage::remembered_name(site).unwrap_or_default()));
    let (running, progress, problem) =
        (RwSignal::new(false), RwSignal::new(String::new()), RwSignal::new(String::new()));
    task::follow(move || {
        let is_running = running.get();
        async move {
            if is_running {
                sync_all(names.map(|name| name.get_untracked()), progress, problem).await;
                running.set(false);
            }
        }
    });
    let submit = move |event: ev::SubmitEvent| {
        event.prevent_default();
        [progress, problem].iter().for_each(|text| text.set(String::new()));
        running.set(!running.get());
    };
    let field = |site: Site| {
        view! { <label class="field">{format!("Your {} name", site.name())}<input type="text" autocapitalize="off" spellcheck="false" bind:value=names[site as usize] /></label> }
    };
    view! {
        <form class="card" on:submit=submit>
            <div class="row names">{Site::ALL.map(field)} <button class="primary" type="submit">{move || if running.get() { "Stop" } else { "Sync" }}</button></div>
            <p class="quiet" role="status">{progress}</p>
            <p class="notice" role="alert">{problem}</p>
        </form>
    }
}

async fn sync_all(names: [String; 2], progress: RwSignal<String>, problem: RwSignal<String>) {
    let (mut summary, mut added) = (String::new(), 0);
    if names.iter().all(|name| name.trim().is_empty()) {
        problem.set("Give your name on lichess, on chess.com or on both.".into());
    }
    for (site, name) in Site::ALL.into_iter().zip(&names) {
        let name = name.trim().trim_start_matches('@');
        if name.is_empty() {
            storage::remember_name(site, "");
            continue;
        }
        match sync(site, name, &|count| {
            progress.set(format!("{summary}Fetching from {}… {count} so far", site.name()))
        })
        .await
        {
            Ok(count) => {
                added += count;
                summary += &format!("{} from {}. ", text::count(count, "new game"), site.name());
            }
            Err(failure) => *problem.write() += &format!("{} ", failure.text),
        }
        progress.set(summary.clone());
    }
    if added > 0 {
        services::library()
            .run(async |store, profile| store.queue_latest(&profile, MOST_GAMES[0]).await.map(drop));
    }
}

/// Adds the games since the last finished sync, and returns how many were new.
async fn sync(site: Site, name: &str, on_progress: &dyn Fn(usize)) -> Result<usize, Problem> {
    if !is_name(name) {
        return Err(format!("A {} name has only letters, digits, - and _.", site.name()).into());
    }
    let key = format!("synced.{}.{}", site.name(), name.to_lowercase());
    // If the library has been emptied since, the mark means nothing.
    let is_known = services::library()
        .games
        .read_untracked()
        .iter()
        .flat_map(|row| &row.entry.summary.players)
        .any(|player| player.eq_ignore_ascii_case(name));
    let mark = storage::load(&key).filter(|_| is_known);
    let (mut cursor, mut newest, mut seen, mut added) =
        (Some(sites::first_cursor(site, name).await?), None, 0, 0);
    while let Some(now) = cursor.take() {
        on_progress(seen);
        let rows = RefCell::new(Vec::<Listing>::new());
        let older = sites::page(name, now.clone(), |row| rows.borrow_mut().push(row)).await?;
        let (mut rows, room) = (rows.take(), MOST_GAMES[usize::from(mark.is_some())] - seen);
        newest = newest.or(rows.first().map(|row| row.link.clone()));
        let fresh = rows.iter().take(room).take_while(|row| Some(&row.link) != mark.as_ref()).count();
        cursor = older.filter(|older| fresh == rows.len() && fresh < room && *older != now);
        rows.truncate(fresh);
        storage::remember_name(site, name);
        let keep = async {
            let (store, profile) = services::library().ready().await?;
            store.link_account(&profile, &whiteout_library::Account::new(site, name)?).await?;
            services::library().add_listed(&rows).await
        };
        added += keep.await.map_err(|error| error.to_string())?;
        seen += fresh;
    }
    newest.map(|link| storage::save(&key, &link));
    Ok(added)
}
