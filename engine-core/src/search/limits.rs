//! When a search must end.

use crate::board::{Move, Position};

/// The mover's clock.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Clock {
    /// Time left.
    pub remaining_ms: u64,
    /// Time added after each move.
    pub increment_ms: u64,
    /// Moves until more time is added, this one included.
    pub moves_to_go: Option<u32>,
}

/// What to search and for how long. The first limit reached ends the search; with none, it runs
/// until the host stops it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// Plies.
    pub depth: Option<u32>,
    /// Nodes, of all threads together.
    pub nodes: Option<u64>,
    /// Nodes after which no further iteration is begun.
    pub soft_nodes: Option<u64>,
    /// Time for this move.
    pub move_time_ms: Option<u64>,
    /// The clock from which the engine budgets its own time.
    pub clock: Option<Clock>,
    /// Ends at a mate in this many moves or fewer.
    pub mate: Option<u32>,
    /// If not empty, only these first moves are searched.
    pub moves: Vec<Move>,
    /// How many best lines to find. 0 counts as 1.
    pub lines: usize,
    /// Time that each move loses on its way to the clock.
    pub overhead_ms: u64,
    /// The least time to think when on a clock that allows it.
    pub minimum_time_ms: u64,
}

impl Limits {
    /// A search of `nodes` nodes.
    pub fn nodes(nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..Self::default() }
    }

    /// A search of `depth` plies.
    pub fn depth(depth: u32) -> Self {
        Self { depth: Some(depth), ..Self::default() }
    }

    /// The legal moves that are to be searched.
    pub(crate) fn first_moves(&self, root: &Position) -> Vec<Move> {
        let mut moves = root.legal_moves().to_vec();
        if moves.iter().any(|mv| self.moves.contains(mv)) {
            moves.retain(|mv| self.moves.contains(mv));
        }
        moves
    }

    /// The length of the mate to find, if nothing else would end the search.
    pub(crate) fn lone_mate(&self) -> Option<u32> {
        self.mate.filter(|_| !Self { mate: None, ..self.clone() }.is_bounded())
    }

    /// Whether a small ending may be solved first: not for a glance, nor where a mate is wanted.
    pub(crate) fn allow_solving(&self) -> bool {
        self.mate.is_none()
            && self.depth.is_none_or(|depth| depth >= 6)
            && self.nodes.or(self.soft_nodes).is_none_or(|nodes| nodes >= 1000)
    }

    /// Whether the search ends by itself.
    pub(crate) fn is_bounded(&self) -> bool {
        self.depth.or(self.mate).is_some()
            || self.nodes.or(self.soft_nodes).or(self.move_time_ms).is_some()
            || self.clock.is_some()
    }
}
