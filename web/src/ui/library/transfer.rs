//! Backups, and the library as PGN.

use super::edits;
use crate::browser::{backup, files, storage};
use crate::model::text;
use crate::ui::context::{self, SETTINGS_KEY};
use leptos::{ev, prelude::*};
use web_sys::File;
use whiteout_library::backup::{Backup, Restored};
use whiteout_library::{Local, versioned};

#[component]
pub fn Transfer() -> impl IntoView {
    let (library, notices) = (context::library(), context::notices());
    // The share that is done, while a backup is written or restored.
    let progress = RwSignal::new(None::<f64>);
    let back_up = move |_| {
        progress.set(Some(0.0));
        library.run(async move |store, _| {
            if notices.check(backup::download(&store).await).is_some() {
                notices.info("The backup is in your downloads.");
            }
            progress.try_set(None);
            Ok(())
        });
    };
    let pick = move |event: ev::Event| {
        files::picked(&event).into_iter().for_each(|file| restore(file, progress));
    };
    let export =
        move |_| match library.games.read().iter().map(|row| row.entry.id.clone()).collect::<Vec<_>>() {
            ids if ids.is_empty() => notices.info("There are no games to export yet."),
            ids => edits::export(ids),
        };
    view! {
        <section class="card" aria-label="Backup">
            <p class="quiet">"Your library, training and settings are only in this browser. A backup keeps them safe, or moves them to another device. Restoring one adds to what is here."</p>
            <fieldset class="actions" disabled=move || progress.read().is_some()>
                <button on:click=back_up>"Back up"</button>
                <label class="button picker">"Restore" <input type="file" class="hidden" on:change=pick /></label>
                <button on:click=export>"Export PGN"</button>
            </fieldset>
            {move || progress.get().map(|done| view! { <progress aria-label="Backup" value=(done > 0.0).then_some(done)></progress> })}
        </section>
    }
}

/// It goes on if the screen is left.
fn restore(file: File, progress: RwSignal<Option<f64>>) {
    let (library, notices) = (context::library(), context::notices());
    progress.set(Some(0.0));
    library.run(async move |store, profile| {
        let work = async {
            match Backup::check(backup::open(&file)).await {
                Ok(checked) => {
                    let report = |done| _ = progress.try_set(Some(done));
                    let restored = store.restore(&checked, backup::open(&file), &profile, report).await?;
                    restore_local(&checked.local);
                    tell(restored);
                }
                Err(reason) => notices
                    .error(format!("{} cannot be restored: {reason}. Nothing has changed.", file.name())),
            }
            Ok(())
        };
        let result = work.await;
        progress.try_set(None);
        result
    });
}

/// A game in progress comes only if there is none here.
fn restore_local(local: &Local) {
    for (key, value) in local.iter().filter(|(key, _)| backup::is_backed_up(key)) {
        if let Some(Ok(settings)) = (key == SETTINGS_KEY).then(|| versioned::read(value)) {
            context::change_settings(|ours| ours.merge(settings));
        } else if storage::load(key).is_none() && !storage::save(key, value) {
            context::report(
                "The browser's storage is blocked or full, so the game in progress was not restored.",
            );
        }
    }
}

fn tell(restored: Restored) {
    let (notices, count) = (context::notices(), |count| text::count(count, "game"));
    let mut text = format!("The backup is restored, with {}.", text::count(restored.new_games, "new game"));
    if restored.merged_games > 0 {
        text += &format!(" Notes were added to {}.", count(restored.merged_games));
    }
    notices.info(text);
    if restored.new_profiles > 0 {
        let text = format!("The backup has added {}.", text::count(restored.new_profiles, "profile"));
        notices.offer(text, "See profiles", || _ = window().location().set_hash("#/profiles"));
    }
    if restored.unreadable > 0 {
        notices.error(format!(
            "{} could not be read. Keep the backup.",
            text::count(restored.unreadable, "record")
        ));
    }
}
