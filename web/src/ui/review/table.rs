//! The board, with the players, the bar, and all that the coach and the player draw.

use super::guide::{self, Stage};
use super::state::{Mode, State};
use crate::model::board::{Point, arrow};
use crate::model::study;
use crate::model::text::Evaluation;
use crate::ui::badge::Badge;
use crate::ui::board::{Board, place};
use crate::ui::coach::Overlay;
use crate::ui::eval_bar::EvalBar;
use leptos::prelude::*;
use whiteout_core::{Color, Move, Score};
use whiteout_game::clock;
use whiteout_game::review::Finding;
use whiteout_game::tree::{Brush, Drawing, Edit};

/// The side that may move on the board. In the coach's lines too, if they lead from the game.
pub fn mover(state: State, overlay: Overlay) -> Option<Color> {
    let may_move = match (guide::stage(state), overlay.line()) {
        (None, None) | (Some(Stage::Asking), None) => true,
        (None, Some(line)) => state.start_of(&line).is_some(),
        (Some(_), _) => false,
    };
    may_move.then(|| overlay.position().get().side_to_move())
}

#[component]
pub fn Table(
    state: State,
    overlay: Overlay,
    live: RwSignal<Vec<Finding>>,
    on_move: Callback<Move>,
) -> impl IntoView {
    let State { review, current, bottom, .. } = state;
    let last_move = Signal::derive(move || review.read_untracked().game[current.get()].mv);
    let is_home = Memo::new(move |_| overlay.line().is_none());
    let evaluation = Memo::new(move |_| {
        let (review, node) = (review.read(), current.get());
        // In a game the bar shows the review's score, so that it agrees with the graph and the class.
        let reviewed = review.movers_score(node).map(|score| {
            review
                .finding(node)
                .filter(|_| score != Score::Centipawns(0))
                .map_or(score, |finding| finding.score)
        });
        let live = live.read().first().map(|finding| finding.score);
        let score = if state.has_game() { reviewed.or(live) } else { live.or(reviewed) };
        Some(Evaluation::new(score?, &review.game[node].position))
    });

    // What is drawn while solving, or in a line of the coach's, is for working things out and no note.
    let takes_notes = move || is_home.get() && !state.is_guided() && state.listed() == current.get();
    let sketch = RwSignal::new(Vec::<Drawing>::new());
    let position = Memo::new(move |_| overlay.position().get());
    Effect::watch(move || position.get(), move |_, _, _| sketch.set(Vec::new()), false);
    let noted = move || state.game(|game| game[current.get()].notes.drawings());
    let on_draw = Callback::new(move |drawing: Drawing| {
        let Drawing { from, to, .. } = drawing;
        match takes_notes() {
            true if noted().contains(&drawing) => state.edit(current.get(), Edit::Erase(from, to)),
            true => state.edit(current.get(), Edit::Draw(drawing)),
            false if sketch.read().contains(&drawing) => sketch.write().retain(|&other| other != drawing),
            false => sketch.write().push(drawing),
        }
    });
    let coached = overlay.drawings();
    let drawings = Signal::derive(move || {
        let best = live.read().first().and_then(|line| line.moves.first().copied()).filter(|_| is_home.get());
        let own = if takes_notes() { noted() } else { sketch.get() };
        coached.get().into_iter().chain(best.map(|mv| arrow(mv, Brush::Blue))).chain(own).collect()
    });
    let badge = move || {
        let class = state.verdict.read().as_ref()?.class;
        let corner = Point::corner(last_move.get()?.landing(), bottom.get());
        (is_home.get() && state.mode.get() == Mode::Browsing).then(|| view! {
            <div class="square badge-spot" class:top-edge=corner.y == 0.0 class:right-edge=corner.x == 7.0 style=place(corner)><Badge class /></div>
        })
    };
    let player = move |color: Color| {
        state.game(|game| {
            let rating = game.tag(&format!("{color}Elo")).map(String::from);
            let time = study::clock(game, current.get(), color).map(|ms| view! { <span class="clock">{clock::face(ms)}</span> });
            view! { <span class="name">{game.player(color).to_string()}</span> <span class="quiet">{rating}</span> {time} }
        })
    };
    view! {
        <section class="table swipeable" aria-label="Game">
            <p class="player top-player">{move || player(!bottom.get())}</p>
            <EvalBar evaluation bottom />
            <Board
                position
                last_move=overlay.last_move(last_move)
                bottom
                own=Signal::derive(move || mover(state, overlay))
                on_move
                drawings
                marks=overlay.marks()
                on_draw
            >
                {badge}
            </Board>
            <p class="player bottom-player">{move || player(bottom.get())}</p>
        </section>
    }
}
