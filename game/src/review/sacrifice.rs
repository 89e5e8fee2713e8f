//! Telling a real sacrifice from a piece that merely seems to hang.

use super::Finding;
use crate::coach::material;
use crate::san;
use whiteout_core::{Move, PieceKind, Position, Score};

/// The exchange is the least that counts, in pawns.
const LEAST_OFFER: i32 = 2;
/// The material must stay lost for the acceptance and two more moves of each side.
const LASTING_PLIES: usize = 5;

/// The captures of a piece that `mv` newly allows, and that seem to win material for the opponent.
pub(super) fn acceptances(before: &Position, mv: Move) -> Vec<Move> {
    // Under check there is little choice, and a promoted piece was only a pawn.
    if before.in_check() || mv.promotion().is_some() || san::mover(before, mv) == PieceKind::King {
        return Vec::new();
    }
    let (after, gained) = (before.after(mv), before.captured(mv).map_or(0, PieceKind::points));
    let winning = |position: &Position, points: i32| -> Vec<Move> {
        let takes_piece = |take: Move| position.captured(take).is_some_and(|kind| kind != PieceKind::Pawn);
        position
            .legal_moves()
            .into_iter()
            .filter(|&take| takes_piece(take) && position.exchange_gains(take, 100 * points))
            .collect()
    };
    let earlier = before.after_pass().map(|passed| winning(&passed, LEAST_OFFER)).unwrap_or_default();
    let mut offered = winning(&after, gained + LEAST_OFFER);
    offered.retain(|take| !earlier.iter().any(|old| old.to() == take.to()));
    offered
}

/// Whether the line in which the offer is taken leaves the mover behind in material.
pub(super) fn is_real(before: &Position, mv: Move, acceptance: &Finding) -> bool {
    let line: Vec<Move> = std::iter::once(mv).chain(acceptance.moves.iter().copied()).collect();
    let balances = material::balances(before, &line);
    let mates = matches!(acceptance.score, Score::Mate(moves) if moves < 0);
    // A mate justifies the piece put on offer; but a piece left elsewhere that costs mate in one is just not takeable.
    if mates {
        return acceptance.moves.first().is_some_and(|take| take.to() == mv.to())
            || acceptance.score != Score::Mate(-1);
    }
    let after_replies = balances.iter().skip(2).step_by(2).take(LASTING_PLIES.div_ceil(2));
    balances.len() > LASTING_PLIES && after_replies.copied().max() <= Some(-1) && balances[1] <= -LEAST_OFFER
}
