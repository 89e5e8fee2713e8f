//! A round of cards from the player's own games.

use super::{Exercise, Task};
use crate::browser::now_ms;
use crate::model::text;
use crate::ui::{context, task};
use leptos::prelude::*;
use whiteout_library::cards::{Card, Deck};
use whiteout_library::insights::Cause;

/// With `cause`, the key of a weakness, only its cards are dealt.
#[component]
pub fn CardsScreen(cause: Option<String>) -> impl IntoView {
    let (library, cause) =
        (context::library(), Cause::all().find(|known| Some(known.key()) == cause.as_deref()));
    let deck = Memo::new(move |_| library.catalog.read().deck(&library.profile.read(), cause, now_ms()));
    // The cards that are left, each with whether it has been failed in this round already.
    let round = RwSignal::new(Vec::<(Card, bool)>::new());
    let (dealt, aside) = (RwSignal::new(None::<(Task, Card, bool)>), RwSignal::new(String::new()));
    let turn = RwSignal::new(0);
    task::follow(move || {
        turn.track();
        async move { dealt.set(deal(round, aside).await) }
    });
    let next = Callback::new(move |()| *turn.write() += 1);
    let start = Callback::new(move |()| {
        round.set(deck.get().round.into_iter().map(|card| (card, false)).collect());
        next.run(());
    });
    move || {
        let Some((task, card, is_repeat)) = dealt.get() else {
            return view! { <Overview deck cause start /> }.into_any();
        };
        let on_result = Callback::new(move |solved: bool| {
            if is_repeat {
                return;
            }
            round.write().extend((!solved).then(|| (card.clone(), true)));
            let (game, ply) = (card.game.clone(), card.mistake.ply);
            library.run(async move |store, profile| {
                let days = store.record_attempt(&profile, &game, ply, solved).await?.days_from(now_ms());
                aside.try_set(format!("This position comes back in {}.", text::count(days, "day")));
                Ok(())
            });
        });
        untrack(|| view! { <Exercise task on_result next=("Next", next) aside /> }.into_any())
    }
}

/// Takes the next card whose game can be opened.
async fn deal(round: RwSignal<Vec<(Card, bool)>>, aside: RwSignal<String>) -> Option<(Task, Card, bool)> {
    let library = context::library();
    let (store, _) = library.ready().await.ok()?;
    while !round.read_untracked().is_empty() {
        let (card, is_repeat) = round.write().remove(0);
        // Another tab may have deleted it since the round began.
        if untrack(|| library.row(&card.game)).is_none_or(|row| row.deleted) {
            continue;
        }
        let Some(game) = context::notices().check(store.game(&card.game).await) else { continue };
        let Some(node) = game.main_line().nth(card.mistake.ply.saturating_sub(1) as usize) else { continue };
        aside.set(format!("{} more in this round.", round.read_untracked().len()));
        let task = Task::improve(
            game.line_to(node),
            format!("Against {} you played {}.", card.opponent, card.mistake.name),
        );
        return Some((task, card, is_repeat));
    }
    None
}

#[component]
fn Overview(deck: Memo<Deck>, cause: Option<Cause>, start: Callback<()>) -> impl IntoView {
    let state = move || {
        match deck.get() {
        Deck { due: 0, new: 0, next: None, .. } => view! {
            <p>"Each mistake, miss and blunder in your reviewed games becomes a position to practise. There are none yet."</p>
            <a class="button primary" href="#/library">"Fetch your games"</a>
        }
        .into_any(),
        Deck { due: 0, new: 0, next: Some(next), .. } => {
            view! { <p>{format!("All done for now. The next position is due in {}.", text::count(next.days_from(now_ms()), "day"))}</p> }.into_any()
        }
        Deck { due, new, .. } => view! {
            <p>{format!("{due} due again, {new} new. Find a better move before you see the answer.")}</p>
            <button class="primary" on:click=move |_| start.run(())>"Start"</button>
        }
        .into_any(),
    }
    };
    view! {
        <main class="page">
            <h1>"Train"</h1>
            <p class="lead">"Positions come back just before you would forget them: soon if you miss them, and ever later as you get them right."</p>
            <div class="tiles pair">
                <section class="card"><h2>{cause.map_or("Your mistakes".into(), Cause::title)}</h2>{state}</section>
                <section class="card">
                    <h2>"Puzzles"</h2>
                    <p>"Tactics from real games, with a rating that follows you. They need no games of your own."</p>
                    <a class="button" href="#/puzzles">"Solve puzzles"</a>
                </section>
            </div>
        </main>
    }
}
