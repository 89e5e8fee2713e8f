//! The state of the game, the odds and the moves.

use super::aids::{Aids, Offer};
use super::state::State;
use crate::model::text::Evaluation;
use crate::ui::context::settings;
use crate::ui::controls::reveal_current_move;
use leptos::prelude::*;
use whiteout_core::{Color, Position};
use whiteout_game::odds::{PEOPLE, Standing, percentages};
use whiteout_game::{san, tree::Outcome};

#[component]
pub fn StatusLine(state: State, aids: Aids) -> impl IntoView {
    let text = Memo::new(move |_| {
        let contest = state.contest.read();
        let line = &contest.line;
        let last = line
            .moves()
            .len()
            .checked_sub(1)
            .map(|ply| san::write_line(&line.positions()[ply], &line.moves()[ply..]));
        match contest.result() {
            Some((outcome, reason)) => {
                let headline = match outcome {
                    Outcome::Win(winner) if winner == contest.player => "You win",
                    Outcome::Win(_) => "Whiteout wins",
                    Outcome::Draw | Outcome::Unknown => "Draw",
                };
                (headline, format!("{reason} · {}", outcome.text().replace("1/2", "½")))
            }
            None if state.failure.read().is_some() => ("Whiteout cannot move", String::new()),
            None if aids.offer.get() == Offer::Declined => ("Draw declined", "Whiteout plays on.".into()),
            None if contest.turn() == Some(contest.player) => (
                "Your move",
                last.map_or("Move a piece to begin.".into(), |mv| format!("Whiteout played {mv}")),
            ),
            None => {
                ("Thinking…", last.map_or("Whiteout moves first.".into(), |mv| format!("You played {mv}")))
            }
        }
    });
    view! {
        <div class="status" class:over=move || state.is_over() role="status">
            <h2>{move || text.read().0}</h2>
            <p>{move || text.read().1.clone()}</p>
        </div>
        {move || state.failure.get().map(|error| view! {
            <div class="banner notice" role="alert">
                <span>{error.to_string()}</span>
                <button on:click=move |_| state.failure.set(None)>"Try again"</button>
            </div>
        })}
    }
}

#[component]
pub fn Odds(state: State, aids: Aids) -> impl IntoView {
    // Keeping the last value until the next arrives stops the bar from flickering.
    let odds = Memo::new(move |last: Option<&Option<[u32; 3]>>| {
        let contest = state.contest.read();
        let now = aids.evaluation.get().map(|Evaluation { score, side }| {
            let own = if side == contest.player { score } else { -score };
            percentages(PEOPLE.odds(Standing::new(
                own,
                state.shown.read().position(),
                contest.opponent.rating().unwrap_or(u32::MAX),
            )))
        });
        now.or(last.copied().flatten())
    });
    let part = move |(index, name): (usize, &'static str)| {
        let share = move || odds.get().map(|odds| odds[index]);
        view! { <span>{name} " " <b>{move || share().map_or("–".into(), |share| format!("{share}%"))}</b></span> }
    };
    let shares =
        move || odds.get().map(|[win, draw, _]| format!("--win: {win}%; --unbeaten: {}%", win + draw));
    view! {
        <Show when=move || settings().read().odds && (state.contest.read().turn().is_some() || state.browsing.read().is_some())>
            <p class="odds" style=shares title="How games end from here between two people of this level's rating">{[(0, "Win"), (1, "Draw"), (2, "Loss")].map(part)}</p>
        </Show>
    }
}

#[component]
pub fn Moves(state: State, aids: Aids) -> impl IntoView {
    let current = Memo::new(move |_| state.shown.read().moves().len());
    Effect::watch(move || current.get(), |_, _, _| reveal_current_move(), true);
    let moves = move || {
        let line = &state.contest.read().line;
        let entry = |(ply, (position, &mv)): (usize, (&Position, _))| {
            let is_white = position.side_to_move() == Color::White;
            let number = (is_white || ply == 1)
                .then(|| view! { <span class="number">{position.fullmove_number()}</span> });
            let gap = (!is_white && ply == 1).then(|| view! { <span class="gap">"…"</span> });
            let current = move || (current.get() == ply).then_some("step");
            (
                number,
                gap,
                view! { <button class="move" aria-current=current on:click=move |_| state.show(ply)>{san::write(position, mv)}</button> },
            )
        };
        (1..).zip(line.positions().iter().zip(line.moves())).map(entry).collect_view()
    };
    let opening =
        Memo::new(move |_| aids.review.read().opening(aids.node.get()).map(|(_, name)| name.to_string()));
    view! { <p class="opening">{opening}</p> <div class="moves strip">{moves}</div> }
}
