//! Choosing what a pawn becomes, with the gesture that moves it.

use super::rules;
use whiteout_core::{Move, PieceKind, Position, Square};

/// From the pawn's new square towards the middle of the board.
const KINDS: [PieceKind; 4] = [PieceKind::Queen, PieceKind::Knight, PieceKind::Rook, PieceKind::Bishop];

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Promotion {
    /// Each move on offer, with the square that shows it.
    pub choices: Vec<(Square, Move)>,
    /// The move that letting go would make.
    pub pointed: Option<Move>,
}

impl Promotion {
    /// Offers those of `moves` that promote.
    pub fn offer(&mut self, moves: &[Move]) {
        let choice = |(row, kind): (u8, PieceKind)| {
            let mv = moves.iter().copied().find(|mv| mv.promotion() == Some(kind))?;
            Some((Square::new(mv.to().file(), mv.to().rank().abs_diff(row)), mv))
        };
        self.choices = (0..).zip(KINDS).filter_map(choice).collect();
    }

    /// The pointer slides onto `square`, perhaps with the piece from `held`. The choices unfold when a pawn
    /// is dragged to the last rank, and fold when it is dragged off them.
    pub fn slide(&mut self, position: &Position, held: Option<Square>, square: Option<Square>) {
        if let Some(from) = held.filter(|_| self.choice_at(square).is_none()) {
            self.offer(&square.map(|to| rules::moves_between(position, from, to)).unwrap_or_default());
        }
        self.pointed = self.choice_at(square);
    }

    fn choice_at(&self, square: Option<Square>) -> Option<Move> {
        self.choices.iter().find(|choice| Some(choice.0) == square).map(|choice| choice.1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FEN: &str = "r3k3/1P6/8/8/8/8/6p1/4K3";

    fn after(promotion: &mut Promotion, side: &str, held: &str, path: &str) -> Option<String> {
        let position = Position::from_fen(&format!("{FEN} {side}")).unwrap();
        path.split(' ').for_each(|name| promotion.slide(&position, Square::parse(held), Square::parse(name)));
        promotion.pointed.map(|mv| format!("{mv:?}"))
    }

    #[test]
    fn one_drag_reaches_every_piece() {
        for (side, held, path, expected) in [
            ("w", "b7", "b8", Some("b7b8q")),
            ("w", "b7", "b8 b7", Some("b7b8n")),
            ("w", "b7", "b8 a8 a7 a6", Some("b7a8r")),
            ("b", "g2", "g1 g2 g3 g4", Some("g2g1b")),
            ("w", "b7", "b6 b5", None),
            ("w", "b7", "b8 c7 b7", None),
            ("w", "b7", "b8 outside", None),
            ("w", "e1", "e2", None),
        ] {
            assert_eq!(after(&mut Promotion::default(), side, held, path).as_deref(), expected, "{path}");
        }
    }

    #[test]
    fn choices_that_a_tap_unfolded_stay_until_one_is_made() {
        let (position, mut promotion) =
            (Position::from_fen(&format!("{FEN} w")).unwrap(), Promotion::default());
        promotion.offer(&rules::moves_between(&position, Square::new(1, 6), Square::new(1, 7)));
        assert_eq!(promotion.pointed, None);
        assert_eq!(after(&mut promotion, "w", "none", "c7 b7").as_deref(), Some("b7b8n"));
    }
}
