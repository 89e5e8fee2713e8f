//! The searches that fill the review: all labels first, then the reasons, the one on screen ahead of the rest.

use super::state::{Mode, Progress, State};
use crate::browser::engine::EngineError;
use crate::browser::{breathe, uptime_ms};
use crate::ui::{context, searching, task};
use leptos::prelude::*;
use std::collections::HashSet;
use whiteout_game::review::{Effort, Query, Review};
use whiteout_game::tree::NodeId;

/// How many searches for reasons run before the move on screen gets its turn again.
const TURN: usize = 24;
/// The coach's work on this thread stops for the page after so long.
const SLICE_MS: u64 = 20;

pub fn start(state: State, saved: Option<String>) {
    let (saved, retry, notices) = (StoredValue::new(saved), ArcTrigger::new(), context::notices());
    let report = {
        let retry = retry.clone();
        move |error: EngineError| {
            let retry = retry.clone();
            notices.offer(error.to_string(), "Try again", move || retry.notify());
        }
    };
    // Counts the reviews begun: each starts without the searches of the one before.
    let begun = RwSignal::new(0);
    task::follow({
        let (retry, report) = (retry.clone(), report.clone());
        move || {
            retry.track();
            let (effort, report) = (state.effort.get(), report.clone());
            async move {
                begin(state, effort, saved.get_value()).await;
                *begun.write() += 1;
                let result = review_game(state).await;
                state.progress.set(if result.is_ok() { Progress::Done } else { Progress::Stopped });
                result.unwrap_or_else(report);
            }
        }
    });
    let is_done = Memo::new(move |_| state.progress.get() == Progress::Done);
    task::follow(move || {
        let (node, is_threat, report) =
            (state.current.get(), state.mode.get() == Mode::Threat, report.clone());
        let mut nodes = Vec::from_iter(Some(node).filter(|node| !state.played.read_value().contains(node)));
        // A deeper look for a move of the player's may reopen the game's own moves beside it.
        if is_done.get() {
            nodes.extend(state.played.read_value().iter().skip(state.ply()).take(2));
        }
        let has_begun = begun.get() > 0;
        async move {
            let pending = |review: &Review| {
                if is_threat { review.pending_threat(node) } else { review.pending(&nodes) }
            };
            if has_begun {
                searching::answer(state.review, pending, &|_| ()).await.unwrap_or_else(report);
            }
        }
    });
}

async fn begin(state: State, effort: Effort, saved: Option<String>) {
    state.progress.set(Progress::Labels(0.0));
    let openings = context::reviewer().openings().await;
    state.lacks_book.set(openings.is_none());
    state.review.update(|review| {
        *review = Review::new(review.game.clone(), effort, openings.unwrap_or_default());
        review.restore(&saved.unwrap_or_default());
    });
}

async fn review_game(state: State) -> Result<(), EngineError> {
    let (review, nodes) = (state.review, state.played.get_value());
    searching::answer(review, |review| review.pending_labels(&nodes), &|done| {
        state.progress.set(Progress::Labels(done))
    })
    .await?;
    state.progress.set(Progress::Reasons);
    let on_screen = |review: &Review| {
        let node = state.current.get_untracked();
        if nodes.contains(&node) { review.pending(&[node]) } else { Vec::new() }
    };
    let mut open = nodes.clone();
    while !open.is_empty() {
        searching::answer(review, on_screen, &|_| ()).await?;
        for turn in next_round(review, &mut open).await.chunks(TURN) {
            searching::answer(review, on_screen, &|_| ()).await?;
            searching::run(review, turn, &|_| ()).await?;
        }
    }
    review.notify();
    Ok(())
}

/// What the reasons of the `open` moves still need. Those that need nothing are taken off the list.
async fn next_round(review: RwSignal<Review>, open: &mut Vec<NodeId>) -> Vec<Query> {
    let (mut round, mut seen, mut since) = (Vec::new(), HashSet::new(), uptime_ms());
    for node in std::mem::take(open) {
        let queries = review.read_untracked().pending(&[node]);
        open.extend((!queries.is_empty()).then_some(node));
        round.extend(queries.into_iter().filter(|&query| seen.insert(query)));
        if uptime_ms() >= since + SLICE_MS {
            breathe().await;
            since = uptime_ms();
        }
    }
    round
}
