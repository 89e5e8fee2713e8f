//! The player's analyses and collections.

mod collection;
mod import;
mod list;

pub use collection::CollectionScreen;
pub use list::StudyScreen;
