//! Fetching the profile's own games.

mod panel;
mod status;
mod syncer;

pub use panel::SyncPanel;
pub use status::{NewGames, SyncStatus};
pub use syncer::{Syncer, link};
