//! One page about a profile, for a coach or a parent.

use super::figures::{self, HEADLINES};
use super::selection::Selection;
use crate::browser::{date_of, now_ms};
use crate::model::{plan, text};
use crate::ui::context;
use leptos::prelude::*;
use whiteout_library::exercises::Ending;
use whiteout_library::insights::{Insights, LEAST_GAMES, Weakness};
use whiteout_library::progress::Measure;

const DAYS: u64 = 30;

#[component]
pub fn ReportScreen() -> impl IntoView {
    view! {
        <main class="page">
            <div class="row heading screen-only">
                <a class="button" href="#/insights">"Insights"</a>
                <button class="primary" on:click=|_| _ = window().print()>"Print or save as PDF"</button>
            </div>
            <article class="card report">{games}{training}</article>
        </main>
    }
}

fn games() -> AnyView {
    let selection = expect_context::<Selection>();
    let rows = selection.rows();
    let baseline = selection.baseline(&rows);
    let name = context::library()
        .profile
        .read()
        .name()
        .map_or("Chess report".into(), |name| format!("Chess report: {name}"));
    let figure = |(measure, title): (Measure, &'static str)| {
        let (value, basis) = figures::headline(measure, measure.of(&rows).as_ref());
        let peers = baseline
            .and_then(|baseline| measure.of_peers(&baseline))
            .map_or("–".into(), |value| figures::number(measure, value));
        view! { <tr><th scope="row">{title} " " <span class="quiet">{basis}</span></th><td><b>{value}</b></td><td>{peers}</td></tr> }
    };
    let weakness = |weakness: &Weakness| {
        view! { <li><b>{weakness.cause.title()}</b>{format!(", {}. {}", text::count(weakness.places.len(), "error"), weakness.cause.advice())}</li> }
    };
    let weaknesses = match &Insights::of(&rows).weaknesses[..] {
        [] if rows.len() < LEAST_GAMES => {
            view! { <p>"There are too few reviewed games to tell."</p> }.into_any()
        }
        [] => view! { <p>"No kind of error stands out."</p> }.into_any(),
        all => view! { <ol>{all.iter().map(weakness).collect_view()}</ol> }.into_any(),
    };
    let chart = |title: &'static str, measure| view! { <section><h2>{title}</h2>{figures::over_time(measure, &rows, baseline)}</section> };
    view! {
        <header><h1>{name}</h1><p class="quiet">{format!("{}. Reviewed {}: {}.", date_of(now_ms()), selection.describe(), rows.len())}</p></header>
        <table>
            <thead><tr><td></td><th scope="col">"Player"</th><th scope="col">"Peers"</th></tr></thead>
            <tbody>{HEADLINES.map(figure)}</tbody>
        </table>
        {baseline.map(|_| view! { <p class="quiet">{selection.peers_note(&rows)}</p> })}
        <div class="halves">{chart("Accuracy", Measure::Accuracy)}{chart("Blunders per game", Measure::Blunders)}</div>
        <section><h2>"What costs the most"</h2>{weaknesses}</section>
    }
    .into_any()
}

fn training() -> AnyView {
    let library = context::library();
    let (catalog, profile) = (library.catalog.read(), library.profile.read());
    let (solver, activity) = (catalog.solver(&profile.id), catalog.activity(&profile.id, DAYS, now_ms()));
    let lessons: Vec<_> = whiteout_game::endgames::Lesson::all().map(Ending::Lesson).collect();
    let passed = lessons.iter().filter(|lesson| catalog.has_passed(&profile.id, lesson)).count();
    let themes = match &solver.ranked_themes()[..] {
        [weakest, .., best] => Some(format!(
            "Best theme: {} ({}). Weakest: {} ({}).",
            best.0.title(),
            best.1.value(),
            weakest.0.title(),
            weakest.1.value()
        )),
        _ => None,
    };
    let facts = [
        Some(format!(
            "In the last {DAYS} days: {} and {}.",
            text::count(activity.puzzles, "puzzle"),
            text::count(activity.others, "other exercise")
        )),
        solver.tried().next().map(|_| format!("Puzzle rating: {}.", solver.rating())),
        themes,
        Some(format!("Endgames passed: {passed} of {}.", lessons.len())),
    ];
    let homework = library
        .plan()
        .iter()
        .map(|step| view! { <li><b>{plan::title(step)}</b>". "{plan::why(step)}</li> })
        .collect_view();
    view! {
        <div class="halves">
            <section><h2>"Training"</h2><ul>{facts.into_iter().flatten().map(|fact| view! { <li>{fact}</li> }).collect_view()}</ul></section>
            <section><h2>"Puzzle rating"</h2>{figures::puzzles_over_time(&solver)}</section>
        </div>
        <section><h2>"Homework"</h2><ul>{homework}</ul></section>
    }
    .into_any()
}
