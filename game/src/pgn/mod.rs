//! Portable Game Notation, read as people save and paste it. docs/import.md lists the forms.

mod comment;
mod decode;
mod lexer;
mod movetext;
mod reader;
mod tags;
mod writer;

pub use comment::clock_text;
pub use decode::{decode, tidy};
pub(crate) use reader::tags_only;
pub use reader::{Entry, Reader};
pub(crate) use tags::{start_game, unsupported_variant};
pub use writer::write;

/// The largest input.
pub const MAX_BYTES: usize = 256 << 20;
/// The most variations inside one another.
pub const MAX_NESTING: usize = 200;
/// The most moves in one game, variations included.
pub const MAX_MOVES: usize = 100_000;

/// An input that cannot hold games at all.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum InputError {
    #[error("it is larger than the limit of {} MB", MAX_BYTES >> 20)]
    TooLarge,
    #[error("it is a {0} archive: unpack it first")]
    Compressed(&'static str),
    #[error("it is not a text file")]
    Binary,
}

/// Why one game was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {reason}")]
pub struct GameError {
    pub line: usize,
    pub reason: String,
}

/// Shortens text from a file before it is quoted in an error.
fn excerpt(text: &str) -> String {
    text.chars().filter(|letter| !letter.is_control()).take(100).collect()
}
