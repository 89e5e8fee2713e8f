//! A player's games, reviews and training, over any key-value store.
//!
//! A [`Library`] holds no data itself. Each of its changes reads what is stored, merges, and writes in
//! one transaction, so any number of them can share a [`store::Store`]. A [`Catalog`] is the copy in
//! memory that screens draw from. docs/improve.md gives the formats.

mod analyses;
pub mod backup;
pub mod cards;
mod catalog;
mod cause;
pub mod collections;
pub mod digest;
pub mod drill;
mod entry;
mod error;
pub mod exercises;
mod games;
mod id;
mod index;
pub mod insights;
mod library;
pub mod openings;
pub mod plan;
mod profile;
pub mod progress;
pub mod puzzles;
mod queue;
mod reviews;
mod stamped;
pub mod store;
pub mod sync;
mod upkeep;
pub mod versioned;

pub use analyses::Analysis;
pub use catalog::{Catalog, Row};
pub use cause::Cause;
pub use entry::{Entry, Side, Summary};
pub use error::{Error, Result};
pub use games::{Added, Origin, SideChoice};
pub use id::{GameId, ProfileId, StudyId};
pub use index::{Index, Indexed};
pub use library::Library;
pub use profile::{Account, Profile};
pub use queue::QueueStatus;
pub use upkeep::{DAYS_TO_UNDO, Local};
