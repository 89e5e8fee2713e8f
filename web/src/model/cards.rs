//! The owner's errors as cards, and when each is due.

use super::entry::{Entry, Slip};
use super::insights::Cause;
use rs_fsrs::{Parameters, Rating};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use whiteout_game::review::{Class, Verdict};

const DAY_MS: u64 = 86_400_000;
/// A card is due a little early, so that practising at about the same time each day finds it.
const GRACE_MS: u64 = DAY_MS / 6;
const ROUND: usize = 15;
/// A move that loses fewer points of winning chances is as good as the best.
const AS_GOOD: f64 = 4.0;

/// By the card's key.
pub type Schedules = BTreeMap<String, Schedule>;

/// FSRS's state of one card. Times are in milliseconds since 1970.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Schedule {
    pub seen: u64,
    pub due: u64,
    stability: f64,
    difficulty: f64,
}

impl Schedule {
    pub fn after(earlier: Option<Self>, solved: bool, now: u64) -> Self {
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
        Self { seen: now, due: now + days.max(1) * DAY_MS - GRACE_MS, stability, difficulty }
    }

    pub fn days_from(self, now: u64) -> usize {
        self.due.saturating_sub(now).div_ceil(DAY_MS) as usize
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Card {
    pub game: String,
    pub slip: Slip,
    pub opponent: String,
}

impl Card {
    pub fn key(&self) -> String {
        format!("{}:{}", self.game, self.slip.ply)
    }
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

impl Deck {
    pub fn new(entries: &[Entry], schedules: &Schedules, cause: Option<Cause>, now: u64) -> Self {
        let (mut due, mut new, mut next) = (Vec::new(), Vec::new(), None::<Schedule>);
        for entry in entries {
            let slips = entry.own().into_iter().flat_map(|own| &own.slips);
            for slip in slips.filter(|slip| cause.is_none_or(|cause| cause == Cause::of(slip))) {
                let card =
                    Card { game: entry.id.clone(), slip: slip.clone(), opponent: entry.opponent().into() };
                match schedules.get(&card.key()) {
                    None => new.push(card),
                    Some(schedule) if schedule.due <= now => due.push(card),
                    Some(&schedule) => next = next.filter(|next| next.due < schedule.due).or(Some(schedule)),
                }
            }
        }
        Self { due: due.len(), new: new.len(), next, round: due.into_iter().chain(new).take(ROUND).collect() }
    }
}

pub fn is_as_good_as_the_best(verdict: &Verdict) -> bool {
    !verdict.class.is_error()
        && (matches!(verdict.class, Class::Best | Class::Great | Class::Brilliant | Class::Forced)
            || verdict.win_before - verdict.win_after < AS_GOOD)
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
