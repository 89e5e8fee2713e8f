//! Game review: from searches to a class and an explanation for every move.
//!
//! Nothing here calls an engine. [`Review::pending`] says which searches are needed, the host runs
//! them in any order, each from a cleared engine, and [`Review::record`] takes the results.

pub mod accuracy;
mod annotate;
mod evidence;
mod judge;
mod saved;
mod summary;
mod verdict;

pub use crate::coach::{Answer, Class, Finding, Search};
pub use annotate::COMMENT_MARK;
pub use evidence::{Effort, HASH_MEGABYTES, Probe, Query};
pub use summary::{SideSummary, Summary};
pub use verdict::{Story, Verdict};

use crate::coach::Want;
use crate::openings::Openings;
use crate::tree::{Game, NodeId};
use evidence::Evidence;
use judge::Judge;
use std::collections::HashSet;
use std::sync::Arc;

/// A game and all that has been found out about it.
#[derive(Clone, Debug)]
pub struct Review {
    /// Moves may be added at any time; [`Self::pending`] then asks for what they need.
    pub game: Game,
    pub effort: Effort,
    /// The name of the engine that searches.
    pub engine: String,
    openings: Arc<Openings>,
    evidence: Evidence,
}

impl Review {
    pub fn new(game: Game, effort: Effort, openings: Arc<Openings>) -> Self {
        let engine = concat!("Whiteout ", env!("CARGO_PKG_VERSION")).into();
        Self { game, effort, engine, openings, evidence: Evidence::default() }
    }

    /// The start and every move of the game itself.
    pub fn main_nodes(&self) -> Vec<NodeId> {
        std::iter::once(Game::ROOT).chain(self.game.main_line()).collect()
    }

    /// The next round of searches that `nodes` need; none once they are settled. If each round is
    /// finished before the next is asked for, the order within it cannot change the result.
    pub fn pending(&self, nodes: &[NodeId]) -> Vec<Query> {
        let for_labels = self.pending_labels(nodes);
        if !for_labels.is_empty() {
            return for_labels;
        }
        distinct(
            nodes.iter().filter_map(|&node| self.diagnose(node)).flat_map(|(judge, _)| judge.open_queries()),
        )
    }

    /// [`Self::pending`] for the classes alone. The searches for reasons never change a class.
    pub fn pending_labels(&self, nodes: &[NodeId]) -> Vec<Query> {
        let ends = nodes.iter().flat_map(|&node| self.game[node].parent.into_iter().chain([node]));
        let unseen = ends.filter(|&node| self.finding(node).is_none());
        let scans = distinct(unseen.map(|node| Query { node, probe: Probe::Scan }));
        if !scans.is_empty() {
            return scans;
        }
        distinct(nodes.iter().filter_map(|&node| self.grade(node)?.err()).flatten())
    }

    /// Takes the answer to `query`. A search in place of what people play counts as not knowing that.
    pub fn record(&mut self, query: Query, answer: impl Into<Answer>) {
        let is_people = matches!(query.probe, Probe::Ask(question) if question.want == Want::People);
        let answer = match answer.into() {
            Answer::Line(_) if is_people => Answer::People(Vec::new()),
            answer => answer,
        };
        self.evidence.record(&self.game, query, answer);
    }

    /// Runs the whole review with `search`.
    pub fn complete<A: Into<Answer>>(&mut self, search: impl FnMut(&Search) -> A) {
        self.settle(&self.main_nodes(), search);
    }

    /// Runs all that `nodes` need with `search`.
    pub fn settle<A: Into<Answer>>(&mut self, nodes: &[NodeId], mut search: impl FnMut(&Search) -> A) {
        while let round @ [_, ..] = &self.pending(nodes)[..] {
            round.iter().for_each(|&query| self.record(query, search(&self.search(query))));
        }
    }

    /// Where the engine's choice after `node` leads, once there is one. It does not join the game.
    pub fn play_best(&mut self, node: NodeId) -> Option<NodeId> {
        let mv = *self.finding(node)?.moves.first()?;
        Some(self.game.explore(node, mv))
    }

    /// The best search so far of the position at `node`.
    pub fn finding(&self, node: NodeId) -> Option<&Finding> {
        self.evidence.best(node)
    }

    /// The class of the move at `node`, once all that it rests on has been searched.
    pub fn class(&self, node: NodeId) -> Option<Class> {
        self.grade(node)?.ok()
    }

    /// The ECO code and name of the opening at `node`.
    pub fn opening(&self, node: NodeId) -> Option<(&str, &str)> {
        self.openings.name(&self.game, node)
    }

    fn grade(&self, node: NodeId) -> Option<Result<Class, Vec<Query>>> {
        Some(Judge::new(self, node)?.grade())
    }
}

fn distinct(queries: impl Iterator<Item = Query>) -> Vec<Query> {
    let mut seen = HashSet::new();
    queries.filter(|&query| seen.insert(query)).collect()
}
