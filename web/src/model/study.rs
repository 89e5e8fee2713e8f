//! Moving about in a game under review.

use whiteout_core::{Color, Move};
use whiteout_game::tree::{Game, NodeId};

/// A game as it comes to the review screen.
pub struct Opened {
    pub game: Game,
    pub black: bool,
    pub ply: Option<usize>,
}

/// The last position of the game itself on the way to `node`.
pub fn branch_point(game: &Game, played: &[NodeId], node: NodeId) -> NodeId {
    game.ancestors(node).find(|node| played.contains(node)).unwrap_or(Game::ROOT)
}

/// Adds `moves` after `from`, and returns the node after each.
pub fn add_line(game: &mut Game, from: NodeId, moves: &[Move]) -> Vec<NodeId> {
    let play = |at: &mut NodeId, &mv: &Move| {
        *at = game.play(*at, mv);
        Some(*at)
    };
    moves.iter().scan(from, play).collect()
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

/// A variation flattened for display: each of its moves, with its own variations in brackets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Open,
    Move { node: NodeId, numbered: bool },
    Close,
}

pub fn variation(game: &Game, first: NodeId) -> Vec<Mark> {
    let mut marks = vec![Mark::Move { node: first, numbered: true }];
    let mut at = first;
    while let [next, others @ ..] = &game[at].children[..] {
        let numbered = game[at].position.side_to_move() == Color::White || marks.last() == Some(&Mark::Close);
        marks.push(Mark::Move { node: *next, numbered });
        for &other in others {
            marks.extend([vec![Mark::Open], variation(game, other), vec![Mark::Close]].concat());
        }
        at = *next;
    }
    marks
}
