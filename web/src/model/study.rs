//! A game as it is opened for review.

use whiteout_core::Color;
use whiteout_game::tree::{Game, NodeId};

/// A game as it comes to the review screen.
#[derive(Clone)]
pub struct Opened {
    pub game: Game,
    pub black: bool,
    pub ply: Option<usize>,
    /// Moves in UCI from there.
    pub line: Vec<String>,
    /// Whether its link may have lost its end.
    pub may_be_cut: bool,
}

impl Opened {
    pub fn new(game: Game) -> Self {
        Self { game, black: false, ply: None, line: Vec::new(), may_be_cut: false }
    }
}

/// `color`'s time as of `node`.
pub fn clock(game: &Game, node: NodeId, color: Color) -> Option<u64> {
    let own = game
        .ancestors(node)
        .filter(|&node| game[node].position.side_to_move() != color)
        .find_map(|node| game[node].clock_ms);
    own.or_else(|| {
        Some(
            whiteout_game::clock::TimeControl::of(game)
                .filter(|_| game.main_line().any(|node| game[node].clock_ms.is_some()))?
                .base_ms,
        )
    })
}
