//! Which of an account's games have been fetched.
//!
//! Every change adds to what is known, so tabs that sync at once may make theirs in any order.

use crate::store::{Record, Table, Transaction};
use crate::versioned::Versioned;
use crate::{Account, Error, ProfileId, Result};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use whiteout_game::import::chesscom::Month;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Progress {
    /// Whether the last sync stopped with games left to fetch.
    pub is_unfinished: bool,
    /// Lichess: the times of creation whose games have all been seen. In order, and apart.
    spans: Vec<Span>,
    /// Lichess: the ids and times of those that were still being played.
    pub running: BTreeMap<String, u64>,
    /// Chess.com: the months that have been fetched.
    months: Vec<Archive>,
}

/// Milliseconds since 1970, both included. They are the site's times, never the device's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) struct Span {
    pub from: u64,
    pub to: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Archive {
    pub month: Month,
    /// When its latest game ended, in seconds since 1970.
    pub latest: u64,
    /// Whether it was fetched so late that it can gain no more games.
    pub is_final: bool,
}

impl Versioned for Progress {}

impl Record for Progress {
    const TABLE: Table = Table::Sync;
}

impl Progress {
    pub fn key(profile: &ProfileId, account: &Account) -> String {
        profile.key(&format!("{}.{}", account.site, account.name.to_lowercase()))
    }

    pub fn is_empty(&self) -> bool {
        self.spans.is_empty() && self.months.is_empty()
    }

    pub fn cover(&mut self, span: Span) {
        self.spans.push(span);
        self.spans.sort();
        self.spans.dedup_by(|later, earlier| {
            let is_joined = later.from <= earlier.to;
            if is_joined {
                earlier.to = earlier.to.max(later.to);
            }
            is_joined
        });
    }

    pub fn covers(&self, time: u64) -> bool {
        self.spans.iter().any(|span| (span.from..=span.to).contains(&time))
    }

    /// The time of the newest game that has been seen.
    pub fn newest(&self) -> Option<u64> {
        Some(self.spans.last()?.to)
    }

    /// The latest times before [`Self::newest`] that are not covered, with the covered time at each end.
    pub fn latest_gap(&self) -> Option<Span> {
        let (last, earlier) = self.spans.split_last()?;
        Some(Span { from: earlier.last().map_or(0, |span| span.to), to: last.from }).filter(|gap| gap.to > 0)
    }

    pub fn archive(&self, month: Month) -> Option<&Archive> {
        self.months.iter().find(|known| known.month == month)
    }

    /// Whether there are fetched months, and all are later than `month`.
    pub fn begins_after(&self, month: Month) -> bool {
        self.months.iter().map(|known| known.month).min() > Some(month)
    }

    pub fn add_archive(&mut self, archive: Archive) {
        match self.months.iter_mut().find(|known| known.month == archive.month) {
            Some(known) => {
                known.latest = known.latest.max(archive.latest);
                known.is_final |= archive.is_final;
            }
            None => self.months.push(archive),
        }
    }
}

impl Transaction {
    /// A record that cannot be read costs only the time to fetch its games again.
    pub(super) async fn progress(&mut self, key: &str) -> Result<Progress> {
        match self.get(key).await {
            Err(Error::Unreadable(_)) => Ok(Progress::default()),
            record => Ok(record?.unwrap_or_default()),
        }
    }
}
