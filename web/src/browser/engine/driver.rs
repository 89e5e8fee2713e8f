//! Keeping a worker alive: starting it in the best way that works, replacing it, and freeing it.

use super::worker::{Mode, Worker};
use super::{EngineError, Role, Status, cores};
use crate::model::request::MAX_THREADS;
use futures::StreamExt;
use futures::channel::{mpsc, oneshot};
use futures::future::{Either, select};
use futures::lock::Mutex;
use gloo_timers::future::TimeoutFuture;
use leptos::prelude::{ArcRwSignal, GetUntracked, Set};
use std::cell::{Cell, RefCell};
use std::rc::Rc;
use whiteout_protocol::{Request, Update};

/// How many workers a request may use up before it is given up.
const ATTEMPTS: usize = 3;
const ESSENTIAL_IDLE_MS: u32 = 120_000;
const SPARE_IDLE_MS: u32 = 10_000;

pub enum Order {
    Wake { threads: usize },
    Ask(Box<Job>),
    Discard,
}

pub struct Job {
    pub request: Request,
    pub updates: mpsc::UnboundedSender<Update>,
    /// The job is stopped when the receiver is dropped.
    pub outcome: oneshot::Sender<Result<(), EngineError>>,
}

/// What the page's workers share.
pub struct Loader {
    pub status: ArcRwSignal<Status>,
    /// The best mode that has not failed.
    mode: Cell<Mode>,
    /// Workers start one at a time, so that the engine is downloaded once.
    turn: Mutex<()>,
    awaiting_retry: RefCell<Option<oneshot::Sender<()>>>,
}

impl Default for Loader {
    fn default() -> Self {
        Self {
            status: ArcRwSignal::new(Status::Loading { percent: None }),
            mode: Cell::new(Mode::Threads),
            turn: Mutex::new(()),
            awaiting_retry: RefCell::default(),
        }
    }
}

impl Loader {
    pub fn retry(&self) {
        self.awaiting_retry.take();
    }

    fn show(&self, status: Status) {
        if self.status.get_untracked() != status {
            self.status.set(status);
        }
    }

    fn lower_mode(&self, mode: Mode) {
        self.mode.set(self.mode.get().min(mode));
    }

    /// How many of the `wanted` threads a worker can be given.
    fn threads(&self, wanted: usize) -> usize {
        if self.mode.get() == Mode::Threads { wanted.min(cores()).max(1) } else { 1 }
    }

    /// An essential worker is tried until it starts, each time on the player's word.
    async fn start(&self, role: Role, threads: usize) -> Result<Worker, EngineError> {
        let _turn = self.turn.lock().await;
        crate::browser::isolation_settled().await;
        if role == Role::Spare {
            return Worker::start(self.mode.get(), 1, |_| ()).await.map_err(EngineError::Start);
        }
        loop {
            match self.start_in_any_mode(threads).await {
                Ok(worker) => {
                    self.lower_mode(worker.mode);
                    self.show(Status::Ready { threads: self.threads(MAX_THREADS) });
                    return Ok(worker);
                }
                Err(reason) => {
                    let (retry, retried) = oneshot::channel();
                    self.awaiting_retry.replace(Some(retry));
                    self.show(Status::Failed(EngineError::Start(reason)));
                    _ = retried.await;
                    self.show(Status::Loading { percent: None });
                }
            }
        }
    }

    async fn start_in_any_mode(&self, threads: usize) -> Result<Worker, String> {
        let on_progress = |percent| {
            if matches!(self.status.get_untracked(), Status::Loading { .. }) {
                self.show(Status::Loading { percent });
            }
        };
        let mut mode = self.mode.get();
        loop {
            let threads = if mode == Mode::Threads { self.threads(threads) } else { 1 };
            match Worker::start(mode, threads, on_progress).await {
                Err(_) if mode != Mode::Plain => mode = mode.simpler(),
                result => return result,
            }
        }
    }
}

pub struct Driver {
    loader: Rc<Loader>,
    role: Role,
    worker: Option<Worker>,
    is_up: Rc<Cell<bool>>,
}

impl Driver {
    pub fn new(loader: Rc<Loader>, role: Role, is_up: Rc<Cell<bool>>) -> Self {
        Self { loader, role, worker: None, is_up }
    }

    pub async fn serve(mut self, mut orders: mpsc::UnboundedReceiver<Order>) {
        let idle_ms = if self.role == Role::Spare { SPARE_IDLE_MS } else { ESSENTIAL_IDLE_MS };
        loop {
            let order = match select(orders.next(), TimeoutFuture::new(idle_ms)).await {
                Either::Left((Some(order), _)) => order,
                Either::Left((None, _)) => return,
                Either::Right(_) => Order::Discard,
            };
            match order {
                Order::Wake { threads } => self.worker = self.take_worker(threads).await.ok(),
                Order::Ask(mut job) => {
                    let outcome = self.answer(&mut job).await;
                    drop(job.outcome.send(outcome));
                }
                Order::Discard => self.worker = None,
            }
            self.is_up.set(self.worker.is_some());
        }
    }

    /// A worker's pool cannot grow, so one with too few threads is replaced.
    async fn take_worker(&mut self, threads: usize) -> Result<Worker, EngineError> {
        match self.worker.take().filter(|worker| worker.threads >= self.loader.threads(threads)) {
            Some(worker) => Ok(worker),
            None => self.loader.start(self.role, threads).await,
        }
    }

    async fn answer(&mut self, job: &mut Job) -> Result<(), EngineError> {
        let threads = if let Request::Search(search) = &job.request { search.threads } else { 1 };
        let mut failures = 0;
        while !job.outcome.is_canceled() {
            let mut worker = self.take_worker(threads).await?;
            let on_update = |update| drop(job.updates.unbounded_send(update));
            let Err(reason) = worker.ask(&job.request, on_update, job.outcome.cancellation()).await else {
                self.worker = Some(worker);
                break;
            };
            failures += 1;
            if failures == ATTEMPTS {
                return Err(EngineError::Crash(reason));
            }
            // A helper thread that fails hangs the search, and cannot be told from any other fault.
            if threads > 1 {
                self.loader.lower_mode(Mode::OneThread);
            }
        }
        Ok(())
    }
}
