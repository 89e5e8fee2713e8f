//! The parts of the `whiteout` program that the lab shares. They are not a stable interface.

#![doc(hidden)]

pub mod host;
pub mod memory;
pub mod reviewer;
pub mod stdio;
pub mod syzygy;
