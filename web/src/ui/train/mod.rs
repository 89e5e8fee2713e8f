//! Training: the player's own errors, puzzles, defence and endgames, and the session that mixes them.

mod attempt;
mod cards;
mod course;
mod defence;
mod desk;
mod ending;
mod exercise;
mod overview;
mod playout;
mod puzzles;
mod quota;
mod run;
mod session;
mod task;
mod themes;

pub use cards::CardsScreen;
pub use course::CourseScreen;
pub use defence::DefenceScreen;
pub use ending::EndingScreen;
pub use puzzles::{PuzzlesScreen, Source};
pub use run::RunScreen;
pub use session::SessionScreen;
pub use themes::ThemesScreen;
