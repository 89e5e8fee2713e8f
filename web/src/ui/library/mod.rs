//! The library of games, and the insights from it.

mod charts;
mod edits;
mod insights;
mod list;
mod queue;
mod screen;
mod transfer;

pub use charts::sparkline;
pub use insights::InsightsScreen;
pub use list::{Shelf, game_facts};
pub use queue::{QueueProgress, review_in_background};
pub use screen::LibraryScreen;
