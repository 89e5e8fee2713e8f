//! The screen that reviews a game, and analyses any position.

mod coach;
mod graph;
mod lines;
mod moves;
mod overview;
mod retry;
mod state;
mod stored;
mod tools;

pub use stored::StoredReview;

use super::badge::Badge;
use super::board::{Board, place};
use super::controls::{MoveBox, Stepper};
use super::eval_bar::EvalBar;
use crate::model::board::Point;
use crate::model::study::{self, Opened};
use crate::model::text::Evaluation;
use leptos::prelude::*;
use state::State;
use whiteout_core::{Color, Score};
use whiteout_game::clock;
use whiteout_game::review::{Class, Finding};

#[component]
pub fn ReviewScreen(opened: Opened) -> impl IntoView {
    let flipped = RwSignal::new(opened.black);
    let state = State::new(opened);
    move || {
        let retrying = state.retrying.get();
        untrack(|| match retrying {
            Some(node) => view! { <retry::Retry state node /> }.into_any(),
            None => view! { <Study state flipped /> }.into_any(),
        })
    }
}

#[component]
fn Study(state: State, flipped: RwSignal<bool>) -> impl IntoView {
    let State { review, current, classes, .. } = state;
    let bottom = Memo::new(move |_| if flipped.get() { Color::Black } else { Color::White });
    let node = Memo::new(move |_| review.read().game[current.get()].clone());
    let class = Memo::new(move |_| {
        classes.read().get(&current.get()).copied().filter(|_| state.replay.read().is_none())
    });
    let (live, show_lines) = (RwSignal::new(Vec::<Finding>::new()), RwSignal::new(!state.has_game()));

    let evaluation = Memo::new(move |_| {
        let review = review.read();
        // In a game the bar shows the review's score, so that it agrees with the graph and the class.
        let reviewed = review.movers_score(current.get()).map(|score| {
            review
                .finding(current.get())
                .filter(|_| score != Score::Centipawns(0))
                .map_or(score, |finding| finding.score)
        });
        let live = live.read().first().map(|finding| finding.score);
        Some(Evaluation::new(
            if state.has_game() { reviewed.or(live) } else { live.or(reviewed) }?,
            &node.read().position,
        ))
    });
    // After an error the arrow shows what was best instead; otherwise what is best now.
    let suggestion = Memo::new(move |_| {
        let best_at = |node| review.read().finding(node)?.moves.first().copied();
        match (class.get(), node.read().parent) {
            _ if state.replay.read().is_some() => None,
            _ if show_lines.get() => live.read().first()?.moves.first().copied(),
            (Some(class), Some(parent)) if class.is_error() || class == Class::Good => best_at(parent),
            _ => None,
        }
    });
    let badge = move || {
        let corner = Point::corner(node.read().mv?.landing(), bottom.get());
        Some(
            view! { <div class="square badge-spot" class:top-edge=corner.y == 0.0 class:right-edge=corner.x == 7.0 style=place(corner)><Badge class=class.get()? /></div> },
        )
    };
    let player = move |color: Color| {
        let review = review.read_untracked();
        let rating = review.game.tag(&format!("{color}Elo")).map(String::from);
        let time = study::clock(&review.game, current.get(), color)
            .map(|ms| view! { <span class="clock">{clock::face(ms)}</span> });
        (
            view! { <span class="name">{review.game.player(color).to_string()}</span> <span class="quiet">{rating}</span> },
            time,
        )
    };

    view! {
        <main class="game review" class:position-only=!state.has_game() aria-busy=move || state.progress.read().is_some().to_string()>
            <h1 class="hidden">{if state.has_game() { "Game review" } else { "Analysis board" }}</h1>
            <section class="table" aria-label="Game">
                <p class="player top-player">{move || player(!bottom.get())}</p>
                <EvalBar evaluation bottom />
                <Board
                    position=Signal::derive(move || node.read().position)
                    last_move=Signal::derive(move || node.read().mv)
                    bottom
                    own=Signal::derive(move || Some(node.read().position.side_to_move()))
                    on_move=Callback::new(move |mv| state.try_move(mv))
                    suggestion
                >
                    {badge}
                </Board>
                <p class="player bottom-player">{move || player(bottom.get())}</p>
            </section>
            <section class="panel" aria-label="Coach and moves">
                <coach::Coach state />
                <MoveBox position=Signal::derive(move || Some(node.read().position)) on_move=Callback::new(move |mv| state.try_move(mv)) />
                <lines::Lines state live enabled=show_lines />
                <moves::Moves state />
                {state.has_game().then(|| view! { <graph::Graph state /> })}
                <Stepper on_step=Callback::new(move |step| state.step(step)) flipped />
                {(!state.has_game()).then(|| view! { <tools::Tools state bottom /> })}
            </section>
            {state.has_game().then(|| view! {
                <aside class="panel overview" aria-label="Summary">
                    <overview::Overview state />
                    <tools::Tools state bottom />
                </aside>
            })}
        </main>
    }
}
