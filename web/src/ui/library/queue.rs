//! Reviewing the profile's games in the background, newest first.

use crate::browser::{engine::EngineError, lock::Lock};
use crate::model::text;
use crate::ui::context::{self, Access};
use crate::ui::{searching, task};
use leptos::prelude::*;
use whiteout_core::Position;
use whiteout_game::review::Review;
use whiteout_game::tree::Game;
use whiteout_library::{Error, GameId, Library, ProfileId, QueueStatus};

/// What a large library is offered first.
const LATEST: usize = 50;

#[derive(Debug, thiserror::Error)]
enum Failure {
    #[error(transparent)]
    Library(#[from] Error),
    #[error(transparent)]
    Engine(#[from] EngineError),
    #[error("The opening book could not be loaded, so reviewing is paused. Check your connection.")]
    NoBook,
}

/// Works through the queue whenever `is_idle`, in one tab at a time.
pub fn review_in_background(is_idle: Signal<bool>) {
    let library = context::library();
    let queue = move || library.catalog.read().queue(&library.profile.read());
    let due = Memo::new(move |_| {
        let queue = (is_idle.get() && library.access.get() == Access::Open).then(queue)?;
        (!queue.paused && !queue.waiting.is_empty()).then(|| library.profile.read().id.clone())
    });
    let review = RwSignal::new(searching::blank_review(Game::new(Position::default())));
    task::follow(move || {
        let due = due.get();
        async move {
            let (Some(profile), Ok((store, _))) = (due, library.ready().await) else { return };
            let _only_tab = Lock::take(&format!("queue.{profile}")).await;
            while let Some(id) = untrack(queue).waiting.first() {
                if let Err(failure) = review_game(&store, &profile, id, review).await {
                    context::report(failure);
                    _ = store.pause_queue(&profile, true).await;
                    return;
                }
            }
        }
    });
}

async fn review_game(
    store: &Library,
    profile: &ProfileId,
    id: &GameId,
    review: RwSignal<Review>,
) -> Result<(), Failure> {
    let openings = context::reviewer().openings().await.ok_or(Failure::NoBook)?;
    let is_kept = match store.resume_review(id, openings).await {
        Ok(resumed) => {
            let nodes = resumed.main_nodes();
            review.set(resumed);
            searching::settle(review, &nodes, &|_| ()).await?;
            store.record_review(id, &review.get_untracked()).await?
        }
        Err(Error::DamagedGame | Error::NoSuchGame) => {
            context::report("A stored game is damaged, so it was not reviewed.");
            false
        }
        Err(error) => return Err(error.into()),
    };
    if !is_kept {
        store.drop_from_queue(profile, id).await?;
    }
    Ok(())
}

fn status(queue: &QueueStatus) -> String {
    let (state, total) =
        (if queue.paused { "Paused" } else { "Reviewing" }, queue.done + queue.waiting.len());
    format!("{state}: {} of {total} reviewed", queue.done)
}

/// One line, while games wait.
#[component]
pub fn QueueProgress() -> impl IntoView {
    let library = context::library();
    let queue = Memo::new(move |_| library.catalog.read().queue(&library.profile.read()));
    view! { <p class="quiet" role="status">{move || (!queue.read().waiting.is_empty()).then(|| status(&queue.read()))}</p> }
}

#[component]
pub fn QueuePanel() -> impl IntoView {
    let library = context::library();
    let queue = Memo::new(move |_| library.catalog.read().queue(&library.profile.read()));
    let left = Memo::new(move |_| library.games.read().iter().filter(|row| row.needs_review()).count());
    let (done, is_paused) = (move || queue.read().done, move || queue.read().paused);
    let total = move || done() + queue.read().waiting.len();
    let start = move |count: usize| {
        library.run(async move |store, profile| {
            store.queue_unreviewed(&profile, count).await?;
            store.pause_queue(&profile, false).await
        });
    };
    let pause = move |_| {
        let paused = !is_paused();
        library.run(async move |store, profile| store.pause_queue(&profile, paused).await);
    };
    let cancel = move |_| library.run(async move |store, profile| store.clear_queue(&profile).await);
    let backlog = move || {
        let new = library.games.read().iter().filter(|row| row.counts() && row.own().is_none()).count();
        let parts = [
            (new, "not reviewed yet."),
            (left.get().saturating_sub(new), "reviewed before the coach gave reasons."),
        ];
        let parts = parts.into_iter().filter(|(count, _)| *count > 0);
        parts
            .map(|(count, state)| format!("{} {state}", text::count(count, "game")))
            .collect::<Vec<_>>()
            .join(" ")
    };
    let idle = move || {
        let is_large = move || left.get() > LATEST;
        view! {
            <span>{backlog}</span>
            <button class="primary" hidden=move || !is_large() on:click=move |_| start(LATEST)>{format!("Review {LATEST} more")}</button>
            <button class:primary=move || !is_large() on:click=move |_| start(usize::MAX)>"Review all"</button>
        }
    };
    view! {
        <Show when=move || { left.get() > 0 }>
            <section class="card row queue" aria-label="Review queue">
                <Show when=move || !queue.read().waiting.is_empty() fallback=idle>
                    <span role="status">{move || status(&queue.read())}</span>
                    <button on:click=pause>{move || if is_paused() { "Resume" } else { "Pause" }}</button>
                    <button on:click=cancel>"Cancel"</button>
                    <progress aria-label="Reviews" max=total value=done></progress>
                    <p class="quiet">"It waits while you play, review or train, and goes on after a reload."</p>
                </Show>
            </section>
        </Show>
    }
}
