//! The trained nets of the Whiteout chess engine.

/// The evaluation net, as a net file.
pub static EVALUATION: &[u8] = include_bytes!(env!("EMBEDDED_NET"));
