//! Training data: its format, and how it is played and labelled.

pub mod games;
pub mod generate;
mod labels;
mod playouts;
mod record;
pub mod relabel;
pub mod shards;
mod teacher;
mod walks;

pub use record::{Record, sigmoid};
