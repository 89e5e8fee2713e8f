//! The people who use this browser, and their accounts.

use super::context;
use leptos::{ev, prelude::*};
use whiteout_game::import::Site;
use whiteout_library::{Account, DAYS_TO_UNDO, Library, Profile, ProfileId, Result};

#[component]
pub fn Avatar(name: String) -> impl IntoView {
    view! { <span class="avatar" aria-hidden="true">{name.chars().take(1).flat_map(char::to_uppercase).collect::<String>()}</span> }
}

#[component]
pub fn ProfilesScreen() -> impl IntoView {
    let library = context::library();
    let profiles =
        Memo::new(move |_| library.catalog.read().profiles().into_iter().cloned().collect::<Vec<_>>());
    let live = Memo::new(move |_| {
        profiles
            .get()
            .into_iter()
            .filter(|profile| !profile.is_removed())
            .map(|profile| profile.id)
            .collect::<Vec<_>>()
    });
    let removed = move || profiles.get().into_iter().filter(Profile::is_removed).map(removed).collect_view();
    let add = async move |store: Library, name: String| {
        store.add_profile(&name).await.map(|id| library.switch_to(id))
    };
    view! {
        <main class="page">
            <h1>"Profiles"</h1>
            <p class="lead">"Each profile has its own games, insights and training. A family, or a coach's students, can share this browser."</p>
            <For each=move || live.get() key=ProfileId::clone children=move |id| view! { <ProfileCard id is_alone=Signal::derive(move || live.read().len() == 1) /> } />
            <section class="card" aria-label="New profile">{line_form("Name of a new profile".into(), "Add", String::new(), add)}</section>
            {removed}
        </main>
    }
}

#[component]
fn ProfileCard(id: ProfileId, is_alone: Signal<bool>) -> impl IntoView {
    let (library, id) = (context::library(), StoredValue::new(id));
    let profile = Memo::new(move |_| library.catalog.read().profile(&id.read_value()));
    let title = Memo::new(move |_| profile.read().title().to_string());
    let is_in_use = Memo::new(move |_| library.profile.read().id == *id.read_value());
    let games =
        move || crate::model::text::count(library.catalog.read().games(&profile.read()).len(), "game");
    let remove = move |_| {
        let (id, name) = (id.get_value(), title.get());
        library.run(async move |store, _| {
            store.remove_profile(&id).await?;
            context::notices().undoable(format!("{name} is removed."), move || bring_back(id.clone()));
            Ok(())
        });
    };
    let account = move |account: Account| {
        let label = format!("{} on {}", account.name, account.site.name());
        let unlink = move |_| {
            let (id, account) = (id.get_value(), account.clone());
            library.run(async move |store, _| store.unlink_account(&id, &account).await);
        };
        view! { <li class="row heading"><span>{label.clone()}</span><button aria-label=format!("Unlink {label}") on:click=unlink>"Unlink"</button></li> }
    };
    let details = move || {
        let (own_id, name) = (id.get_value(), title.get_untracked());
        let link = |site: Site| {
            let id = own_id.clone();
            let link = async move |store: Library, name: String| {
                store.link_account(&id, &Account::new(site, &name)?).await
            };
            line_form(format!("Account on {}", site.name()), "Link", String::new(), link)
        };
        let links = Site::ALL.map(link);
        let rename = async move |store: Library, name: String| store.rename_profile(&own_id, &name).await;
        view! {
            {line_form("Name".into(), "Rename", name, rename)}
            <ul class="accounts">{move || profile.read().accounts().cloned().map(account).collect_view()}</ul>
            {links}
            <p class="quiet">"Link only this person's own accounts: their games then count in the insights and the training, also those stored already."</p>
        }
    };
    view! {
        <section class="card profile" class:in-use=is_in_use aria-label=title>
            <div class="row">
                {move || view! { <Avatar name=title.get() /> }}
                <h2>{title} <span class="quiet">{games} {move || is_in_use.get().then_some(" · in use")}</span></h2>
                <button class="primary" hidden=is_in_use on:click=move |_| library.switch_to(id.get_value())>"Switch"</button>
                <button hidden=is_alone on:click=remove>"Remove"</button>
            </div>
            {move || is_in_use.get().then(details)}
        </section>
    }
}

fn bring_back(id: ProfileId) {
    context::library().run(async move |store, _| store.bring_back_profile(&id).await);
}

fn removed(profile: Profile) -> impl IntoView {
    let note = format!("{} is removed, and is erased after {DAYS_TO_UNDO} days.", profile.title());
    view! { <p class="row heading"><span class="quiet">{note}</span><button on:click=move |_| bring_back(profile.id.clone())>"Bring back"</button></p> }
}

/// One field with its button. A field that starts empty is emptied once `act` has succeeded.
fn line_form(
    label: String,
    button: &'static str,
    start: String,
    act: impl AsyncFn(Library, String) -> Result<()> + Clone + 'static,
) -> AnyView {
    let (library, keeps_text) = (context::library(), !start.is_empty());
    let (text, problem, is_busy) = (RwSignal::new(start), RwSignal::new(String::new()), RwSignal::new(false));
    let submit = move |event: ev::SubmitEvent| {
        event.prevent_default();
        let (act, typed) = (act.clone(), text.get());
        is_busy.set(true);
        library.run(async move |store, _| {
            let result = act(store, typed).await;
            if result.is_ok() && !keeps_text {
                text.try_set(String::new());
            }
            problem.try_set(result.err().map(|error| error.to_string()).unwrap_or_default());
            is_busy.try_set(false);
            Ok(())
        });
    };
    view! {
        <form class="line-form" on:submit=submit>
            <label class="field">{label}<input type="text" autocomplete="off" spellcheck="false" bind:value=text /></label>
            <button disabled=move || is_busy.get() || text.read().trim().is_empty()>{button}</button>
            <p class="notice" role="alert">{problem}</p>
        </form>
    }
    .into_any()
}
