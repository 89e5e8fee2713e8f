//! From a position to what its board offers, and from two squares back to a move.

use super::{Destinations, Highlight};
use whiteout_core::{Bitboard, Color, Move, Piece, PieceKind, Position, Square, attacks};

/// The legal moves of `own`, or out of turn its premoves. A king castles onto its rook, or onto its new square.
pub fn destinations(position: &Position, own: Option<Color>) -> Destinations {
    let (legal, are_premoves) = (position.legal_moves(), own != Some(position.side_to_move()));
    let reach = |(from, piece): (Square, Piece)| {
        let targets = if are_premoves {
            premove_targets(position, from, piece)
        } else {
            let moves = legal.iter().filter(|mv| mv.from() == from);
            moves.fold(Bitboard::EMPTY, |all, mv| all | mv.to().bit() | mv.landing().bit())
        };
        (from, targets & !from.bit())
    };
    let targets = position.placement().filter(|(_, piece)| Some(piece.color()) == own).map(reach).collect();
    Destinations { targets, are_premoves }
}

/// Where the piece could go on an empty board.
fn premove_targets(position: &Position, from: Square, piece: Piece) -> Bitboard {
    let (color, step) = (piece.color(), from.bit().forward(piece.color()));
    let castle = |all, rook: Square| {
        all | rook.bit() | Square::new(if rook > from { 6 } else { 2 }, from.rank()).bit()
    };
    let special = match piece.kind() {
        PieceKind::Pawn => step | (step & Bitboard::rank(color, 2)).forward(color),
        PieceKind::King => {
            (position.castling_rooks() & position.of_color(color)).fold(Bitboard::EMPTY, castle)
        }
        _ => Bitboard::EMPTY,
    };
    attacks::of(piece, from, Bitboard::EMPTY) | special
}

/// One move, four promotions, or none. In Chess960 a king's plain step wins over castling to that square.
pub fn moves_between(position: &Position, from: Square, to: Square) -> Vec<Move> {
    let ending_at = |end: fn(Move) -> Square| -> Vec<Move> {
        position.legal_moves().into_iter().filter(|&mv| mv.from() == from && end(mv) == to).collect()
    };
    Some(ending_at(Move::to)).filter(|exact| !exact.is_empty()).unwrap_or_else(|| ending_at(Move::landing))
}

/// The premove, if it has become legal. A pawn becomes a queen.
pub fn premove(position: &Position, from: Square, to: Square) -> Option<Move> {
    let mut moves = moves_between(position, from, to).into_iter();
    moves.find(|mv| mv.promotion().is_none_or(|kind| kind == PieceKind::Queen))
}

pub fn highlights(position: &Position, last_move: Option<Move>) -> Vec<(Square, Highlight)> {
    let moved = last_move.into_iter().flat_map(|mv| [mv.from(), mv.landing()]);
    let check = position.in_check().then(|| (position.king(position.side_to_move()), Highlight::Check));
    moved.map(|square| (square, Highlight::LastMove)).chain(check).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn square(name: &str) -> Square {
        Square::parse(name).unwrap()
    }

    #[test]
    fn a_king_castles_onto_its_square_or_its_rook_and_a_promotion_has_four_moves() {
        let position = Position::from_fen("4k3/1P6/8/8/8/8/4P3/4K2R w K").unwrap();
        let targets = destinations(&position, Some(Color::White)).of(square("e1")).unwrap();
        for to in ["g1", "h1"].map(square) {
            assert!(targets.contains(to));
            assert_eq!(format!("{:?}", moves_between(&position, square("e1"), to)), "[e1h1]");
        }
        assert_eq!(moves_between(&position, square("b7"), square("b8")).len(), 4);
        assert_eq!(destinations(&position, None).targets, []);
    }

    #[test]
    fn a_premove_is_played_only_if_it_has_become_legal() {
        let waiting = Position::from_fen("4k3/8/8/3p4/8/4P3/8/4K3 b").unwrap();
        let (from, to) = (square("e3"), square("d4"));
        assert!(destinations(&waiting, Some(Color::White)).of(from).unwrap().contains(to));
        for (reply, is_played) in [("d5d4", true), ("e8e7", false)] {
            let after = waiting.after(waiting.parse_uci(reply).unwrap());
            assert_eq!(premove(&after, from, to).is_some(), is_played);
        }
    }
}
