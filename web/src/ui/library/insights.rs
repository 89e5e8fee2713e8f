//! The screen that shows what a profile's games have in common.

use super::charts::{bars, history};
use super::queue::QueuePanel;
use crate::model::{route::Route, text};
use crate::ui::{context, icon::icons, states::Empty};
use leptos::prelude::*;
use whiteout_game::coach::Family;
use whiteout_library::Cause;
use whiteout_library::insights::{Insights, LEAST_GAMES, Place, Weakness};

const MOST_PLACES: usize = 30;
const NO_REASONS: &str = "The coach has found no reason for an error yet.";

#[component]
pub fn InsightsScreen() -> impl IntoView {
    let insights = Memo::new(|_| Insights::of(&context::library().games.read()));
    view! {
        <main class="page insights">
            <h1>"Insights"</h1>
            <QueuePanel />
            {move || report(insights.get())}
        </main>
    }
}

fn report(insights: Insights) -> AnyView {
    let games = insights.history.len();
    if games == 0 {
        return view! {
            <Empty icon=icons::LuChartLine title="None of your games has been reviewed yet" text="Once a few are, this page shows what costs you the most, and whether you are improving.">
                <a class="button primary" href="#/library">"Go to the library"</a>
                <a class="button" href="#/play">"Play a game"</a>
            </Empty>
        }
        .into_any();
    }
    let lead = match games {
        ..LEAST_GAMES => format!(
            "{} is too few to tell your weaknesses: it takes at least {LEAST_GAMES}.",
            text::count(games, "reviewed game")
        ),
        _ if insights.weaknesses.is_empty() => format!(
            "In {games} reviewed games, no kind of error has come up often enough to call it a weakness."
        ),
        _ => format!("What cost you the most in {games} reviewed games:"),
    };
    let door = (games < LEAST_GAMES).then(|| view! { <div class="row"><a class="button primary" href="#/library">"Go to the library"</a></div> });
    let weaknesses = insights.weaknesses.iter().map(|one| weakness(one, games)).collect_view();
    let converted = match (insights.won_positions, insights.not_converted.len()) {
        (0, _) => "You have not reached a won position in these games.".into(),
        (won, spoiled) => {
            format!("You reached a won position in {}, and won {}.", text::count(won, "game"), won - spoiled)
        }
    };
    let charts = view! {
        {history(&insights)}
        {bars("Accuracy by phase", insights.by_phase, true, "")}
        {bars("Accuracy by colour", insights.by_colour, true, "")}
        {bars("Accuracy by time control", insights.by_speed, true, "These games had no clock.")}
        {bars("Accuracy by opening", insights.by_opening, true, "These games have no named opening.")}
        {bars("Errors by area", insights.by_family, false, NO_REASONS)}
        {bars("Commonest reasons", insights.by_reason, false, NO_REASONS)}
        {bars("Errors by time left", insights.by_clock, false, "No error has a clock time.")}
        <section class="card wide"><h2>"Won positions"</h2><p>{converted}</p>{places("The ones that got away", &insights.not_converted)}</section>
    };
    view! { <p class="lead">{lead}</p> {door} <div class="tiles">{weaknesses}</div> <div class="tiles">{charts}</div> }.into_any()
}

fn weakness(weakness: &Weakness, games: usize) -> impl IntoView + use<> {
    let errors = weakness.places.len();
    let missed = match (weakness.cause, weakness.missed) {
        (Cause::Reason(kind), missed @ 1..) if kind.family() == Family::Tactics => {
            format!(" ({} allowed, {missed} missed)", errors - missed)
        }
        _ => String::new(),
    };
    let cost = format!(
        "{}{missed}, costing {:.0} points of winning chances a game.",
        text::count(errors, "error"),
        f64::from(weakness.cost) / games as f64
    );
    view! {
        <section class="card weakness">
            <h2>{weakness.cause.title()}</h2>
            <p>{weakness.cause.advice()}</p>
            <p class="quiet">{cost}</p>
            <a class="button primary" href=Route::Train { cause: Some(weakness.cause.key().into()) }.fragment()>"Train this"</a>
            {places("See the positions", &weakness.places)}
        </section>
    }
}

fn places(title: &'static str, places: &[Place]) -> Option<AnyView> {
    let link = |place: &Place| view! { <li><a href=Route::Stored { id: place.id.clone(), ply: Some(place.ply) }.fragment()>{place.label.clone()}</a></li> };
    (!places.is_empty()).then(|| view! { <details><summary>{title}</summary><ul>{places.iter().take(MOST_PLACES).map(link).collect_view()}</ul></details> }.into_any())
}
