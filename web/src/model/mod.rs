//! State and rules that need no browser.

pub mod board;
pub mod games;
pub mod men;
pub mod play;
pub mod route;
pub mod study;
pub mod text;
