//! How fast a game was played, as the site that hosted it counts.

use super::Site;
use crate::clock::TimeControl;
use crate::tree::Game;
use serde::{Deserialize, Serialize};

/// The tag that keeps a site's own word for the speed. The clock alone cannot tell: the sites' limits differ,
/// and chess.com has moved its own.
const TAG: &str = "TimeClass";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Speed {
    Bullet,
    Blitz,
    Rapid,
    Classical,
    Correspondence,
}

impl Speed {
    pub const ALL: [Self; 5] =
        [Self::Bullet, Self::Blitz, Self::Rapid, Self::Classical, Self::Correspondence];

    pub fn name(self) -> &'static str {
        match self {
            Self::Bullet => "bullet",
            Self::Blitz => "blitz",
            Self::Rapid => "rapid",
            Self::Classical => "classical",
            Self::Correspondence => "correspondence",
        }
    }

    /// Reads our names and those of the two sites, in any case.
    pub fn from_name(name: &str) -> Option<Self> {
        match name.to_ascii_lowercase().as_str() {
            "ultrabullet" => Some(Self::Bullet),
            "daily" => Some(Self::Correspondence),
            name => Self::ALL.into_iter().find(|speed| speed.name() == name),
        }
    }

    /// The speed that the game's site gave it, or else the one that its clock suggests.
    pub fn of(game: &Game) -> Option<Self> {
        let site = Site::of(game);
        // Lichess's own PGN says "Rated blitz game". A tournament's name is its organiser's, and may mislead.
        let by_event = || match game.tag("Event")?.split(' ').collect::<Vec<_>>()[..] {
            [_, speed, "game"] if site == Some(Site::Lichess) => Self::from_name(speed),
            _ => None,
        };
        game.tag(TAG).and_then(Self::from_name).or_else(by_event).or_else(|| Self::by_clock(game, site))
    }

    fn by_clock(game: &Game, site: Option<Site>) -> Option<Self> {
        // Daily games have one move in so many seconds.
        if game.tag("TimeControl")?.starts_with("1/") {
            return Some(Self::Correspondence);
        }
        Some(match (TimeControl::of(game)?.expected_seconds(), site) {
            (..180, _) => Self::Bullet,
            (..480, _) | (..600, Some(Site::ChessCom)) => Self::Blitz,
            (..1500, _) | (_, Some(Site::ChessCom)) => Self::Rapid,
            _ => Self::Classical,
        })
    }

    pub(super) fn tag(self, game: &mut Game) {
        game.set_tag(TAG, self.name());
    }
}

impl std::fmt::Display for Speed {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.name())
    }
}
