//! The names under which games, profiles and studies are stored.

use serde::{Deserialize, Serialize};
use std::fmt;
use whiteout_core::{CastlingNotation, Color, Random};
use whiteout_game::tree::Game;

/// A game's fingerprint on the day that it was stored. Editing the game does not change it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct GameId(String);

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct ProfileId(String);

/// Of one of a profile's analyses or collections.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct StudyId(String);

impl StudyId {
    pub fn new(random: &mut Random) -> Self {
        Self(format!("{:016x}", random.next_u64()))
    }

    /// The analysis that is the repertoire for `side`.
    pub fn repertoire(side: Color) -> Self {
        Self(side.pick("white", "black").into())
    }

    pub fn repertoire_side(&self) -> Option<Color> {
        Color::ALL.into_iter().find(|&side| *self == Self::repertoire(side))
    }

    /// The same for the same `text`.
    pub(crate) fn of_text(text: &str) -> Self {
        Self(hash(text))
    }

    /// Only letters and digits, so that no id reaches into another profile's keys.
    pub fn parse(text: &str) -> Option<Self> {
        (!text.is_empty() && text.bytes().all(|byte| byte.is_ascii_alphanumeric())).then(|| Self(text.into()))
    }
}

impl fmt::Display for StudyId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl GameId {
    /// The same for a game however it was imported or annotated: its moves with its link if it has one,
    /// else with its players and date. Stored ids were made with this, so it must not change.
    pub(crate) fn fingerprint(game: &Game) -> Self {
        let first_tag = |names: &[&str]| names.iter().find_map(|name| game.tag(name)).unwrap_or_default();
        let link = first_tag(&["GameURL", "Link", "Site"]);
        let origin = if link.starts_with("http") {
            link.to_string()
        } else {
            let date = first_tag(&["Date", "UTCDate"]).trim_end_matches(['?', '.']).replace('.', "-");
            let [white, black] = ["White", "Black"].map(|side| game.tag(side).unwrap_or(side));
            format!("{white} {black} {date}")
        };
        Self(hash(&format!("{} {}", origin.to_lowercase(), moves(game))))
    }

    /// For a game played here, whose moves may still change.
    pub(crate) fn of_played(key: &str) -> Self {
        Self(hash(&format!("played {key}")))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl ProfileId {
    /// The profile that every library starts with.
    pub fn first() -> Self {
        Self("first".into())
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The key of this profile's record called `name`. The first profile's keys are those from before
    /// there were profiles.
    pub(crate) fn key(&self, name: &str) -> String {
        if *self == Self::first() { name.into() } else { format!("{self}/{name}") }
    }

    pub(crate) fn study_key(&self, id: &StudyId) -> String {
        self.key(&id.0)
    }

    /// The reverse of [`Self::key`].
    pub(crate) fn split(key: &str) -> (Self, &str) {
        key.split_once('/').map_or((Self::first(), key), |(profile, name)| (profile.into(), name))
    }
}

macro_rules! from_and_to_text {
    ($($id:ty),*) => {$(
        impl From<&str> for $id {
            fn from(text: &str) -> Self {
                Self(text.into())
            }
        }

        impl fmt::Display for $id {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(&self.0)
            }
        }
    )*};
}
from_and_to_text!(GameId, ProfileId);

/// The start and the moves of the game itself.
pub(crate) fn moves(game: &Game) -> String {
    let moves = game.main_line().filter_map(|node| game[node].mv);
    moves.fold(game[Game::ROOT].position.fen() + " ", |text, mv| {
        text + &mv.to_uci(CastlingNotation::KingTakesRook)
    })
}

/// 64-bit FNV-1a. Stored ids and checksums are made with it, so it must not change.
#[derive(Clone, Copy)]
pub(crate) struct Fnv(u64);

impl Fnv {
    pub const EMPTY: Self = Self(0xCBF2_9CE4_8422_2325);

    pub fn add(self, text: &str) -> Self {
        Self(text.bytes().fold(self.0, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01B3)))
    }
}

impl fmt::Display for Fnv {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

pub(crate) fn hash(text: &str) -> String {
    Fnv::EMPTY.add(text).to_string()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_game_is_the_same_with_or_without_its_notes() {
        let id = |text| GameId::fingerprint(&crate::games::parse(text).unwrap());
        assert_eq!(
            id("[White \"A\"]\n1. e4 e5 *"),
            id("[White \"a\"]\n[Annotator \"B\"]\n1. e4! {best} e5 (1... c5) *")
        );
        assert_ne!(id("[White \"A\"]\n1. e4 e5 *"), id("[White \"B\"]\n1. e4 e5 *"));
        assert_ne!(id("[Site \"https://x/1\"]\n1. e4 *"), id("[Site \"https://x/2\"]\n1. e4 *"));
    }
}
