//! Chess as the nets see it: from the mover's side of the board.

use super::subject::{Kind, Subject, View};
use whiteout_core::{Bitboard, Color, GameLine, Move, PieceKind, Position, Square, attacks};

impl Subject for GameLine {
    const KIND: Kind = Kind::Chess;
    const MAX_PLIES: usize = 240;
    const VARIED_PLIES: usize = 24;
    const RANDOM_PLIES: usize = 0;
    const OPENING_PLIES: usize = 4;

    fn view(&self, moves: &[Move]) -> View {
        let (position, us) = (self.position(), self.position().side_to_move());
        let clock = position.halfmove_clock() as usize;
        let mut earlier = self.positions().iter().rev().skip(1).take(clock);
        let is_repeated = earlier.any(|other| other.key() == position.key());

        let pieces =
            [us, !us].into_iter().flat_map(|color| PieceKind::ALL.map(|kind| position.pieces(color, kind)));
        let marks = [
            position.castling_rooks(),
            position.en_passant().map_or(Bitboard::EMPTY, Square::bit),
            attacked_by(position, us),
            attacked_by(position, !us),
        ];
        // The clock fills a rank for every twelve plies.
        let counters = [
            if is_repeated { u64::MAX } else { 0 },
            (0..(clock / 12).min(8)).map(|rank| 0xFF << (8 * rank)).sum(),
        ];
        View {
            planes: pieces
                .chain(marks)
                .map(|set| us.pick(set.bits(), set.bits().swap_bytes()))
                .chain(counters)
                .collect(),
            moves: moves.iter().map(|&mv| number(mv, us)).collect(),
            may_mirror: position.castling_rooks().is_empty(),
        }
    }
}

fn attacked_by(position: &Position, color: Color) -> Bitboard {
    let pieces = position.placement().filter(|(_, piece)| piece.color() == color);
    pieces.fold(Bitboard::EMPTY, |sum, (square, piece)| sum | attacks::of(piece, square, position.occupied()))
}

/// An underpromotion borrows a square of its file that no pawn on the seventh rank can reach.
fn number(mv: Move, us: Color) -> u16 {
    let to = match mv.promotion() {
        Some(kind) if kind != PieceKind::Queen => Square::new(mv.to().file(), kind.index() as u8),
        _ => mv.to().relative_to(us),
    };
    (mv.from().relative_to(us).index() * 64 + to.index()) as u16
}

#[cfg(test)]
mod tests {
    use super::*;
    use whiteout_core::internals::Game;

    fn view(fen: &str) -> View {
        let game = GameLine::new(Position::from_fen(fen).unwrap());
        sorted(game.view(&game.legal_moves()))
    }

    fn sorted(mut view: View) -> View {
        view.moves.sort();
        view
    }

    #[test]
    fn both_colours_see_the_same_and_every_move_has_its_own_number() {
        let white = view("1n2k2r/2P5/8/3pP3/8/8/8/R3K3 w Qk d6 0 9");
        assert_eq!(white, view("r3k3/8/8/8/3Pp3/8/2p5/1N2K2R b Kq d3 0 9"));
        assert!(white.moves.windows(2).all(|pair| pair[0] != pair[1]));
        assert_eq!((white.planes.len(), white.may_mirror), (Kind::Chess.planes(), false));
    }

    #[test]
    fn the_mirrored_view_is_the_view_of_the_mirrored_position() {
        let left = view("1n2k2r/2P5/8/8/8/8/8/R3K3 w - - 30 40");
        assert!(left.may_mirror);
        assert_eq!(sorted(left.mirrored(Kind::Chess)), view("r2k2n1/5P2/8/8/8/8/8/3K3R w - - 30 40"));
    }
}
