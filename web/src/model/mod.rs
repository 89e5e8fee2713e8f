//! State and rules that need no browser.

pub mod board;
pub mod men;
pub mod play;
pub mod text;
