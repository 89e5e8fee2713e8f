//! The list of endgames: the player's own, and the course.

use crate::browser::now_ms;
use crate::model::route::Route;
use crate::ui::context;
use crate::ui::icon::{Icon, icons};
use leptos::prelude::*;
use whiteout_library::drill::Standing;
use whiteout_library::exercises::Ending;

fn chapter(ending: &Ending) -> &'static str {
    match ending {
        Ending::Lesson(lesson) => lesson.chapter,
        Ending::Own(_) => "Wins that got away from you",
    }
}

#[component]
pub fn CourseScreen() -> impl IntoView {
    let library = context::library();
    let endings = Memo::new(move |_| library.catalog.read().endings(&library.profile.read(), now_ms()));
    let has_passed =
        move |ending: &Ending| library.catalog.read().has_passed(&library.profile.read().id, ending);
    let entry = move |(ending, standing): &(Ending, Standing)| {
        let state = match (standing, has_passed(ending)) {
            (Standing::Due, _) => "Due".into_any(),
            (_, true) => {
                view! { <Icon icon=icons::LuCheck /><span class="hidden">"Passed"</span> }.into_any()
            }
            (Standing::Resting(_), false) => "Try again".into_any(),
            (Standing::New, false) => ().into_any(),
        };
        view! { <li><a class="button" href=Route::Ending(ending.key()).fragment()><span>{ending.title()}</span><span class="quiet">{state}</span></a></li> }
    };
    let chapters = move || {
        let card = |endings: &[(Ending, Standing)]| {
            let passed = endings.iter().filter(|entry| has_passed(&entry.0)).count();
            view! {
                <section class="card">
                    <div class="row heading"><h2>{chapter(&endings[0].0)}</h2><span class="quiet">{format!("{passed} of {}", endings.len())}</span></div>
                    <ul class="doors">{endings.iter().map(entry).collect_view()}</ul>
                </section>
            }
        };
        endings.read().chunk_by(|a, b| chapter(&a.0) == chapter(&b.0)).map(card).collect_view()
    };
    let next = move || {
        endings.read().iter().min_by_key(|entry| entry.1).map(|entry| Route::Ending(entry.0.key()).fragment())
    };
    view! {
        <main class="page">
            <div class="row heading"><h1>"Endgames"</h1><a class="button primary" href=next>"Play the next"</a></div>
            <p class="lead">"Play each one out against best defence. The position changes from one try to the next, and the coach stops you at the move that lets the result slip."</p>
            {chapters}
        </main>
    }
}
