//! What surrounds every screen.

use super::controls::{Icon, SNOWFLAKE};
use super::engine_status::EngineStatus;
use super::{services, settings::SettingsButton};
use crate::model::route::Route;
use leptos::prelude::*;

/// Each section's name, its address, and whether a phone has room for it.
const SECTIONS: [(&str, &str, bool); 8] = [
    ("Play", "#/play", true),
    ("Review", "#/review", true),
    ("Analyse", "#/analysis", false),
    ("Train", "#/train", true),
    ("Puzzles", "#/puzzles", false),
    ("Library", "#/library", true),
    ("Insights", "#/insights", false),
    ("Arena", "#/arena", false),
];

#[component]
pub fn Header(route: RwSignal<Route>) -> impl IntoView {
    let section = Memo::new(move |_| match &*route.read() {
        Route::Game { .. } | Route::Stored { .. } => Route::Import.fragment(),
        route => route.fragment().split('?').next().unwrap_or_default().to_string(),
    });
    let link = move |(name, address, is_main): (&'static str, &'static str, bool)| {
        view! { <a href=address class:extra=!is_main aria-current=move || (*section.read() == address).then_some("page")>{name}</a> }
    };
    let notice = services::notice();
    let problem =
        move || notice.get().map(|text| banner(text, "Dismiss", Callback::new(move |()| notice.set(None))));
    view! {
        <header class="top">
            <a class="brand" href="#/" aria-label="Whiteout: home"><Icon path=SNOWFLAKE /> <span>"Whiteout"</span></a>
            <nav>{SECTIONS.map(link)}</nav>
            <EngineStatus />
            <SettingsButton />
            {problem}
        </header>
    }
}

#[component]
pub fn Footer() -> impl IntoView {
    view! {
        <footer>
            "Runs on your device, with no account. Pieces by Cburnett and Rfc1394, adapted for cm-chessboard, "
            <a href="https://creativecommons.org/licenses/by-sa/3.0/" rel="license noreferrer">"CC BY-SA 3.0"</a> "."
        </footer>
    }
}

fn banner(text: String, action: &'static str, act: Callback<()>) -> AnyView {
    view! { <div class="banner notice" role="alert"><span>{text}</span><button on:click=move |_| act.run(())>{action}</button></div> }.into_any()
}
