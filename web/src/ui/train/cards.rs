//! A round of cards from the player's own games.

use super::{exercise::Exercise, overview::Overview, quota::back_to_session, task::Task};
use crate::browser::now_ms;
use crate::model::text;
use crate::ui::{context, states::Loading, task};
use leptos::prelude::*;
use whiteout_core::GameLine;
use whiteout_library::{Cause, cards::Card};

/// With `cause`, the key of a weakness, only its cards are dealt. With a `quota`, so many are, for today's session.
#[component]
pub fn CardsScreen(cause: Option<String>, quota: Option<usize>) -> impl IntoView {
    let (library, cause) = (context::library(), cause.as_deref().and_then(Cause::from_key));
    let deck = Memo::new(move |_| library.catalog.read().deck(&library.profile.read(), cause, now_ms()));
    // The cards that are left, each with whether it has been failed in this round already.
    let round = RwSignal::new(Vec::<(Card, bool)>::new());
    let (dealt, aside) = (RwSignal::new(None::<(Task, Card, bool)>), RwSignal::new(String::new()));
    let (turn, score) = (RwSignal::new(0), StoredValue::new((0, 0)));
    task::follow(move || {
        turn.track();
        async move {
            match deal(round, aside).await {
                None if quota.is_some() => back_to_session(),
                card => dealt.set(card),
            }
        }
    });
    let next = Callback::new(move |()| *turn.write() += 1);
    let start = Callback::new(move |()| {
        score.set_value((0, 0));
        round.set(
            deck.get_untracked()
                .round
                .into_iter()
                .take(quota.unwrap_or(usize::MAX))
                .map(|card| (card, false))
                .collect(),
        );
        next.run(());
    });
    if quota.is_some() {
        start.run(());
    }
    move || {
        let Some((task, card, is_repeat)) = dealt.get() else {
            if quota.is_some() {
                return view! { <Loading text="Loading…" /> }.into_any();
            }
            return view! { <Overview deck cause score=score.get_value() start /> }.into_any();
        };
        let on_result = Callback::new(move |solved: bool| {
            if is_repeat {
                return;
            }
            score.update_value(|(right, all)| (*right, *all) = (*right + usize::from(solved), *all + 1));
            round.write().extend((!solved).then(|| (card.clone(), true)));
            let (game, ply) = (card.game.clone(), card.mistake.ply);
            library.run(async move |store, profile| {
                let days = store.record_attempt(&profile, &game, ply, solved).await?.days_from(now_ms());
                aside.try_set(format!("Comes back in {}", text::count(days, "day")));
                Ok(())
            });
        });
        let title: String = cause.map_or("Your mistakes".into(), Cause::title);
        untrack(|| view! { <Exercise title task on_result next=("Next", next) aside /> }.into_any())
    }
}

/// Takes the next card whose game can be opened.
async fn deal(round: RwSignal<Vec<(Card, bool)>>, aside: RwSignal<String>) -> Option<(Task, Card, bool)> {
    while !round.read_untracked().is_empty() {
        let (card, is_repeat) = round.write().remove(0);
        let Some(line) = line_of(&card).await else { continue };
        aside.set(format!("{} more in this round", round.read_untracked().len()));
        let task =
            Task::improve(line, format!("Against {} you played {}.", card.opponent, card.mistake.name));
        return Some((task, card, is_repeat));
    }
    None
}

/// The card's game, up to and with its error.
pub async fn line_of(card: &Card) -> Option<GameLine> {
    let library = context::library();
    let (store, _) = library.ready().await.ok()?;
    // Another tab may have deleted it since the round began.
    untrack(|| library.row(&card.game)).filter(|row| !row.deleted)?;
    let game = context::notices().check(store.game(&card.game).await)?;
    Some(game.line_to(game.main_line().nth(card.mistake.ply.saturating_sub(1) as usize)?))
}
