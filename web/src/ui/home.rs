//! The first screen.

use super::board::Board;
use super::context;
use super::controls::Icon;
use super::{import::LatestGame, sync::NewGames};
use crate::browser::{now_ms, storage};
use crate::model::{play, text};
use leptos::prelude::*;
use whiteout_core::{Color, Position};
use whiteout_library::cards::Deck;

/// Morphy's queen sacrifice at the opera, Paris 1858.
const SCENE: &str = "4kb1r/p2n1ppp/4q3/4p1B1/4P3/1Q6/PPP2PPP/2KR4 w k - 0 16";
const PAWN: &str =
    "M12 3.5a3 3 0 1 0 0 6 3 3 0 0 0 0-6zM9 12h6M10.5 12c0 4-3.5 5-3.5 8.5h10c0-3.5-3.5-4.5-3.5-8.5";
const LENS: &str = "M10.5 4a6.5 6.5 0 1 0 0 13 6.5 6.5 0 0 0 0-13zM15.5 15.5L20 20";
const TARGET: &str =
    "M12 3.5a8.5 8.5 0 1 0 0 17 8.5 8.5 0 0 0 0-17zM12 8.5a3.5 3.5 0 1 0 0 7 3.5 3.5 0 0 0 0-7z";

#[component]
pub fn HomeScreen() -> impl IntoView {
    let saved = storage::load("play").and_then(|text| play::restore(&text).ok());
    let running = saved
        .map(|(contest, _)| contest)
        .filter(|contest| contest.turn().is_some() && contest.last_own_ply().is_some());
    let playing = running.map_or(
        "Ten levels that play like people, from newcomer to full strength.".into(),
        |contest| {
            format!(
                "Your game against {} is waiting at move {}.",
                contest.opponent(),
                contest.line.position().fullmove_number()
            )
        },
    );
    let library = context::library();
    let training = move || match library.catalog.read().deck(&library.profile.read(), None, now_ms()) {
        Deck { due: 0, new: 0, .. } => "Practise your own mistakes until they stop, or solve puzzles.".into(),
        Deck { due, new, .. } => {
            format!("{} from your games to practise.", text::count(due + new, "position"))
        }
    };
    let door = |name: &'static str, address: &'static str, path, text: Signal<String>| {
        view! { <a class="card door" href=address><Icon path /><h2>{name}</h2><p>{text}</p></a> }
    };
    let scene = Position::from_fen(SCENE).unwrap_or_default();
    view! {
        <main class="home">
            <div class="welcome">
                <h1>"A chess coach that lives in your browser"</h1>
                <p class="lead">"Free, with no account, no server and no limit. After this visit it works offline."</p>
                <Show when=move || library.profile.read().accounts().next().is_some() fallback=LatestGame><NewGames /></Show>
                {door("Play", "#/play", PAWN, playing.into())}
                {door("Review", "#/review", LENS, "See where a lichess or chess.com game turned, and why.".to_string().into())}
                {door("Train", "#/train", TARGET, Signal::derive(training))}
                <p class="row more">
                    <a href="#/puzzles">"Puzzles"</a> <a href="#/insights">"Insights"</a> <a href="#/analysis">"Analysis"</a> <a href="#/arena">"Engine arena"</a>
                </p>
            </div>
            <div class="scene" inert aria-hidden="true">
                <Board position=scene last_move=None bottom=Color::White own=None on_move=Callback::new(|_| ()) suggestion=scene.parse_uci("b3b8").ok() />
            </div>
        </main>
    }
}
