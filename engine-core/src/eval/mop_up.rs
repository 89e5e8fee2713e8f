//! Mating a bare king. A trained evaluation sees all such positions as equally won, so it cannot
//! tell progress from shuffling.

use super::MAX_ESTIMATE;
use crate::board::{Bitboard, Color, PieceKind, Position};

/// The mover's value if one king is bare and the other side has pieces that force mate.
#[inline]
pub(super) fn value(position: &Position) -> Option<i32> {
    let weak = Color::ALL.into_iter().find(|&color| !position.of_color(color).is_several())?;
    let value = winners_value(position, !weak)?;
    Some(if position.side_to_move() == weak { -value } else { value })
}

fn winners_value(position: &Position, strong: Color) -> Option<i32> {
    let (king, victim) = (position.king(strong), position.king(!strong));
    let (file, rank) = (i32::from(victim.file()), i32::from(victim.rank()));
    let bishops = position.of_kind(PieceKind::Bishop);
    let (dark, light) = ((bishops & Bitboard::DARK).is_any(), (bishops & !Bitboard::DARK).is_any());
    let cornered = if position.straight_sliders().is_any() || (dark && light) {
        15 * ((2 * file - 7).abs() + (2 * rank - 7).abs())
    } else if bishops.is_any() && position.of_kind(PieceKind::Knight).is_any() {
        // Bishop and knight mate only in a corner of the bishop's colour.
        70 * if dark { (7 - file - rank).abs() } else { (file - rank).abs() }
    } else {
        return None;
    };
    let closeness = 20 * (7 - i32::from(king.distance(victim)));
    Some(MAX_ESTIMATE + 100 * position.material(strong).min(60) + cornered + closeness)
}
