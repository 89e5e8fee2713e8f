//! The engine's live lines for the position on the board.

use super::state::{Progress, State};
use crate::model::request::{self, Analysis};
use crate::model::text::Evaluation;
use crate::ui::{context, task};
use leptos::prelude::*;
use whiteout_game::review::Finding;
use whiteout_game::san;

const LINES: usize = 3;
const SHOWN_PLIES: usize = 8;
/// Shallower iterations would only flicker.
const FIRST_DEPTH: u32 = 6;
/// The search ends by itself, to spare the battery.
const THINKING_MS: u64 = 20_000;

#[component]
pub fn Lines(state: State, live: RwSignal<Vec<Finding>>) -> impl IntoView {
    let (engine, notices) = (context::engine(), context::notices());
    let (enabled, depth) = (state.shows_lines, RwSignal::new(0));
    // The review and the coach need the engine first, and a guided review must not give its answer away.
    let is_wanted = Memo::new(move |_| {
        enabled.get()
            && state.progress.get() == Progress::Done
            && !state.is_guided()
            && !state.is_asking_engine()
    });
    task::follow(move || {
        let (engine, line) =
            (engine.clone(), state.review.read_untracked().game.recent_line(state.current.get()));
        let is_wanted = is_wanted.get() && !line.position().legal_moves().is_empty();
        live.set(Vec::new());
        let show = move |analysis: Analysis| {
            depth.set(analysis.depth);
            live.set(analysis.lines);
        };
        async move {
            if !is_wanted {
                return;
            }
            let on_progress = move |analysis: Analysis| {
                if analysis.depth >= FIRST_DEPTH {
                    show(analysis);
                }
            };
            match engine.search(request::live_lines(&line, LINES, THINKING_MS), on_progress).await {
                Ok(analysis) => show(analysis),
                Err(error) => {
                    notices.offer(error.to_string(), "Try again", move || _ = enabled.try_set(true));
                    enabled.set(false);
                }
            }
        }
    });

    // The rows stay in place and only their text changes, so that a click is not lost to a redraw.
    let row = move |index: usize| {
        let shown = Memo::new(move |_| {
            let (node, finding) = (state.current.get_untracked(), live.read().get(index)?.clone());
            let position = state.review.read_untracked().game[node].position;
            let moves = &finding.moves[..finding.moves.len().min(SHOWN_PLIES)];
            position.is_legal(*moves.first()?).then(|| {
                (
                    Evaluation::new(finding.score, &position).text(),
                    san::write_line(&position, moves),
                    moves[0],
                )
            })
        });
        let play = move |_| shown.get().into_iter().for_each(|(.., mv)| state.try_move(mv));
        let title =
            move || format!("White's advantage in pawns, looking {} moves ahead", depth.get().div_ceil(2));
        view! {
            <button class="line" title=title disabled=move || shown.read().is_none() on:click=play>
                <b>{move || shown.get().map_or("…".into(), |shown| shown.0)}</b>
                <span>{move || shown.get().map(|shown| shown.1)}</span>
            </button>
        }
    };
    view! { <Show when=move || enabled.get()><div class="lines">{(0..LINES).map(row).collect_view()}</div></Show> }
}
