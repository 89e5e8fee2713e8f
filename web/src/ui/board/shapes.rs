//! Arrows and circles on the board.

use crate::model::board::Point;
use leptos::prelude::*;
use whiteout_core::Color;
use whiteout_game::tree::{Brush, Drawing};

/// One shape, in an SVG of 8 by 8 units.
pub fn draw(Drawing { brush, from, to }: Drawing, bottom: Color) -> AnyView {
    let class = match brush {
        Brush::Green => "green",
        Brush::Red => "red",
        Brush::Yellow => "yellow",
        Brush::Blue => "blue",
    };
    let (start, end) = (Point::corner(from, bottom), Point::corner(to, bottom));
    if from == to {
        return view! { <circle class=class cx=start.x + 0.5 cy=start.y + 0.5 r="0.45" /> }.into_any();
    }
    let (length, angle) = (start.distance(end), (end.y - start.y).atan2(end.x - start.x).to_degrees());
    let outline =
        format!("M0.28 -0.085H{neck}V-0.25L{length} 0L{neck} 0.25V0.085H0.28Z", neck = length - 0.4);
    view! { <path class=class d=outline transform=format!("translate({} {}) rotate({angle})", start.x + 0.5, start.y + 0.5) /> }.into_any()
}
