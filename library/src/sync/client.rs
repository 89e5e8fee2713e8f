//! Requests as the two sites want them: one at a time, and none for a while after a 429.

use super::{Failure, Network, Problem, Request};
use futures::lock::Mutex;
use std::cell::Cell;
use std::rc::Rc;
use whiteout_game::import::{BadReply, Site};

const TOO_MANY_REQUESTS: Failure = Failure::Status(429);
/// What lichess asks for after a 429. Some of its limits need longer, so each further wait adds as much.
const QUIET_MS: u64 = 60_000;
const MOST_WAITS: u64 = 4;
/// The pause between requests to a site that has once said 429.
const SLOWED_MS: u64 = 1000;
/// How often, and after how long, a fault that may pass is tried again.
pub(super) const RETRIES: usize = 2;
const RETRY_MS: u64 = 1500;

/// A site has had too many requests, and the next one waits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Wait {
    pub site: Site,
    pub seconds: u64,
}

/// Clones share their turns and their waits.
#[derive(Clone)]
pub struct Client {
    network: Rc<dyn Network>,
    lanes: Rc<[Lane; 2]>,
    on_wait: Rc<dyn Fn(Option<Wait>)>,
}

/// The requests to one site.
#[derive(Default)]
struct Lane {
    turn: Mutex<()>,
    quiet_until: Cell<u64>,
    is_slowed: Cell<bool>,
    last_success: Cell<Option<u64>>,
}

impl Client {
    pub fn new(network: impl Network + 'static) -> Self {
        Self { network: Rc::new(network), lanes: Rc::default(), on_wait: Rc::new(|_| ()) }
    }

    /// A clone that tells `on_wait` each second of a wait, and `None` at its end.
    pub fn watching(&self, on_wait: impl Fn(Option<Wait>) + 'static) -> Self {
        Self { on_wait: Rc::new(on_wait), ..self.clone() }
    }

    /// The reply as `read` understands it. Waits out a 429, and tries again after a fault that may pass.
    pub(super) async fn get<T>(
        &self,
        request: &Request,
        read: impl Fn(&str) -> Result<T, BadReply>,
    ) -> Result<T, Problem> {
        let (site, mut waits, mut retries) = (request.site, 0, 0);
        loop {
            let reply = self.send(request).await.and_then(|body| read(&body).or(Err(Failure::Cut)));
            let problem = match reply {
                Ok(reply) => return Ok(reply),
                Err(failure) => self.diagnose(site, failure).await,
            };
            let may_pass = matches!(problem, Problem::Status(_, 500..) | Problem::BadReply(_));
            if problem == Problem::Busy(site) && waits < MOST_WAITS {
                waits += 1;
                self.keep_quiet(site, waits);
            } else if may_pass && retries < RETRIES {
                retries += 1;
                self.pause().await;
            } else {
                return Err(problem);
            }
        }
    }

    async fn diagnose(&self, site: Site, failure: Failure) -> Problem {
        match failure {
            TOO_MANY_REQUESTS => Problem::Busy(site),
            Failure::Status(404) => Problem::NotFound(site),
            Failure::Status(410) => Problem::Gone(site),
            Failure::Status(401 | 403) => Problem::NeedsLogin(site),
            Failure::Status(status) => Problem::Status(site, status),
            Failure::Cut => Problem::BadReply(site),
            Failure::TooLarge => Problem::TooLarge(site),
            Failure::Offline => Problem::Unreachable(site),
            Failure::NoReply => self.diagnose_silence(site).await,
        }
    }

    /// A reply without CORS headers looks like none at all, so this asks for something that is always there.
    async fn diagnose_silence(&self, site: Site) -> Problem {
        let path = match site {
            Site::Lichess => "/api/user/lichess",
            Site::ChessCom => "/pub/country/US",
        };
        let last_success = self.lane(site).last_success.get();
        let has_just_answered = last_success.is_some_and(|at| self.network.uptime_ms() < at + QUIET_MS);
        match self.send(&Request::json(site, path.into())).await {
            Err(TOO_MANY_REQUESTS) => Problem::Busy(site),
            // A site that falls silent in the middle of our requests is most likely hiding a 429.
            Err(Failure::NoReply) if has_just_answered => Problem::Busy(site),
            Err(Failure::NoReply | Failure::Offline) => Problem::Unreachable(site),
            _ => Problem::Hidden(site),
        }
    }

    /// Holds back every request to `site`, for longer at each `attempt` from 1.
    pub(super) fn keep_quiet(&self, site: Site, attempt: u64) {
        self.lane(site).quiet_until.set(self.network.uptime_ms() + attempt * QUIET_MS);
        self.lane(site).is_slowed.set(true);
    }

    pub(super) async fn pause(&self) {
        self.network.sleep(RETRY_MS).await;
    }

    async fn send(&self, request: &Request) -> Result<String, Failure> {
        let (site, lane) = (request.site, self.lane(request.site));
        let _turn = loop {
            self.count_down(site).await;
            let turn = lane.turn.lock().await;
            if self.quiet_ms(site) == 0 {
                break turn;
            }
        };
        let is_too_soon = |at: u64| lane.is_slowed.get() && self.network.uptime_ms() < at + SLOWED_MS;
        if lane.last_success.get().is_some_and(is_too_soon) {
            self.network.sleep(SLOWED_MS).await;
        }
        let reply = self.network.get(request).await;
        match reply {
            Ok(_) => lane.last_success.set(Some(self.network.uptime_ms())),
            Err(TOO_MANY_REQUESTS) => self.keep_quiet(site, 1),
            Err(_) => {}
        }
        reply
    }

    async fn count_down(&self, site: Site) {
        if self.quiet_ms(site) == 0 {
            return;
        }
        while let left @ 1.. = self.quiet_ms(site) {
            (self.on_wait)(Some(Wait { site, seconds: left.div_ceil(1000) }));
            self.network.sleep((left - 1) % 1000 + 1).await;
        }
        (self.on_wait)(None);
    }

    fn quiet_ms(&self, site: Site) -> u64 {
        self.lane(site).quiet_until.get().saturating_sub(self.network.uptime_ms())
    }

    fn lane(&self, site: Site) -> &Lane {
        &self.lanes[site as usize]
    }
}

impl Request {
    pub(super) fn json(site: Site, path: String) -> Self {
        Self { site, path, accept: "application/json" }
    }
}
