//! The library of games, and the insights from it.

mod charts;
mod edits;
mod insights;
mod list;
mod queue;
mod screen;
mod transfer;

pub use insights::InsightsScreen;
pub use list::Shelf;
pub use queue::review_in_background;
pub use screen::LibraryScreen;
