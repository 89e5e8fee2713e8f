//! The page's side of the engine: a queue of requests, and a watchdog that replaces a dead worker.

use super::worker::{Event, Worker};
use futures::StreamExt;
use futures::channel::mpsc::{self, UnboundedReceiver, UnboundedSender};
use gloo_timers::callback::Interval;
use leptos::prelude::*;
use leptos::task::spawn_local;
use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;
use whiteout_core::uci::{Command, Message};

/// A busy worker reports every second, so this much silence means that it is dead or stuck.
const SILENT_SECONDS: u32 = 6;
/// A stalled download is given up after this long.
const LOADING_SECONDS: u32 = 180;
/// Restarts in a row, with no request finished between them, before the player is told.
const MAX_RESTARTS: u32 = 3;

#[derive(Clone, Debug, PartialEq)]
pub enum Status {
    Loading,
    Ready { threads: usize },
    Failed(String),
}

struct Job {
    id: i32,
    lines: Vec<String>,
    replies: UnboundedSender<Message>,
}

#[derive(Default)]
struct State {
    worker: Option<Worker>,
    /// The front job is with the worker if `running`.
    jobs: VecDeque<Job>,
    running: bool,
    last_id: i32,
    silent_seconds: u32,
    restarts: u32,
}

/// Every request must set the options that it relies on, since a new worker starts from the defaults.
#[derive(Clone)]
pub struct Engine {
    state: Rc<RefCell<State>>,
    threads: usize,
    pub status: ArcRwSignal<Status>,
}

impl Engine {
    /// Starts loading an engine that lasts as long as the page.
    pub fn start(threads: usize) -> Self {
        let engine = Self { state: Rc::default(), threads, status: ArcRwSignal::new(Status::Loading) };
        let watched = engine.clone();
        spawn_local(async move {
            let settled =
                js_sys::Reflect::get(&js_sys::global(), &"isolationSettled".into()).unwrap_or_default();
            // It never rejects, and either way the engine should start.
            let _ = wasm_bindgen_futures::JsFuture::from(js_sys::Promise::resolve(&settled)).await;
            watched.restart();
            Interval::new(1000, move || watched.watch()).forget();
        });
        engine
    }

    /// Queues `commands`. Dropping the request stops its search, and no stale reply can follow.
    pub fn ask(&self, commands: &[Command]) -> Request {
        let (sender, replies) = mpsc::unbounded();
        let mut state = self.state.borrow_mut();
        state.last_id += 1;
        let id = state.last_id;
        state.jobs.push_back(Job {
            id,
            lines: commands.iter().map(Command::to_string).collect(),
            replies: sender,
        });
        drop(state);
        self.dispatch();
        Request { engine: self.clone(), id, replies }
    }

    /// Tries again after [`Status::Failed`].
    pub fn retry(&self) {
        self.state.borrow_mut().restarts = 0;
        self.restart();
    }

    fn restart(&self) {
        self.status.set(Status::Loading);
        let engine = self.clone();
        let worker = Worker::start(self.threads, move |event| engine.handle(event));
        let mut state = self.state.borrow_mut();
        (state.running, state.silent_seconds) = (false, 0);
        state.jobs.retain(|job| !job.replies.is_closed());
        state.worker = worker
            .map_err(|_| self.status.set(Status::Failed("this browser does not allow Web Workers".into())))
            .ok();
    }

    fn dispatch(&self) {
        let State { worker, jobs, running, silent_seconds, .. } = &mut *self.state.borrow_mut();
        if let (Some(worker), Some(job), false, Status::Ready { .. }) =
            (worker, jobs.front(), *running, self.status.get_untracked())
        {
            // If the message cannot be sent, the watchdog notices the silence.
            let _ = worker.run(job.id, &job.lines);
            (*running, *silent_seconds) = (true, 0);
        }
    }

    fn handle(&self, event: Event) {
        let mut state = self.state.borrow_mut();
        state.silent_seconds = 0;
        let current = state.jobs.front().map(|job| job.id);
        match event {
            Event::Ready { threads } => self.status.set(Status::Ready { threads }),
            Event::Line { id, line } if current == Some(id) => {
                drop(state.jobs[0].replies.unbounded_send(Message::parse(&line)))
            }
            Event::Done { id } if current == Some(id) => {
                state.jobs.pop_front();
                (state.running, state.restarts) = (false, 0);
            }
            Event::Error { message } => {
                drop(state);
                return self.recover(message);
            }
            Event::Line { .. } | Event::Done { .. } | Event::Alive => {}
        }
        drop(state);
        self.dispatch();
    }

    /// Counts ticks, not time, so that a sleeping laptop is not mistaken for a dead worker.
    fn watch(&self) {
        let mut state = self.state.borrow_mut();
        let limit = match self.status.get_untracked() {
            Status::Loading => LOADING_SECONDS,
            Status::Ready { .. } if state.running => SILENT_SECONDS,
            _ => return,
        };
        state.silent_seconds += 1;
        if state.silent_seconds > limit {
            drop(state);
            self.recover("it stopped answering".into());
        }
    }

    fn recover(&self, reason: String) {
        let mut state = self.state.borrow_mut();
        (state.worker, state.running) = (None, false);
        state.restarts += 1;
        let give_up = state.restarts > MAX_RESTARTS;
        drop(state);
        if give_up { self.status.set(Status::Failed(reason)) } else { self.restart() }
    }
}

/// The replies to one [`Engine::ask`].
pub struct Request {
    engine: Engine,
    id: i32,
    replies: UnboundedReceiver<Message>,
}

impl Request {
    /// The next reply, or `None` after the last.
    pub async fn next(&mut self) -> Option<Message> {
        self.replies.next().await
    }
}

impl Drop for Request {
    fn drop(&mut self) {
        let State { worker, jobs, running, .. } = &mut *self.engine.state.borrow_mut();
        match (jobs.iter().position(|job| job.id == self.id), worker) {
            (Some(0), Some(worker)) if *running => worker.stop(self.id),
            (Some(index), _) => drop(jobs.remove(index)),
            (None, _) => {}
        }
    }
}

/// The cores that the browser admits to.
pub fn cores() -> usize {
    (window().navigator().hardware_concurrency() as usize).max(1)
}
