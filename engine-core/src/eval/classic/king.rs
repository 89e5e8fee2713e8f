//! King safety.

use super::{Tally, pieces::Reach, terms::*};
use crate::board::{Bitboard, Color, Piece, PieceKind::*, Position, Square, attacks};

/// Tallies the cover of `color`'s king and the enemy's means of attacking it.
pub(super) fn safety(position: &Position, color: Color, own: &Reach, enemy: &Reach, tally: &mut impl Tally) {
    let king = position.king(color);
    let centre_file = king.file().clamp(1, 6);
    for file in centre_file - 1..=centre_file + 1 {
        let ahead = Square::new(file, king.rank()).bit().fill_forward(color);
        let ranks_to = |pawns: Bitboard| {
            (pawns & ahead).map(|pawn| pawn.rank().abs_diff(king.rank())).min().unwrap_or(7)
        };
        let row = 8 * usize::from(file == king.file());
        tally.add(color, SHELTER + row + usize::from(ranks_to(position.pieces(color, Pawn))), 1);
        tally.add(color, STORM + row + usize::from(ranks_to(position.pieces(!color, Pawn))), 1);
    }
    tally.add(color, CASTLING_RIGHT, (position.castling_rooks() & position.of_color(color)).len());

    let with_queen = usize::from(position.pieces(!color, Queen).is_any());
    tally.add(!color, KING_ATTACKERS + 5 * with_queen + enemy.king_attackers.min(4), 1);
    let weak = attacks::king(king) & enemy.all & !own.twice;
    tally.add(!color, KING_WEAK_SQUARES, weak.len());

    let safe = (!own.all | weak & enemy.twice) & !position.of_color(!color);
    for kind in [Knight, Bishop, Rook, Queen] {
        let checks =
            attacks::of(Piece::new(color, kind), king, position.occupied()) & enemy.by_kind[kind.index()];
        tally.add(!color, SAFE_CHECK + kind.index() - 1, (checks & safe).len());
    }
}
