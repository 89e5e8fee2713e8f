//! The neural evaluation: `(768 x king buckets -> width) x 2 -> output buckets`, all in integers.

mod accumulator;
mod file;
mod network;
mod shape;
mod simd;
#[cfg(test)]
mod tests;

pub use accumulator::Nnue;
pub use file::NetError;
pub use network::Network;
pub use simd::Kernel;
#[cfg(feature = "internals")]
pub use {
    file::Weights,
    shape::{ACTIVATION_ONE, Activation, FEATURES_PER_BUCKET, OUTPUT_ONE, Shape, feature},
};
