//! The screen for playing against the engine.

mod actions;
mod aids;
mod coach;
mod panel;
mod setup;
mod state;

use super::board::{Board, PieceImage};
use super::coach::Overlay;
use super::context::settings;
use super::controls::{MoveBox, Step, Stepper};
use super::eval_bar::EvalBar;
use crate::model::play::{captured, low_time_ms};
use aids::Aids;
use leptos::prelude::*;
use state::State;
use whiteout_core::{Color, Position};
use whiteout_game::{clock, contest::Opponent};

/// Under this, a clock shows tenths.
const TENTHS_MS: u64 = 10_000;

/// With `from`, the set-up of a game from that position opens, with the player on `side`.
#[component]
pub fn PlayScreen(from: Option<Position>, side: Option<Color>) -> impl IntoView {
    let state = State::new();
    let (State { contest, shown, browsing, flipped, .. }, aids) = (state, Aids::new(state));
    let bottom =
        Memo::new(move |_| if flipped.get() { !contest.read().player } else { contest.read().player });
    let own = Memo::new(move |_| {
        contest.with(|contest| contest.turn().map(|_| contest.player)).filter(|_| browsing.get().is_none())
    });
    let position = Signal::derive(move || *shown.read().position());
    let speech = Memo::new(move |_| coach::speech(state, aids));
    let overlay = Overlay::new(Signal::derive(move || speech.get().map(|speech| speech.remark)), position);
    let on_move = Callback::new(move |mv| state.play(contest.with_untracked(|contest| contest.player), mv));
    let on_step = Callback::new(move |step: Step| {
        if overlay.step(step.moves()) {
            return;
        }
        let now = shown.read_untracked().moves().len();
        state.show(now.saturating_add_signed(step.moves()));
    });
    let is_finished = Memo::new(move |_| state.is_over() && browsing.get().is_none());
    let setting_up = RwSignal::new(from.is_some());
    view! {
        <main class="game play">
            <h1 class="hidden">"Play against Whiteout"</h1>
            <section class="table" aria-label="Game">
                <div class="player top-player"><Player state aids color=Signal::derive(move || !bottom.get()) /></div>
                <Show when=|| settings().read().bar><EvalBar evaluation=aids.evaluation bottom /></Show>
                <Board
                    position=overlay.position()
                    last_move=overlay.last_move(Signal::derive(move || shown.read().moves().last().copied()))
                    bottom
                    own=overlay.own(own.into())
                    on_move
                    drawings=overlay.drawings()
                    marks=overlay.marks()
                />
                <div class="player bottom-player"><Player state aids color=bottom.into() /></div>
            </section>
            <aside class="panel" aria-label="Moves and controls">
                <panel::StatusLine state aids />
                <Show when=move || is_finished.get()><actions::Afterwards state /></Show>
                <coach::Coach state aids speech overlay />
                <panel::Moves state aids />
                <MoveBox position=Signal::derive(move || Some(position.get()).filter(|position| own.get() == Some(position.side_to_move()))) on_move />
                <div class="controls"><Stepper on_step flipped /><actions::Toolbar state aids setting_up /></div>
            </aside>
            <setup::Setup state open=setting_up from own=side />
        </main>
    }
}

#[component]
fn Player(state: State, aids: Aids, color: Signal<Color>) -> impl IntoView {
    let name = move || {
        let contest = state.contest.read();
        let (level, is_own) = (contest.opponent.nearest_level(), color.get() == contest.player);
        let detail = match (contest.opponent, contest.opponent.rating()) {
            (Opponent::Level(_), Some(rating)) => format!("level {}, about {rating}", level.number()),
            (Opponent::Adaptive(rating), _) => format!("adaptive, about {rating}"),
            (_, Some(rating)) => format!("about {rating}"),
            (Opponent::TreeSearch, _) => "tree search".into(),
            _ => "full strength".into(),
        };
        view! { <span class="name">{if is_own { "You" } else { level.name() }}</span> <span class="quiet">{(!is_own).then_some(detail)}</span> }
    };
    let material = move || {
        let (pieces, lead) = captured(state.shown.read().position(), color.get());
        let pieces = pieces.into_iter().map(|piece| view! { <PieceImage piece /> }).collect_view();
        view! { <span class="captured">{pieces} {(lead > 0).then(|| format!("+{lead}"))}</span> }
    };
    let left =
        Memo::new(move |_| state.contest.read().remaining_ms(color.get(), state.session.get().spent_ms));
    let face = move || {
        left.get().map(|ms| {
            if ms < TENTHS_MS { format!("{}.{}", clock::face(ms), ms / 100 % 10) } else { clock::face(ms) }
        })
    };
    let is_running = move || state.contest.read().ticking() == Some(color.get());
    view! {
        {name}
        {material}
        <Show when=move || color.get() == state.contest.read().player><panel::Odds state aids /></Show>
        <Show when=move || left.read().is_some()>
            <span class="clock" role="timer" class:running=is_running class:low=move || { left.get() < state.contest.read().control.map(low_time_ms) }>{face}</span>
        </Show>
    }
}
