//! The screen that reviews a game, and analyses any position.

mod address;
mod coach;
mod details;
mod explorer;
mod graph;
mod guide;
mod keeper;
mod lines;
mod moves;
mod notes;
mod open;
mod overview;
mod place;
mod printout;
mod repertoire;
mod screen;
mod searches;
mod share;
mod speech;
mod state;
mod table;
mod tags;
mod tools;
mod undo;

pub use open::{AnalysisScreen, ReviewScreen, StoredReview};
