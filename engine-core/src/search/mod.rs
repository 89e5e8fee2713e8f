//! Alpha-beta search.

pub(crate) mod control;
mod correction;
pub(crate) mod deepening;
pub(crate) mod endgame;
mod engine;
mod history;
mod limits;
mod mate;
mod node;
mod odds;
pub(crate) mod ordering;
pub(crate) mod params;
mod picker;
mod pruning;
mod quiescence;
mod reduction;
pub(crate) mod solver;
mod state;
mod table;
pub(crate) mod time;
pub(crate) mod value;
mod vote;

pub use endgame::Probing;
pub use engine::{Analysis, Engine, Line};
pub use limits::{Clock, Limits};
#[cfg(any(feature = "tune", feature = "internals"))]
pub use params::{PARAMETERS, Parameter};
pub use table::OutOfMemory;

/// The search never looks further ahead than this.
pub(crate) const MAX_PLY: usize = 128;
