//! Pawn structure and passed pawns.

use super::pieces::{Reach, edge_distance, tally_man};
use super::{Tally, terms::*};
use crate::board::{Bitboard, Color, PieceKind::Pawn, Position, Square, attacks};

/// Tallies all that depends on pawns alone, and returns the passed pawns of both sides.
pub(super) fn structure(position: &Position, tally: &mut impl Tally) -> Bitboard {
    let mut passed = Bitboard::EMPTY;
    for color in Color::ALL {
        let (own, enemy) = (position.pieces(color, Pawn), position.pieces(!color, Pawn));
        for square in own {
            let rank = usize::from(square.relative_to(color).rank());
            let stop = square.bit().forward(color);
            let path = stop.fill_forward(color);
            let isolated = (Bitboard::file(square.file()).beside() & own).is_empty();
            let unsupportable = (square.bit().beside().fill_forward(!color) & own).is_empty();
            tally_man(color, Pawn, square, tally);
            tally.add(color, DOUBLED + edge_distance(square), (path & own).is_any().into());
            tally.add(color, SUPPORTED + rank, attacks::pawns(color, own).contains(square).into());
            tally.add(color, PHALANX + rank, own.beside().contains(square).into());
            if isolated {
                tally.add(color, ISOLATED + edge_distance(square), 1);
            } else if unsupportable && (stop & attacks::pawns(!color, enemy)).is_any() {
                tally.add(color, BACKWARD + usize::from((path & enemy).is_empty()), 1);
            }
            if (path & own | (path | path.beside()) & enemy).is_empty() {
                tally.add(color, PASSED + rank, 1);
                passed |= square.bit();
            }
        }
    }
    passed
}

/// Tallies what the pieces do for and against `color`'s passed pawns.
pub(super) fn passers(
    position: &Position,
    color: Color,
    passed: Bitboard,
    enemy: &Reach,
    tally: &mut impl Tally,
) {
    for square in passed & position.of_color(color) {
        let rank = square.relative_to(color).rank();
        let (stop, by_rank) = (square.ahead(color), usize::from(rank));
        let path = stop.bit().fill_forward(color);
        tally.add(color, PASSED_BLOCKED + by_rank, position.occupied().contains(stop).into());
        tally.add(
            color,
            PASSED_FREE + by_rank,
            (path & (enemy.all | position.of_color(!color))).is_empty().into(),
        );
        tally.add(color, PASSED_OWN_KING + by_rank, position.king(color).distance(stop).into());
        tally.add(color, PASSED_ENEMY_KING + by_rank, position.king(!color).distance(stop).into());

        let goal = Square::new(square.file(), 7).relative_to(color);
        let head_start = u8::from(position.side_to_move() != color);
        let outruns_king = position.king(!color).distance(goal) > (7 - rank).min(5) + head_start;
        tally.add(color, PASSED_UNSTOPPABLE, (outruns_king && !position.has_pieces(!color)).into());
    }
}
