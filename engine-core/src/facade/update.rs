//! What the engine tells its caller.

use crate::board::Move;
use crate::book::BookError;
use crate::eval::nnue::NetError;
use crate::search::{Analysis, OutOfMemory};

/// News from a running search.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Update<'a> {
    /// A whole set of lines, each cut where the rules end the game.
    Analysis(&'a Analysis),
    /// The move comes from the book.
    BookMove(Move),
    /// The search goes on, but not quite as asked.
    Warning(Warning),
}

/// The result of a search.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Decision {
    /// The first line starts with the move to play.
    Searched(Analysis),
    /// A book move that was not searched.
    Book(Move),
}

impl Decision {
    /// The move to play and the play expected after it. Empty only if there is no legal move.
    pub fn moves(&self) -> &[Move] {
        match self {
            Self::Searched(analysis) => analysis.lines.first().map_or(&[], |line| &line.moves),
            Self::Book(mv) => std::slice::from_ref(mv),
        }
    }

    /// The move to play, unless there is no legal move.
    pub fn best_move(&self) -> Option<Move> {
        self.moves().first().copied()
    }
}

/// A part of the engine that cannot be used, and what stands in for it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Warning {
    #[error("the built-in net cannot be used: {0}; using the hand-written evaluation")]
    Net(NetError),
    #[error("the built-in book cannot be used: {0}")]
    Book(BookError),
    #[error("Hash: {0}; using 1 MB")]
    Hash(OutOfMemory),
    #[error("the levels cannot be used: {0}; playing at full strength")]
    Levels(PartError),
    #[error("MCTS cannot be used: {0}; Search is AlphaBeta")]
    Tree(PartError),
    /// Only a policy and value net from outside can fail, in its own words.
    #[error("MCTS failed: {0}; this move is AlphaBeta's")]
    TreeFailed(String),
}

/// Why the levels or the tree search cannot be set up.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum PartError {
    #[error("the policy net: {0}")]
    Policy(#[from] NetError),
    #[error(transparent)]
    Memory(#[from] OutOfMemory),
}
