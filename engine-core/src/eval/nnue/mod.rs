//! The neural evaluation: `(768 x king buckets + relations -> width) x 2 -> head`, all in integers.

mod accumulator;
pub(crate) mod counts;
pub(crate) mod coverage;
mod file;
pub(crate) mod head;
mod inputs;
mod network;
mod rice;
mod shape;
pub(crate) mod simd;
#[cfg(test)]
mod tests;

pub use accumulator::Nnue;
pub use file::NetError;
pub use network::Network;
pub use simd::Kernel;
#[cfg(feature = "internals")]
pub use {
    coverage::Coverage,
    file::Weights,
    inputs::Inputs,
    shape::{ACTIVATION_ONE, Activation, FEATURES_PER_BUCKET, OUTPUT_ONE, Shape},
};
