//! What surrounds every screen.

use super::controls::{Icon, SNOWFLAKE};
use super::engine_status::EngineStatus;
use super::{context, profiles::Avatar, settings::SettingsButton};
use crate::model::route::Route;
use crate::model::screens::{self, Menu, Screen};
use leptos::prelude::*;

#[component]
pub fn Header(route: RwSignal<Route>) -> impl IntoView {
    Effect::new(move || match route.read().screen() {
        &screens::HOME => document().set_title(screens::HOME.title),
        screen => document().set_title(&format!("{} · Whiteout", screen.title)),
    });
    let link = move |screen: &'static Screen| {
        let current = move || (route.read().section() == screen).then_some("page");
        view! { <a href=screen.address() class:extra=screen.menu == Menu::Wide aria-current=current>{screen.title}</a> }
    };
    view! {
        <header class="top">
            <a class="brand" href="#/" aria-label="Whiteout: home"><Icon path=SNOWFLAKE /> <span>"Whiteout"</span></a>
            <nav>{screens::ALL.iter().filter(|screen| screen.menu != Menu::Never).map(link).collect_view()}</nav>
            <EngineStatus />
            <ProfileBadge />
            <SettingsButton />
        </header>
    }
}

/// Who is using the site, once that can be in doubt.
#[component]
fn ProfileBadge() -> impl IntoView {
    let library = context::library();
    let name = Memo::new(move |_| {
        let count = library.catalog.read().profiles().iter().filter(|profile| !profile.is_removed()).count();
        (count > 1).then(|| library.profile.read().title().to_string())
    });
    move || {
        let label = format!("Profile: {}", name.get()?);
        Some(
            view! { <a class="profile-badge" href="#/profiles" aria-label=label.clone() title=label><Avatar name=name.get()? /></a> },
        )
    }
}

/// In place of a screen that needs the library.
#[component]
pub fn Unavailable(title: &'static str, error: whiteout_library::Error) -> impl IntoView {
    view! {
        <main class="page">
            <h1>{title}</h1>
            <p class="notice" role="alert">{error.to_string()}</p>
            <div class="row"><button class="primary" on:click=|_| _ = window().location().reload()>"Reload"</button></div>
        </main>
    }
}

#[component]
pub fn Footer() -> impl IntoView {
    view! {
        <footer>
            <a href="help.html">"Help"</a> " · Runs on your device, with no account. Pieces by Cburnett and Rfc1394, adapted for cm-chessboard, "
            <a href="https://creativecommons.org/licenses/by-sa/3.0/" rel="license noreferrer">"CC BY-SA 3.0"</a> "."
        </footer>
    }
}
