//! Running the searches that a review asks for.

use super::services;
use crate::browser::engine::EngineError;
use leptos::prelude::*;
use std::cell::Cell;
use whiteout_game::review::{Effort, Review, Verdict};
use whiteout_game::tree::{Game, NodeId};

/// Results are drawn in batches, so that a burst of them does not hold up the page.
const REDRAW_MS: u64 = 150;

/// A review at the standard effort that does not know the book yet.
pub fn blank_review(game: Game) -> Review {
    Review::new(game, Effort::Standard, Default::default())
}

/// Searches until `nodes` are graded. `on_progress` is told the share that is done.
pub async fn settle(
    review: RwSignal<Review>,
    nodes: &[NodeId],
    on_progress: &dyn Fn(f64),
) -> Result<(), EngineError> {
    let (done, last_drawn) = (Cell::new(0.0), Cell::new(0));
    loop {
        let round: Vec<_> = review.with_untracked(|review| {
            review.pending(nodes).into_iter().map(|query| (query, review.search(query))).collect()
        });
        if round.is_empty() {
            return Ok(());
        }
        // The number of rounds is not known ahead, so each takes a share of what is left.
        let step = 0.55 * (1.0 - done.get()) / round.len() as f64;
        let record = |query, finding| {
            review.write_untracked().record(query, finding);
            done.set(done.get() + step);
            if crate::browser::uptime_ms() >= last_drawn.get() + REDRAW_MS {
                last_drawn.set(crate::browser::uptime_ms());
                review.notify();
                on_progress(done.get());
            }
        };
        services::reviewer().run(round, record).await?;
        review.notify();
        crate::browser::breathe().await;
    }
}

/// The coach's word on the move at `node`.
pub async fn verdict(review: RwSignal<Review>, node: NodeId) -> Result<Option<Verdict>, EngineError> {
    settle(review, &[node], &|_| ()).await?;
    Ok(review.read_untracked().verdict(node))
}

/// The coach's word on the best move after `node`.
pub async fn advice(review: RwSignal<Review>, node: NodeId) -> Result<Option<Verdict>, EngineError> {
    settle(review, &[node], &|_| ()).await?;
    // A deeper look at the first choice may change it.
    loop {
        let Some(next) = review.write().play_best(node) else { return Ok(None) };
        let verdict = verdict(review, next).await?;
        if review.write().play_best(node) == Some(next) {
            return Ok(verdict);
        }
    }
}

/// Tells the player if the engine has failed.
pub fn check<T>(result: Result<T, EngineError>) -> Option<T> {
    result.map_err(|error| services::report(error.to_string())).ok()
}
