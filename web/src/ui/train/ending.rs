//! One ending to play out.

use super::playout::{Playout, Stage};
use super::{cards::line_of, desk::Desk, quota::back_to_session};
use crate::browser::{fresh_random, now_ms};
use crate::model::{route::Route, text};
use crate::ui::states::{Failure, Loading};
use crate::ui::{context, controls::is_fresh, task};
use leptos::prelude::*;
use whiteout_game::endgames::{Goal, Trial};
use whiteout_library::exercises::Ending;

/// Its start, and what the coach says of it.
async fn set_up(ending: &Ending) -> Option<(Trial, String)> {
    match ending {
        Ending::Lesson(lesson) => {
            Some((Trial::new(lesson.goal, lesson.deal(&mut fresh_random())?), lesson.text.into()))
        }
        Ending::Own(card) => {
            let start = *line_of(card).await?.positions().iter().nth_back(1)?;
            let words =
                format!("This was won, until you played {}. Take the win home this time.", card.mistake.name);
            Some((Trial::new(Goal::Win, start), words))
        }
    }
}

#[component]
pub fn EndingScreen(key: String, is_in_session: bool) -> impl IntoView {
    let library = context::library();
    let all = library.catalog.read_untracked().endings(&library.profile.read_untracked(), now_ms());
    let mut rest = all.into_iter().map(|entry| entry.0).skip_while(|ending| ending.key() != key);
    let (ending, after) = (
        StoredValue::new(rest.next()),
        rest.next().map_or(Route::Endgames, |ending| Route::Ending(ending.key())),
    );
    let next = Callback::new(move |()| {
        if is_in_session { back_to_session() } else { drop(window().location().set_hash(&after.fragment())) }
    });

    // Only the first result of a visit counts.
    let (has_result, returns) = (StoredValue::new(false), RwSignal::new(None));
    let on_result = Callback::new(move |solved| {
        if let Some(ending) =
            ending.get_value().filter(|_| !std::mem::replace(&mut *has_result.write_value(), true))
        {
            library.run(async move |store, profile| {
                returns
                    .try_set(Some(store.record_ending(&profile, &ending, solved).await?.days_from(now_ms())));
                Ok(())
            });
        }
    });
    let (again, dealt) = (Trigger::new(), RwSignal::new(None));
    task::follow(move || {
        again.track();
        async move {
            let Some(ending) = ending.get_value() else { return dealt.set(Some(None)) };
            dealt.set(Some(set_up(&ending).await.map(|start| (ending.title(), start))));
        }
    });
    move || {
        match dealt.get() {
        None => view! { <Loading text="Loading…" /> }.into_any(),
        Some(None) => view! {
            <Failure title="There is no such ending" text="If it came from a game of yours, that game is no longer in your library.">
                <a class="button primary" href="#/endgames">"See all endgames"</a>
            </Failure>
        }.into_any(),
        Some(Some((title, (trial, words)))) => untrack(|| view! { <Play title playout=Playout::new(trial, words, on_result) returns again next /> }.into_any()),
    }
    }
}

/// `returns` is in how many days, once that is known.
#[component]
fn Play(
    title: String,
    playout: Playout,
    returns: RwSignal<Option<usize>>,
    again: Trigger,
    next: Callback<()>,
) -> impl IntoView {
    let Playout { trial, stage, speech, .. } = playout;
    task::follow(move || playout.work(stage.get()));
    let shown = Signal::derive(move || {
        trial.with(|trial| (*trial.line.position(), trial.line.moves().last().copied()))
    });
    let is_open = Signal::derive(move || matches!(stage.get(), Stage::Asking | Stage::Hinting));
    let [has_slipped, is_reached] =
        [Stage::Slipped, Stage::Reached].map(|end| Memo::new(move |_| stage.get() == end));
    let aside = Signal::derive(move || match (returns.get(), trial.read().moves_left()) {
        (Some(days), _) if is_reached.get() => format!("Comes back in {}", text::count(days, "day")),
        (_, Some(moves)) => format!("{} to go", text::count(moves, "move")),
        _ => format!("You have {}", trial.read().pupil()),
    });
    let buttons = move || {
        match (has_slipped.get(), is_reached.get()) {
        (true, _) => view! {
            <button on:click=move |_| playout.take_back(Stage::Hinting)>"Show a right move"</button>
            <button class="primary" on:click=move |_| playout.take_back(Stage::Asking)>"Take it back"</button>
        }.into_any(),
        (_, true) => view! {
            <button on:click=move |_| again.notify()>"Once more"</button>
            <button class="primary" on:click=move |_| next.run(())>"Next"</button>
        }.into_any(),
        _ => view! {
            <button on:click=move |_| again.notify()>"Start over"</button>
            <button disabled=move || stage.get() != Stage::Asking on:click=move |_| stage.set(Stage::Hinting)>"Hint"</button>
            <button on:click=move |_| next.run(())>"Skip"</button>
        }.into_any(),
    }
    };
    let is_fresh = is_fresh(move || (has_slipped.track(), is_reached.track()).0);
    view! {
        <Desk title aside shown bottom=trial.read_untracked().pupil() is_open on_move=Callback::new(move |mv| playout.play(mv)) speech>
            <div class="actions" class:fresh=is_fresh>{buttons}</div>
        </Desk>
    }
}
