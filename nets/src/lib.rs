//! The trained nets of the Whiteout chess engine.

/// The evaluation net, as a net file.
pub static EVALUATION: &[u8] = include_bytes!(env!("EMBEDDED_NET"));

/// The net that predicts people's moves, as a policy file.
pub static POLICY: &[u8] = include_bytes!("../people.policy");
