//! What there is to practise.

use super::session::Session;
use crate::browser::now_ms;
use crate::model::{route::Route, text};
use crate::ui::context;
use crate::ui::icon::{Glyph, Icon, icons};
use leptos::prelude::*;
use whiteout_core::Color;
use whiteout_library::{Cause, cards::Deck, puzzles::Run};

/// `score` is of the round that has just ended: the cards solved at the first try, and all.
#[component]
pub fn Overview(
    deck: Memo<Deck>,
    cause: Option<Cause>,
    score: (usize, usize),
    start: Callback<()>,
) -> impl IntoView {
    let all =
        move || cause.map(|_| view! { <a class="button" href="#/train">"Practise all your mistakes"</a> });
    let state = move || {
        match deck.get() {
        Deck { due: 0, new: 0, next: None, .. } if cause.is_some() => view! {
            <p>"None of the serious errors in your library is of this kind. They come from games that you have saved or synced."</p>
            {all()}
        }
        .into_any(),
        Deck { due: 0, new: 0, next: None, .. } => view! {
            <p>"Each mistake, miss and blunder in your reviewed games becomes a position to practise. There are none yet."</p>
            <a class="button primary" href="#/library">"Fetch your games"</a>
        }
        .into_any(),
        Deck { due: 0, new: 0, next: Some(next), .. } => view! {
            <p>{format!("All done for now. The next position is due in {}.", text::count(next.days_from(now_ms()), "day"))}</p>
            {all()}
        }
        .into_any(),
        Deck { due, new, .. } => view! {
            <p>{format!("{due} due again, {new} new. Find a better move before you see the answer.")}</p>
            <button class:primary=cause.is_some() on:click=move |_| start.run(())>"Start"</button>
        }
        .into_any(),
    }
    };
    let (solved, tried) = score;
    let score = (tried > 0)
        .then(|| format!("You solved {solved} of {} at the first try.", text::count(tried, "position")));
    let mistakes = view! { <section class="card"><h2>"Your mistakes"</h2>{state}</section> };
    let score = score.map(|score| view! { <p class="card round-score" role="status">{score}</p> });
    let Some(cause) = cause else {
        return view! {
            <main class="page train">
                <h1>"Train"</h1>
                {score}
                <div class="hub"><Session /><div class="tiles">{mistakes}<Others /></div></div>
            </main>
        }
        .into_any();
    };
    view! {
        <main class="page">
            <h1>{format!("Train: {}", cause.title())}</h1>
            <p class="lead">{cause.advice()}</p>
            {score}
            <div class="tiles pair">
                {mistakes}
                <section class="card">
                    <h2>"Puzzles"</h2>
                    <p>"Tactics from real games, near your rating."</p>
                    <a class="button" href=Route::Puzzles { theme: cause.theme() }.fragment()>"Solve puzzles"</a>
                </section>
            </div>
        </main>
    }
    .into_any()
}

#[component]
fn Others() -> impl IntoView {
    let library = context::library();
    let solver = Memo::new(move |_| library.catalog.read().solver(&library.profile.read().id));
    let entry = |route: Route, icon: Glyph, title: &'static str, detail: String| {
        view! { <li><a class="button" href=route.fragment()><Icon icon /><span>{title}<small>{detail}</small></span></a></li> }
    };
    let entries = move || {
        let best = |run, otherwise: &str| match solver.read().best(run) {
            0 => otherwise.into(),
            best => format!("Your best is {best}"),
        };
        [
            entry(
                Route::Puzzles { theme: None },
                icons::LuPuzzle,
                "Solve puzzles",
                format!("Your rating is {}", solver.read().rating()),
            ),
            entry(Route::Themes, icons::LuShapes, "Themes", "Forks, pins, mates and more".into()),
            entry(Route::Run(Run::Timed), icons::LuTimer, "Timed run", best(Run::Timed, "Three minutes")),
            entry(
                Route::Run(Run::Streak),
                icons::LuFlame,
                "Streak",
                best(Run::Streak, "Until your first miss"),
            ),
            entry(Route::Defence, icons::LuShield, "Defence", "Spot the threats in your games".into()),
            entry(Route::Endgames, icons::LuCrown, "Endgames", "A course to play out".into()),
            entry(
                Route::Openings(Color::White),
                icons::LuBookOpen,
                "Your repertoire",
                "Build it and drill it".into(),
            ),
            entry(Route::Insights, icons::LuChartLine, "Your progress", "Charts and a report".into()),
        ]
    };
    view! { <section class="card"><h2>"More to practise"</h2><ul class="doors">{entries}</ul></section> }
}
