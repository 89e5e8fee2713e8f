//! What a host provides for requests.

use futures::future::LocalBoxFuture;
use whiteout_game::import::Site;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Request {
    pub site: Site,
    /// With its query, from the root of the site's API.
    pub path: String,
    pub accept: &'static str,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Failure {
    Status(u16),
    /// No reply came, or the browser hides it: a page may not see one that lacks CORS headers.
    NoReply,
    /// The device knows that it has no connection.
    Offline,
    /// The reply began, but did not end.
    Cut,
    TooLarge,
}

pub trait Network {
    /// The whole body of a successful reply. Dropping the future abandons the request.
    fn get<'a>(&'a self, request: &'a Request) -> LocalBoxFuture<'a, Result<String, Failure>>;

    /// Milliseconds on a clock that setting the time does not move.
    fn uptime_ms(&self) -> u64;

    fn sleep(&self, ms: u64) -> LocalBoxFuture<'_, ()>;
}
