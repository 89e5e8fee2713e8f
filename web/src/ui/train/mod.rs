//! Training: the player's own errors, and puzzles.

mod attempt;
mod cards;
mod exercise;
mod puzzles;

pub use attempt::Task;
pub use cards::CardsScreen;
pub use exercise::Exercise;
pub use puzzles::PuzzlesScreen;
