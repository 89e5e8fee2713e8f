//! The coach's voice on any screen: sentences that can be pointed at, their marks on the board, and
//! lines to step through.
//!
//! A screen makes one [`Overlay`] from what the coach says. It passes its board's signals through the
//! overlay, and places a [`Saying`] and its [`DemoButtons`].

mod overlay;
mod saying;
mod speech;

pub use overlay::Overlay;
pub use saying::{DemoButtons, Saying};
pub use speech::{Speech, SpeechView};
