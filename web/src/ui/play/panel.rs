//! The panel beside the board: the state of the game, the coach, the odds and the moves.

use super::aids::{Aids, Offer};
use super::state::State;
use crate::model::text::Evaluation;
use crate::ui::badge::Badge;
use crate::ui::controls::reveal_current_move;
use crate::ui::services::settings;
use leptos::prelude::*;
use whiteout_core::{Color, Position};
use whiteout_game::contest::Contest;
use whiteout_game::odds::{PEOPLE, Standing, percentages};
use whiteout_game::review::Class;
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
        <div class="status" class:over=move || state.contest.read().result().is_some() role="status">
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

/// A hint if one was asked for, and otherwise the word on the player's last move.
#[component]
pub fn Coach(state: State, aids: Aids) -> impl IntoView {
    let subject = Memo::new(move |_| {
        let (review, player, is_live) =
            (aids.review.read(), state.contest.read().player, state.browsing.read().is_none());
        // The word on the engine's last move would give the answer to it away.
        let node = review
            .game
            .ancestors(aids.node.get())
            .find(|&node| !is_live || review.game[node].position.side_to_move() != player)?;
        let name = review.game[node].mv.map(|mv| san::write_line(review.game.before(node), &[mv]))?;
        let erred = node != aids.node.get()
            && matches!(review.class(aids.node.get()), Some(Class::Mistake | Class::Blunder));
        Some((name, review.verdict(node), erred))
    });
    let body = move || {
        let (title, class, text, offers_retreat) =
            match (aids.hint_step.get(), aids.hint.get(), subject.get()) {
                (0, _, None) => (
                    "Coach".into(),
                    None,
                    "I will say a word on each of your moves. The settings can switch me off.".into(),
                    false,
                ),
                (0, _, Some((name, None, _))) => (name, None, "Looking at this move…".into(), false),
                (0, _, Some((name, Some(verdict), erred))) => {
                    let text = if erred {
                        format!("{} The reply was an error: look for your chance.", verdict.comment)
                    } else {
                        verdict.comment
                    };
                    (
                        name,
                        Some(verdict.class),
                        text,
                        matches!(verdict.class, Class::Blunder | Class::Miss)
                            && state.browsing.read().is_none(),
                    )
                }
                (_, None, _) => ("Hint".into(), None, "Looking…".into(), false),
                (1, Some(hint), _) => {
                    let man = san::mover(state.shown.read().position(), hint.best).name();
                    (
                        "Hint".into(),
                        None,
                        format!("Move the {man} on {}. Ask again to see where.", hint.best.from()),
                        false,
                    )
                }
                (_, Some(hint), _) => (
                    format!("Hint: {}", san::write(state.shown.read().position(), hint.best)),
                    None,
                    hint.comment,
                    false,
                ),
            };
        view! {
            <h2>
                {class.map(|class| view! { <Badge class /> })} {title} <span class="verdict">{class.map(Class::title)}</span>
                {offers_retreat.then(|| view! { <button class="primary" on:click=move |_| state.change(Contest::take_back)>"Take it back"</button> })}
            </h2>
            <p class="comment">{text}</p>
        }
    };
    view! { <Show when=move || { settings().read().coach || aids.hint_step.get() > 0 }><div class="coach" role="status" tabindex="0">{body}</div></Show> }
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
                contest.level.rating().unwrap_or(u32::MAX),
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
