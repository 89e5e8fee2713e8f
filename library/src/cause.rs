//! The one cause under which an error is counted and practised.

use crate::digest::{Mistake, Severity};
use whiteout_game::baselines::WON;
use whiteout_game::coach::Kind;
use whiteout_game::puzzle::Theme;
use whiteout_game::review::accuracy::Phase;

/// In percent of the starting time.
pub(crate) const TIME_TROUBLE: u8 = 10;

/// Each error has just one cause, so that costs add up. The last three are for errors without a reason.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cause {
    Clock,
    Reason(Kind),
    Missed,
    Relaxed,
    Judgement(Phase),
}

impl Cause {
    pub fn all() -> impl Iterator<Item = Self> {
        [Self::Clock, Self::Missed, Self::Relaxed]
            .into_iter()
            .chain(Kind::all().map(Self::Reason))
            .chain(Phase::ALL.map(Self::Judgement))
    }

    pub fn of(mistake: &Mistake) -> Self {
        match mistake.reason() {
            _ if mistake.clock.is_some_and(|left| left < TIME_TROUBLE) => Self::Clock,
            Some(kind) => Self::Reason(kind),
            None if mistake.class == Severity::Miss => Self::Missed,
            None if mistake.chances[0] >= WON => Self::Relaxed,
            None => Self::Judgement(mistake.phase()),
        }
    }

    /// Whether practising this cause takes in `mistake`. A fork in time trouble is still a fork.
    pub(crate) fn covers(self, mistake: &Mistake) -> bool {
        match self {
            Self::Reason(kind) => mistake.reason() == Some(kind),
            cause => cause == Self::of(mistake),
        }
    }

    /// The puzzles that practise it.
    pub fn theme(self) -> Option<Theme> {
        match self {
            Self::Reason(Kind::Tactic(motif)) => Some(Theme::Tactic(motif)),
            Self::Reason(Kind::Mate | Kind::MateThreat) => Some(Theme::MateIn(2)),
            _ => None,
        }
    }

    /// Its name in addresses.
    pub fn key(self) -> &'static str {
        match self {
            Self::Clock => "clock",
            Self::Reason(kind) => kind.name(),
            Self::Missed => "missed",
            Self::Relaxed => "winning",
            Self::Judgement(phase) => phase.name(),
        }
    }

    pub fn from_key(key: &str) -> Option<Self> {
        Self::all().find(|cause| cause.key() == key)
    }

    pub fn title(self) -> String {
        match self {
            Self::Clock => "Time trouble".into(),
            Self::Reason(kind) => kind.title().into(),
            Self::Missed => "Missing your chances".into(),
            Self::Relaxed => "Slipping when winning".into(),
            Self::Judgement(phase) => format!("Decisions in the {}", phase.name().to_lowercase()),
        }
    }

    /// What to do about it, in one sentence.
    pub fn advice(self) -> &'static str {
        match self {
            Self::Clock => "Play the obvious moves quickly, and keep your time for the hard ones.",
            Self::Reason(kind) => kind.advice(),
            Self::Missed => "After each move of your opponent's, ask what it has left open.",
            Self::Relaxed => "When you are ahead, look for your opponent's counterplay first.",
            Self::Judgement(_) => "Compare two or three moves before you choose one.",
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_cause_has_an_address_of_its_own() {
        assert!(Cause::all().all(|cause| Cause::from_key(cause.key()) == Some(cause)));
    }
}
