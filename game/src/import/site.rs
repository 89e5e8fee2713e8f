//! The two sites, and what their games' tags say about where they come from.

use super::link::Link;
use crate::tree::Game;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Site {
    Lichess,
    ChessCom,
}

impl Site {
    pub const ALL: [Self; 2] = [Self::Lichess, Self::ChessCom];

    pub fn name(self) -> &'static str {
        match self {
            Self::Lichess => "lichess",
            Self::ChessCom => "chess.com",
        }
    }

    /// The site that `game` comes from, if its tags say.
    pub fn of(game: &Game) -> Option<Self> {
        ["Link", "Site"].into_iter().find_map(|tag| {
            let words = game.tag(tag)?.split_whitespace();
            words.filter_map(Link::parse).map(|link| link.site).next()
        })
    }
}

impl std::fmt::Display for Site {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.name())
    }
}

/// Whether `text` can be a user name on either site. Such a name is safe in a path as it is.
pub fn is_name(text: &str) -> bool {
    (2..=30).contains(&text.len())
        && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_-".contains(&byte))
}

/// Whether `game` was against one of chess.com's coach bots. They give hints and allow take-backs, so the game
/// says little about the player.
pub fn is_practice(game: &Game) -> bool {
    game.tag("Event").is_some_and(|event| event.eq_ignore_ascii_case("Play vs Coach"))
}
