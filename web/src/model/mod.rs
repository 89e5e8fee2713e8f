//! State and rules that need no browser.

pub mod arena;
pub mod board;
pub mod diagram;
pub mod drill;
pub mod editor;
pub mod games;
pub mod guide;
pub mod move_list;
pub mod notices;
pub mod plan;
pub mod play;
pub mod request;
pub mod route;
pub mod screens;
pub mod settings;
pub mod shelf;
pub mod study;
pub mod sync;
pub mod text;
