//! Game review: from searches to a class and an explanation for every move.
//!
//! Nothing here calls an engine. [`Review::pending`] says which searches are needed, the host runs
//! them in any order, each from a cleared engine, and [`Review::record`] takes the results.

pub mod accuracy;
mod annotate;
mod class;
mod evidence;
mod judge;
mod sacrifice;
mod saved;
mod summary;

pub use annotate::COMMENT_MARK;
pub use class::Class;
pub use evidence::{Effort, Finding, HASH_MEGABYTES, Probe, Query, Search};
pub use summary::{SideSummary, Summary};

use crate::coach::{Motif, Proof};
use crate::openings::Openings;
use crate::tree::{Game, NodeId};
use evidence::Evidence;
use judge::Judge;
use std::sync::Arc;
use whiteout_core::Move;

/// What the review says of one move.
#[derive(Clone, Debug, PartialEq)]
pub struct Verdict {
    pub class: Class,
    /// The engine's choice in the position before the move.
    pub best: Move,
    /// The mover's winning chances in percent.
    pub win_before: f64,
    pub win_after: f64,
    /// The motifs of the line that the comment is about: for an error, those of its refutation.
    pub motifs: Vec<Motif>,
    pub comment: String,
    /// For an error, what is wrong with it, without naming a better move.
    pub objection: Option<String>,
    /// The lines that show what the comment claims.
    pub proofs: Vec<Proof>,
}

/// A game and all that has been found out about it.
#[derive(Clone, Debug)]
pub struct Review {
    /// Moves may be added at any time; [`Self::pending`] then asks for what they need.
    pub game: Game,
    pub effort: Effort,
    openings: Arc<Openings>,
    evidence: Evidence,
}

impl Review {
    pub fn new(game: Game, effort: Effort, openings: Arc<Openings>) -> Self {
        Self { game, effort, openings, evidence: Evidence::default() }
    }

    /// The start and every move of the game itself.
    pub fn main_nodes(&self) -> Vec<NodeId> {
        std::iter::once(Game::ROOT).chain(self.game.main_line()).collect()
    }

    /// The next round of searches that `nodes` need; none once they are settled. If each round is
    /// finished before the next is asked for, the order within it cannot change the result.
    pub fn pending(&self, nodes: &[NodeId]) -> Vec<Query> {
        let ends = nodes.iter().flat_map(|&node| self.game[node].parent.into_iter().chain([node]));
        let mut queries: Vec<Query> = ends
            .filter(|&node| self.finding(node).is_none())
            .map(|node| Query { node, probe: Probe::Scan })
            .collect();
        if queries.is_empty() {
            queries = nodes.iter().filter_map(|&node| self.grade(node)?.err()).flatten().collect();
        }
        let mut seen = std::collections::HashSet::new();
        queries.retain(|&query| seen.insert(query));
        queries
    }

    /// What to search for `query`.
    pub fn search(&self, query: Query) -> Search {
        self.evidence.search(&self.game, query, self.effort)
    }

    pub fn record(&mut self, query: Query, finding: Finding) {
        self.evidence.record(query, finding);
    }

    /// Runs the whole review with `search`.
    pub fn complete(&mut self, search: impl FnMut(&Search) -> Finding) {
        self.settle(&self.main_nodes(), search);
    }

    /// Runs all that `nodes` need with `search`.
    pub fn settle(&mut self, nodes: &[NodeId], mut search: impl FnMut(&Search) -> Finding) {
        while let round @ [_, ..] = &self.pending(nodes)[..] {
            round.iter().for_each(|&query| self.record(query, search(&self.search(query))));
        }
    }

    /// Adds the engine's choice after `node`, once there is one, and returns where it leads.
    pub fn play_best(&mut self, node: NodeId) -> Option<NodeId> {
        let mv = *self.finding(node)?.moves.first()?;
        Some(self.game.play(node, mv))
    }

    /// The best search so far of the position at `node`.
    pub fn finding(&self, node: NodeId) -> Option<&Finding> {
        self.evidence.best(node)
    }

    /// The class of the move at `node`, once all that it rests on has been searched.
    pub fn class(&self, node: NodeId) -> Option<Class> {
        self.grade(node)?.ok()
    }

    /// [`Self::class`] with its explanation.
    pub fn verdict(&self, node: NodeId) -> Option<Verdict> {
        let judge = Judge::new(self, node)?;
        Some(judge.verdict(judge.grade().ok()?))
    }

    /// The ECO code and name of the opening at `node`.
    pub fn opening(&self, node: NodeId) -> Option<(&str, &str)> {
        self.openings.name(&self.game, node)
    }

    fn grade(&self, node: NodeId) -> Option<Result<Class, Vec<Query>>> {
        Some(Judge::new(self, node)?.grade())
    }
}
