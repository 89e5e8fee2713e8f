//! The library of games.

mod edits;
mod list;
mod queue;
mod screen;
mod transfer;

pub use list::{Shelf, game_facts};
pub use queue::{QueuePanel, QueueProgress, review_in_background};
pub use screen::LibraryScreen;
