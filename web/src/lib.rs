//! The Whiteout site. `model` holds each screen's state and rules in plain Rust; `ui` draws them.

#[cfg(target_arch = "wasm32")]
mod browser;
pub mod model;
#[cfg(target_arch = "wasm32")]
pub mod ui;
