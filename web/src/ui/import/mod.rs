//! The screen on which a game is found.

mod error;
mod importer;
mod incoming;
mod latest;
mod list;
mod reading;
mod saving;

pub use importer::Importer;
pub use latest::LatestGame;

use super::{context, countdown::Countdown};
use importer::{Progress, Question, known_accounts};
use leptos::{ev, prelude::*};
use web_sys::HtmlInputElement;
use whiteout_game::import::Site;
use whiteout_library::Account;

#[component]
pub fn ImportScreen(importer: Importer) -> impl IntoView {
    // Fetched now, the book is there when the review opens.
    let reviewer = context::reviewer();
    leptos::task::spawn_local(async move { drop(reviewer.openings().await) });

    let dragging = RwSignal::new(false);
    let listeners = [
        window_event_listener(ev::dragover, move |event| {
            event.prevent_default();
            dragging.set(true);
        }),
        window_event_listener(ev::dragleave, move |_| dragging.set(false)),
        window_event_listener(ev::drop, move |event| {
            event.prevent_default();
            dragging.set(false);
            let Some(data) = event.data_transfer() else { return };
            match data.files().filter(|files| files.length() > 0) {
                None => importer.input.set(data.get_data("text/plain").unwrap_or_default()),
                files => importer.read_files(files),
            }
        }),
    ];
    importer.take_incoming();
    importer.saver.is_shown.set_value(true);
    on_cleanup(move || {
        listeners.into_iter().for_each(WindowListenerHandle::remove);
        importer.cancel();
        importer.problems.set(Vec::new());
        importer.saver.is_shown.set_value(false);
    });
    let on_key = move |event: ev::KeyboardEvent| {
        if event.key() == "Enter" && !event.shift_key() {
            event.prevent_default();
            importer.submit();
        }
    };
    let on_pick = move |event: ev::Event| {
        let picker = event_target::<HtmlInputElement>(&event);
        importer.read_files(picker.files());
        picker.set_value("");
    };
    let shortcut = move |account: Account| {
        let label = format!("{} on {}", account.name, account.site);
        view! { <button class="chip" on:click=move |_| importer.show_player(account.clone())>{label}</button> }
    };
    let profile = context::library().profile;
    let shortcuts = move || {
        profile.track();
        known_accounts().into_iter().map(shortcut).collect_view()
    };
    let problems = move || {
        let alert =
            |problem: &error::ImportError| view! { <p class="notice" role="alert">{problem.to_string()}</p> };
        importer.problems.read().iter().map(alert).collect_view()
    };
    let is_idle = Memo::new(move |_| importer.progress.read().is_none());
    let has_list =
        Memo::new(move |_| importer.list.read().as_ref().is_some_and(|list| !list.rows.is_empty()));

    view! {
        <main class="page">
            <h1>"Review a game"</h1>
            <p class="lead">"See where it turned and why. It all runs on your device, with no queue and no limit."</p>
            <div class="card drop" class:dragging=dragging>
                <label for="source">"A lichess or chess.com link, a user name, a PGN or a FEN"</label>
                <textarea id="source" rows="3" spellcheck="false" autocapitalize="off" placeholder="Paste it here, or drop a PGN file" bind:value=importer.input on:keydown=on_key></textarea>
                <div class="row">
                    <button class="primary" on:click=move |_| importer.submit()>"Review"</button>
                    <button on:click=move |_| importer.paste()>"Paste"</button>
                    <label class="button picker">"Choose a file" <input type="file" class="hidden" multiple on:change=on_pick /></label>
                    {shortcuts}
                </div>
            </div>
            {problems}
            <Working progress=importer.progress on_cancel=Callback::new(move |()| importer.cancel()) />
            <Countdown wait=importer.wait />
            <Working progress=importer.saver.progress on_cancel=Callback::new(move |()| importer.saver.cancel()) />
            {move || importer.question.get().filter(|_| is_idle.get()).map(|question| ask(importer, question))}
            <Show when=move || has_list.get()><list::Games importer /></Show>
            <p class="quiet">"Just a position? Use the " <a href="#/analysis">"analysis board"</a> ". Many games? Your " <a href="#/library">"library"</a> " fetches and reviews them all."</p>
        </main>
    }
}

#[component]
fn Working(progress: RwSignal<Option<Progress>>, on_cancel: Callback<()>) -> impl IntoView {
    let share = move || progress.read().as_ref()?.share;
    view! {
        <Show when=move || progress.read().is_some()>
            <div class="card row working">
                <span class="spinner"></span>
                <div>
                    // A screen reader has the bar for what changes many times a second.
                    <p role="status" aria-live=move || if share().is_some() { "off" } else { "polite" }>{move || progress.get().map(|progress| progress.text)}</p>
                    <progress aria-label="Progress" hidden=move || share().is_none() value=share></progress>
                </div>
                <button on:click=move |_| on_cancel.run(())>"Cancel"</button>
            </div>
        </Show>
    }
}

fn ask(importer: Importer, question: Question) -> AnyView {
    match question {
        Question::WhichSite { name } => {
            let choice = |site: Site| {
                let account = Account { site, name: name.clone() };
                view! { <button class="primary" on:click=move |_| importer.show_player(account.clone())>{site.name()}</button> }
            };
            view! { <div class="card question"><p>{format!("Where does {name} play?")}</p><div class="row">{Site::ALL.map(choice)}</div></div> }.into_any()
        }
        Question::WhoPlayed { game, view } => {
            let name = RwSignal::new(String::new());
            let submit = move |event: ev::SubmitEvent| {
                event.prevent_default();
                importer.find_game(&name.get(), game.clone(), view);
            };
            view! {
                <form class="card question" on:submit=submit>
                    <label for="player">"Chess.com lists games only by player. What is either player's name?"</label>
                    <div class="row">
                        <input id="player" type="text" required autocapitalize="off" spellcheck="false" bind:value=name />
                        <button class="primary" type="submit">"Find the game"</button>
                    </div>
                </form>
            }
            .into_any()
        }
    }
}
