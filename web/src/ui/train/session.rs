//! Today's session: its list of steps, and the screen that runs one.

use super::quota::back_to_session;
use super::{CardsScreen, DefenceScreen, EndingScreen, PuzzlesScreen, Source};
use crate::model::{plan, route::Route};
use crate::ui::icon::{Icon, icons};
use crate::ui::{context, controls::Choices, openings::DrillScreen};
use leptos::prelude::*;
use whiteout_library::plan::{Step, Work};

const MINUTES: [u8; 4] = [5, 10, 20, 30];
const LENGTHS: [&str; 4] = ["5 min", "10 min", "20 min", "30 min"];

#[component]
pub fn Session() -> impl IntoView {
    let steps = Memo::new(|_| context::library().plan());
    let chosen = Signal::derive(|| {
        MINUTES.iter().position(|&minutes| minutes == context::settings().read().minutes).unwrap_or(1)
    });
    let choose =
        Callback::new(|index: usize| context::change_settings(|settings| settings.minutes = MINUTES[index]));
    let entry = |(index, step): (usize, &Step)| {
        let state = match step.left() {
            0 => view! { <Icon icon=icons::LuCheck /><span class="hidden">"Done"</span> }.into_any(),
            _ => format!("{}/{}", step.done, step.count).into_any(),
        };
        view! {
            <li>
                <a class="button" href=(step.left() > 0).then(|| Route::Session(index).fragment())>
                    <span>{plan::title(step)}<small>{plan::why(step)}</small></span><span class="quiet">{state}</span>
                </a>
            </li>
        }
    };
    let onward = move || {
        match steps.read().iter().position(|step| step.left() > 0) {
        None => view! { <p class="finished" role="status">"That is today's work done. There will be a new session tomorrow."</p> }.into_any(),
        Some(index) => {
            let label = if steps.read().iter().any(|step| step.done > 0) { "Continue" } else { "Begin" };
            view! { <a class="button primary" href=Route::Session(index).fragment()>{label}</a> }.into_any()
        }
    }
    };
    view! {
        <section class="card session">
            <h2>"Today's session"</h2>
            <Choices legend="Length" names=&LENGTHS chosen choose />
            {onward}
            <ol class="doors">{move || steps.read().iter().enumerate().map(entry).collect_view()}</ol>
        </section>
    }
}

/// What is left of one step.
#[component]
pub fn SessionScreen(step: usize) -> impl IntoView {
    let Some(step) =
        untrack(|| context::library().plan()).into_iter().nth(step).filter(|step| step.left() > 0)
    else {
        back_to_session();
        return ().into_any();
    };
    let quota = Some(step.left());
    match step.work {
        Work::Cards => view! { <CardsScreen cause=None quota /> }.into_any(),
        Work::Returning => view! { <PuzzlesScreen source=Source::Returning quota /> }.into_any(),
        Work::Puzzles(theme) => view! { <PuzzlesScreen source=Source::Theme(theme) quota /> }.into_any(),
        Work::Defence => view! { <DefenceScreen quota /> }.into_any(),
        Work::Repertoire(side) => view! { <DrillScreen side quota /> }.into_any(),
        Work::Ending(ending) => view! { <EndingScreen key=ending.key() is_in_session=true /> }.into_any(),
    }
}
