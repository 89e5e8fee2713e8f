//! Training: the player's own errors, and puzzles.

mod attempt;
mod cards;
mod exercise;
mod overview;
mod puzzles;
mod task;

pub use cards::CardsScreen;
pub use puzzles::PuzzlesScreen;
