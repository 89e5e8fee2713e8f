//! Learning from people's games: the policy net, the levels, the odds and the puzzles.

pub mod baselines;
pub mod games;
pub mod levels;
mod model;
pub mod odds;
pub mod policy;
pub mod puzzles;
