//! The moves of a repertoire as cards, on the same schedule as the others.

use crate::cards::{History, Schedule};
use crate::{Catalog, GameId, Index, Library, ProfileId, Result, Row, StudyId};
use whiteout_core::{Color, Position};
use whiteout_game::explorer::Key;
use whiteout_game::repertoire::{Departure, Repertoire};
use whiteout_game::tree::Game;

/// Only the latest games with a colour can make its cards due: older ones were played before the repertoire.
const LATEST_GAMES: usize = 20;

/// Where a card stands. The more pressing comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Standing {
    /// By its schedule, or because its move was forgotten in a game.
    Due,
    New,
    /// Until this time.
    Resting(u64),
}

impl Standing {
    pub fn needs_work(self) -> bool {
        self <= Self::New
    }
}

/// What the names of its cards begin with.
pub(crate) const PREFIX: &str = "line-";

/// A position has one side to move, so it belongs to one repertoire.
fn key(profile: &ProfileId, position: &Position) -> String {
    profile.key(&format!("{PREFIX}{}", Key::of(position)))
}

impl Catalog {
    /// It is empty until the profile has made one.
    pub fn repertoire(&self, profile: &ProfileId, side: Color) -> Result<Repertoire> {
        let tree =
            self.analysis(profile, &StudyId::repertoire(side)).map(|analysis| analysis.game()).transpose()?;
        Ok(Repertoire::new(&tree.unwrap_or_else(|| Game::new(Position::default())), side))
    }

    /// Of the card that asks for the repertoire's move in `position`.
    pub fn standing(&self, profile: &ProfileId, position: &Position, now: u64) -> Standing {
        self.standing_of(&key(profile, position), now)
    }

    pub(crate) fn standing_of(&self, key: &str, now: u64) -> Standing {
        let Some(history) = self.cards.get(key) else { return Standing::New };
        let is_forgotten = |since: u64| history.lapses.values().any(|&at| at > since);
        match history.schedule() {
            Some(schedule) if schedule.due > now && !is_forgotten(schedule.seen) => {
                Standing::Resting(schedule.due)
            }
            _ => Standing::Due,
        }
    }
}

/// The latest of `rows` in which the profile had the repertoire's colour, and where each left it.
pub fn departures(repertoire: &Repertoire, rows: &[Row], index: &Index) -> Vec<(Row, Departure)> {
    let own = rows.iter().filter(|row| row.counts() && row.side == Some(repertoire.side)).take(LATEST_GAMES);
    own.filter_map(|row| Some((row.clone(), repertoire.departure(index.plies(row))?))).collect()
}

impl Library {
    /// Records an attempt at the repertoire's move in `position`, and returns when it is due again.
    pub async fn record_drill(
        &self,
        profile: &ProfileId,
        position: &Position,
        solved: bool,
    ) -> Result<Schedule> {
        self.transaction(async |tx| tx.record_attempt(&key(profile, position), solved).await).await
    }

    /// Makes the card of `position` due, once for each game in which its move was forgotten.
    pub async fn record_lapse(&self, profile: &ProfileId, position: &Position, game: &GameId) -> Result<()> {
        let key = key(profile, position);
        self.transaction(async |tx| {
            let mut history: History = tx.get(&key).await?.unwrap_or_default();
            history.lapses.entry(game.clone()).or_insert(tx.now);
            tx.put(&key, &history);
            Ok(())
        })
        .await
    }
}
