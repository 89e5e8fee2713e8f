//! The engine's live lines for the position on the board.

use super::state::State;
use crate::model::request::{self, Analysis};
use crate::model::text::Evaluation;
use crate::ui::{searching, services, task};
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
pub fn Lines(state: State, live: RwSignal<Vec<Finding>>, enabled: RwSignal<bool>) -> impl IntoView {
    let engine = services::engine();
    let depth = RwSignal::new(0);
    // The review and the grading of a tried move need the engine first.
    let is_free = Memo::new(move |_| {
        let (node, review) = (state.current.get(), state.review.read());
        state.progress.read().is_none()
            && (state.replay.read().is_some() || review.pending(&[node]).is_empty())
    });
    task::follow(move || {
        let (engine, line) =
            (engine.clone(), state.review.read_untracked().game.line_to(state.current.get()));
        let wanted = enabled.get() && is_free.get() && !line.position().legal_moves().is_empty();
        live.set(Vec::new());
        async move {
            if !wanted {
                return;
            }
            let show = |analysis: Analysis| {
                if analysis.depth >= FIRST_DEPTH {
                    depth.set(analysis.depth);
                    live.set(analysis.lines);
                }
            };
            searching::check(engine.search(request::live_lines(&line, LINES, THINKING_MS), show).await);
        }
    });

    // The rows stay in place and only their text changes, so that a click is not lost to a redraw.
    let row = move |index: usize| {
        let shown = Memo::new(move |_| {
            let (node, finding) = (state.current.get_untracked(), live.read().get(index)?.clone());
            let (position, moves) = (
                state.review.read_untracked().game[node].position,
                &finding.moves[..finding.moves.len().min(SHOWN_PLIES)],
            );
            position.is_legal(*moves.first()?).then(|| {
                (
                    Evaluation::new(finding.score, &position).text(),
                    san::write_line(&position, moves),
                    moves[0],
                )
            })
        });
        let play = move |_| shown.get().into_iter().for_each(|(.., mv)| state.try_move(mv));
        view! {
            <button class="line" disabled=move || shown.read().is_none() on:click=play>
                <b>{move || shown.get().map_or("…".into(), |shown| shown.0)}</b>
                <span>{move || shown.get().map(|shown| shown.1)}</span>
            </button>
        }
    };
    view! {
        <div class="lines">
            <label>
                <input type="checkbox" bind:checked=enabled />
                "Engine lines"
                <span class="quiet">{move || (!live.read().is_empty()).then(|| format!("depth {}", depth.get()))}</span>
            </label>
            <Show when=move || enabled.get()>{(0..LINES).map(row).collect_view()}</Show>
        </div>
    }
}
