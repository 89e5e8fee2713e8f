//! The search's internal scale: evaluations in the middle, mates at both ends.

use super::MAX_PLY;
use crate::eval::WdlModel;
use crate::score::Score;

pub(super) const DRAW: i32 = 0;
pub(super) const MATE: i32 = 32_000;
pub(super) const INFINITE: i32 = MATE + 1;
/// Stands for a value that is not known.
pub(super) const NONE: i32 = MATE + 2;
/// From here up, a value is a mate.
const MATES: i32 = MATE - 2 * MAX_PLY as i32;
/// A win that the endgame tables show at the root, and how it is printed.
pub(super) const TB_WIN: i32 = MATES - 1;
pub(super) const TB_WIN_CENTIPAWNS: i32 = 20_000;
/// From here up, a value is a proven win and counts plies.
pub(super) const PROVEN: i32 = TB_WIN - 2 * MAX_PLY as i32;

/// The plies to the mate or the table position that a proven value stands for.
#[inline]
pub(super) fn distance(value: i32) -> i32 {
    (if value.abs() >= MATES { MATE } else { TB_WIN }) - value.abs()
}

#[inline]
pub(crate) fn mated_at(ply: usize) -> i32 {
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

/// Pulls a value that failed high towards `beta`, the less the more `weight` it has. A cutoff
/// rests on one move and on pruned replies, so it tends to overshoot.
#[inline]
pub(super) fn towards(value: i32, beta: i32, weight: i32) -> i32 {
    if is_proven(value) || is_proven(beta) { value } else { (value * weight + beta) / (weight + 1) }
}

pub(super) fn to_score(value: i32, model: &WdlModel) -> Score {
    if value.abs() >= MATES {
        Score::Mate(value.signum() * ((distance(value) + 1) / 2))
    } else if is_proven(value) {
        Score::Centipawns(value.signum() * (TB_WIN_CENTIPAWNS - distance(value)))
    } else {
        Score::Centipawns(model.centipawns(value))
    }
}
