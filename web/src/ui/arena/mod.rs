//! The screen on which two engines play each other.

mod games;
mod player;

use super::board::Board;
use super::controls::choices;
use super::eval_bar::EvalBar;
use super::graph::Area;
use super::task;
use crate::browser::stockfish::Stockfish;
use crate::model::arena::Contender;
use crate::model::route::Route;
use games::Match;
use leptos::prelude::*;
use whiteout_core::Color;
use whiteout_game::tree::Game;

const TIMES: [&str; 3] = ["0.05 s", "0.3 s", "1 s"];
const TIMES_MS: [u64; 3] = [50, 300, 1000];
const LENGTHS: [&str; 4] = ["1", "10", "40", "200"];
const GAMES: [usize; 4] = [1, 10, 40, 200];

#[component]
pub fn ArenaScreen() -> impl IntoView {
    let (games, running) = (Match::default(), RwSignal::new(false));
    let [first, second, time, length] = [9, 10, 1, 0].map(RwSignal::new);
    let contenders = move || [first, second].map(|index| Contender::all()[index.get()]);
    task::follow(move || {
        let plan =
            running.get().then(|| untrack(|| (contenders(), TIMES_MS[time.get()], GAMES[length.get()])));
        async move {
            if let Some((contenders, time_ms, count)) = plan {
                games
                    .run(contenders, time_ms, count)
                    .await
                    .unwrap_or_else(|reason| games.problem.set(reason.to_string()));
                running.set(false);
            }
        }
    });
    let picker = move |label: &'static str, chosen: RwSignal<usize>| {
        let is_offered =
            |contender: &Contender| *contender != Contender::Stockfish || Stockfish::is_included();
        let option = |(index, contender): (usize, Contender)| view! { <option value=index selected=index == chosen.get_untracked()>{contender.name()}</option> };
        view! {
            <select aria-label=label on:change=move |event| chosen.set(event_target_value(&event).parse().unwrap_or(0))>
                {Contender::all().into_iter().filter(is_offered).enumerate().map(option).collect_view()}
            </select>
        }
    };
    let side = move |color: Color| {
        let name = move || games.seats.get().unwrap_or_else(contenders)[color.index()].name();
        view! { <span class="name">{name}</span> }
    };
    let thought = move |color: Color| view! { <p><span class=format!("disc {color}")></span>{move || games.thoughts.read()[color.index()].clone()}</p> };
    let points = Signal::derive(move || {
        let shares = games.white_shares.read();
        let last = shares.len().max(60) as f64 - 1.0;
        let place = |ply: usize| 100.0 * ply as f64 / last;
        let unplayed = [(place(shares.len().saturating_sub(1)), 50.0), (100.0, 50.0)];
        shares.iter().enumerate().map(|(ply, share)| (place(ply), 100.0 - share)).chain(unplayed).collect()
    });
    let review = move || {
        (!running.get() && games.seats.read().is_some())
            .then(|| Route::of_game(&Game::from_line(&games.line.read()), Color::White, None).fragment())
    };
    view! {
        <main class="game arena">
            <h1 class="hidden">"Engine arena"</h1>
            <section class="table" aria-label="Game">
                <p class="player top-player">{side(Color::Black)}</p>
                <EvalBar evaluation=games.evaluation bottom=Color::White />
                <Board
                    position=Signal::derive(move || *games.line.read().position())
                    last_move=Signal::derive(move || games.line.read().moves().last().copied().filter(|_| time.get() > 0))
                    bottom=Color::White
                    own=None
                    on_move=Callback::new(|_| ())
                />
                <p class="player bottom-player">{side(Color::White)}</p>
            </section>
            <aside class="panel" aria-label="Match">
                <fieldset class="plan" disabled=running>
                    {picker("First engine", first)} {picker("Second engine", second)}
                    {choices("Time a move", &TIMES, time)} {choices("Games", &LENGTHS, length)}
                </fieldset>
                <button class="primary" on:click=move |_| running.set(!running.get())>{move || if running.get() { "Stop" } else { "Start" }}</button>
                <p class="notice" role="alert">{games.problem}</p>
                <div class="status" role="status">
                    <h2>{move || games.tally.read().elo().unwrap_or_else(|| Some(games.headline.get()).filter(|text| !text.is_empty()).unwrap_or("Watch a game, or test a match".into()))}</h2>
                    <p>{move || games.tally.with(|tally| if tally.games() > 0 { format!("First engine: {}", tally.score()) } else { "Openings come from master games, each with both colours.".into() })}</p>
                </div>
                <div class="thoughts">{Color::ALL.map(thought)}</div>
                <div class="graph" role="img" aria-label="White's winning chances over the game"><Area points /></div>
                {move || review().map(|address| view! { <a href=address>"Review this game"</a> })}
                <Show when=move || contenders().contains(&Contender::Stockfish)>
                    <p class="quiet">"Stockfish is a separate program under the " <a href="stockfish/Copying.txt">"GPL"</a> ", with its own " <a href="https://github.com/nmrugg/stockfish.js" rel="noreferrer">"source"</a> "."</p>
                </Show>
            </aside>
        </main>
    }
}
