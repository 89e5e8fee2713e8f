//! What surrounds every screen. The navigation is a rail in a wide window, and a tab bar in a tall one.

use super::engine_status::EngineStatus;
use super::icon::{Glyph, Icon, icons};
use super::notices::NoticeList;
use super::{context, profiles::Avatar, settings::SettingsDialog, shortcuts::Shortcuts};
use crate::model::route::Route;
use crate::model::screens::{self, Screen};
use leptos::{html, prelude::*};

type Entry = (&'static Screen, Glyph);

static TABS: [Entry; 5] = [
    (&screens::HOME, icons::LuSnowflake),
    (&screens::PLAY, icons::LuSwords),
    (&screens::IMPORT, icons::LuSearch),
    (&screens::TRAIN, icons::LuTarget),
    (&screens::LIBRARY, icons::LuLibraryBig),
];

/// A small window has them under "More".
static OTHERS: [Entry; 6] = [
    (&screens::PUZZLES, icons::LuPuzzle),
    (&screens::INSIGHTS, icons::LuChartLine),
    (&screens::ANALYSIS, icons::LuMicroscope),
    (&screens::STUDY, icons::LuNotebookPen),
    (&screens::OPENINGS, icons::LuBookOpen),
    (&screens::ARENA, icons::LuBot),
];

#[component]
pub fn Frame(route: RwSignal<Route>, children: Children) -> impl IntoView {
    Effect::new(move || match route.read().screen() {
        &screens::HOME => document().set_title("Whiteout"),
        screen => document().set_title(&format!("{} · Whiteout", screen.title)),
    });
    let (settings, shortcuts) = (RwSignal::new(false), RwSignal::new(false));
    let screen = NodeRef::<html::Div>::new();
    view! {
        <button class="skip primary" on:click=move |_| _ = screen.get().map(|screen| screen.focus())>"Skip to the content"</button>
        <Navigation route settings />
        <EngineStatus />
        <NoticeList />
        <div class="screen" tabindex="-1" node_ref=screen>{children()}</div>
        <SettingsDialog open=settings shortcuts />
        <Shortcuts open=shortcuts />
    }
}

#[component]
fn Navigation(route: RwSignal<Route>, settings: RwSignal<bool>) -> impl IntoView {
    let current = move |screen: &Screen| (route.read().section() == screen).then_some("page");
    let link = move |(screen, icon): Entry| {
        view! { <a href=screen.address() aria-current=move || current(screen)><Icon icon /><span>{screen.title}</span></a> }
    };
    let more = NodeRef::<html::Div>::new();
    let close = move || _ = more.get_untracked().map(|more| more.hide_popover());
    Effect::watch(move || route.track(), move |_, _, _| close(), false);
    let is_under_more = move || TABS.iter().all(|(screen, _)| current(screen).is_none());
    view! {
        <nav class="navigation" aria-label="Screens">
            {TABS.map(link)}
            <button class="more-button" class:current=is_under_more popovertarget="more"><Icon icon=icons::LuMenu /><span>"More"</span></button>
            <div id="more" popover="auto" node_ref=more on:click=move |_| close()>
                {OTHERS.map(link)}
                <a class="profile-link" href=screens::PROFILES.address() aria-current=move || current(&screens::PROFILES)><ProfileLabel /></a>
                <button on:click=move |_| settings.set(true)><Icon icon=icons::LuSettings /><span>"Settings"</span></button>
                <a href="help.html"><Icon icon=icons::LuCircleHelp /><span>"Help"</span></a>
            </div>
        </nav>
    }
}

/// Names who is using the site, once that can be in doubt.
#[component]
fn ProfileLabel() -> impl IntoView {
    let library = context::library();
    let name = Memo::new(move |_| {
        let count = library.catalog.read().profiles().iter().filter(|profile| !profile.is_removed()).count();
        (count > 1).then(|| library.profile.read().title().to_string())
    });
    move || match name.get() {
        Some(name) => {
            view! { <Avatar name=name.clone() /><span><span class="hidden">"Profiles: "</span>{name}</span> }
                .into_any()
        }
        None => view! { <Icon icon=icons::LuUsers /><span>"Profiles"</span> }.into_any(),
    }
}
