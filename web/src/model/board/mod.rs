//! What a board shows, and what pointing at it does. Only `rules` and `promotion` know chess.

mod gestures;
mod pieces;
mod promotion;
pub mod rules;

pub use gestures::{Destinations, Gestures};
pub use pieces::{Sprite, follow};
pub use promotion::Promotion;

use whiteout_core::{Color, Move, Square};
use whiteout_game::tree::{Brush, Drawing};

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

    pub fn distance(self, other: Self) -> f64 {
        (self.x - other.x).hypot(self.y - other.y)
    }

    pub fn square(self, bottom: Color) -> Option<Square> {
        let (column, row) = (self.x as u8, self.y as u8);
        let inside = (0.0..8.0).contains(&self.x) && (0.0..8.0).contains(&self.y);
        inside.then(|| {
            if bottom == Color::White { Square::new(column, 7 - row) } else { Square::new(7 - column, row) }
        })
    }
}

/// Why a square is coloured.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Highlight {
    LastMove,
    Check,
    Premove,
    Tint(Brush),
}

pub fn arrow(mv: Move, brush: Brush) -> Drawing {
    // In Chess960 a king may castle without leaving its square.
    Drawing { brush, from: mv.from(), to: if mv.landing() == mv.from() { mv.to() } else { mv.landing() } }
}

pub fn circle(square: Square, brush: Brush) -> Drawing {
    Drawing { brush, from: square, to: square }
}

/// An arrow's outline and its transform, for an SVG of 8 by 8 units.
pub fn arrow_path(start: Point, end: Point) -> (String, String) {
    let (length, angle) = (start.distance(end), (end.y - start.y).atan2(end.x - start.x).to_degrees());
    let outline =
        format!("M0.28 -0.085H{neck}V-0.25L{length} 0L{neck} 0.25V0.085H0.28Z", neck = length - 0.4);
    (outline, format!("translate({} {}) rotate({angle})", start.x + 0.5, start.y + 0.5))
}

/// Adds `drawing`, or removes it if it is there. One of another colour in its place is replaced.
pub fn toggle(drawings: &mut Vec<Drawing>, drawing: Drawing) {
    let is_new = !drawings.contains(&drawing);
    drawings.retain(|other| (other.from, other.to) != (drawing.from, drawing.to));
    drawings.extend(is_new.then_some(drawing));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn points_and_squares_agree_from_both_sides() {
        let square = Square::new(2, 6);
        for bottom in Color::ALL {
            assert_eq!(Point::corner(square, bottom).square(bottom), Some(square));
            assert_eq!(Point { x: -0.2, y: 3.0 }.square(bottom), None);
        }
    }

    #[test]
    fn drawing_again_recolours_and_then_removes() {
        let [green, red] = [Brush::Green, Brush::Red].map(|brush| circle(Square::new(4, 3), brush));
        let mut drawings = vec![green];
        toggle(&mut drawings, red);
        assert_eq!(drawings, [red]);
        toggle(&mut drawings, red);
        assert_eq!(drawings, []);
    }
}
