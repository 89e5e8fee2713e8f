//! Arrows and circles on the board.

use crate::model::board::{Point, arrow_path};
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
    let (outline, transform) = arrow_path(start, end);
    view! { <path class=class d=outline transform=transform /> }.into_any()
}
