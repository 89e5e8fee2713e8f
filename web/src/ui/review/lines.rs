//! The engine's live lines for the position on the board.

use super::state::{Progress, State};
use crate::browser::storage;
use crate::model::request::{self, Analysis};
use crate::model::text::Evaluation;
use crate::ui::icon::{Icon, icons};
use crate::ui::{coach::Overlay, context, task};
use leptos::{ev, prelude::*};
use whiteout_core::{Move, Position};
use whiteout_game::coach::{Demo, Step};
use whiteout_game::review::Finding;
use whiteout_game::san;

const COUNT_KEY: &str = "lines";
const USUAL_COUNT: usize = 3;
const MOST_LINES: usize = 5;
const SHOWN_PLIES: usize = 8;
/// Shallower iterations would only flicker.
const FIRST_DEPTH: u32 = 6;
/// The search ends by itself, to spare the battery.
const THINKING_MS: u64 = 20_000;

#[derive(Clone, Copy)]
pub struct LineOptions {
    count: RwSignal<usize>,
    /// It is not remembered, so that no later visit drains a battery unasked.
    is_endless: RwSignal<bool>,
}

impl LineOptions {
    pub fn load() -> Self {
        let count = storage::load(COUNT_KEY)
            .and_then(|text| text.parse().ok())
            .filter(|count| (1..=MOST_LINES).contains(count));
        Self { count: RwSignal::new(count.unwrap_or(USUAL_COUNT)), is_endless: RwSignal::new(false) }
    }
}

#[component]
pub fn LineChoices(state: State, options: LineOptions) -> impl IntoView {
    let choose = move |event| {
        storage::save(COUNT_KEY, &event_target_value(&event));
        options.count.set(event_target_value(&event).parse().unwrap_or(USUAL_COUNT));
    };
    let option =
        move |count: usize| view! { <option selected=move || options.count.get() == count>{count}</option> };
    view! {
        <div class="line-choices">
            <label class="switch"><input type="checkbox" bind:checked=state.shows_lines /> "Engine lines"</label>
            <Show when=move || state.shows_lines.get()>
                <select aria-label="Number of lines" on:change=choose>{(1..=MOST_LINES).map(option).collect_view()}</select>
                <label class="switch"><input type="checkbox" bind:checked=options.is_endless /> "Think without a limit"</label>
            </Show>
        </div>
    }
}

fn demo(start: Position, moves: &[Move]) -> Demo {
    let step = |position: &mut Position, &mv: &Move| {
        let caption = format!("The engine's line: {}", san::write_line(position, &[mv])).into();
        *position = position.after(mv);
        Some(Step { mv, caption, marks: Vec::new() })
    };
    Demo { label: "Preview", start, steps: moves.iter().scan(start, step).collect() }
}

#[component]
pub fn Lines(
    state: State,
    live: RwSignal<Vec<Finding>>,
    overlay: Overlay,
    options: LineOptions,
) -> impl IntoView {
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
        let request = request::live_lines(
            &line,
            options.count.get(),
            (!options.is_endless.get()).then_some(THINKING_MS),
        );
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
            match engine.search(request, on_progress).await {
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
                    moves.to_vec(),
                )
            })
        });
        let with_moves = move |act: fn(State, Overlay, &[Move])| {
            // The second click would meet a line of the next position.
            move |event: ev::MouseEvent| {
                shown
                    .get()
                    .filter(|_| event.detail() < 2)
                    .into_iter()
                    .for_each(|(.., moves)| act(state, overlay, &moves))
            }
        };
        let play = with_moves(|state, _, moves| state.try_move(moves[0]));
        let preview = with_moves(|state, overlay, moves| {
            overlay.play(demo(state.game(|game| game[state.current.get()].position), moves))
        });
        let add = with_moves(|state, _, moves| state.go_to(state.add_line(moves)[0]));
        let title =
            move || format!("White's advantage in pawns, looking {} moves ahead", depth.get().div_ceil(2));
        let is_empty = move || shown.read().is_none();
        view! {
            <div class="engine-line">
                <button class="line" title=title disabled=is_empty on:click=play>
                    <b>{move || shown.get().map_or("…".into(), |shown| shown.0)}</b>
                    <span>{move || shown.get().map(|shown| shown.1)}</span>
                </button>
                <button class="plain" aria-label="Preview this line" title="Preview this line" disabled=is_empty on:click=preview><Icon icon=icons::LuEye /></button>
                <button class="plain" aria-label="Add this line" title="Add this line" disabled=is_empty on:click=add><Icon icon=icons::LuPlus /></button>
            </div>
        }
    };
    view! { <Show when=move || enabled.get()><div class="lines"><For each=move || 0..options.count.get() key=|index| *index children=row /></div></Show> }
}
