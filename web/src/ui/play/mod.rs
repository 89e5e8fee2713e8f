//! The screen for playing against the engine.

mod actions;
mod aids;
mod panel;
mod setup;
mod state;

use super::board::{Board, PieceImage};
use super::controls::{MoveBox, Step, Stepper};
use super::eval_bar::EvalBar;
use super::services::settings;
use crate::model::board::circle;
use crate::model::play::captured;
use aids::Aids;
use leptos::prelude::*;
use state::State;
use whiteout_core::{Color, Position};
use whiteout_game::{clock, tree::Brush};

/// Under this, a clock warns and shows tenths.
const LOW_TIME_MS: u64 = 10_000;

/// With `from`, the set-up of a game from that position opens.
#[component]
pub fn PlayScreen(from: Option<Position>) -> impl IntoView {
    let state = State::new();
    let (State { contest, shown, browsing, flipped, .. }, aids) = (state, Aids::new(state));
    let bottom =
        Memo::new(move |_| if flipped.get() { !contest.read().player } else { contest.read().player });
    let own = Memo::new(move |_| {
        contest.with(|contest| contest.turn().map(|_| contest.player)).filter(|_| browsing.get().is_none())
    });
    let position = Signal::derive(move || *shown.read().position());
    let on_move = Callback::new(move |mv| state.play(contest.with_untracked(|contest| contest.player), mv));
    let on_step = Callback::new(move |step| {
        let now = shown.read_untracked().moves().len();
        state.show(match step {
            Step::First => 0,
            Step::Back => now.saturating_sub(1),
            Step::Forward => now + 1,
            Step::Last => usize::MAX,
        });
    });
    let setting_up = RwSignal::new(from.is_some());
    view! {
        <main class="game play">
            <h1 class="hidden">"Play against Whiteout"</h1>
            <section class="table" aria-label="Game">
                <div class="player top-player"><Player state color=Signal::derive(move || !bottom.get()) /></div>
                <Show when=|| settings().read().bar><EvalBar evaluation=aids.evaluation bottom /></Show>
                <Board
                    position
                    last_move=Signal::derive(move || shown.read().moves().last().copied())
                    bottom
                    own
                    on_move
                    suggestion=Signal::derive(move || aids.hinted(2))
                    drawings=Signal::derive(move || Vec::from_iter(aids.hinted(1).map(|mv| circle(mv.from(), Brush::Green))))
                />
                <div class="player bottom-player"><Player state color=bottom.into() /></div>
            </section>
            <aside class="panel" aria-label="Moves and controls">
                <panel::StatusLine state aids />
                <panel::Coach state aids />
                <panel::Odds state aids />
                <panel::Moves state aids />
                <MoveBox position=Signal::derive(move || Some(position.get()).filter(|position| own.get() == Some(position.side_to_move()))) on_move />
                <Stepper on_step flipped />
                <actions::Actions state aids setting_up />
            </aside>
            <setup::Setup state open=setting_up from />
        </main>
    }
}

#[component]
fn Player(state: State, color: Signal<Color>) -> impl IntoView {
    let name = move || {
        let contest = state.contest.read();
        let (level, is_own) = (contest.level, color.get() == contest.player);
        let detail = level
            .rating()
            .map_or(if contest.tree_search { "tree search" } else { "full strength" }.into(), |rating| {
                format!("level {}, about {rating}", level.number())
            });
        view! { <span class="name">{if is_own { "You" } else { level.name() }}</span> <span class="quiet">{(!is_own).then_some(detail)}</span> }
    };
    let material = move || {
        let (men, lead) = captured(state.shown.read().position(), color.get());
        let men = men.into_iter().map(|piece| view! { <PieceImage piece /> }).collect_view();
        view! { <span class="captured">{men} {(lead > 0).then(|| format!("+{lead}"))}</span> }
    };
    let left =
        Memo::new(move |_| state.contest.read().remaining_ms(color.get(), state.session.get().spent_ms));
    let face = move || {
        left.get().map(|ms| {
            if ms < LOW_TIME_MS { format!("{}.{}", clock::face(ms), ms / 100 % 10) } else { clock::face(ms) }
        })
    };
    let is_running = move || state.contest.read().ticking() == Some(color.get());
    view! {
        {name}
        {material}
        <Show when=move || left.read().is_some()>
            <span class="clock" role="timer" class:running=is_running class:low=move || left.get() < Some(LOW_TIME_MS)>{face}</span>
        </Show>
    }
}
