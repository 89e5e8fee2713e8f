//! The guided review: the player tries to improve on each key moment before seeing the answer.

use super::state::{Mode, State};
use crate::browser::sound;
use crate::model::guide::{Guide, HINTS};
use crate::model::move_list::move_name;
use crate::model::route::Route;
use crate::model::text;
use crate::ui::coach::Speech;
use crate::ui::context;
use crate::ui::controls::Step;
use leptos::prelude::*;
use whiteout_game::coach::{Mark, Remark, Tone};
use whiteout_game::tree::{Game, NodeId};

#[derive(Clone, Copy, PartialEq)]
pub enum Stage {
    Asking,
    Checking,
    Wrong,
    Right,
    Finished,
}

fn current(state: State) -> Option<Guide> {
    if let Mode::Guided(guide) = state.mode.get() { Some(guide) } else { None }
}

/// The position to solve, and the error that was played in it.
fn moment(state: State, guide: &Guide) -> Option<(NodeId, NodeId)> {
    guide.ply().map(|ply| state.played.with_value(|played| (played[ply - 1], played[ply])))
}

/// `None` outside a guided review.
pub fn stage(state: State) -> Option<Stage> {
    let Some((asked, error)) = moment(state, &current(state)?) else { return Some(Stage::Finished) };
    let tried = state.current.get();
    Some(match state.verdict.read().as_ref().filter(|verdict| verdict.is_final) {
        _ if tried == asked => Stage::Asking,
        None => Stage::Checking,
        Some(verdict) if verdict.is_as_good() && tried != error => Stage::Right,
        Some(_) => Stage::Wrong,
    })
}

/// Puts `guide`'s moment on the board, seen from the side that is to move.
pub fn ask(state: State, guide: Guide) {
    if let Some((asked, _)) = moment(state, &guide) {
        state.flipped.set(state.game(|game| game[asked].position.side_to_move()).pick(false, true));
        state.current.set(asked);
    }
    state.shows_details.set(false);
    state.mode.set(Mode::Guided(guide));
}

fn advance(state: State) {
    match current(state) {
        // Trying one error again ends where it began.
        Some(guide) if guide.plies.len() > 1 && guide.ply().is_some() => {
            ask(state, guide.advanced(stage(state) == Some(Stage::Right)))
        }
        _ => leave(state),
    }
}

pub fn leave(state: State) {
    let error = current(state).and_then(|guide| moment(state, &guide));
    state.go_to(error.map_or(Game::ROOT, |(_, error)| error));
}

/// Lets the stepper go through the moments. Says whether it was a step of a guided review.
pub fn step(state: State, step: Step) -> bool {
    match (current(state), step) {
        (Some(_), Step::Forward) => advance(state),
        (Some(guide), Step::Back) if !matches!(stage(state), Some(Stage::Asking | Stage::Finished)) => {
            ask(state, guide)
        }
        (Some(_), Step::Back) => leave(state),
        _ => return false,
    }
    true
}

pub fn speech(state: State, guide: &Guide) -> Speech {
    let (Some((_, error)), Some(stage)) = (moment(state, guide), stage(state)) else {
        let moments = text::count(guide.plies.len(), "key moment");
        return Speech::plain(
            "That was all",
            format!("You solved {} of {moments} at the first try.", guide.solved),
        );
    };
    let speech = match (stage, state.verdict.get()) {
        (Stage::Asking, _) => question(state, error, guide.hints),
        (Stage::Right, Some(verdict)) => Speech {
            class: Some(verdict.class),
            heading: "Correct".into(),
            remark: verdict.remark,
            ..Speech::default()
        },
        (Stage::Wrong, Some(verdict)) => {
            let heading =
                if state.current.get() == error { "That was the move in the game" } else { "Not this one" };
            let playable = Speech::plain(heading, "It is playable, but there is a stronger move.");
            Speech { remark: verdict.refutation.unwrap_or(playable.remark.clone()), ..playable }
        }
        _ => Speech::plain("Checking…", "").pending(),
    };
    let count =
        (guide.plies.len() > 1).then(|| format!("Moment {} of {}", guide.index + 1, guide.plies.len()));
    Speech { aside: count.unwrap_or_default(), ..speech }
}

fn question(state: State, error: NodeId, hints: usize) -> Speech {
    let review = state.review.read();
    let mover = review.game.before(error).side_to_move();
    let words =
        format!("In the game, {mover} played {}. Find a better move.", move_name(&review.game, error));
    let question = Speech::plain(format!("{mover} to move"), words);
    let hint = hints.checked_sub(1).and_then(|index| review.verdict(error)?.hints.into_iter().nth(index));
    let marks = review.game[error].mv.map(|mv| Mark::of_move(mv, Tone::Danger)).into_iter().collect();
    Speech { remark: hint.unwrap_or(Remark { marks, ..question.remark.clone() }), ..question }
}

/// Sounds each try's result.
pub fn sound_results(stage: Memo<Option<Stage>>) {
    let play = |stage: &Option<Stage>, _: Option<&_>, _| match stage {
        Some(Stage::Right) => context::sound(sound::SUCCESS),
        Some(Stage::Wrong) => context::sound(sound::FAILURE),
        _ => {}
    };
    Effect::watch(move || stage.get(), play, false);
}

#[component]
pub fn GuideButtons(state: State, stage: Stage) -> impl IntoView {
    let guide = move || current(state).unwrap_or_default();
    let hint = move |_| ask(state, Guide { hints: (guide().hints + 1).min(HINTS), ..guide() });
    let hint_label = move || ["Hint", "Show the piece", "Show the move"][guide().hints.min(HINTS - 1)];
    let hint_button = move || view! { <button disabled=move || { guide().hints >= HINTS } on:click=hint>{hint_label}</button> };
    let play_on = move || {
        let node = moment(state, &guide()).map_or(Game::ROOT, |(asked, _)| asked);
        state.game(|game| Route::play_from(&game[node].position).fragment())
    };
    let is_walk = untrack(guide).plies.len() > 1;
    let onward = move |label: &'static str, class: &'static str| {
        view! { <button class=class on:click=move |_| advance(state)>{if is_walk { label } else { "Back to the review" }}</button> }
    };
    let stop = is_walk.then(|| view! { <button on:click=move |_| leave(state)>"Stop"</button> });
    let again =
        move || view! { <button class="primary" on:click=move |_| ask(state, guide())>"Try again"</button> };
    match stage {
        Stage::Asking => (hint_button(), onward("Skip", ""), stop).into_any(),
        Stage::Checking | Stage::Wrong => (again(), hint_button(), onward("Skip", "")).into_any(),
        Stage::Right => {
            let play = view! { <a class="button" title="Against a level of your choice" href=play_on>"Play from here"</a> };
            (play, onward("Next moment", "primary")).into_any()
        }
        Stage::Finished => onward("Back to the summary", "primary").into_any(),
    }
}
