//! The Whiteout chess engine without I/O, a clock or threads of its own. The `facade` module is the
//! way in to its play, and [`uci`] the same as text.
//!
//! ```
//! use whiteout_core::Position;
//!
//! let start = Position::default();
//! let next = start.after(start.parse_uci("e2e4")?);
//! assert_eq!(next.legal_moves().len(), 20);
//! # Ok::<(), whiteout_core::IllegalMove>(())
//! ```

#![warn(missing_docs)]

mod board;
mod book;
#[cfg(feature = "search")]
mod eval;
#[cfg(feature = "search")]
mod exponential;
#[cfg(feature = "search")]
pub mod facade;
#[cfg(feature = "search")]
mod host;
mod level;
#[cfg(feature = "search")]
mod mcts;
#[cfg(feature = "search")]
mod policy;
#[cfg(feature = "search")]
mod polyglot;
#[cfg(feature = "search")]
mod prefetch;
mod random;
mod score;
#[cfg(feature = "search")]
mod search;
#[cfg(feature = "search")]
mod tablebases;
pub mod uci;

pub use board::{
    Bitboard, CastlingNotation, Color, Ending, FenError, GameLine, IllegalMove, Move, MoveList, Piece,
    PieceKind, Position, Square, Wing, attacks,
};
pub use book::{Book, BookError};
pub use level::Level;
pub use random::Random;
pub use score::{Score, Wdl};
#[cfg(feature = "search")]
pub use {
    eval::nnue::{NetError, Network},
    host::{Host, Job, Signal, Untimed},
    level::player::Player,
    mcts::TreeEngine,
    policy::Policy,
    search::{Analysis, Clock, Engine, Limits, Line, OutOfMemory, Probing},
    tablebases::{Tablebases, Verdict},
};

/// What the lab needs to generate data, train and tune. None of it is stable.
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals {
    pub use crate::eval::nnue::{
        ACTIVATION_ONE, Activation, Coverage, FEATURES_PER_BUCKET, Inputs, Kernel, OUTPUT_ONE, Shape, Weights,
    };
    pub use crate::eval::{Evaluator, UNITS_PER_LOGIT, WdlModel, classic, nnue::Nnue};
    pub use crate::level::style::Style;
    pub use crate::mcts::{Choice, Game, Outcome, Prediction, Predictor, Settings, Tree, q_of};
    pub use crate::policy::features::{INPUTS, Situation, TRAITS, TRAITS_OF_VERSION_1, Traits};
    pub use crate::policy::{MOVE_NEURON_DIVISOR, MOVE_NEURONS, POLICY_ONE, POSITION_NEURONS, encode_policy};
    pub use crate::prefetch::prefetch;
    pub use crate::search::{PARAMETERS, Parameter};

    /// The small layers at the end of the evaluation net.
    pub mod head {
        pub use crate::eval::nnue::counts::{COUNT_ONE, COUNTS, counts};
        pub use crate::eval::nnue::head::{FIRST, INPUTS, LEN, PARTS, SECOND, SQUARE_LIMIT, WEIGHT_ONE};
        pub use crate::eval::nnue::head::{SUM_GROUPS, SUM_ONE, SUM_ROWS, SUMS};
    }

    /// The net that orders quiet moves.
    pub mod ordering {
        pub use crate::search::ordering::features::{INPUTS, LastMoves, PLACES, Situation, TRAIT_VALUES};
        pub use crate::search::ordering::{PRIOR_ONE, ROW_ONE, ROWS, TRAIT_ONE, TRAITS, priors};
    }
}
