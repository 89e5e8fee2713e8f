//! The screen that lists collections and analyses.

use super::import::Import;
use crate::model::{route::Route, text};
use crate::ui::icon::{Icon, icons};
use crate::ui::{board::Thumbnail, context};
use leptos::{ev, prelude::*};
use std::sync::Arc;
use whiteout_core::{Color, Position};
use whiteout_library::collections::{Change, Collection, Content, Item, LONGEST_NAME};
use whiteout_library::{Analysis, DAYS_TO_UNDO, StudyId};

pub(super) const PAGE: usize = 50;

#[component]
pub fn StudyScreen() -> impl IntoView {
    let (library, search) = (context::library(), RwSignal::new(String::new()));
    let collections = Memo::new(move |_| library.catalog.read().collections(&library.profile.read().id));
    let analyses = Memo::new(move |_| library.catalog.read().loose_analyses(&library.profile.read().id));
    let has_any = move || !collections.read().is_empty() || !analyses.read().is_empty();
    view! {
        <main class="page study">
            <h1>"Study"</h1>
            <p class="lead">"Analyse a position, enter a game from your score sheet, or keep a tournament or a lesson together. All is saved as you go."</p>
            <div class="actions">
                <a class="button primary" href=Route::analyse(&Position::default(), &[], Color::White).fragment()>"New analysis"</a>
                <a class="button" href="#/editor">"Set up a position"</a>
            </div>
            <Show when=has_any><input type="search" aria-label="Search" placeholder="Search titles and notes" bind:value=search /></Show>
            <Analyses analyses collections search />
            <Collections collections search />
            <Deleted analyses collections />
        </main>
    }
}

type AnalysisList = Memo<Vec<(StudyId, Arc<Analysis>)>>;
type CollectionList = Memo<Vec<(StudyId, Collection)>>;

fn has_words(text: &str, search: &str) -> bool {
    search.split_whitespace().all(|word| text.to_lowercase().contains(&word.to_lowercase()))
}

pub(super) fn analysis_link(id: &StudyId, analysis: &Analysis) -> impl IntoView + use<> {
    let date = js_sys::Date::new(&(analysis.changed_at as f64).into());
    let day = format!("{}-{:02}-{:02}", date.get_full_year(), date.get_month() + 1, date.get_date());
    view! {
        <a class="button entry" href=Route::of_analysis(id, &[]).fragment()>
            {Position::from_fen(&analysis.start).ok().map(|position| view! { <Thumbnail position /> })}
            <span class="title">{analysis.title.clone()}</span>
            <span class="quiet">{day}</span>
        </a>
    }
}

fn set_deleted(id: StudyId, is_deleted: bool) {
    context::library().run(async move |library, profile| {
        library.set_analysis_deleted(&profile, &id, is_deleted).await?;
        if is_deleted {
            context::notices().undoable("The analysis is deleted.", move || set_deleted(id.clone(), false));
        }
        Ok(())
    });
}

pub(super) fn change(id: &StudyId, change: Change) {
    let id = id.clone();
    context::library()
        .run(async move |library, profile| library.change_collection(&profile, &id, &change).await);
}

/// A search looks inside the collections too.
#[component]
fn Analyses(analyses: AnalysisList, collections: CollectionList, search: RwSignal<String>) -> impl IntoView {
    let (library, limit) = (context::library(), RwSignal::new(PAGE));
    let found = Memo::new(move |_| {
        let (mut all, search) = (analyses.get(), search.read());
        for (_, collection) in collections
            .read()
            .iter()
            .filter(|found| found.1.deleted_at.is_none() && !search.trim().is_empty())
        {
            for entry in library.catalog.read().contents(&library.profile.read(), collection) {
                if let (Item::Analysis(id), Content::Analysis(analysis)) = entry
                    && all.iter().all(|known| known.0 != id)
                {
                    all.push((id, analysis));
                }
            }
        }
        all.retain(|(_, analysis)| analysis.deleted_at.is_none() && has_words(&analysis.pgn, &search));
        all
    });
    let row = |(id, analysis): (StudyId, Arc<Analysis>)| {
        let (link, label) = (analysis_link(&id, &analysis), format!("Delete {}", analysis.title));
        // The second click would land on the next row's button.
        let delete = move |event: ev::MouseEvent| {
            if event.detail() < 2 {
                set_deleted(id.clone(), true)
            }
        };
        view! { <li>{link}<button class="plain" aria-label=label title="Delete" on:click=delete><Icon icon=icons::LuTrash2 /></button></li> }
    };
    let nothing = move || {
        if search.read().trim().is_empty() {
            "What you play on the analysis board appears here."
        } else {
            "No analysis matches."
        }
    };
    view! {
        <section class="card" aria-label="Analyses">
            <h2>"Analyses"</h2>
            <ul class="entries">{move || found.get().into_iter().take(limit.get()).map(row).collect_view()}</ul>
            <Show when=move || found.read().is_empty()><p class="quiet">{nothing}</p></Show>
            <Show when=move || { found.read().len() > limit.get() }><button on:click=move |_| *limit.write() += PAGE>"Show more"</button></Show>
        </section>
    }
}

#[component]
fn Collections(collections: CollectionList, search: RwSignal<String>) -> impl IntoView {
    let (library, name) = (context::library(), RwSignal::new(String::new()));
    let row = move |(id, collection): (StudyId, Collection)| {
        let count = library.catalog.read().contents(&library.profile.read(), &collection).len();
        (collection.deleted_at.is_none() && has_words(collection.name(), &search.read())).then(|| {
            view! {
                <li>
                    <a class="button entry" href=Route::Study { collection: Some(id) }.fragment()>
                        <Icon icon=icons::LuFolder />
                        <span class="title">{collection.name().to_string()}</span>
                        <span class="quiet">{text::count(count, "item")}</span>
                    </a>
                </li>
            }
        })
    };
    let create = move |event: ev::SubmitEvent| {
        event.prevent_default();
        let name = std::mem::take(&mut *name.write());
        library.run(async move |library, profile| library.add_collection(&profile, &name).await.map(drop));
    };
    view! {
        <section class="card" aria-label="Collections">
            <h2>"Collections"</h2>
            <ul class="entries">{move || collections.get().into_iter().map(row).collect_view()}</ul>
            <form class="line-form" on:submit=create>
                <label class="field">"Name of a new collection"<input type="text" maxlength=LONGEST_NAME bind:value=name /></label>
                <button disabled=move || name.read().trim().is_empty()>"Create"</button>
            </form>
            <Import />
        </section>
    }
}

#[component]
fn Deleted(analyses: AnalysisList, collections: CollectionList) -> impl IntoView {
    let line = |name: String, bring_back: Box<dyn Fn()>| {
        view! { <li class="row heading"><span>{name}</span><button on:click=move |_| bring_back()>"Bring back"</button></li> }
    };
    move || {
        let collections = collections.get().into_iter().filter(|found| found.1.deleted_at.is_some());
        let collections = collections
            .map(|(id, found)| line(found.name().into(), Box::new(move || change(&id, Change::BringBack))));
        let analyses = analyses.get().into_iter().filter(|found| found.1.deleted_at.is_some());
        let analyses = analyses
            .map(|(id, found)| line(found.title.clone(), Box::new(move || set_deleted(id.clone(), false))));
        let lines: Vec<_> = collections.chain(analyses).collect();
        (!lines.is_empty()).then(|| {
            view! {
                <details class="card deleted">
                    <summary>{format!("Recently deleted: {}", lines.len())}</summary>
                    <p class="quiet">{format!("What is deleted is erased after {DAYS_TO_UNDO} days.")}</p>
                    <ul>{lines}</ul>
                </details>
            }
        })
    }
}
