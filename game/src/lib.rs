//! Chess games above the level of single positions: notation, PGN, review and match statistics.
//!
//! It is shared by the site, the command line and the lab, and is not a stable interface.

pub mod baselines;
pub mod chances;
pub mod clock;
pub mod coach;
pub mod contest;
pub mod endgames;
pub mod explorer;
pub mod import;
pub mod odds;
pub mod openings;
mod order;
pub mod pgn;
pub mod puzzle;
pub mod rating;
pub mod repertoire;
pub mod review;
pub mod san;
pub mod share;
pub mod stats;
pub mod tree;
