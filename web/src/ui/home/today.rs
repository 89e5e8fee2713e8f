//! A returning player's day.

use super::{Scene, has_account};
use crate::browser::now_ms;
use crate::model::{route::Route, text};
use crate::ui::icon::{Glyph, Icon, icons};
use crate::ui::library::{QueueProgress, game_facts};
use crate::ui::progress::sparkline;
use crate::ui::{context, import::LatestGame, sync::NewGames};
use leptos::prelude::*;
use whiteout_game::contest::Contest;
use whiteout_library::insights::Insights;
use whiteout_library::{Row, cards::Deck};

const LATEST_GAMES: usize = 3;

#[component]
pub fn Today(running: Option<Contest>) -> impl IntoView {
    let profile = context::library().profile;
    let greeting =
        move || profile.read().name().map_or("Welcome back".into(), |name| format!("Welcome back, {name}"));
    view! {
        <main class="page today">
            <h1>{greeting}</h1>
            <div class="day">{play(running)}<Games /><Training /><Trend /></div>
        </main>
    }
}

/// A card that is one link.
fn door(
    address: String,
    picture: AnyView,
    title: &'static str,
    text: String,
    action: &'static str,
) -> AnyView {
    view! {
        <a class="card door" href=address>
            {picture}
            <div><h2>{title}</h2><p>{text}</p></div>
            <span class="button">{action}</span>
        </a>
    }
    .into_any()
}

fn emblem(icon: Glyph) -> AnyView {
    view! { <Icon icon /> }.into_any()
}

fn play(running: Option<Contest>) -> AnyView {
    let address = Route::Play { from: None, side: None }.fragment();
    let Some(game) = running else {
        let text = "Ten levels, from newcomer to full strength.".into();
        return door(address, emblem(icons::LuSwords), "Play a game", text, "Play");
    };
    let (position, last_move) = (*game.line.position(), game.line.moves().last().copied());
    let picture = view! { <Scene position bottom=game.player last_move suggestion=None /> }.into_any();
    let text = format!("Against {}, at move {}.", game.opponent, position.fullmove_number());
    door(address, picture, "Your game is waiting", text, "Resume")
}

#[component]
fn Games() -> impl IntoView {
    let library = context::library();
    let latest = Memo::new(move |_| {
        library
            .games
            .read()
            .iter()
            .filter(|row| row.side.is_some())
            .take(LATEST_GAMES)
            .cloned()
            .collect::<Vec<_>>()
    });
    let row = |row: Row| {
        let address = Route::Stored { id: row.entry.id.clone(), ply: None }.fragment();
        view! { <li><a class="button game-row" href=address>{game_facts(&row)}</a></li> }
    };
    view! {
        <section class="card games latest" aria-label="Your latest games">
            <div class="row heading"><h2>"Your latest games"</h2><a href="#/library">"All games"</a></div>
            <NewGames />
            <ul>{move || latest.get().into_iter().map(row).collect_view()}</ul>
            <QueueProgress />
            <Show when=|| !has_account()><LatestGame /></Show>
        </section>
    }
}

#[component]
fn Training() -> impl IntoView {
    let library = context::library();
    let state = Memo::new(move |_| {
        let (catalog, profile) = (library.catalog.read(), library.profile.read());
        let Deck { due, new, .. } = catalog.deck(&profile, None, now_ms());
        (due, new, catalog.solver(&profile.id).rating().value())
    });
    move || {
        let text = match state.get() {
            (0, 0, rating) => format!("Puzzles and an endgame. Your puzzle rating is {rating}."),
            (0, new, _) => format!("{} from your games.", text::count(new, "new position")),
            (due, 0, _) => format!("{} due again.", text::count(due, "position")),
            (due, new, _) => format!("{} due again, and {new} new.", text::count(due, "position")),
        };
        door(
            Route::Train { cause: None }.fragment(),
            emblem(icons::LuTarget),
            "Today's training",
            text,
            "Practise",
        )
    }
}

#[component]
fn Trend() -> impl IntoView {
    let games = context::library().games;
    let insights = Memo::new(move |_| Insights::of(&games.read()));
    move || {
        let insights = insights.read();
        let Some(trend) = insights.trend() else {
            let text = "It shows once a game of yours has been reviewed.".into();
            return door(
                Route::Insights.fragment(),
                emblem(icons::LuChartLine),
                "Your trend",
                text,
                "Insights",
            );
        };
        let weakness =
            insights.weaknesses.first().map(|weakness| format!("Costliest: {}.", weakness.cause.title()));
        view! {
            <a class="card trend" href=Route::Insights.fragment()>
                <h2>"Your trend"</h2>
                <p>{text::trend(trend)} " " {weakness}</p>
                {sparkline(&insights.history)}
            </a>
        }
        .into_any()
    }
}
