//! Games between UCI engines, and the commands that measure with them.

pub mod client;
pub mod duel;
pub mod gauntlet;
mod referee;
mod revision;
mod schedule;
pub mod speed;
pub mod spsa;
pub mod suite;
