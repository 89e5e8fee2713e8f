//! A position to solve: a card or a puzzle.

use super::attempt::{Attempt, HINTS, Stage};
use super::{desk::Desk, task::Task};
use crate::model::route::Route;
use crate::ui::{controls::is_fresh, task::follow};
use leptos::prelude::*;

#[derive(Clone, Copy, PartialEq)]
enum Offer {
    Help,
    Retry,
    Onward,
}

/// `on_result` is told whether the first try was right, without a hint. `next` is the button that leaves.
#[component]
pub fn Exercise(
    #[prop(into)] title: Signal<String>,
    task: Task,
    on_result: Callback<bool>,
    next: (&'static str, Callback<()>),
    #[prop(into)] aside: Signal<String>,
) -> impl IntoView {
    let attempt = Attempt::new(task, on_result);
    view! { <Solving title aside attempt><Buttons attempt next /></Solving> }
}

/// An [`Exercise`] with `children` for its buttons.
#[component]
pub fn Solving(
    #[prop(into)] title: Signal<String>,
    aside: Signal<String>,
    attempt: Attempt,
    children: Children,
) -> impl IntoView {
    let Attempt { review, shown, stage, speech, task, .. } = attempt;
    follow(move || attempt.work(stage.get()));
    let shown = Signal::derive(move || {
        let node = &review.read_untracked().game[shown.get()];
        (node.position, node.mv)
    });
    let is_open = Signal::derive(move || matches!(stage.get(), Stage::Asking { .. }));
    let (bottom, on_move) = (task.read_value().bottom, Callback::new(move |mv| attempt.try_move(mv)));
    view! { <Desk title aside shown bottom is_open on_move speech>{children()}</Desk> }
}

#[component]
fn Buttons(attempt: Attempt, next: (&'static str, Callback<()>)) -> impl IntoView {
    let stage = attempt.stage;
    let offer = Memo::new(move |_| match stage.get() {
        Stage::Asking { .. } | Stage::Checking | Stage::Revealing => Offer::Help,
        Stage::Wrong => Offer::Retry,
        Stage::Explaining | Stage::Done => Offer::Onward,
    });
    let is_fresh = is_fresh(move || offer.track());
    let hints = move || if let Stage::Asking { hints } = stage.get() { Some(hints) } else { None };
    let answer = move || {
        let is_busy = move || matches!(stage.get(), Stage::Checking | Stage::Revealing);
        view! { <button disabled=is_busy on:click=move |_| stage.set(Stage::Revealing)>"Show the answer"</button> }
    };
    let buttons = move || {
        match offer.get() {
        Offer::Help => view! {
            {answer()}
            <button disabled=move || hints().is_none_or(|given| given >= HINTS) on:click=move |_| stage.set(Stage::Asking { hints: hints().map_or(1, |given| HINTS.min(given + 1)) })>
                {move || ["Hint", "Show the piece", "Show the move"][hints().unwrap_or(0).min(HINTS - 1)]}
            </button>
        }
        .into_any(),
        Offer::Retry => view! { {answer()} <button class="primary" on:click=move |_| attempt.ask_again()>"Try again"</button> }.into_any(),
        Offer::Onward => view! {
            <a class="button" href=Route::play_from(&attempt.review.read_untracked().game[attempt.start].position).fragment()>"Play from here"</a>
            <button class="primary" on:click=move |_| next.1.run(())>{next.0}</button>
        }
        .into_any(),
    }
    };
    view! { <div class="actions" class:fresh=is_fresh>{buttons}</div> }
}
