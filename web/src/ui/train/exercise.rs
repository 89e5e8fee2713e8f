//! A position to solve: a card or a puzzle.

use super::attempt::{Attempt, HINTS, Mood, Stage};
use super::task::Task;
use crate::model::route::Route;
use crate::ui::board::Board;
use crate::ui::coach::{DemoButtons, Overlay, Saying};
use crate::ui::controls::{MoveBox, is_fresh};
use crate::ui::task::follow;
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
    title: String,
    task: Task,
    on_result: Callback<bool>,
    next: (&'static str, Callback<()>),
    #[prop(into)] aside: Signal<String>,
) -> impl IntoView {
    let side = task.line.position().side_to_move();
    let attempt = Attempt::new(task, on_result);
    let Attempt { review, shown, stage, speech, .. } = attempt;
    follow(move || attempt.work(stage.get()));
    let position = Signal::derive(move || review.read_untracked().game[shown.get()].position);
    let last_move = Signal::derive(move || review.read_untracked().game[shown.get()].mv);
    let overlay = Overlay::new(Signal::derive(move || Some(speech.get().remark)), position);
    let own =
        overlay.own(Signal::derive(move || matches!(stage.get(), Stage::Asking { .. }).then_some(side)));
    let on_move = Callback::new(move |mv| attempt.try_move(mv));
    view! {
        <main class="game exercise">
            <section class="table" aria-label="Position">
                <Board position=overlay.position() last_move=overlay.last_move(last_move) bottom=side own on_move drawings=overlay.drawings() marks=overlay.marks() />
            </section>
            <aside class="panel" aria-label="The task">
                <header><h1>{title}</h1><p class="quiet aside" role="status">{aside}</p></header>
                <div class="coach" class:right=move || speech.read().mood == Mood::Right class:wrong=move || speech.read().mood == Mood::Wrong>
                    <div class="said" role="status" tabindex="0"><h2>{move || speech.read().heading}</h2><Saying overlay /></div>
                    <DemoButtons overlay back="Close" />
                </div>
                <MoveBox position=Signal::derive(move || own.get().map(|_| position.get())) on_move />
                <Buttons attempt next />
            </aside>
        </main>
    }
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
