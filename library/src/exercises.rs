//! Endings to play out and positions to defend, on the same schedule as the cards.

use crate::cards::{Card, Schedule};
use crate::digest::Mistake;
use crate::drill::Standing;
use crate::{Catalog, Library, Profile, ProfileId, Result, Row};
use whiteout_game::coach::Family;
use whiteout_game::endgames::Lesson;
use whiteout_game::review::accuracy::Phase;
use whiteout_game::tree::Outcome;

/// What the names of their histories begin with.
pub(crate) const ENDING: &str = "ending-";
pub(crate) const DEFENCE: &str = "defence-";
/// Winning chances from which an ending should have been won.
const WON_ENDING: u8 = 80;

#[derive(Clone, Debug, PartialEq)]
pub enum Ending {
    Lesson(Lesson),
    /// The position before the error that let a won ending go.
    Own(Card),
}

impl Ending {
    /// Its name in addresses.
    pub fn key(&self) -> String {
        match self {
            Self::Lesson(lesson) => lesson.key.into(),
            Self::Own(card) => format!("{}-{}", card.game, card.mistake.ply),
        }
    }

    pub fn title(&self) -> String {
        match self {
            Self::Lesson(lesson) => lesson.title.into(),
            Self::Own(card) => format!("Your ending against {}", card.opponent),
        }
    }

    fn history_key(&self, profile: &ProfileId) -> String {
        profile.key(&format!("{ENDING}{}", self.key()))
    }
}

fn defence_key(profile: &ProfileId, card: &Card) -> String {
    profile.key(&format!("{DEFENCE}{}-{}", card.game, card.mistake.ply))
}

fn spoiled_ending(row: &Row) -> Option<Ending> {
    let is_spoiled =
        |mistake: &&Mistake| mistake.phase() == Phase::Endgame && mistake.chances[0] >= WON_ENDING;
    let mistake = row.own()?.mistakes.iter().rfind(is_spoiled)?;
    (!row.is_won() && row.entry.summary.outcome != Outcome::Unknown)
        .then(|| Ending::Own(Card::new(row, mistake)))
}

/// Whether the error let the opponent strike.
pub fn allowed_tactic(mistake: &Mistake) -> bool {
    !mistake.is_missed && mistake.reason().is_some_and(|kind| kind.family() == Family::Tactics)
}

impl Catalog {
    /// The profile's own spoiled endings, newest first, and then the course.
    pub fn endings(&self, profile: &Profile, now: u64) -> Vec<(Ending, Standing)> {
        let rows = self.games(profile);
        let all = rows.iter().filter_map(spoiled_ending).chain(Lesson::all().map(Ending::Lesson));
        all.map(|ending| (self.standing_of(&ending.history_key(&profile.id), now), ending))
            .map(|(standing, ending)| (ending, standing))
            .collect()
    }

    /// Whether the last try at it succeeded.
    pub fn has_passed(&self, profile: &ProfileId, ending: &Ending) -> bool {
        self.cards
            .get(&ending.history_key(profile))
            .and_then(|history| history.attempts.last())
            .is_some_and(|last| last.1)
    }

    /// The errors that let the opponent strike, the most pressing first.
    pub fn defences(&self, profile: &Profile, now: u64) -> Vec<(Card, Standing)> {
        let mut cards = Vec::new();
        for row in &self.games(profile) {
            for mistake in
                row.own().into_iter().flat_map(|own| &own.mistakes).filter(|mistake| allowed_tactic(mistake))
            {
                let card = Card::new(row, mistake);
                let standing = self.standing_of(&defence_key(&profile.id, &card), now);
                cards.push((card, standing));
            }
        }
        cards.sort_by_key(|card| card.1);
        cards
    }
}

impl Library {
    /// Returns when it is due again.
    pub async fn record_ending(
        &self,
        profile: &ProfileId,
        ending: &Ending,
        solved: bool,
    ) -> Result<Schedule> {
        self.transaction(async |tx| tx.record_attempt(&ending.history_key(profile), solved).await).await
    }

    /// Returns when it is due again.
    pub async fn record_defence(&self, profile: &ProfileId, card: &Card, solved: bool) -> Result<Schedule> {
        self.transaction(async |tx| tx.record_attempt(&defence_key(profile, card), solved).await).await
    }
}
