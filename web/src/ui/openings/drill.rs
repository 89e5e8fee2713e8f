//! The screen that drills a repertoire.

use super::own_band;
use crate::browser::{fresh_random, now_ms, sound};
use crate::model::drill::{Drill, ROUND, Turn};
use crate::model::{route::Route, text};
use crate::ui::controls::{MoveBox, is_fresh};
use crate::ui::states::Failure;
use crate::ui::{board::Board, context, task};
use futures::future::select;
use gloo_timers::future::TimeoutFuture;
use leptos::prelude::*;
use std::pin::pin;
use whiteout_core::{Color, GameLine, Move, Position};
use whiteout_game::san;

const STEP_MS: u32 = 450;
/// After this the replies are picked evenly until the other players' games have arrived.
const PATIENCE_MS: u32 = 3000;

/// With a `quota`, it is a step of today's session, of so many moves.
#[component]
pub fn DrillScreen(side: Color, quota: Option<usize>) -> impl IntoView {
    let library = context::library();
    let (catalog, profile) = (library.catalog.read_untracked(), library.profile.get_untracked().id);
    let drill = catalog.repertoire(&profile, side).map(|found| {
        Drill::new(found, quota.unwrap_or(ROUND), |position| catalog.standing(&profile, position, now_ms()))
    });
    let reason = match drill {
        Ok(drill) if drill.left() > 0 => {
            let onward = quota.map_or(Route::Openings(side), |_| Route::Train { cause: None });
            return view! { <Round drill=RwSignal::new(drill) side onward /> }.into_any();
        }
        Ok(_) => format!("Your repertoire as {side} has no moves of yours yet."),
        Err(error) => error.to_string(),
    };
    view! { <Failure title="There is nothing to drill" text=reason><a class="button primary" href=Route::Openings(side).fragment()>"Build it"</a></Failure> }.into_any()
}

#[component]
fn Round(drill: RwSignal<Drill>, side: Color, onward: Route) -> impl IntoView {
    let (turn, position) =
        (Memo::new(move |_| drill.read().turn()), Memo::new(move |_| *drill.read().line.position()));
    let (explorer, band, is_ready) = (RwSignal::new(None), untrack(own_band), RwSignal::new(false));
    task::follow(move || async move {
        let load = pin!(async { explorer.set(context::explorer(band).await) });
        let first = select(load, TimeoutFuture::new(PATIENCE_MS)).await;
        is_ready.set(true);
        if let futures::future::Either::Right((_, load)) = first {
            load.await;
        }
    });
    task::follow(move || {
        position.track();
        let is_trainers = turn.get() == Turn::Trainer && is_ready.get();
        async move {
            if is_trainers {
                TimeoutFuture::new(STEP_MS).await;
                drill.write().advance(&explorer.get_untracked().unwrap_or_default(), &mut fresh_random());
            }
        }
    });

    let answer = move |mv: Option<Move>| {
        let asked = position.get_untracked();
        let result = drill.write().answer(mv);
        if mv.is_some() && drill.read_untracked().is_revealed {
            context::sound(sound::FAILURE);
        }
        if let Some(solved) = result {
            context::library().run(async move |store, profile| {
                store.record_drill(&profile, &asked, solved).await.map(drop)
            });
        }
    };
    let on_move = Callback::new(move |mv| answer(Some(mv)));
    let own = Signal::derive(move || (turn.get() == Turn::Player).then_some(side));
    let revealed = Signal::derive(move || {
        drill.with(|drill| drill.answers().first().copied().filter(|_| drill.is_revealed))
    });
    let said = move || match (turn.get(), revealed.get()) {
        (Turn::Player, Some(mv)) => (
            format!("Your move is {}", san::write(&position.get(), mv)),
            "Play it now. This position will come again.".into(),
        ),
        (Turn::Player, None) => ("Your move".into(), "What does your repertoire play here?".into()),
        (Turn::Trainer, _) => ("…".into(), "Moves that are not due are played for you.".into()),
        (Turn::EndOfLine, _) => {
            ("End of the line".into(), "Go on to the next, or practise this one against a level.".into())
        }
        (Turn::EndOfRound, _) => {
            let (right, all) = drill.read().score();
            (
                "Round finished".to_string(),
                format!("You knew {right} of {} at the first try.", text::count(all, "move")),
            )
        }
    };
    let aside = move || {
        drill.with(|drill| format!("{} left{}", drill.left(), if drill.is_extra { ", none due" } else { "" }))
    };
    let has_ended = Memo::new(move |_| matches!(turn.get(), Turn::EndOfLine | Turn::EndOfRound));
    let is_fresh = is_fresh(move || has_ended.track());
    let play_on = move || Route::Play { from: Some(Box::new(position.get())), side: Some(side) }.fragment();
    view! {
        <main class="game exercise">
            <section class="table" aria-label="Position">
                <Board position last_move=Signal::derive(move || drill.read().line.moves().last().copied()) bottom=side own on_move suggestion=revealed />
            </section>
            <aside class="panel" aria-label="The drill">
                <header><h1>{format!("Your repertoire as {side}")}</h1><p class="quiet aside">{aside}</p></header>
                <div class="coach" class:right=has_ended class:wrong=move || revealed.read().is_some()>
                    <div class="said" role="status" tabindex="0">
                        <h2>{move || said().0}</h2>
                        <p>{move || said().1}</p>
                        <p class="quiet">{move || san::write_line(&Position::default(), drill.read().line.moves())}</p>
                    </div>
                </div>
                <MoveBox position=Signal::derive(move || own.get().map(|_| position.get())) on_move />
                <div class="actions" class:fresh=is_fresh>
                    <button hidden=has_ended disabled=move || own.read().is_none() || revealed.read().is_some() on:click=move |_| answer(None)>"Show the answer"</button>
                    <a class="button" hidden=move || !has_ended.get() href=play_on>"Play from here"</a>
                    <button class="primary" hidden=move || turn.get() != Turn::EndOfLine on:click=move |_| drill.write().line = GameLine::default()>"Next line"</button>
                    <a class="button primary" hidden=move || turn.get() != Turn::EndOfRound href=onward.fragment()>"Done"</a>
                </div>
            </aside>
        </main>
    }
}
