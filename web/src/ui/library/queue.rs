//! Reviewing the library's games in the background, newest first.

use super::store::{Access, Library};
use crate::browser::storage;
use crate::model::{text, versioned};
use crate::ui::{searching, services, task};
use leptos::prelude::*;
use serde::{Deserialize, Serialize};
use whiteout_core::Position;
use whiteout_game::review::{Effort, Review};
use whiteout_game::tree::Game;

const STORAGE_KEY: &str = "queue";

/// Each review is stored as it ends, so this is all that a reload has to keep.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
struct Run {
    /// How many games there were to review; 0 if nothing is queued.
    total: usize,
    paused: bool,
}

#[derive(Clone, Copy, Default)]
pub struct Queue(RwSignal<Run>);

fn waiting(library: Library) -> usize {
    library.entries.read().iter().filter(|entry| entry.review.is_none()).count()
}

impl Queue {
    pub(super) fn load(self) {
        self.0
            .set(storage::load(STORAGE_KEY).and_then(|text| versioned::read(&text).ok()).unwrap_or_default());
    }

    pub fn start(self) {
        self.set(Run { total: untrack(|| waiting(services::library())), paused: false });
    }

    fn set(self, run: Run) {
        storage::save(STORAGE_KEY, &versioned::write(&run));
        self.0.set(run);
    }

    pub(super) fn serve(self, library: Library, is_idle: Signal<bool>) {
        let is_due = Memo::new(move |_| {
            is_idle.get()
                && library.access.get() == Access::Open
                && self.0.with(|run| run.total > 0 && !run.paused)
        });
        let review = RwSignal::new(searching::blank_review(Game::new(Position::default())));
        task::follow(move || {
            let is_due = is_due.get();
            async move {
                if is_due {
                    let is_done = work(library, review).await.is_some();
                    self.set(if is_done {
                        Run::default()
                    } else {
                        Run { paused: true, ..self.0.get_untracked() }
                    });
                }
            }
        });
    }
}

/// `None` after a failure, which the player has been told of.
async fn work(library: Library, review: RwSignal<Review>) -> Option<()> {
    let Some(openings) = services::reviewer().openings().await else {
        services::report(
            "The opening book could not be loaded, so reviewing is paused. Check your connection.",
        );
        return None;
    };
    let mut damaged: Vec<String> = Vec::new();
    loop {
        let next = library
            .entries
            .read_untracked()
            .iter()
            .find(|entry| entry.review.is_none() && !damaged.contains(&entry.id))
            .map(|entry| entry.id.clone());
        let Some(id) = next else { return Some(()) };
        match library.game(&id).await {
            Ok(game) => review.set(Review::new(game, Effort::Standard, openings.clone())),
            Err(reason) => {
                services::report(reason);
                damaged.push(id);
                continue;
            }
        }
        let nodes = review.read_untracked().main_nodes();
        searching::check(searching::settle(review, &nodes, &|_| ()).await)?;
        library.record_review_of(&id, &review.get_untracked()).await?;
    }
}

#[component]
pub fn QueuePanel() -> impl IntoView {
    let library = services::library();
    let (queue, left) = (library.queue, Memo::new(move |_| waiting(library)));
    let total = move || queue.0.get().total.max(left.get());
    let is_paused = move || queue.0.get().paused;
    let idle = move || {
        view! {
            <span>{move || format!("{} not reviewed yet.", text::count(left.get(), "game"))}</span>
            <button class="primary" on:click=move |_| queue.start()>"Review all"</button>
        }
    };
    view! {
        <Show when=move || { left.get() > 0 }>
            <section class="card row queue" aria-label="Review queue">
                <Show when=move || { queue.0.get().total > 0 } fallback=idle>
                    <span role="status">{move || format!("{}: {} of {} reviewed", if is_paused() { "Paused" } else { "Reviewing" }, total() - left.get(), total())}</span>
                    <button on:click=move |_| queue.set(Run { paused: !is_paused(), total: total() })>{move || if is_paused() { "Resume" } else { "Pause" }}</button>
                    <button on:click=move |_| queue.set(Run::default())>"Cancel"</button>
                    <progress aria-label="Reviews" max=total value=move || total() - left.get()></progress>
                    <p class="quiet">"It waits while you play, review or train, and goes on after a reload."</p>
                </Show>
            </section>
        </Show>
    }
}
