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
    // A piece for a pawn that is about to queen is a necessity.
    let near_promotion = mv.to().relative_to(before.side_to_move()).rank() <= 1;
    if near_promotion && before.captured(mv) == Some(PieceKind::Pawn) {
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
    // A piece that was hanging already is not newly offered, and selling it dearly is no sacrifice.
    let origin = |take: &Move| if take.to() == mv.to() && mv.is_capture() { mv.from() } else { take.to() };
    offered.retain(|take| !earlier.iter().any(|old| old.to() == origin(take)));
    offered
}

/// Whether the line in which the offer is taken leaves the mover behind in material.
/// `wins_anyway` says that declining it loses too.
pub(super) fn is_real(before: &Position, mv: Move, acceptance: &Finding, wins_anyway: bool) -> bool {
    let line: Vec<Move> = std::iter::once(mv).chain(acceptance.moves.iter().copied()).collect();
    let balances = material::balances(before, &line);
    if let Score::Mate(moves @ ..0) = acceptance.score {
        // A piece that costs a quick mate to take, and may simply be left alone, only seems to hang.
        let forcing = mv.is_capture() || before.after(mv).in_check() || wins_anyway;
        return moves < -2 || (forcing && acceptance.moves.first().is_some_and(|take| take.to() == mv.to()));
    }
    let after_replies = balances.iter().skip(2).step_by(2).take(LASTING_PLIES.div_ceil(2));
    balances.len() > LASTING_PLIES && after_replies.copied().max() <= Some(-1) && balances[1] <= -LEAST_OFFER
}
