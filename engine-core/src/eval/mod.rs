//! Static evaluation.

pub mod classic;
mod drawish;
mod mop_up;
pub(crate) mod nnue;
mod wdl;

use crate::board::{Move, Position};
pub use wdl::WdlModel;

/// Both evaluations are trained so that `sigmoid(value / UNITS_PER_LOGIT)` fits their targets.
pub const UNITS_PER_LOGIT: i32 = 200;

/// Evaluators stay within this; known wins lie above it.
pub(crate) const MAX_ESTIMATE: i32 = 4000;

/// An evaluation that may follow the search up and down the tree.
pub trait Evaluator {
    /// How its values relate to results.
    const WDL: WdlModel;

    /// Starts again from `root`.
    fn reset(&mut self, _root: &Position) {}

    /// The search plays `mv` in `parent`.
    fn push(&mut self, _parent: &Position, _mv: Move) {}

    /// The search takes its last move back.
    fn pop(&mut self) {}

    /// The value for the side to move of `position`, which is where the pushed moves lead.
    fn evaluate(&mut self, position: &Position) -> i32;
}

/// The evaluation that the search uses: `evaluator`'s, with what is known about endings.
#[inline]
pub(crate) fn static_value(evaluator: &mut impl Evaluator, position: &Position) -> i32 {
    mop_up::value(position).unwrap_or_else(|| {
        drawish::scaled(position, evaluator.evaluate(position).clamp(-MAX_ESTIMATE, MAX_ESTIMATE))
    })
}
