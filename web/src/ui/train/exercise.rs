//! A position to solve: a card, a puzzle or an error in a review.

use super::attempt::{Attempt, Stage, Task};
use crate::model::route::Route;
use crate::ui::board::Board;
use crate::ui::controls::MoveBox;
use crate::ui::task;
use leptos::prelude::*;

/// `on_result` is told whether the first try was right. `next` is the button that leaves.
#[component]
pub fn Exercise(
    task: Task,
    on_result: Callback<bool>,
    next: (&'static str, Callback<()>),
    #[prop(into)] aside: Signal<String>,
) -> impl IntoView {
    let side = task.line.position().side_to_move();
    let attempt = Attempt::new(task, on_result);
    let Attempt { review, shown, asked, stage, word, .. } = attempt;
    task::follow(move || attempt.work(stage.get()));
    let node = Memo::new(move |_| review.read().game[shown.get()].clone());
    let position = Signal::derive(move || node.read().position);
    let is_asking = move || stage.get() == Stage::Asking;
    let on_move = Callback::new(move |mv| attempt.try_move(mv));
    let buttons = move || {
        match stage.get() {
        Stage::Done => view! {
            <a class="button" href=Route::play_from(&review.read_untracked().game[asked.get_untracked()].position).fragment()>"Play from here"</a>
            <button class="primary" on:click=move |_| next.1.run(())>{next.0}</button>
        }
        .into_any(),
        now => view! {
            {(now == Stage::Wrong).then(|| view! { <button class="primary" on:click=move |_| attempt.ask_again()>"Try again"</button> })}
            <button disabled=now == Stage::Revealing on:click=move |_| stage.set(Stage::Revealing)>"Show the answer"</button>
        }
        .into_any(),
    }
    };
    let mood = move || match word.read().0 {
        "Correct" | "Good" => "right",
        _ if stage.get() == Stage::Wrong => "wrong",
        _ => "",
    };
    view! {
        <main class="game exercise">
            <h1 class="hidden">"Training"</h1>
            <section class="table" aria-label="Position">
                <Board position last_move=Signal::derive(move || node.read().mv) bottom=side own=Signal::derive(move || is_asking().then_some(side)) on_move />
            </section>
            <aside class="panel" aria-label="The task">
                <div class="coach" data-mood=mood role="status"><h2>{move || word.read().0}</h2><p class="comment">{move || word.get().1}</p></div>
                <MoveBox position=Signal::derive(move || is_asking().then(|| position.get())) on_move />
                <div class="actions">{buttons}</div>
                <p class="quiet aside" role="status">{aside}</p>
            </aside>
        </main>
    }
}
