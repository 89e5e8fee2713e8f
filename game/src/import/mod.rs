//! Getting games from lichess and chess.com: what to ask for and how to read the replies.
//! The requests themselves are the host's.

pub mod chesscom;
pub mod lichess;
mod link;
mod listing;
mod site;
mod source;
mod speed;

pub use listing::Listing;
pub use site::{Site, is_name, is_practice};
pub use source::Source;
pub use speed::Speed;
