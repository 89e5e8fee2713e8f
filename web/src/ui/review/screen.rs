//! Putting the screen together.

use super::coach::Coach;
use super::details::Details;
use super::lines::{LineOptions, Lines};
use super::moves::Moves;
use super::open::Loaded;
use super::place::{Place, Tab};
use super::printout::Printout;
use super::state::{Progress, State};
use super::table::{Table, mover};
use super::tools::SaveButton;
use super::undo::{self, UndoButton};
use super::{address, guide, keeper, searches, speech};
use crate::ui::coach::Overlay;
use crate::ui::controls::{MoveBox, Step, Stepper};
use leptos::prelude::*;

#[component]
pub fn Screen(mut loaded: Loaded, mut place: Place) -> impl IntoView {
    let stored_review = loaded.saved_review.clone();
    loaded.saved_review = loaded.saved_review.or(place.searches.take());
    let is_save_cut_off = place.is_saving && !loaded.is_saved;
    let state = State::new(&loaded, place);
    if is_save_cut_off {
        state.keeper.save(state.review.read_untracked().game.clone(), None);
    }
    address::follow(state, &loaded.opened.game);
    keeper::follow_library(state);
    searches::start(state, loaded.saved_review);
    keeper::keep_review(state, stored_review);
    undo::follow_keys(state);
    let options = LineOptions::load();

    // The summary speaks to the side that plays up the screen.
    let story = Memo::new(move |_| {
        let has_labels = matches!(state.progress.get(), Progress::Reasons | Progress::Done);
        (has_labels && state.has_game())
            .then(|| state.review.read_untracked().story(Some(state.bottom.get())))?
    });
    let speech = Memo::new(move |_| speech::of(state, story));
    let overlay = Overlay::new(
        Signal::derive(move || Some(speech.read().remark.clone())),
        Signal::derive(move || state.review.read_untracked().game[state.current.get()].position),
    );
    let on_move = Callback::new(move |mv| {
        match overlay.line() {
            Some(line) => state.try_move_after(&line, mv),
            None => state.try_move(mv),
        }
        overlay.close();
    });
    let on_step = Callback::new(move |step: Step| {
        if !overlay.step(step.moves()) && !guide::step(state, step) {
            state.step(step);
        }
    });
    let live = RwSignal::new(Vec::new());
    let stage = move || match state.progress.get() {
        Progress::Labels(_) => "labels",
        Progress::Reasons => "reasons",
        Progress::Done => "done",
        Progress::Stopped => "stopped",
    };
    view! {
        <main
            class="game review"
            class:with-lines=state.shows_lines
            class:with-details=state.shows_details
            class:exploring=move || state.tab.get() == Tab::Explorer
            data-stage=stage
            aria-busy=move || matches!(state.progress.get(), Progress::Labels(_) | Progress::Reasons).to_string()
        >
            <h1 class="hidden">{if state.has_game() { "Game review" } else { "Analysis board" }}</h1>
            <Table state overlay live on_move />
            <section class="panel" aria-label="Coach and moves">
                <Coach state speech story overlay />
                <Lines state live overlay options />
                <Moves state overlay />
                <MoveBox position=Signal::derive(move || mover(state, overlay).map(|_| overlay.position().get())) on_move />
                <div class="controls">
                    {if state.has_game() { view! { <SaveButton state /> }.into_any() } else { view! { <UndoButton state /> }.into_any() }}
                    <Stepper on_step flipped=state.flipped />
                    <button
                        class="more"
                        aria-expanded=move || state.shows_details.get().to_string()
                        on:click=move |_| state.shows_details.update(|shows| *shows = !*shows)
                    >
                        {move || if state.shows_details.get() { "Close" } else { "Details" }}
                    </button>
                </div>
            </section>
            <Details state overlay options />
            <Printout state />
        </main>
    }
}
