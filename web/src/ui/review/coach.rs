//! The coach's card: what it says, the player's own note, and what can be asked next.

use super::guide::{self, GuideButtons, Stage};
use super::repertoire::RepertoireNote;
use super::state::{Mode, Progress, State};
use crate::model::guide::{Guide, key_moments};
use crate::model::route::Route;
use crate::ui::coach::{DemoButtons, Overlay, Speech, SpeechView};
use leptos::prelude::*;
use whiteout_core::{Color, Position};
use whiteout_game::review::{Class, Story};
use whiteout_game::tree::{Game, NodeId};

/// Which buttons the card has. They are drawn anew only when this changes, so they keep the focus.
#[derive(Clone, Copy, PartialEq)]
enum Offer {
    Guide(Stage),
    Summary,
    Questions,
    Back,
}

#[component]
pub fn Coach(
    state: State,
    speech: Memo<Speech>,
    story: Memo<Option<Story>>,
    overlay: Overlay,
) -> impl IntoView {
    let stage = Memo::new(move |_| guide::stage(state));
    guide::sound_results(stage);
    let offer = Memo::new(move |_| match (stage.get(), state.mode.get()) {
        (Some(stage), _) => Offer::Guide(stage),
        (None, Mode::Browsing) if state.has_game() && state.current.get() == Game::ROOT => Offer::Summary,
        (None, Mode::Browsing) => Offer::Questions,
        (None, _) => Offer::Back,
    });
    let back = move |_| {
        let asked_about = if let Mode::WhyNot(node) | Mode::Correcting(node) = state.mode.get() {
            node
        } else {
            state.current.get()
        };
        state.go_to(asked_about);
    };
    let buttons = move || match offer.get() {
        Offer::Guide(stage) => view! { <GuideButtons state stage /> }.into_any(),
        Offer::Summary => view! { <SummaryButtons state story /> }.into_any(),
        Offer::Questions => view! { <Questions state /> }.into_any(),
        Offer::Back => view! { <button on:click=back>"Back to the move"</button> }.into_any(),
    };
    let note = move || {
        let node = Some(state.current.get()).filter(|_| state.mode.get() == Mode::Browsing)?;
        let text =
            state.game(|game| format!("{} {}", game[node].notes.preface_text(), game[node].notes.text()));
        (!text.trim().is_empty()).then(|| view! { <p class="note">{text.trim().to_string()}</p> })
    };
    let mood = move || match stage.get() {
        Some(Stage::Right) => "right",
        Some(Stage::Wrong) => "wrong",
        _ => "",
    };
    let share = move || match state.progress.get() {
        Progress::Labels(share) => Some(0.8 * share),
        Progress::Reasons => Some(0.9),
        Progress::Done | Progress::Stopped => None,
    };
    view! {
        <div class="coach swipeable" data-mood=mood>
            <progress aria-label="Review" hidden=move || share().is_none() value=move || share().unwrap_or(1.0)></progress>
            <SpeechView speech overlay on_game_move=Callback::new(move |node: NodeId| state.go_to(node))>{note}<RepertoireNote state /></SpeechView>
            <DemoButtons overlay>{buttons}</DemoButtons>
        </div>
    }
}

#[component]
fn SummaryButtons(state: State, story: Memo<Option<Story>>) -> impl IntoView {
    // A side that made no error still learns from the other's.
    let moments = Memo::new(move |_| {
        let (side, review) = (story.read().as_ref()?.side, state.review.read_untracked());
        [side, !side].into_iter().map(|side| key_moments(&review, side)).find(|plies| !plies.is_empty())
    });
    let start = move |_| moments.get().into_iter().for_each(|plies| guide::ask(state, Guide::new(plies)));
    let practice = Memo::new(move |_| story.read().as_ref()?.practice);
    let link = move || {
        let kind = practice.get()?;
        Some(
            view! { <a class="button" href=Route::practise(kind).fragment()>{format!("Practise: {}", kind.title().to_lowercase())}</a> },
        )
    };
    view! {
        <button class="primary" disabled=move || moments.read().is_none() on:click=start>"Guided review"</button>
        {link}
    }
}

#[component]
fn Questions(state: State) -> impl IntoView {
    let way_back = Memo::new(move |_| state.way_back());
    let is_error =
        move || state.verdict.read().as_ref().map(|verdict| verdict.class).is_some_and(Class::is_error);
    let can_retry = Memo::new(move |_| state.has_game() && way_back.get().is_none() && is_error());
    view! {
        <Show when=move || can_retry.get()>
            <button title="Find a better move yourself" on:click=move |_| guide::ask(state, Guide::new(vec![state.ply()]))>"Retry"</button>
        </Show>
        <Show when=move || !state.has_game() && state.repertoire_side().is_none() && state.current.get() == Game::ROOT>
            <a class="button" href=Route::analyse(&Position::default(), &[], Color::White).fragment()>"New analysis"</a>
            <a class="button" href="#/editor">"Set up a position"</a>
        </Show>
        <button hidden=move || state.current.get() == Game::ROOT title="Show the move that you had in mind" on:click=move |_| state.ask_why_not()>"Why not this?"</button>
        <button on:click=move |_| state.mode.set(Mode::Threat)>"What is the threat?"</button>
        <Show when=move || way_back.get().is_some()>
            <button class="primary" on:click=move |_| way_back.get().into_iter().for_each(|node| state.go_to(node))>"Back to the game"</button>
        </Show>
    }
}
