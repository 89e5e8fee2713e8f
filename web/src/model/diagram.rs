//! A position as a picture, for paper and for other programs.

use super::board::{Point, arrow_path};
use whiteout_core::{Color, Move, Position, Square};
use whiteout_game::tree::{Brush, Drawing};

pub const PIXELS: u32 = 800;

pub struct Diagram {
    pub position: Position,
    pub bottom: Color,
    pub last_move: Option<Move>,
    pub drawings: Vec<Drawing>,
}

impl Diagram {
    /// A file that needs no other. `sprite` is the text of a piece set, with its credit.
    pub fn standalone(&self, sprite: &str) -> String {
        let sprite = sprite.split_once("?>").map_or(sprite, |(_, rest)| rest);
        self.svg(&format!("<defs>{sprite}</defs>"), "")
    }

    /// For the page, which fetches the pieces from `sprite_address`.
    pub fn inline(&self, sprite_address: &str) -> String {
        self.svg("", sprite_address)
    }

    fn svg(&self, definitions: &str, sprite: &str) -> String {
        let corner = |square| Point::corner(square, self.bottom);
        let fill = |square, paint: &str| {
            let Point { x, y } = corner(square);
            format!(r#"<rect x="{x}" y="{y}" width="1" height="1" {paint}/>"#)
        };
        let mut svg = format!(
            r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 8 8" width="{PIXELS}" height="{PIXELS}">{definitions}<rect width="8" height="8" fill="#e8eef3"/>"##
        );
        let dark = (0..64).map(Square::from_index).filter(|square| (square.file() + square.rank()) % 2 == 0);
        svg.extend(dark.map(|square| fill(square, r##"fill="#9fb6ca""##)));
        let moved = self.last_move.into_iter().flat_map(|mv| [mv.from(), mv.landing()]);
        svg.extend(moved.map(|square| fill(square, r##"fill="#f5d746" opacity="0.48""##)));
        // Some programs draw text badly at a size below one unit.
        svg += r##"<g transform="scale(0.01)" font-family="sans-serif" font-size="17" fill="#24384b">"##;
        for square in (0..8).map(|index| Square::new(index, index)) {
            let (Point { x, y }, file, rank) = (corner(square), square.file_letter(), square.rank() + 1);
            svg += &format!(
                r#"<text x="{}" y="795">{file}</text><text x="3" y="{}">{rank}</text>"#,
                100.0 * x + 87.0,
                100.0 * y + 17.0
            );
        }
        svg += "</g>";
        for (square, piece) in self.position.placement() {
            let (Point { x, y }, color, kind) =
                (corner(square), piece.color().pick('w', 'b'), piece.kind().letter().to_ascii_lowercase());
            svg += &format!(
                r#"<use href="{sprite}#{color}{kind}" transform="translate({x} {y}) scale(0.025)"/>"#
            );
        }
        svg.extend(
            self.drawings
                .iter()
                .map(|drawing| shape(drawing.brush, corner(drawing.from), corner(drawing.to))),
        );
        svg + "</svg>"
    }
}

fn shape(brush: Brush, start: Point, end: Point) -> String {
    let color = match brush {
        Brush::Green => "#178048",
        Brush::Red => "#c62f22",
        Brush::Yellow => "#dd8f00",
        Brush::Blue => "#1c5fc4",
    };
    if start == end {
        let (x, y) = (start.x + 0.5, start.y + 0.5);
        return format!(
            r#"<circle cx="{x}" cy="{y}" r="0.45" fill="none" stroke="{color}" stroke-width="0.07" opacity="0.75"/>"#
        );
    }
    let (outline, transform) = arrow_path(start, end);
    format!(r#"<path d="{outline}" transform="{transform}" fill="{color}" opacity="0.75"/>"#)
}
