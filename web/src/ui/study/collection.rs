//! The screen of one collection.

use super::import::Import;
use super::list::{PAGE, analysis_link, change};
use crate::browser::backup;
use crate::model::{route::Route, text};
use crate::ui::icon::{Glyph, Icon, icons};
use crate::ui::{context, library::game_facts, states::Failure};
use leptos::{ev, prelude::*};
use whiteout_library::collections::{Change, Content, Item, LONGEST_NAME};
use whiteout_library::{Error, StudyId};

type Contents = Memo<Vec<(Item, Content)>>;

#[component]
pub fn CollectionScreen(id: StudyId) -> impl IntoView {
    let (library, id) = (context::library(), StoredValue::new(id));
    let collection = Memo::new(move |_| {
        let found = library.catalog.read().collection(&library.profile.read().id, &id.read_value()).cloned();
        found.filter(|collection| collection.deleted_at.is_none())
    });
    let name = Memo::new(move |_| collection.read().as_ref().map(|collection| collection.name().to_string()));
    let contents: Contents = Memo::new(move |_| {
        collection
            .read()
            .as_ref()
            .map(|collection| library.catalog.read().contents(&library.profile.read(), collection))
            .unwrap_or_default()
    });
    let export = move |_| {
        let (name, contents) = (name.get().unwrap_or_default(), contents.get());
        library.run(async move |store, _| {
            context::notices().check(backup::export_collection(&store, &name, &contents).await);
            Ok(())
        });
    };
    let delete = move |_| {
        let id = id.get_value();
        change(&id, Change::Delete);
        context::notices()
            .undoable("The collection is deleted. Its games stay in your library.", move || {
                change(&id, Change::BringBack)
            });
        _ = window().location().replace("#/study");
    };
    let limit = RwSignal::new(PAGE);
    let missing = || {
        view! { <Failure title="This cannot be opened" text=Error::NoSuchCollection.to_string()><a class="button" href="#/study">"Back to Study"</a></Failure> }
    };
    view! {
        <Show when=move || name.read().is_some() fallback=missing>
            <main class="page study">
                <a class="quiet-link" href="#/study">"‹ Study"</a>
                <h1>{name}</h1>
                <section class="card" aria-label="Games and positions">
                    <div class="row heading">
                        <span class="quiet">{move || text::count(contents.read().len(), "item")}</span>
                        <button disabled=move || contents.read().is_empty() on:click=export>"Export PGN"</button>
                    </div>
                    <ol class="entries">
                        <For each=move || { contents.read().iter().take(limit.get()).map(|entry| entry.0.clone()).collect::<Vec<_>>() } key=Item::clone children=move |item| row(id, contents, item) />
                    </ol>
                    <Show when=move || contents.read().is_empty()>
                        <p class="quiet">"Import some below, or choose “Add to a collection” under More tools in any review or analysis."</p>
                    </Show>
                    <Show when=move || { contents.read().len() > limit.get() }><button on:click=move |_| *limit.write() += PAGE>"Show more"</button></Show>
                </section>
                <section class="card" aria-label="Add"><h2>"Add to it"</h2><Import into=id.get_value() /></section>
                <section class="card line-form" aria-label="Rename or delete">
                    <label class="field">"Name"<input type="text" maxlength=LONGEST_NAME prop:value=name on:change=move |event| change(&id.get_value(), Change::Rename(event_target_value(&event))) /></label>
                    <button class="danger" on:click=delete>"Delete"</button>
                </section>
            </main>
        </Show>
    }
}

fn row(id: StoredValue<StudyId>, contents: Contents, item: Item) -> impl IntoView {
    let item = StoredValue::new(item);
    let place = move || contents.read().iter().position(|entry| entry.0 == *item.read_value());
    let neighbour = move |by: isize| Some(contents.read().get(place()?.checked_add_signed(by)?)?.0.clone());
    let content = Memo::new(move |_| Some(contents.read()[place()?].1.clone()));
    let link = move || {
        match (item.get_value(), content.get()?) {
        (Item::Analysis(id), Content::Analysis(analysis)) => Some(analysis_link(&id, &analysis).into_any()),
        (Item::Game(id), Content::Game(row)) => {
            Some(view! { <a class="button game-row" href=Route::Stored { id, ply: None }.fragment()>{game_facts(&row)}</a> }.into_any())
        }
        _ => None,
    }
    };
    let put_before = move |by: isize| Change::Place { item: item.get_value(), before: neighbour(by) };
    let remove = move || {
        let (id, undo) = (id.get_value(), put_before(1));
        context::notices().undoable("It is out of the collection, and still in your library.", move || {
            change(&id, undo.clone())
        });
        Change::Remove(item.get_value())
    };
    let button = move |label: &'static str, icon: Glyph, needs: isize, what: Box<dyn Fn() -> Change>| {
        // The second click would land on the row that has taken this one's place.
        let click = move |event: ev::MouseEvent| {
            if event.detail() < 2 {
                change(&id.get_value(), what())
            }
        };
        view! { <button class="plain" aria-label=label title=label disabled=move || neighbour(needs).is_none() on:click=click><Icon icon /></button> }
    };
    view! {
        <li class="ordered">
            {link}
            <span class="order">
                {button("Move up", icons::LuArrowUp, -1, Box::new(move || put_before(-1)))}
                {button("Move down", icons::LuArrowDown, 1, Box::new(move || put_before(2)))}
                {button("Take out", icons::LuX, 0, Box::new(remove))}
            </span>
        </li>
    }
}
