//! Endings in which the side that is ahead cannot win, or seldom does. The net has seen too few.

use crate::board::{Bitboard, Color, PieceKind, Position, Square, attacks};
use crate::search::solver::wins_with_lone_pawn;

/// Scale factors are in sixteenths.
const FULL: i32 = 16;
/// No rule here applies to more pieces.
const MAX_PIECES: usize = 10;
/// A won king and pawn ending: clearly winning, and well below the queen that it will become.
const PAWN_WINS: i32 = 900;
const PER_RANK: i32 = 60;

/// `value`, for the mover, brought towards a draw as far as the material calls for.
#[inline]
pub(super) fn scaled(position: &Position, value: i32) -> i32 {
    if value < 0 && position.is_boxed_in() && has_desperado(position) {
        value / FULL
    } else if position.occupied().len() > MAX_PIECES {
        value
    } else {
        scaled_ending(position, value)
    }
}

/// Whether the mover's last piece is a rook or queen that can offer itself with check, next to the king.
/// Such checks can go on for longer than any search.
#[cold]
fn has_desperado(position: &Position) -> bool {
    let us = position.side_to_move();
    let (piece, king) = (position.straight_sliders() & position.of_color(us), position.king(!us));
    let contact = attacks::king(king) & attacks::rook(king, position.occupied());
    let moves = position.legal_moves();
    position.piece_count(us) == 1
        && moves.iter().all(|mv| piece.contains(mv.from()))
        && moves.iter().any(|mv| contact.contains(mv.to()))
}

fn scaled_ending(position: &Position, value: i32) -> i32 {
    let mover = position.side_to_move();
    if position.occupied().len() == 3
        && let Some(pawn) = position.of_kind(PieceKind::Pawn).first()
    {
        let strong = if position.of_color(mover).contains(pawn) { mover } else { !mover };
        let win = PAWN_WINS + PER_RANK * i32::from(pawn.relative_to(strong).rank());
        return i32::from(wins_with_lone_pawn(position, strong)) * if strong == mover { win } else { -win };
    }
    let strong = if value > 0 { mover } else { !mover };
    let [strong, weak] = [strong, !strong].map(|color| Side::new(position, color));
    value * if strong.pawns.is_empty() { without_pawns(&strong, &weak) } else { with_pawns(&strong, &weak) }
        / FULL
}

struct Side {
    color: Color,
    king: Square,
    pawns: Bitboard,
    knights: Bitboard,
    bishops: Bitboard,
    /// The points of all but the pawns.
    points: i32,
}

impl Side {
    fn new(position: &Position, color: Color) -> Self {
        let [pawns, knights, bishops] =
            [PieceKind::Pawn, PieceKind::Knight, PieceKind::Bishop].map(|kind| position.pieces(color, kind));
        let points = position.material(color) - pawns.len() as i32;
        Self { color, king: position.king(color), pawns, knights, bishops, points }
    }

    fn has_only(&self, minors: Bitboard) -> bool {
        self.points == 3 * minors.len() as i32
    }

    fn has_queen_alone(&self) -> bool {
        self.points == 9 && (self.knights | self.bishops).is_empty()
    }

    fn bishop_reaches(&self, square: Square) -> bool {
        self.bishops
            .into_iter()
            .any(|bishop| Bitboard::DARK.contains(bishop) == Bitboard::DARK.contains(square))
    }

    fn promotion_square(&self, pawn: Square) -> Square {
        Square::new(pawn.file(), 7).relative_to(self.color)
    }
}

fn without_pawns(strong: &Side, weak: &Side) -> i32 {
    let lead = strong.points - weak.points;
    if strong.points <= 3 {
        0
    } else if strong.points == 6 && strong.has_only(strong.knights) {
        // A pawn takes away the stalemate, so that a mate is sometimes possible.
        if weak.pawns.is_any() && weak.points == 0 { 2 } else { 0 }
    } else if strong.has_queen_alone() && weak.points == 0 && holds_with_pawn_on_seventh(strong, weak) {
        1
    } else if lead > 3 || (strong.has_queen_alone() && weak.points == 6 && weak.bishops.is_any()) {
        FULL
    } else if strong.bishops.len() == 2 && strong.points == 6 && weak.points == 3 && weak.knights.is_any() {
        FULL / 2
    } else if weak.points <= 3 {
        // A rook or two minor pieces against one.
        1
    } else {
        3
    }
}

/// A queen cannot gain a tempo on a rook's or bishop's pawn, because of stalemate.
fn holds_with_pawn_on_seventh(strong: &Side, weak: &Side) -> bool {
    weak.pawns.len() == 1
        && (weak.pawns & Bitboard::rank(weak.color, 6)).any(|pawn| {
            matches!(pawn.file(), 0 | 2 | 5 | 7)
                && weak.king.distance(pawn) == 1
                && strong.king.distance(pawn) > 3
        })
}

fn with_pawns(strong: &Side, weak: &Side) -> i32 {
    let pawn = strong.pawns.lowest();
    let corner = strong.promotion_square(pawn);
    let only_rook_pawns =
        matches!(pawn.file(), 0 | 7) && (strong.pawns & !Bitboard::file(pawn.file())).is_empty();
    let holds_corner = only_rook_pawns && weak.king.distance(corner) <= 1;
    if holds_corner && strong.has_only(strong.bishops) && !strong.bishop_reaches(corner) {
        // A pawn on the next file may be forced to offer itself, and so turn a rook's pawn into a knight's.
        return i32::from((weak.pawns & Bitboard::file(pawn.file()).beside()).is_any()) * 2;
    }
    if strong.pawns.is_several() {
        return FULL;
    }
    let on_seventh = pawn.ahead(strong.color) == corner;
    let blockades = pawn.bit().fill_forward(strong.color).contains(weak.king);
    match (strong.points, weak.points) {
        (3, 0) if holds_corner && on_seventh && strong.knights.is_any() => 1,
        // The defender keeps the king in place, or gives the piece for the pawn.
        (3, 3) if blockades && !strong.bishop_reaches(weak.king) => 1,
        (3, 3)
            if strong.bishops.is_any()
                && weak.bishops.into_iter().any(|bishop| !strong.bishop_reaches(bishop)) =>
        {
            2
        }
        // Philidor's defence.
        (5, 5) if blockades && pawn.relative_to(strong.color).rank() <= 4 => 3,
        _ => FULL,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What is left of a lead of 800 for White.
    fn lead(board: &str) -> i32 {
        scaled(&Position::from_fen(&format!("{board} w - - 0 1")).unwrap(), 800)
    }

    #[test]
    fn dead_draws_are_level() {
        for board in [
            "8/8/3k4/8/8/2N2N2/4K3/8",
            "k7/8/8/P7/P7/2B5/4K3/8",
            "8/5ppk/8/8/8/2B5/4K3/8",
            "8/4k3/8/4K3/4P3/8/8/8",
        ] {
            assert_eq!(lead(board), 0, "{board}");
        }
    }

    #[test]
    fn drawish_material_keeps_little() {
        for board in ["8/3b4/3k4/8/8/2R5/4K3/8", "8/3r4/3k4/8/8/2RN4/4K3/8", "4k3/8/r7/3KP3/8/8/8/7R"] {
            assert!((1..=200).contains(&lead(board)), "{board}");
        }
    }

    #[test]
    fn wins_keep_their_value() {
        for board in ["k7/8/8/P7/P7/3B4/4K3/8", "8/3r4/3k4/8/8/2Q5/4K3/8", "4k3/8/4K3/4P3/8/8/8/8"] {
            assert!(lead(board) >= 800, "{board}");
        }
    }
}
