//! The screen for playing against the engine.

mod panel;
mod setup;

use super::board::Board;
use super::controls::{Step, Stepper};
use super::eval_bar::EvalBar;
use super::{SharedEngine, task};
use crate::browser::engine::Status;
use crate::browser::storage;
use crate::model::play::Play;
use crate::model::study::analysis_request;
use crate::model::text::Evaluation;
use gloo_timers::future::TimeoutFuture;
use leptos::prelude::*;
use whiteout_core::GameLine;
use whiteout_core::uci::{Go, Message};

const STORAGE_KEY: &str = "play";
/// An instant reply would hide the player's own move.
const LEAST_REPLY_MS: u32 = 350;
const BAR_NODES: u64 = 150_000;

#[component]
pub fn PlayScreen() -> impl IntoView {
    let warning = RwSignal::new(None);
    let play = RwSignal::new(restore(warning));
    // The ply being looked at, if it is not the latest.
    let browsing = RwSignal::new(None::<usize>);
    let flipped = RwSignal::new(false);
    let evaluation = RwSignal::new(None);
    let plies = move || play.read().line.moves().len();
    let shown = Memo::new(move |_| {
        let mut line = play.read().line.clone();
        line.truncate(browsing.get().unwrap_or(usize::MAX));
        line
    });
    let bottom = Memo::new(move |_| if flipped.get() { !play.read().player } else { play.read().player });
    let show = Callback::new(move |ply: usize| browsing.set((ply < untrack(plies)).then_some(ply)));

    let save = move |play: &Play, _: Option<&Play>, _| {
        browsing.set(None);
        if !storage::save(STORAGE_KEY, &play.save()) {
            warning.set(Some(
                "The browser's storage is blocked or full, so this game will be lost when the page closes."
                    .into(),
            ));
        }
    };
    Effect::watch(move || play.get(), save, false);
    answer_with_engine(play);
    evaluate(shown, evaluation);

    let on_step = Callback::new(move |step| {
        let now = shown.read_untracked().moves().len();
        show.run(match step {
            Step::First => 0,
            Step::Back => now.saturating_sub(1),
            Step::Forward => now + 1,
            Step::Last => usize::MAX,
        });
    });
    let player = move || play.read().player;
    let name = move |color| {
        if color == player() { "You".into() } else { format!("Whiteout · level {}", play.read().level) }
    };
    view! {
        <main class="game">
            <h1 class="hidden">"Play against Whiteout"</h1>
            <section class="table" aria-label="Game">
                <p class="player top-player">{move || name(!bottom.get())}</p>
                <EvalBar evaluation bottom />
                <Board
                    position=Signal::derive(move || *shown.read().position())
                    last_move=Signal::derive(move || shown.read().moves().last().copied())
                    bottom
                    may_move=Signal::derive(move || browsing.get().is_none() && play.read().turn() == Some(player()))
                    on_move=Callback::new(move |mv| play.update(|play| play.play(play.player, mv)))
                />
                <p class="player bottom-player">{move || name(bottom.get())}</p>
            </section>
            <aside class="panel" aria-label="Moves and controls">
                {move || warning.get().map(|text: String| view! { <p class="notice" role="alert">{text}</p> })}
                <panel::StatusLine play />
                <panel::Moves play current=Signal::derive(move || shown.read().moves().len()) show />
                <Stepper on_step flipped />
                <panel::Actions play flipped />
            </aside>
        </main>
    }
}

fn restore(warning: RwSignal<Option<String>>) -> Play {
    let Some(text) = storage::load(STORAGE_KEY) else { return Play::default() };
    Play::restore(&text).unwrap_or_else(|reason| {
        storage::save("play.unreadable", &text);
        warning.set(Some(format!(
            "Your last game could not be opened: {reason}. A copy of it stays in the browser's storage."
        )));
        Play::default()
    })
}

fn answer_with_engine(play: RwSignal<Play>) {
    let engine = expect_context::<SharedEngine>().get_value();
    let status = engine.status.clone();
    let threads = Memo::new(move |_| if let Status::Ready { threads } = status.get() { threads } else { 1 });
    task::follow(move || {
        let (engine, now, threads) = (engine.clone(), play.get(), threads.get());
        async move {
            if now.turn() != Some(!now.player) {
                return;
            }
            // This also lets the evaluation bar's short search go first.
            TimeoutFuture::new(LEAST_REPLY_MS).await;
            let mut request = engine.ask(&now.engine_request(threads));
            while let Some(message) = request.next().await {
                if let Message::BestMove { mv: Some(text), .. } = message
                    && let Ok(mv) = now.line.position().parse_uci(&text)
                {
                    play.update(|play| play.play(!now.player, mv));
                }
            }
        }
    });
}

/// Keeps `evaluation` up with the position on the board, at full strength whatever the level.
fn evaluate(shown: Memo<GameLine>, evaluation: RwSignal<Option<Evaluation>>) {
    let engine = expect_context::<SharedEngine>().get_value();
    task::follow(move || {
        let (engine, line) = (engine.clone(), shown.get());
        async move {
            if line.ending().is_some_and(|ending| ending.winner().is_none()) {
                return evaluation
                    .set(Some(Evaluation::new(whiteout_core::Score::Centipawns(0), line.position())));
            }
            let mut go = Go::default();
            go.nodes = Some(BAR_NODES);
            let mut request = engine.ask(&analysis_request(&line, 1, go));
            let mut score = None;
            while let Some(message) = request.next().await {
                if let Message::Info(info) = message {
                    score = info.score.or(score);
                }
            }
            evaluation.set(score.map(|score| Evaluation::new(score, line.position())));
        }
    });
}
