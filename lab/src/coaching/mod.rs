//! Fitting and checking the game review against lichess's data.

pub mod motifs;
pub mod score_map;
