//! What pointing at the board does: selecting, dragging, promoting and drawing arrows.

use whiteout_core::{Bitboard, Color, Move, PieceKind, Position, Square, attacks};

/// A place on the board as it is shown, in squares from the top left corner.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

impl Point {
    /// The top left corner of `square` when `bottom` plays up the screen.
    pub fn corner(square: Square, bottom: Color) -> Self {
        let (file, rank) = (f64::from(square.file()), f64::from(square.rank()));
        bottom.pick(Self { x: file, y: 7.0 - rank }, Self { x: 7.0 - file, y: rank })
    }

    pub fn square(self, bottom: Color) -> Option<Square> {
        let (column, row) = (self.x as u8, self.y as u8);
        let inside = (0.0..8.0).contains(&self.x) && (0.0..8.0).contains(&self.y);
        inside.then(|| {
            if bottom == Color::White { Square::new(column, 7 - row) } else { Square::new(7 - column, row) }
        })
    }
}

/// An arrow, or a ring if both ends are one square.
pub type Shape = (Square, Square);

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Gestures {
    pub selected: Option<Square>,
    /// The pointer went down on the selected piece and is still down.
    pub holding: bool,
    /// The piece was selected already, so letting go on its square puts it down.
    was_selected: bool,
    /// The four moves that the player is choosing among.
    pub promotions: Vec<Move>,
    pub shapes: Vec<Shape>,
    pub drawing: Option<Shape>,
    /// A move to be made as soon as the opponent has made theirs.
    pub premove: Option<Shape>,
}

impl Gestures {
    /// The legal moves of the selected piece.
    fn moves(&self, position: &Position) -> Vec<Move> {
        position.legal_moves().into_iter().filter(|mv| Some(mv.from()) == self.selected).collect()
    }

    /// Where the selected piece may go; out of turn, where it could go on an empty board.
    pub fn targets(&self, position: &Position) -> Bitboard {
        let waiting = self.selected.and_then(|square| Some((square, position.piece_at(square)?)));
        let Some((square, piece)) = waiting.filter(|(_, piece)| piece.color() != position.side_to_move())
        else {
            return self
                .moves(position)
                .into_iter()
                .fold(Bitboard::EMPTY, |all, mv| all | mv.to().bit() | mv.landing().bit());
        };
        let (color, step) = (piece.color(), square.bit().forward(piece.color()));
        let castle = |all, rook: Square| {
            all | rook.bit() | Square::new(if rook > square { 6 } else { 2 }, square.rank()).bit()
        };
        let special = match piece.kind() {
            PieceKind::Pawn => step | (step & Bitboard::rank(color, 2)).forward(color),
            PieceKind::King => {
                (position.castling_rooks() & position.of_color(color)).fold(Bitboard::EMPTY, castle)
            }
            _ => Bitboard::EMPTY,
        };
        (attacks::of(piece, square, Bitboard::EMPTY) | special) & !square.bit()
    }

    /// The main button goes down on `square`, while the men of `own` may be handled. A move that
    /// this completes is returned.
    pub fn press(&mut self, position: &Position, square: Square, own: Option<Color>) -> Option<Move> {
        let (previous, attempt) = (self.selected, self.attempt(position, square));
        let is_own = own.is_some_and(|color| position.of_color(color).contains(square));
        *self = Self { premove: self.premove_to(position, square).filter(|_| !is_own), ..Self::default() };
        if attempt.is_empty() && is_own {
            (self.selected, self.holding, self.was_selected) = (Some(square), true, previous == Some(square));
        }
        self.complete(attempt)
    }

    /// The position has changed. If it is now the turn of `own`, a piece in hand stays there, and a
    /// premove that is legal is returned.
    pub fn follow(&mut self, position: &Position, own: Option<Color>) -> Option<Move> {
        let earlier = std::mem::take(self);
        let own = position.of_color(own.filter(|&color| color == position.side_to_move())?);
        if earlier.selected.is_some_and(|square| own.contains(square)) {
            (self.selected, self.holding) = (earlier.selected, earlier.holding);
        }
        let (from, to) = earlier.premove?;
        let attempt = Self { selected: Some(from), ..Self::default() }.attempt(position, to);
        attempt.into_iter().find(|mv| mv.promotion().is_none_or(|kind| kind == PieceKind::Queen))
    }

    fn premove_to(&self, position: &Position, square: Square) -> Option<Shape> {
        let from =
            self.selected.filter(|&from| position.of_color(!position.side_to_move()).contains(from))?;
        self.targets(position).contains(square).then_some((from, square))
    }

    /// The main button comes up, on `square` or off the board.
    pub fn release(&mut self, position: &Position, square: Option<Square>) -> Option<Move> {
        if !std::mem::take(&mut self.holding) || (square == self.selected && !self.was_selected) {
            return None;
        }
        let attempt = square.map(|square| self.attempt(position, square)).unwrap_or_default();
        (self.premove, self.selected) = (square.and_then(|square| self.premove_to(position, square)), None);
        self.complete(attempt)
    }

    pub fn promote(&mut self, kind: PieceKind) -> Option<Move> {
        std::mem::take(&mut self.promotions).into_iter().find(|mv| mv.promotion() == Some(kind))
    }

    /// The other button goes down: it drops whatever was begun, or else begins a shape.
    pub fn begin_shape(&mut self, square: Square) {
        let busy = self.holding || !self.promotions.is_empty();
        *self = Self {
            shapes: std::mem::take(&mut self.shapes),
            drawing: (!busy).then_some((square, square)),
            ..Self::default()
        };
    }

    /// Adds the shape being drawn, or removes it if it was there already.
    pub fn end_shape(&mut self) {
        let Some(shape) = self.drawing.take() else { return };
        match self.shapes.iter().position(|&known| known == shape) {
            Some(index) => drop(self.shapes.remove(index)),
            None => self.shapes.push(shape),
        }
    }

    /// The selected piece's moves to `square`. A king castles onto its rook, or onto its own new square.
    fn attempt(&self, position: &Position, square: Square) -> Vec<Move> {
        let moves = self.moves(position);
        let ending_at = |end: fn(Move) -> Square| {
            moves.iter().copied().filter(|&mv| end(mv) == square && mv.from() != square).collect::<Vec<_>>()
        };
        Some(ending_at(Move::to))
            .filter(|exact| !exact.is_empty())
            .unwrap_or_else(|| ending_at(Move::landing))
    }

    fn complete(&mut self, attempt: Vec<Move>) -> Option<Move> {
        if let [mv] = attempt[..] {
            return Some(mv);
        }
        self.promotions = attempt;
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FEN: &str = "4k3/1P6/8/8/8/8/4P3/4K2R w K";

    fn square(name: &str) -> Square {
        Square::parse(name).unwrap()
    }

    fn drag(gestures: &mut Gestures, from: &str, to: &str) -> Option<String> {
        let position = Position::from_fen(FEN).unwrap();
        let pressed = gestures.press(&position, square(from), Some(Color::White));
        pressed.or(gestures.release(&position, Square::parse(to))).map(|mv| format!("{mv:?}"))
    }

    #[test]
    fn a_move_is_two_clicks_or_one_drag() {
        let gestures = &mut Gestures::default();
        assert_eq!(drag(gestures, "e2", "e2"), None);
        assert_eq!(drag(gestures, "e4", "e4").unwrap(), "e2e4");
        assert_eq!(drag(gestures, "e2", "e3").unwrap(), "e2e3");
    }

    #[test]
    fn a_second_click_an_illegal_drop_or_a_drop_outside_puts_the_piece_down() {
        for (from, to) in [("e2", "e2"), ("e2", "e5"), ("e2", "outside")] {
            let gestures = &mut Gestures::default();
            drag(gestures, "e2", "e2");
            assert_eq!((drag(gestures, from, to), gestures.selected), (None, None));
        }
    }

    #[test]
    fn a_king_castles_onto_its_square_or_its_rook() {
        for target in ["g1", "h1"] {
            assert_eq!(drag(&mut Gestures::default(), "e1", target).unwrap(), "e1h1");
        }
    }

    #[test]
    fn a_promotion_waits_for_its_piece() {
        let gestures = &mut Gestures::default();
        assert_eq!(drag(gestures, "b7", "b8"), None);
        assert_eq!(gestures.promote(PieceKind::Knight).unwrap().promotion(), Some(PieceKind::Knight));
    }

    #[test]
    fn a_premove_is_played_only_if_it_has_become_legal() {
        let waiting = Position::from_fen("4k3/8/8/3p4/8/4P3/8/4K3 b").unwrap();
        for (reply, played) in [("d5d4", Some("e3d4".to_string())), ("e8e7", None)] {
            let (gestures, own) = (&mut Gestures::default(), Some(Color::White));
            gestures.press(&waiting, square("e3"), own);
            assert_eq!(gestures.release(&waiting, Some(square("d4"))), None);
            let after = waiting.after(waiting.parse_uci(reply).unwrap());
            assert_eq!(gestures.follow(&after, own).map(|mv| format!("{mv:?}")), played);
            assert_eq!(gestures.premove, None);
        }
    }

    #[test]
    fn points_and_squares_agree_from_both_sides() {
        for bottom in Color::ALL {
            assert_eq!(Point::corner(square("c7"), bottom).square(bottom), Some(square("c7")));
            assert_eq!(Point { x: -0.2, y: 3.0 }.square(bottom), None);
        }
    }
}
