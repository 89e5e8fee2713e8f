//! Tree search in the style of AlphaZero (PUCT). docs/zero.md gives the method.
//!
//! It computes in floats, but only with `+ - * /` and `sqrt`, which every platform rounds alike.

mod chess;
mod engine;
mod game;
mod node;
mod pruning;
mod selection;
#[cfg(test)]
mod tests;
mod tree;

pub use engine::TreeEngine;
#[cfg(feature = "internals")]
pub use {
    chess::q_of,
    game::{Game, Outcome, Prediction, Predictor},
    selection::Settings,
    tree::{Choice, Tree},
};
