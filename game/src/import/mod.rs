//! Getting games from lichess and chess.com: what to ask for and how to read the replies.
//! The requests themselves are the host's.

pub mod chesscom;
pub mod lichess;
mod listing;
mod source;

pub use listing::Listing;
pub use source::{Site, Source, is_name};
