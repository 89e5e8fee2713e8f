//! A profile's mistakes as cards, and when each is due.

use crate::digest::Mistake;
use crate::store::{Record, Table, Transaction};
use crate::versioned::{Migration, Versioned};
use crate::{Catalog, Cause, GameId, Library, Profile, ProfileId, Result, Row};
use rs_fsrs::{Parameters, Rating};
use serde::{Deserialize, Serialize};
use serde_json::json;
use std::collections::{BTreeMap, BTreeSet};

pub const DAY_MS: u64 = 86_400_000;
/// A card is due a little early, so that practising at about the same time each day finds it.
const GRACE_MS: u64 = DAY_MS / 6;
const ROUND: usize = 15;

/// FSRS's state of one card. Times are in milliseconds since 1970.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Schedule {
    pub seen: u64,
    pub due: u64,
    stability: f64,
    difficulty: f64,
}

/// Every attempt at a card. The schedule follows from them, so two devices' histories add up.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct History {
    /// The state from before attempts were kept.
    start: Option<Schedule>,
    /// When, and whether it was solved.
    pub(crate) attempts: BTreeSet<(u64, bool)>,
    /// The games in which a move of the repertoire was forgotten, and when each was noticed.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub(crate) lapses: BTreeMap<GameId, u64>,
}

impl Versioned for History {
    const MIGRATIONS: &'static [Migration] = &[|schedule| json!({ "start": schedule, "attempts": [] })];
}

impl Record for History {
    const TABLE: Table = Table::Cards;
}

impl Schedule {
    fn after(earlier: Option<Self>, solved: bool, now: u64) -> Self {
        let (model, rating) = (Parameters::default(), if solved { Rating::Good } else { Rating::Again });
        let (stability, difficulty) = match earlier {
            None => (model.init_stability(rating), model.init_difficulty(rating)),
            Some(Self { seen, stability, difficulty, .. }) => {
                let recall =
                    Parameters::forgetting_curve(now.saturating_sub(seen) as f64 / DAY_MS as f64, stability);
                let next = if solved {
                    model.next_recall_stability(difficulty, stability, recall, rating)
                } else {
                    model.next_forget_stability(difficulty, stability, recall).min(stability)
                };
                (next, model.next_difficulty(difficulty, rating))
            }
        };
        let days = if solved { model.next_interval(stability, 0) as u64 } else { 1 };
        Self { seen: now, due: now.saturating_add(days.max(1) * DAY_MS - GRACE_MS), stability, difficulty }
    }

    pub fn days_from(self, now: u64) -> usize {
        self.due.saturating_sub(now).div_ceil(DAY_MS) as usize
    }
}

impl History {
    pub fn schedule(&self) -> Option<Schedule> {
        let later = self.attempts.iter().filter(|(at, _)| self.start.is_none_or(|start| *at > start.seen));
        later.fold(self.start, |schedule, &(at, solved)| Some(Schedule::after(schedule, solved, at)))
    }

    pub fn attempts(&self) -> usize {
        self.attempts.len()
    }

    pub(crate) fn merge(&mut self, other: Self) {
        if other.start.map(|start| start.seen) > self.start.map(|start| start.seen) {
            self.start = other.start;
        }
        self.attempts.extend(other.attempts);
        for (game, at) in other.lapses {
            self.lapses.entry(game).and_modify(|known| *known = at.min(*known)).or_insert(at);
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Card {
    pub game: GameId,
    pub mistake: Mistake,
    pub opponent: String,
}

impl Card {
    pub(crate) fn new(row: &Row, mistake: &Mistake) -> Self {
        Self {
            game: row.entry.id.clone(),
            mistake: mistake.clone(),
            opponent: row.opponent().unwrap_or_default().into(),
        }
    }
}

pub(crate) fn key(profile: &ProfileId, game: &GameId, ply: u32) -> String {
    profile.key(&format!("{game}:{ply}"))
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Deck {
    pub due: usize,
    pub new: usize,
    /// The card that is due soonest among those that are not yet.
    pub next: Option<Schedule>,
    /// What to practise now: due cards, then new ones from the latest games.
    pub round: Vec<Card>,
}

impl Catalog {
    /// The attempts at the card of the move at `ply`.
    pub fn history(&self, profile: &ProfileId, game: &GameId, ply: u32) -> Option<&History> {
        self.cards.get(&key(profile, game, ply))
    }

    /// With a `cause`, only its cards.
    pub fn deck(&self, profile: &Profile, cause: Option<Cause>, now: u64) -> Deck {
        let (mut due, mut new, mut next) = (Vec::new(), Vec::new(), None::<Schedule>);
        let rows = self.games(profile);
        for row in &rows {
            let mistakes = row.own().into_iter().flat_map(|own| &own.mistakes);
            for mistake in mistakes.filter(|mistake| cause.is_none_or(|cause| cause.covers(mistake))) {
                match self.history(&profile.id, &row.entry.id, mistake.ply).and_then(History::schedule) {
                    None => new.push((row, mistake)),
                    Some(schedule) if schedule.due <= now => due.push((row, mistake)),
                    Some(schedule) => next = next.filter(|next| next.due < schedule.due).or(Some(schedule)),
                }
            }
        }
        let round = due.iter().chain(&new).take(ROUND).map(|&(row, mistake)| Card::new(row, mistake));
        Deck { due: due.len(), new: new.len(), next, round: round.collect() }
    }
}

impl Library {
    /// Records an attempt at the card of the move at `ply`, and returns when it is due again.
    pub async fn record_attempt(
        &self,
        profile: &ProfileId,
        game: &GameId,
        ply: u32,
        solved: bool,
    ) -> Result<Schedule> {
        let key = key(profile, game, ply);
        self.transaction(async |tx| {
            tx.entry(game).await?;
            tx.record_attempt(&key, solved).await
        })
        .await
    }
}

impl Transaction {
    pub(crate) async fn record_attempt(&mut self, key: &str, solved: bool) -> Result<Schedule> {
        let mut history: History = self.get(key).await?.unwrap_or_default();
        let earlier = history.schedule();
        // The attempt is the latest, even if the clock has been set back.
        let at = earlier.map_or(self.now, |earlier| self.now.max(earlier.seen.saturating_add(1)));
        history.attempts.insert((at, solved));
        self.put(key, &history);
        Ok(Schedule::after(earlier, solved, at))
    }

    /// Deletes every profile's history of the game's moves after the first `plies`.
    pub(crate) async fn forget_cards(&mut self, game: &GameId, plies: usize) -> Result<()> {
        for profile in self.profiles().await? {
            let prefix = profile.id.key(&format!("{game}:"));
            for name in self.names(Table::Cards, &prefix).await? {
                if name[prefix.len()..].parse().is_ok_and(|ply: usize| ply > plies) {
                    self.set_text(Table::Cards.key(name), None);
                }
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn intervals_grow_with_success_and_a_failure_comes_back_tomorrow() {
        let first = Schedule::after(None, true, 0);
        let second = Schedule::after(Some(first), true, first.due);
        assert!(first.days_from(0) >= 2 && second.days_from(first.due) > 2 * first.days_from(0));
        let failed = Schedule::after(Some(second), false, second.due);
        assert!(failed.days_from(second.due) == 1 && failed.stability < second.stability);
    }
}
