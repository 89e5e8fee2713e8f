//! Importing a PGN file or a lichess study into a collection.

use crate::browser::files;
use crate::model::{route::Route, text};
use crate::ui::{context, pgn_input::PgnInput};
use leptos::{ev, prelude::*, task::spawn_local};
use whiteout_game::tree::Game;
use whiteout_library::collections::LONGEST_NAME;
use whiteout_library::{Result, StudyId};

/// Without `into`, the games make a new collection, which then opens.
#[component]
pub fn Import(#[prop(optional)] into: Option<StudyId>) -> impl IntoView {
    let (into, link, progress) =
        (StoredValue::new(into), RwSignal::new(String::new()), RwSignal::new(None::<usize>));
    let start = move |link: Option<String>, files: Vec<web_sys::File>| {
        let into = into.get_value();
        progress.set(Some(0));
        // It goes on if the screen is left.
        spawn_local(async move {
            let mut inputs: Vec<PgnInput> = files.iter().map(PgnInput::file).collect();
            if let Some(link) = link {
                inputs.extend(context::notices().check(PgnInput::study(&link).await));
            }
            let (is_new, mut id) = (into.is_none(), into);
            context::notices().check(fill(&mut id, inputs, progress).await);
            if progress.try_set(None).is_none() && is_new && id.is_some() {
                _ = window().location().set_hash(&Route::Study { collection: id }.fragment());
            }
        });
    };
    let fetch = move |event: ev::SubmitEvent| {
        event.prevent_default();
        start(Some(link.get()), Vec::new());
    };
    view! {
        <fieldset class="importing" disabled=move || progress.read().is_some()>
            <form class="line-form" on:submit=fetch>
                <label class="field">"Link to a public lichess study"<input type="text" inputmode="url" autocapitalize="off" spellcheck="false" bind:value=link /></label>
                <button disabled=move || link.read().trim().is_empty()>"Import"</button>
            </form>
            <label class="button picker">"Import a PGN file" <input type="file" class="hidden" multiple on:change=move |event| start(None, files::picked(&event)) /></label>
        </fieldset>
        <p class="quiet" role="status">{move || progress.get().map(|done| format!("Importing: {} so far…", text::count(done, "game")))}</p>
    }
}

/// A collection is made only once there is a game to put in it.
async fn fill(
    id: &mut Option<StudyId>,
    inputs: Vec<PgnInput>,
    progress: RwSignal<Option<usize>>,
) -> Result<()> {
    let ((library, profile), mut done) = (context::library().ready().await?, 0);
    for input in inputs {
        let file = input.name.rsplit_once('.').map_or(input.name.clone(), |(stem, _)| stem.into());
        let take = async |games: Vec<Game>| -> Result<()> {
            let name = games[0]
                .tag("StudyName")
                .or(Some(file.trim()).filter(|name| !name.is_empty()))
                .unwrap_or("Imported");
            let collection = match id.clone() {
                Some(id) => id,
                None => {
                    library
                        .add_collection(&profile, &name.chars().take(LONGEST_NAME).collect::<String>())
                        .await?
                }
            };
            library.fill_collection(&profile, id.insert(collection), &games).await?;
            done += games.len();
            progress.try_set(Some(done));
            Ok(())
        };
        input.read(take).await?;
    }
    Ok(())
}
