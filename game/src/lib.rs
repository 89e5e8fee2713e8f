//! Chess games above the level of single positions: notation, PGN, review and match statistics.
//!
//! It is shared by the site, the command line and the lab, and is not a stable interface.

pub mod chances;
pub mod clock;
pub mod coach;
pub mod import;
pub mod openings;
pub mod pgn;
pub mod review;
pub mod san;
pub mod stats;
pub mod tree;
