//! What the player's games say about their openings.

use crate::model::{route::Route, text};
use crate::ui::context::{self, IndexContext};
use crate::ui::{results::ResultBar, task};
use leptos::prelude::*;
use whiteout_core::{Color, Position};
use whiteout_game::san;
use whiteout_library::openings::{Habit, LATEST_GAMES, Opening, Report};

const LISTED: usize = 8;

#[component]
pub fn ReportCards(side: Color, index: IndexContext) -> impl IntoView {
    let (games, report) = (context::library().games, RwSignal::new(Err("Reading your games…")));
    task::follow(move || {
        index.index.track();
        let is_ready = index.reading.read().is_none();
        async move {
            if is_ready {
                let book = context::reviewer()
                    .openings()
                    .await
                    .ok_or("The names of the openings could not be loaded.");
                report.set(book.map(|book| {
                    Report::of(&games.read_untracked(), &index.index.read_untracked(), side, &book)
                }));
            }
        }
    });
    let limit = RwSignal::new(LISTED);
    let played = move || {
        match report.get() {
        Err(reason) => view! { <p class="quiet" role="status">{reason}</p> }.into_any(),
        Ok(report) if report.openings.is_empty() => view! {
            <p class="quiet">{format!("You have no games as {side} yet. With some, this shows what you play and how it goes.")}</p>
            <a class="button" href="#/library">"Fetch your games"</a>
        }
        .into_any(),
        Ok(Report { openings, .. }) => {
            let all: usize = openings.iter().map(|opening| opening.games).sum();
            let basis = format!("From your {}{} as {side}.", if all == LATEST_GAMES { "latest " } else { "" }, text::count(all, "game"));
            view! {
                <p class="quiet">{basis}</p>
                <ul class="entries played">{openings.iter().take(limit.get()).map(|opening| row(opening, side)).collect_view()}</ul>
                {(openings.len() > limit.get()).then(|| view! { <button on:click=move |_| limit.set(usize::MAX)>"Show all"</button> })}
            }
            .into_any()
        }
    }
    };
    let repeated = move || {
        let errors =
            report.get().ok().map(|report| report.repeated_errors).filter(|errors| !errors.is_empty())?;
        let row = |habit: &Habit| {
            view! {
                <li>
                    <a class="button entry" href=address(habit)>
                        <span class="title">{san::write_line(&Position::default(), habit.line.moves())} "?"</span>
                        <span class="quiet">{format!("{} times", habit.times)}</span>
                    </a>
                </li>
            }
        };
        Some(
            view! { <section class="card"><h2>"Errors that you repeat"</h2><ul class="entries">{errors.iter().take(LISTED).map(row).collect_view()}</ul></section> },
        )
    };
    view! { {repeated} <section class="card" aria-label="Report"><h2>"What you play"</h2>{played}</section> }
}

/// Of the latest game in which the move was made.
fn address(habit: &Habit) -> String {
    Route::Stored { id: habit.latest.clone(), ply: Some(habit.line.moves().len()) }.fragment()
}

fn row(opening: &Opening, side: Color) -> impl IntoView + use<> {
    let mut facts = vec![text::count(opening.games, "game")];
    facts.extend(
        (opening.results.games() > 0).then(|| format!("you score {:.0}%", opening.results.score(side))),
    );
    facts.extend(opening.chances.map(|chances| format!("{chances:.0}% chances after the opening")));
    let theory = opening.leaves_theory_at.map(|number| format!("Theory ends around move {number:.0}."));
    let exit = opening.exit.as_ref().map(|habit| {
        let (at, moves) = (habit.line.moves().len() - 1, habit.line.moves());
        let name = san::write_line(&habit.line.positions()[at], &moves[at..]);
        let times = if habit.times > 1 { format!(" in {} games.", habit.times) } else { " once.".into() };
        view! { " You left it with " <a href=address(habit)>{name}</a> {times} }
    });
    view! {
        <li>
            <a class="title" href=Route::analyse(&Position::default(), &opening.line, side).fragment()>{opening.name.clone()}</a>
            <ResultBar results=opening.results />
            <p class="quiet">{facts.join(", ")} ". " {theory} {exit}</p>
        </li>
    }
}
