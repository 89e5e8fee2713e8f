//! The searches that a review asks for, and their results.

use super::sacrifice;
use crate::tree::{Game, NodeId};
use std::collections::HashMap;
use whiteout_core::{GameLine, Move, Score};

/// The table size is part of a search's result, so every host must use this one.
pub const HASH_MEGABYTES: usize = 8;

/// How hard to look.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Effort {
    Quick,
    #[default]
    Standard,
    Deep,
}

impl Effort {
    pub const ALL: [Self; 3] = [Self::Quick, Self::Standard, Self::Deep];

    pub fn name(self) -> &'static str {
        ["quick", "standard", "deep"][self as usize]
    }

    /// Nodes for the first look at each position.
    pub fn nodes(self) -> u64 {
        [12_000, 60_000, 600_000][self as usize]
    }
}

/// What a search is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Probe {
    /// The first look at the position.
    Scan,
    /// A longer one, before a move to or from it is called an error or brilliant.
    Deep,
    /// The best move other than the one that led here, roughly.
    Glance,
    /// The same with care.
    Alternative,
    /// What happens if the sacrifice that led here is taken.
    Acceptance,
    /// What the opponent would do if the mover passed.
    Threat,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Query {
    pub node: NodeId,
    pub probe: Probe,
}

/// One search, for a cleared engine with one thread.
#[derive(Clone, Debug)]
pub struct Search {
    pub line: GameLine,
    /// If not empty, only these first moves.
    pub moves: Vec<Move>,
    pub nodes: u64,
}

impl Search {
    /// The result that needs no engine, if the game is over.
    pub fn foregone(&self) -> Option<Finding> {
        let score = match self.line.ending()? {
            whiteout_core::Ending::Checkmate(_) => Score::Mate(0),
            whiteout_core::Ending::Stalemate => Score::Centipawns(0),
            // The other draws may go unclaimed, and then the next move needs a best move too.
            _ => return None,
        };
        Some(Finding { score, moves: Vec::new() })
    }
}

/// The result of a search.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    /// For the side to move.
    pub score: Score,
    pub moves: Vec<Move>,
}

impl Finding {
    /// How much of a line is kept: further on it is mostly guesswork.
    const PLIES: usize = 16;

    /// The result of `search`, with its line cut where the rules end the game, as UCI does.
    pub fn new(search: &Search, score: Score, moves: &[Move]) -> Self {
        let (mut line, mut kept) = (search.line.clone(), Vec::new());
        for &mv in moves.iter().take(Self::PLIES) {
            line.push(mv);
            kept.push(mv);
            if line.ending().is_some() {
                break;
            }
        }
        Self { score, moves: kept }
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Evidence(HashMap<Query, Finding>);

impl Evidence {
    pub fn get(&self, node: NodeId, probe: Probe) -> Option<&Finding> {
        self.0.get(&Query { node, probe })
    }

    pub fn best(&self, node: NodeId) -> Option<&Finding> {
        self.get(node, Probe::Deep).or_else(|| self.get(node, Probe::Scan))
    }

    pub fn record(&mut self, query: Query, finding: Finding) {
        self.0.insert(query, finding);
    }

    pub fn search(&self, game: &Game, Query { node, probe }: Query, effort: Effort) -> Search {
        let (mut line, before) = (game.line_to(node), game.before(node));
        let mut moves = Vec::new();
        match probe {
            Probe::Scan | Probe::Deep => {}
            Probe::Glance | Probe::Alternative => {
                line.truncate(line.moves().len().saturating_sub(1));
                moves.extend(before.legal_moves().into_iter().filter(|&mv| Some(mv) != game[node].mv));
            }
            Probe::Acceptance => {
                moves.extend(game[node].mv.into_iter().flat_map(|mv| sacrifice::acceptances(before, mv)))
            }
            Probe::Threat => line = GameLine::new(line.position().after_pass().unwrap_or(*line.position())),
        }
        let sixths = match probe {
            Probe::Glance | Probe::Threat => 1,
            Probe::Scan => 6,
            Probe::Alternative | Probe::Acceptance => 12,
            Probe::Deep => 24,
        };
        Search { line, moves, nodes: effort.nodes() * sixths / 6 }
    }
}
