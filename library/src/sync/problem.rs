//! Why games could not be fetched, in words that say what to do next.

use whiteout_game::import::Site;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Problem {
    #[error("{0} could not be reached. Check your connection, and try again.")]
    Unreachable(Site),
    #[error("{0} answers, but turned this request down without saying why. Try again in a few minutes.")]
    Hidden(Site),
    #[error("{0} still says that it has had too many requests from here. Try again in a quarter of an hour.")]
    Busy(Site),
    #[error("{0} has nothing at that address just now. Try again later.")]
    NotFound(Site),
    #[error("{0} says that this is gone for good, as when an account is closed.")]
    Gone(Site),
    #[error("{0} does not give this out without a login. Download the PGN there, and paste it under Review.")]
    NeedsLogin(Site),
    #[error("{0} answered with error {1}. Try again later.")]
    Status(Site, u16),
    #[error("{0} sent a reply that is cut short or cannot be read. Try again later.")]
    BadReply(Site),
    #[error("{0} sent more than this page can hold. Choose a single round, chapter or game.")]
    TooLarge(Site),
    #[error("{0} has no player called {1}. Check the spelling, or try the other site.")]
    NoPlayer(Site, String),
    #[error("The lichess account {0} is closed. If you have its games as PGN, open them under Review.")]
    Closed(String),
    #[error("{1} exists, but {0} will not list the games. Try again later, or download them there as PGN.")]
    Unlisted(Site, String),
    #[error("lichess has no game {0}, or will not give it out just now. Check the link, or paste the PGN.")]
    NoGame(String),
    #[error(
        "lichess has no public study at that link. A private or unlisted one needs a login: download its PGN there and paste it here."
    )]
    NoStudy,
    #[error(
        "lichess gives out this broadcast only with a login, if at all. Download its PGN there and paste it here."
    )]
    NoBroadcast,
}

impl Problem {
    /// Whether it may be a 404. One that lacks CORS headers is hidden.
    pub(super) fn may_be_missing(&self) -> bool {
        matches!(self, Self::NotFound(_) | Self::Hidden(_))
    }

    /// Whether other requests to the site are worth making.
    pub(super) fn is_local(&self) -> bool {
        !matches!(self, Self::Unreachable(_) | Self::Busy(_))
    }
}
