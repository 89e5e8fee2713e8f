//! The screen that shows what a profile's games have in common, and how it changes.

use super::charts::{bars, folded};
use super::figures::{self, HEADLINES};
use super::selection::Selection;
use crate::model::{route::Route, text};
use crate::ui::{context, icon::icons, library::QueuePanel, states::Empty};
use leptos::prelude::*;
use whiteout_game::{baselines::Baseline, coach::Family};
use whiteout_library::insights::{Insights, LEAST_GAMES, Weakness};
use whiteout_library::{Cause, Row, progress::Measure};

const NO_REASONS: &str = "The coach has found no reason for an error yet.";

#[component]
pub fn InsightsScreen() -> impl IntoView {
    let (library, selection) = (context::library(), expect_context::<Selection>());
    let has_games = Memo::new(move |_| library.games.read().iter().any(|row| row.own().is_some()));
    let rows = Memo::new(move |_| selection.rows());
    let solver = Memo::new(move |_| library.catalog.read().solver(&library.profile.read().id));
    view! {
        <main class="page insights">
            <div class="row heading"><h1>"Insights"</h1><a class="button" href="#/report">"One-page report"</a></div>
            <QueuePanel />
            <Show when=move || has_games.get() fallback=no_games>
                {selection.controls()}
                {move || of_games(&rows.read(), selection)}
            </Show>
            <section class="card">
                <div class="row heading"><h2>"Puzzle rating over time"</h2><a href="#/themes">{move || format!("{}, by theme", solver.read().rating())}</a></div>
                {move || figures::puzzles_over_time(&solver.read())}
            </section>
        </main>
    }
}

fn no_games() -> impl IntoView {
    view! {
        <Empty icon=icons::LuChartLine title="None of your games has been reviewed yet" text="Once a few are, this page shows what costs you the most, and whether you are improving.">
            <a class="button primary" href="#/library">"Go to the library"</a>
            <a class="button" href="#/play">"Play a game"</a>
        </Empty>
    }
}

fn of_games(rows: &[Row], selection: Selection) -> AnyView {
    let (insights, baseline, games) = (Insights::of(rows), selection.baseline(rows), rows.len());
    let lead = match games {
        0 => {
            return view! { <p class="lead">{format!("You have no reviewed {}.", selection.describe())}</p> }
                .into_any();
        }
        1..LEAST_GAMES => format!(
            "{} is too few to tell your weaknesses: it takes at least {LEAST_GAMES}.",
            text::count(games, "reviewed game")
        ),
        _ if insights.weaknesses.is_empty() => format!(
            "In {games} reviewed games, no kind of error has come up often enough to call it a weakness."
        ),
        _ => format!("What cost you the most in {games} reviewed games:"),
    };
    let door = (games < LEAST_GAMES).then(|| view! { <div class="row"><a class="button primary" href="#/library">"Go to the library"</a></div> });
    let weaknesses = insights.weaknesses.iter().map(|one| weakness(one, rows)).collect_view();
    let chart = |title: &'static str, measure| view! { <section class="card"><h2>{title}</h2>{figures::over_time(measure, rows, baseline)}</section> };
    let details = [
        bars("Accuracy by phase", insights.by_phase, true, ""),
        bars("Accuracy by colour", insights.by_colour, true, ""),
        bars("Accuracy by time control", insights.by_speed, true, "These games had no clock."),
        bars("Accuracy by opening", insights.by_opening, true, "These games have no named opening."),
        bars("Errors by area", insights.by_family, false, NO_REASONS),
        bars("Commonest reasons", insights.by_reason, false, NO_REASONS),
    ];
    let has_clocks = !insights.by_clock.is_empty();
    let time_trouble =
        has_clocks.then(|| chart("Errors in time trouble, per game", Measure::Errors(Cause::Clock)));
    view! {
        <div class="headlines">{HEADLINES.map(|(measure, title)| headline(measure, title, rows, baseline))}</div>
        <p class="quiet">{selection.peers_note(rows)} " Tap any number for its positions."</p>
        <p class="lead">{lead}</p>
        {door}
        <div class="tiles">{weaknesses}</div>
        <div class="tiles">{chart("Accuracy over time", Measure::Accuracy)}{chart("Blunders per game over time", Measure::Blunders)}</div>
        <div class="tiles">{bars("Errors by time left", insights.by_clock, false, "No error has a clock time.")}{time_trouble}</div>
        <div class="tiles">{details}</div>
    }
    .into_any()
}

fn headline(measure: Measure, title: &'static str, rows: &[Row], baseline: Option<Baseline>) -> AnyView {
    let figure = measure.of(rows);
    let (value, basis) = figures::headline(measure, figure.as_ref());
    let peers = baseline
        .and_then(|baseline| measure.of_peers(&baseline))
        .map(|value| format!("Peers: {}", figures::number(measure, value)));
    let summary = view! { <span>{title}</span><b>{value}</b><span class="quiet">{basis}</span><span class="quiet">{peers}</span> };
    view! { <div class="card">{folded(summary, &figure.map(|figure| figure.places).unwrap_or_default())}</div> }.into_any()
}

fn weakness(weakness: &Weakness, rows: &[Row]) -> impl IntoView + use<> {
    let errors = weakness.places.len();
    let missed = match (weakness.cause, weakness.missed) {
        (Cause::Reason(kind), missed @ 1..) if kind.family() == Family::Tactics => {
            format!(" ({} allowed, {missed} missed)", errors - missed)
        }
        _ => String::new(),
    };
    let cost = format!(
        "{}{missed}, costing {:.0} points of winning chances a game. Errors per game over time:",
        text::count(errors, "error"),
        f64::from(weakness.cost) / rows.len() as f64
    );
    view! {
        <section class="card weakness">
            <h2>{weakness.cause.title()}</h2>
            <p>{weakness.cause.advice()}</p>
            <p class="quiet">{cost}</p>
            {figures::over_time(Measure::Errors(weakness.cause), rows, None)}
            <a class="button primary" href=Route::Train { cause: Some(weakness.cause.key().into()) }.fragment()>"Train this"</a>
            {folded("See the positions", &weakness.places)}
        </section>
    }
}
