//! The games that wait to be reviewed in the background.
//!
//! A queue only names games. Which of them are done follows from their entries, so a review that
//! ends anywhere, a deletion or a corrected side needs no change of the queue.

use crate::digest::Digest;
use crate::store::{Record, Table};
use crate::versioned::Versioned;
use crate::{Catalog, GameId, Library, Profile, ProfileId, Result, Row};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

pub(crate) const KEY: &str = "queue";

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Queue {
    games: BTreeSet<GameId>,
    paused: bool,
}

impl Versioned for Queue {}

impl Record for Queue {
    const TABLE: Table = Table::Queues;
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct QueueStatus {
    /// Newest first.
    pub waiting: Vec<GameId>,
    pub done: usize,
    pub paused: bool,
}

impl Row {
    /// Whether a queue would review it, or bring its review up to date.
    pub fn needs_review(&self) -> bool {
        self.counts() && self.own().is_none_or(Digest::is_outdated)
    }
}

impl Catalog {
    pub fn queue(&self, profile: &Profile) -> QueueStatus {
        let Some(queue) = self.queues.get(&profile.id.key(KEY)) else { return QueueStatus::default() };
        let rows = queue.games.iter().filter_map(|id| self.row(profile, id)).filter(Row::counts);
        let (mut waiting, done): (Vec<Row>, Vec<Row>) = rows.partition(Row::needs_review);
        waiting.sort_by(Row::newest_first);
        QueueStatus {
            waiting: waiting.iter().map(|row| row.entry.id.clone()).collect(),
            done: done.len(),
            paused: queue.paused,
        }
    }
}

impl Library {
    /// Queues those of the profile's `count` latest games that need a review, and returns how many do.
    pub async fn queue_latest(&self, profile: &ProfileId, count: usize) -> Result<usize> {
        self.queue_first(profile, count, Row::counts).await
    }

    /// Queues the `count` latest of the games that need a review, and returns how many there are.
    pub async fn queue_unreviewed(&self, profile: &ProfileId, count: usize) -> Result<usize> {
        self.queue_first(profile, count, Row::needs_review).await
    }

    async fn queue_first(&self, profile: &ProfileId, count: usize, among: fn(&Row) -> bool) -> Result<usize> {
        let (catalog, profile) = (self.catalog().await?, self.profile(profile).await?);
        let latest = catalog.games(&profile).into_iter().filter(among).take(count);
        let ids: Vec<GameId> = latest.filter(Row::needs_review).map(|row| row.entry.id.clone()).collect();
        let is_done = |id: &GameId| catalog.row(&profile, id).is_some_and(|row| !row.needs_review());
        self.change_queue(&profile.id, |queue| {
            // A finished queue starts its count anew.
            if queue.games.iter().all(is_done) {
                *queue = Queue::default();
            }
            queue.games.extend(ids.iter().cloned());
        })
        .await?;
        Ok(ids.len())
    }

    pub async fn pause_queue(&self, profile: &ProfileId, paused: bool) -> Result<()> {
        self.change_queue(profile, |queue| queue.paused = paused).await
    }

    pub async fn clear_queue(&self, profile: &ProfileId) -> Result<()> {
        self.change_queue(profile, |queue| *queue = Queue::default()).await
    }

    /// For a game that cannot be reviewed.
    pub async fn drop_from_queue(&self, profile: &ProfileId, id: &GameId) -> Result<()> {
        self.change_queue(profile, |queue| _ = queue.games.remove(id)).await
    }

    async fn change_queue(&self, profile: &ProfileId, change: impl Fn(&mut Queue)) -> Result<()> {
        let key = profile.key(KEY);
        self.transaction(async |tx| {
            let mut queue = tx.get(&key).await?.unwrap_or_default();
            change(&mut queue);
            tx.put(&key, &queue);
            Ok(())
        })
        .await
    }
}
