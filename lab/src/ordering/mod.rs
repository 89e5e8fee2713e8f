//! The net that orders quiet moves in the search: its examples and its training.

mod example;
pub mod gather;
mod model;
pub mod train;
