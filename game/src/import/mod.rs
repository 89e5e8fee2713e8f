//! Getting games from lichess and chess.com: what to ask for and how to read the replies.
//! The requests themselves are the host's.

pub mod chesscom;
pub mod lichess;
mod link;
mod listing;
mod site;
mod source;
mod speed;

pub use listing::{Listing, Refusal};
pub use site::{Site, is_name, is_practice};
pub use source::{Ply, Source, SourceError, View};
pub use speed::Speed;

/// A reply that is not what was asked for, such as a maintenance page or half of a list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the reply is not in the form that the API documents")]
pub struct BadReply;

impl From<serde_json::Error> for BadReply {
    fn from(_: serde_json::Error) -> Self {
        Self
    }
}
