//! The themes of the puzzles, with the solver's rating in each.

use crate::model::{route::Route, text};
use crate::ui::context;
use leptos::prelude::*;
use whiteout_game::puzzle::Theme;
use whiteout_library::plan::missed_themes;
use whiteout_library::puzzles::LEAST_OF_THEME;

fn entry(theme: Theme, detail: String) -> impl IntoView {
    view! { <li><a class="button" href=Route::Puzzles { theme: Some(theme) }.fragment()><span>{theme.title()}</span><span class="quiet">{detail}</span></a></li> }
}

#[component]
pub fn ThemesScreen() -> impl IntoView {
    let library = context::library();
    let solver = Memo::new(move |_| library.catalog.read().solver(&library.profile.read().id));
    let missed = move || {
        let themes = missed_themes(&library.games.read());
        let note = themes
            .is_empty()
            .then_some("No theme has cost you often enough yet. It takes five reviewed games to tell.");
        let entries = themes
            .into_iter()
            .map(|(theme, errors)| entry(theme, text::count(errors, "error")))
            .collect_view();
        view! { <ul class="doors">{entries}</ul> {note.map(|note| view! { <p class="quiet">{note}</p> })} }
    };
    let group = move |is_mate: bool| {
        let ratings = solver.read().theme_ratings().into_iter();
        let own = ratings.filter(|(theme, _)| matches!(theme, Theme::MateIn(_)) == is_mate);
        own.map(|(theme, (rating, count))| {
            let detail = match count {
                0 => String::new(),
                1..LEAST_OF_THEME => format!("{count} tried"),
                _ => rating.to_string(),
            };
            entry(theme, detail)
        })
        .collect_view()
    };
    view! {
        <main class="page">
            <div class="row heading"><h1>"Themes"</h1><a class="button primary" href="#/puzzles">"Mixed puzzles"</a></div>
            <p class="lead">{move || format!("Your rating is {}. Each theme gets its own after {LEAST_OF_THEME} puzzles, and the ± shrinks as you solve more.", solver.read().rating())}</p>
            <section class="card"><h2>"What your games say you miss"</h2>{missed}</section>
            <section class="card"><h2>"Tactics"</h2><ul class="doors">{move || group(false)}</ul></section>
            <section class="card"><h2>"Mates"</h2><ul class="doors">{move || group(true)}</ul></section>
        </main>
    }
}
