//! What a newcomer sees.

use super::Scene;
use crate::ui::icon::{Icon, icons};
use crate::ui::{import::LatestGame, sync::NewGames};
use leptos::prelude::*;
use whiteout_core::{Color, Position};

/// Morphy's queen sacrifice at the opera, Paris 1858.
const OPERA: &str = "4kb1r/p2n1ppp/4q3/4p1B1/4P3/1Q6/PPP2PPP/2KR4 w k - 0 16";

#[component]
pub fn Welcome() -> impl IntoView {
    let position = Position::from_fen(OPERA).unwrap_or_default();
    view! {
        <main class="home">
            <div class="welcome">
                <p class="brand"><Icon icon=icons::LuSnowflake />"Whiteout"</p>
                <h1>"A chess coach that lives in your browser"</h1>
                <p class="lead">"It plays you, explains your mistakes and turns them into exercises. Free, with no account, and offline too."</p>
                <a class="button primary start" href="#/play"><Icon icon=icons::LuSwords />"Play a game"</a>
                <section class="card">
                    <h2>"Review your latest game"</h2>
                    <LatestGame />
                    <NewGames />
                </section>
                <p class="row other-ways">
                    <a href="#/puzzles">"Solve a puzzle"</a> <a href="#/review">"Paste a game"</a> <a href="help.html">"How it works"</a>
                </p>
            </div>
            <Scene position bottom=Color::White last_move=None suggestion=position.parse_uci("b3b8").ok() />
        </main>
    }
}
