//! Fetching games from lichess and chess.com: all of a profile's, or a few to look at.
//!
//! What has been fetched is stored in the same transaction as its games. So a sync can be dropped at
//! any point, the next one goes on from there, and no record of progress can outlive its games.

mod client;
mod lookup;
mod network;
mod problem;
mod progress;
mod report;
mod run;

pub use client::{Client, Wait};
pub use lookup::Cursor;
pub use network::{Failure, Network, Request};
pub use problem::Problem;
pub use report::{AccountReport, Report, Skip};
pub use run::{LATEST_GAMES, Reach};
