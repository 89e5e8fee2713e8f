//! The Universal Chess Interface: its messages in both directions, and the engine's side of it.

mod command;
mod message;
#[cfg(feature = "search")]
mod session;

pub use command::{Command, Go};
pub use message::{Info, Message};
#[cfg(feature = "search")]
pub use session::{Input, MAX_LINE_BYTES, Port, Session};

/// Shortens text from outside before it is quoted in a message.
fn excerpt(text: &str) -> String {
    text.chars().take(200).map(|letter| if letter.is_control() { ' ' } else { letter }).collect()
}

/// Writes ` name value` if there is a value.
fn write_field(
    f: &mut std::fmt::Formatter<'_>,
    name: &str,
    value: Option<impl std::fmt::Display>,
) -> std::fmt::Result {
    value.map_or(Ok(()), |value| write!(f, " {name} {value}"))
}
