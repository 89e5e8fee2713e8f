//! What the library knows of a game without opening it.

use crate::digest::Digest;
use crate::stamped::Stamped;
use crate::store::{Record, Table};
use crate::versioned::{Migration, Versioned};
use crate::{GameId, Profile, ProfileId, id};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use std::collections::{BTreeMap, BTreeSet};
use whiteout_core::Color;
use whiteout_game::import::{Listing, Site, Speed, is_practice};
use whiteout_game::tree::{Game, Outcome};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entry {
    pub id: GameId,
    pub summary: Summary,
    /// White's play and Black's, once the game has been reviewed.
    pub review: Option<[Digest; 2]>,
    /// The opening as a review has named it.
    pub(crate) book_opening: Option<String>,
    /// Grows whenever the game's moves, notes or tags change.
    pub revision: u32,
    /// When the moves of the game itself last changed; 0 if they never have.
    pub(crate) moves_changed_at: u64,
    /// Every fingerprint that the game has had, but for its id.
    pub(crate) aliases: BTreeSet<GameId>,
    pub(crate) claims: BTreeMap<ProfileId, Claim>,
    /// Whether all that is left of the game is that it was deleted.
    pub(crate) erased: bool,
}

/// What follows from a game's text.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Summary {
    /// A summary from before [`Self::EDITION`] is made anew from its game.
    pub(crate) edition: u32,
    /// White's, then Black's, as in all pairs here.
    pub players: [String; 2],
    pub ratings: [Option<u32>; 2],
    #[serde(with = "result")]
    pub outcome: Outcome,
    pub site: Option<Site>,
    pub speed: Option<Speed>,
    pub control: String,
    pub(crate) opening: String,
    pub date: String,
    /// The time of day, which orders the games of one date.
    pub time: String,
    /// Against a site's coaching bot, which says little about the player.
    pub practice: bool,
    /// A hash of the start and the moves.
    pub(crate) moves: String,
}

/// Which side a profile played.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Side {
    /// Whichever has one of its accounts, if any does.
    #[default]
    ByAccount,
    White,
    Black,
    Neither,
}

/// One profile's hold on a game.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Claim {
    pub side: Stamped<Side>,
    pub deleted_at: Option<u64>,
}

impl Versioned for Entry {
    const MIGRATIONS: &'static [Migration] = &[add_profiles];
}

impl Record for Entry {
    const TABLE: Table = Table::Entries;
}

/// Version 1 had one owner, who becomes the first profile.
fn add_profiles(old: Value) -> Value {
    let side =
        old["white"].as_bool().map_or(Side::ByAccount, |white| if white { Side::White } else { Side::Black });
    json!({
        "id": old["id"],
        "summary": {
            "players": old["players"],
            "ratings": old["ratings"],
            "outcome": old["result"],
            "speed": old["speed"].as_str().and_then(Speed::from_name),
            "control": old["control"],
            "opening": old["opening"],
            "date": old["date"],
            "time": old["time"],
        },
        "review": old["review"],
        "book_opening": old["opening"].as_str().filter(|_| !old["review"].is_null()),
        "revision": 0,
        "moves_changed_at": 0,
        "aliases": [],
        "claims": { ProfileId::first().as_str(): { "side": { "at": 0, "value": side } } },
        "erased": false,
    })
}

impl From<Color> for Side {
    fn from(color: Color) -> Self {
        color.pick(Self::White, Self::Black)
    }
}

impl Summary {
    pub(crate) const EDITION: u32 = 1;

    pub(crate) fn of(game: &Game) -> Self {
        let row = Listing::describe(game);
        Self {
            edition: Self::EDITION,
            players: row.players,
            ratings: row.ratings,
            outcome: row.outcome,
            site: Site::of(game),
            speed: row.speed,
            control: row.time_control,
            opening: row.opening,
            date: row.date,
            time: game.tag("UTCTime").unwrap_or_default().into(),
            practice: is_practice(game),
            moves: id::hash(&id::moves(game)),
        }
    }

    /// The side that one of `profile`'s accounts played.
    pub(crate) fn side_by_account(&self, profile: &Profile) -> Option<Color> {
        let site = self.site?;
        Color::ALL.into_iter().find(|color| profile.has_account(site, &self.players[color.index()]))
    }
}

impl Entry {
    pub(crate) fn new(id: GameId) -> Self {
        Self {
            id,
            summary: Summary::default(),
            review: None,
            book_opening: None,
            revision: 0,
            moves_changed_at: 0,
            aliases: BTreeSet::new(),
            claims: BTreeMap::new(),
            erased: false,
        }
    }

    pub fn opening(&self) -> &str {
        self.book_opening.as_ref().unwrap_or(&self.summary.opening)
    }

    /// Makes the summary anew. The site stays if only a sync has told it.
    pub(crate) fn describe(&mut self, game: &Game) {
        let summary = Summary::of(game);
        self.summary = Summary { site: summary.site.or(self.summary.site), ..summary };
    }

    /// The side that `profile` played: the one that it has said, or else that of an account.
    pub fn side(&self, profile: &Profile) -> Option<Color> {
        match self.said_side(&profile.id) {
            Side::ByAccount => self.summary.side_by_account(profile),
            Side::White => Some(Color::White),
            Side::Black => Some(Color::Black),
            Side::Neither => None,
        }
    }

    pub(crate) fn said_side(&self, profile: &ProfileId) -> Side {
        self.claims.get(profile).map(|claim| claim.side.value).unwrap_or_default()
    }

    /// Whether `profile` has saved the game or played it, even if it has deleted it since.
    pub(crate) fn belongs_to(&self, profile: &Profile) -> bool {
        !self.erased
            && (self.claims.contains_key(&profile.id) || self.summary.side_by_account(profile).is_some())
    }

    pub(crate) fn is_deleted_by(&self, profile: &ProfileId) -> bool {
        self.claims.get(profile).is_some_and(|claim| claim.deleted_at.is_some())
    }

    pub(crate) fn is_in_library_of(&self, profile: &Profile) -> bool {
        self.belongs_to(profile) && !self.is_deleted_by(&profile.id)
    }

    pub(crate) fn claim(&mut self, profile: &ProfileId) -> &mut Claim {
        self.claims.entry(profile.clone()).or_default()
    }
}

/// An outcome as PGN writes it.
mod result {
    use super::{Color, Outcome};
    use serde::{Deserialize, Deserializer, Serializer};

    pub fn serialize<S: Serializer>(outcome: &Outcome, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(outcome.text())
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Outcome, D::Error> {
        let text = String::deserialize(deserializer)?;
        let all = [Outcome::Win(Color::White), Outcome::Win(Color::Black), Outcome::Draw, Outcome::Unknown];
        all.into_iter()
            .find(|outcome| outcome.text() == text)
            .ok_or_else(|| serde::de::Error::custom("not a result"))
    }
}
