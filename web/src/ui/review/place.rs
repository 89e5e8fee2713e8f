//! What the address does not say of the player's place. It lasts as long as its entry in the history.

use crate::model::guide::Guide;
use leptos::prelude::*;
use serde::{Deserialize, Serialize};
use whiteout_game::pgn;
use whiteout_game::tree::{Game, NodeId};

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Place {
    /// The moves from the game's own move `ply` to the board's position.
    pub ply: Option<usize>,
    pub line: Vec<String>,
    /// The game with what the player has added, and its review, while the library does not have them.
    pub unsaved: Option<String>,
    pub searches: Option<String>,
    /// Whether `unsaved` was on its way to the library.
    pub is_saving: bool,
    pub flipped: Option<bool>,
    pub shows_lines: Option<bool>,
    pub shows_details: bool,
    pub tab: Option<Tab>,
    pub guide: Option<Guide>,
}

/// What the details show.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Tab {
    Summary,
    Notes,
    Explorer,
}

impl Place {
    pub fn read() -> Self {
        let state = window().history().and_then(|history| history.state()).ok();
        state.and_then(|state| serde_json::from_str(&state.as_string()?).ok()).unwrap_or_default()
    }

    /// Whether something lies over the review that Back should close.
    pub fn is_layer(&self) -> bool {
        self.shows_details || self.guide.is_some()
    }

    pub fn unsaved_game(&self) -> Option<Game> {
        pgn::Reader::new(self.unsaved.as_ref()?).next()?.game.ok()
    }

    /// The node that the player was at. `played` is the start and the moves of the game itself.
    pub fn node(&self, game: &mut Game, played: &[NodeId]) -> NodeId {
        let start = played[self.ply.unwrap_or(0).min(played.len() - 1)];
        let next = |at: &mut NodeId, text: &String| {
            *at = game.explore(*at, game[*at].position.parse_uci(text).ok()?);
            Some(*at)
        };
        self.line.iter().scan(start, next).last().unwrap_or(start)
    }
}
