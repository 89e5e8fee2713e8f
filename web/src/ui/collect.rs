//! Putting games and analyses into a collection.

use super::{context, dialog::Dialog};
use leptos::{ev, prelude::*};
use whiteout_library::StudyId;
use whiteout_library::collections::{Change, Collection, Item, LONGEST_NAME};

#[component]
pub fn CollectDialog(open: RwSignal<bool>, items: Signal<Vec<Item>>) -> impl IntoView {
    let (library, name) = (context::library(), RwSignal::new(String::new()));
    let collections = Memo::new(move |_| {
        let all = open.get().then(|| library.catalog.read().collections(&library.profile.read().id));
        all.into_iter()
            .flatten()
            .filter(|(_, collection)| collection.deleted_at.is_none())
            .collect::<Vec<_>>()
    });
    let add = move |id: Option<StudyId>, name: String| {
        let change = Change::Add(items.get_untracked());
        open.set(false);
        library.run(async move |store, profile| {
            let id = match id {
                Some(id) => id,
                None => store.add_collection(&profile, &name).await?,
            };
            store.change_collection(&profile, &id, &change).await?;
            context::notices().info(format!("Added to {}.", name.trim()));
            Ok(())
        });
    };
    let choice = move |(id, collection): (StudyId, Collection)| {
        let (name, is_there) =
            (collection.name().to_string(), items.read().iter().all(|item| collection.holds(item)));
        view! { <button type="button" disabled=is_there on:click=move |_| add(Some(id.clone()), collection.name().into())>{name}</button> }
    };
    let create = move || {
        if !name.read().trim().is_empty() {
            add(None, std::mem::take(&mut name.write()));
        }
    };
    let on_key = move |event: ev::KeyboardEvent| {
        if event.key() == "Enter" {
            event.prevent_default();
            create();
        }
    };
    view! {
        <Dialog title="Add to a collection" open>
            <div class="menu">{move || collections.get().into_iter().map(choice).collect_view()}</div>
            <div class="line-form">
                <label class="field">"Name of a new collection"<input type="text" maxlength=LONGEST_NAME bind:value=name on:keydown=on_key /></label>
                <button type="button" disabled=move || name.read().trim().is_empty() on:click=move |_| create()>"Create"</button>
            </div>
        </Dialog>
    }
}
