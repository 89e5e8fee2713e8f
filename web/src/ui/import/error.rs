//! Why an import gave nothing, or not everything.

use whiteout_game::import::{Refusal, SourceError};
use whiteout_game::pgn::InputError;
use whiteout_library::Account;
use whiteout_library::sync::Problem;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum ImportError {
    #[error(transparent)]
    Source(#[from] SourceError),
    #[error(transparent)]
    Site(#[from] Problem),
    #[error(transparent)]
    Library(#[from] whiteout_library::Error),
    #[error("This game cannot be reviewed: {0}.")]
    Refused(#[from] Refusal),
    #[error("This link cannot be opened: {0}.")]
    BrokenLink(String),
    #[error("{0} cannot be read: {1}.")]
    Unreadable(String, InputError),
    #[error("{0} cannot be read: the browser could not open it. If it is a folder, choose the files inside.")]
    Unopened(String),
    #[error("No game was found in {0}. Give a link, a user name, a FEN, or moves such as 1. e4 e5.")]
    NoGames(String),
    #[error("The list is full, so {0} was not read to its end. Split it, and open the rest afterwards.")]
    ListFull(String),
    #[error("Neither lichess nor chess.com has a player called {0}. Check the spelling.")]
    NoPlayer(String),
    #[error("Give the name that you log in with. It has only letters, digits, _ and -.")]
    NotAName,
    #[error("{} has no finished games on {}.", .0.name, .0.site)]
    NoFinishedGames(Account),
    #[error(
        "That game is not in {0}'s archives. Games can take some hours to appear there, and running games never do. Try either player's name, or paste the PGN."
    )]
    NotInArchives(String),
    #[error("The browser did not allow reading the clipboard. Paste into the box instead.")]
    NoClipboard,
    #[error("This game is too long for the browser's address bar.")]
    TooLong,
}
