//! The screen that reviews a game, and analyses any position.

mod address;
mod coach;
mod details;
mod graph;
mod guide;
mod keeper;
mod lines;
mod moves;
mod notes;
mod open;
mod overview;
mod place;
mod screen;
mod searches;
mod speech;
mod state;
mod table;
mod tools;

pub use open::{ReviewScreen, StoredReview};
