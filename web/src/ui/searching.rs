//! Running the searches that a review asks for.

use super::context;
use crate::browser::engine::EngineError;
use crate::browser::{breathe, uptime_ms};
use leptos::prelude::*;
use std::cell::Cell;
use whiteout_game::review::{Effort, Query, Review, Verdict};
use whiteout_game::tree::{Game, NodeId};

/// Results are drawn in batches, so that a burst of them does not hold up the page.
const REDRAW_MS: u64 = 150;

/// A review at the standard effort that does not know the book yet.
pub fn blank_review(game: Game) -> Review {
    Review::new(game, Effort::Standard, Default::default())
}

/// Searches until `nodes` are graded and explained. `on_progress` is told the share that is done.
pub async fn settle(
    review: RwSignal<Review>,
    nodes: &[NodeId],
    on_progress: &dyn Fn(f64),
) -> Result<(), EngineError> {
    answer(review, |review| review.pending(nodes), on_progress).await
}

/// Runs the rounds of searches that `pending` asks for, until it asks for none.
pub async fn answer(
    review: RwSignal<Review>,
    pending: impl Fn(&Review) -> Vec<Query>,
    on_progress: &dyn Fn(f64),
) -> Result<(), EngineError> {
    let mut done = 0.0;
    while let round @ [_, ..] = &review.with_untracked(&pending)[..] {
        // The number of rounds is not known ahead, so each takes a share of what is left.
        let share = 0.55 * (1.0 - done);
        run(review, round, &|part| on_progress(done + share * part)).await?;
        done += share;
        review.notify();
        breathe().await;
    }
    Ok(())
}

/// Runs one round. Each search is made only when an engine is free for it, which keeps a long game small.
pub async fn run(
    review: RwSignal<Review>,
    round: &[Query],
    on_progress: &dyn Fn(f64),
) -> Result<(), EngineError> {
    // A redraw looks at every move.
    let pause = REDRAW_MS + review.read_untracked().game.node_count() as u64 / 2;
    let (done, last_drawn) = (Cell::new(0), Cell::new(uptime_ms()));
    let record = |query, answer| {
        review.write_untracked().record(query, answer);
        done.set(done.get() + 1);
        if uptime_ms() >= last_drawn.get() + pause {
            last_drawn.set(uptime_ms());
            review.notify();
            on_progress(f64::from(done.get()) / round.len() as f64);
        }
    };
    let searches = round.iter().map(|&query| (query, review.read_untracked().search(query)));
    context::reviewer().run(searches, record).await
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
    result.map_err(|error| context::report(error.to_string())).ok()
}
