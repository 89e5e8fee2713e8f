//! Portable Game Notation, read as people save and paste it. docs/pgn.md lists the forms.
//!
//! Reading has five steps: `decode` makes text of bytes, `reader` finds where a game begins,
//! `movetext` collects its tokens, `language` chooses the piece letters, and `builder` plays the moves.

mod braces;
mod builder;
mod comment;
mod decode;
mod error;
mod glyphs;
mod language;
mod lexer;
mod movetext;
mod reader;
mod result;
mod stream;
mod tags;
mod text;
mod writer;

pub use comment::clock_text;
pub use decode::{decode, tidy};
pub use error::{Fault, GameError, InputError, Warning};
pub(crate) use reader::tags_only;
pub use reader::{Entry, Reader};
pub use result::ends_with_result;
pub use stream::{Stream, games};
pub(crate) use tags::start_game;
pub use writer::write;

/// The largest input that is held in memory whole. A [`Stream`] has no such limit.
pub const MAX_BYTES: usize = 256 << 20;
/// The most text of one game, with any prose before it.
pub const MAX_GAME_BYTES: usize = 8 << 20;
/// The most variations inside one another.
pub const MAX_NESTING: usize = 200;
/// The most moves in one game, variations included.
pub const MAX_MOVES: usize = 100_000;
/// The most moves, move numbers, glyphs, comments and parentheses in one game.
pub const MAX_TOKENS: usize = 1_000_000;
/// The most tags of one game.
pub const MAX_TAGS: usize = 1000;
/// The longest tag, with its name and brackets.
pub const MAX_TAG_BYTES: usize = 4096;
