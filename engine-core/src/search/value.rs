//! The search's internal scale: evaluations in the middle, mates at both ends.

use super::MAX_PLY;
use crate::eval::WdlModel;
use crate::score::Score;

pub(super) const DRAW: i32 = 0;
pub(super) const MATE: i32 = 32_000;
pub(super) const INFINITE: i32 = MATE + 1;
/// Stands for a value that is not known.
pub(super) const NONE: i32 = MATE + 2;
/// From here up, a value is a proven win and counts plies.
pub(super) const PROVEN: i32 = MATE - 2 * MAX_PLY as i32;

#[inline]
pub(super) fn mated_at(ply: usize) -> i32 {
    ply as i32 - MATE
}

#[inline]
pub(super) fn is_proven(value: i32) -> bool {
    value.abs() >= PROVEN
}

#[inline]
pub(super) fn is_loss(value: i32) -> bool {
    value <= -PROVEN
}

pub(super) fn to_score(value: i32, model: &WdlModel) -> Score {
    if is_proven(value) {
        Score::Mate(value.signum() * ((MATE - value.abs() + 1) / 2))
    } else {
        Score::Centipawns(model.centipawns(value))
    }
}
