//! State and rules that need no browser.

pub mod arena;
pub mod backup;
pub mod board;
pub mod cards;
pub mod entry;
pub mod games;
pub mod insights;
pub mod notices;
pub mod play;
pub mod puzzles;
pub mod request;
pub mod route;
pub mod settings;
pub mod study;
pub mod text;
pub mod versioned;
