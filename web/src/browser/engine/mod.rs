//! The page's side of the engine: typed requests, served in order by a worker that starts on demand.

mod driver;
mod worker;

use crate::model::request::{Analysis, MAX_THREADS, read_priors};
use driver::{Driver, Job, Loader, Order};
use futures::StreamExt;
use futures::channel::{mpsc, oneshot};
use leptos::prelude::{ArcRwSignal, window};
use std::cell::Cell;
use std::rc::Rc;
use wasm_bindgen_futures::spawn_local;
use whiteout_core::{GameLine, Move};
use whiteout_protocol::{Request, Search, Update};

/// Whether the engine can be had. All of the page's workers share one status.
#[derive(Clone, Debug, PartialEq)]
pub enum Status {
    Loading {
        /// How much has been downloaded, while that is what takes the time.
        percent: Option<u8>,
    },
    Ready {
        threads: usize,
    },
    /// Requests wait for [`Engine::retry`].
    Failed(EngineError),
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum EngineError {
    #[error("The engine could not start: {0}. Check your connection, or reload the page.")]
    Start(String),
    #[error("The engine failed in this position: {0}.")]
    Crash(String),
    #[error("The engine refused this position: {0}.")]
    Refused(String),
    #[error("The engine gave no move that can be played.")]
    Unusable,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    /// Somebody waits for it, so a failure to start is shown.
    Essential,
    /// It only speeds a review up, so it fails quietly and is freed sooner.
    Spare,
}

/// A handle on one worker, which ends with the last handle.
#[derive(Clone)]
pub struct Engine {
    orders: mpsc::UnboundedSender<Order>,
    loader: Rc<Loader>,
    is_up: Rc<Cell<bool>>,
    pub status: ArcRwSignal<Status>,
}

impl Engine {
    /// The page's first engine. It loads at once, which tells whether threads work here.
    pub fn start() -> Self {
        let engine = Self::new(Rc::default(), Role::Essential);
        engine.wake(MAX_THREADS);
        engine
    }

    /// An engine with a worker of its own, which shares this one's download and status.
    pub fn sibling(&self, role: Role) -> Self {
        Self::new(self.loader.clone(), role)
    }

    fn new(loader: Rc<Loader>, role: Role) -> Self {
        let ((orders, received), is_up) = (mpsc::unbounded(), Rc::new(Cell::new(false)));
        spawn_local(Driver::new(loader.clone(), role, is_up.clone()).serve(received));
        Self { orders, status: loader.status.clone(), loader, is_up }
    }

    /// Starts the worker ahead of its first request.
    pub fn wake(&self, threads: usize) {
        self.order(Order::Wake { threads });
    }

    /// Whether a request would be served without a worker having to start.
    pub fn is_up(&self) -> bool {
        self.is_up.get()
    }

    /// Tries again after [`Status::Failed`].
    pub fn retry(&self) {
        self.loader.retry();
    }

    /// The final analysis, whose first line has a legal move if there is one. Dropping the future
    /// stops the search.
    pub async fn search(
        &self,
        search: Search,
        mut on_progress: impl FnMut(Analysis),
    ) -> Result<Analysis, EngineError> {
        let game = search.game.read().map_err(|error| EngineError::Refused(error.to_string()))?;
        let position = *game.position();
        self.ask(Request::Search(search), |update| match update {
            Update::Analysis(analysis) => {
                Analysis::read(&position, &analysis).into_iter().for_each(&mut on_progress);
                None
            }
            Update::Decision(analysis) => Analysis::read(&position, &analysis),
            _ => None,
        })
        .await
    }

    /// Each legal move with its chance of being played by a person of `rating`, likeliest first.
    pub async fn priors(&self, line: &GameLine, rating: u32) -> Result<Vec<(Move, u32)>, EngineError> {
        self.ask(Request::Priors { game: line.into(), rating }, |update| match update {
            Update::Priors(priors) => read_priors(line.position(), &priors),
            _ => None,
        })
        .await
    }

    /// `read` is shown each update, and returns the answer once it has a usable one.
    async fn ask<T>(
        &self,
        request: Request,
        mut read: impl FnMut(Update) -> Option<T>,
    ) -> Result<T, EngineError> {
        let ((updates, mut received), (outcome, finished)) = (mpsc::unbounded(), oneshot::channel());
        self.order(Order::Ask(Box::new(Job { request, updates, outcome })));
        let mut answer = None;
        while let Some(update) = received.next().await {
            match update {
                Update::Refused(reason) => return Err(EngineError::Refused(reason)),
                Update::Warning(warning) => leptos::logging::warn!("{warning}"),
                update => answer = read(update).or(answer),
            }
        }
        finished.await.unwrap_or(Ok(()))?;
        answer.ok_or_else(|| {
            // So that trying again asks a new worker.
            self.order(Order::Discard);
            EngineError::Unusable
        })
    }

    fn order(&self, order: Order) {
        // The driver listens for as long as there is a handle.
        drop(self.orders.unbounded_send(order));
    }
}

/// The cores that the browser admits to.
pub fn cores() -> usize {
    (window().navigator().hardware_concurrency() as usize).max(1)
}
