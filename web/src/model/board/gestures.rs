//! Selecting and dragging a piece.

use whiteout_core::{Bitboard, Square};

/// The pieces that may be picked up, each with the squares where it may be put down.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Destinations {
    pub targets: Vec<(Square, Bitboard)>,
    /// The moves are only planned. A tap on another such piece then selects it, and only a drag lands there.
    pub are_premoves: bool,
}

impl Destinations {
    pub fn of(&self, from: Square) -> Option<Bitboard> {
        self.targets.iter().find(|(square, _)| *square == from).map(|&(_, targets)| targets)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Gestures {
    pub selected: Option<Square>,
    /// The pointer went down on the selected piece and is still down.
    pub holding: bool,
    /// The piece was selected already, so letting go on its square puts it down.
    was_selected: bool,
}

impl Gestures {
    /// The square of the piece in hand.
    pub fn held(self) -> Option<Square> {
        self.selected.filter(|_| self.holding)
    }

    /// Where the selected piece may go.
    pub fn targets(self, destinations: &Destinations) -> Bitboard {
        self.selected.and_then(|from| destinations.of(from)).unwrap_or(Bitboard::EMPTY)
    }

    /// The pointer goes down on `square`. The squares of a move that this completes are returned.
    pub fn press(&mut self, destinations: &Destinations, square: Square) -> Option<(Square, Square)> {
        let (before, is_movable) = (std::mem::take(self), destinations.of(square).is_some());
        let completed =
            before.move_to(destinations, square).filter(|_| !(is_movable && destinations.are_premoves));
        if completed.is_none() && is_movable {
            *self =
                Self { selected: Some(square), holding: true, was_selected: before.selected == Some(square) };
        }
        completed
    }

    /// The pointer comes up, on `square` or off the board.
    pub fn release(
        &mut self,
        destinations: &Destinations,
        square: Option<Square>,
    ) -> Option<(Square, Square)> {
        if !std::mem::take(&mut self.holding) || (square == self.selected && !self.was_selected) {
            return None;
        }
        std::mem::take(self).move_to(destinations, square?)
    }

    /// The board has changed. A piece in hand stays there if it may still be moved.
    pub fn follow(&mut self, destinations: &Destinations) {
        if self.selected.and_then(|square| destinations.of(square)).is_none() {
            *self = Self::default();
        }
    }

    fn move_to(self, destinations: &Destinations, to: Square) -> Option<(Square, Square)> {
        self.selected.filter(|_| self.targets(destinations).contains(to)).map(|from| (from, to))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn square(name: &str) -> Square {
        Square::parse(name).unwrap()
    }

    fn destinations(are_premoves: bool) -> Destinations {
        let targets =
            vec![(square("e2"), square("e4").bit() | square("h1").bit()), (square("h1"), Bitboard::EMPTY)];
        Destinations { targets, are_premoves }
    }

    fn drag(gestures: &mut Gestures, destinations: &Destinations, from: &str, to: &str) -> Option<String> {
        let pressed = gestures.press(destinations, square(from));
        pressed.or(gestures.release(destinations, Square::parse(to))).map(|(from, to)| format!("{from}{to}"))
    }

    #[test]
    fn a_move_is_two_taps_or_one_drag() {
        let (gestures, destinations) = (&mut Gestures::default(), &destinations(false));
        for to in ["e4", "h1"] {
            assert_eq!(drag(gestures, destinations, "e2", "e2"), None);
            assert_eq!(drag(gestures, destinations, to, to), Some(format!("e2{to}")));
            assert_eq!(drag(gestures, destinations, "e2", to), Some(format!("e2{to}")));
        }
    }

    #[test]
    fn a_second_tap_a_wrong_drop_or_a_drop_outside_puts_the_piece_down() {
        for to in ["e2", "e5", "outside"] {
            let (gestures, destinations) = (&mut Gestures::default(), &destinations(false));
            drag(gestures, destinations, "e2", "e2");
            assert_eq!((drag(gestures, destinations, "e2", to), gestures.selected), (None, None));
        }
    }

    #[test]
    fn a_premove_onto_an_own_piece_takes_a_drag() {
        let (gestures, destinations) = (&mut Gestures::default(), &destinations(true));
        drag(gestures, destinations, "e2", "e2");
        assert_eq!((drag(gestures, destinations, "h1", "h1"), gestures.selected), (None, Some(square("h1"))));
        assert_eq!(drag(gestures, destinations, "e2", "h1").unwrap(), "e2h1");
    }

    #[test]
    fn a_piece_that_is_captured_leaves_the_hand() {
        let mut gestures = Gestures::default();
        gestures.press(&destinations(true), square("e2"));
        gestures.follow(&destinations(false));
        assert!(gestures.holding);
        gestures.follow(&Destinations::default());
        assert_eq!(gestures, Gestures::default());
    }
}
