//! The board as text.

use console::Style;
use whiteout_core::{Color, GameLine, Square};

/// Solid figures for both sides, on squares of our own colours, look the same on light and dark terminals.
const FIGURES: [&str; 6] = ["♟\u{fe0e}", "♞", "♝", "♜", "♛", "♚"];
/// From the 256-colour palette: dark and light squares, the same after a move, and the two sides' men.
const SQUARES: [[u8; 2]; 2] = [[67, 110], [136, 179]];
const MEN: [u8; 2] = [231, 16];

/// Whether the terminal takes colours and Unicode.
pub fn is_supported() -> bool {
    let locale = ["LC_ALL", "LC_CTYPE", "LANG"]
        .into_iter()
        .find_map(|name| std::env::var(name).ok().filter(|value| !value.is_empty()));
    console::colors_enabled() && locale.map_or(cfg!(windows), |locale| locale.to_uppercase().contains("UTF"))
}

pub fn draw(line: &GameLine, bottom: Color, colours: bool) -> String {
    let order = |step: u8| bottom.pick(step, 7 - step);
    let cell = |square: Square| {
        let piece = line.position().piece_at(square);
        if !colours {
            return format!(" {} ", piece.map_or('.', |piece| piece.letter()));
        }
        let moved = line.moves().last().is_some_and(|mv| mv.from() == square || mv.landing() == square);
        let shade = SQUARES[usize::from(moved)][usize::from((square.file() + square.rank()) % 2)];
        let style =
            Style::new().on_color256(shade).color256(MEN[piece.map_or(0, |piece| piece.color().index())]);
        style.apply_to(format!(" {} ", piece.map_or(" ", |piece| FIGURES[piece.kind().index()]))).to_string()
    };
    let row = |rank: u8| {
        format!(
            " {} {}\n",
            rank + 1,
            (0..8).map(|step| cell(Square::new(order(step), rank))).collect::<String>()
        )
    };
    let files: String =
        (0..8).map(|step| format!("  {}", Square::new(order(step), 0).file_letter())).collect();
    format!("\n{}  {files}\n", (0..8).rev().map(order).map(row).collect::<String>())
}
