//! What the engine needs from the program around it.

/// The work of one helper thread. It returns soon after the main job has.
pub type Job<'a> = Box<dyn FnOnce() + Send + 'a>;

/// What a running search is told to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Signal {
    /// Go on, within the limits.
    Continue,
    /// Go on, and ignore the time limits for now: the opponent is still thinking.
    Ponder,
    /// Return the best move so far.
    Stop,
}

/// A clock, threads and a stop check. All methods are called on the thread that started the search.
pub trait Host {
    /// Milliseconds since any fixed moment.
    fn now_ms(&self) -> u64;

    /// Asked about every 1,024 nodes.
    fn poll(&self) -> Signal {
        Signal::Continue
    }

    /// Runs `main` on this thread and `helpers` beside it, and returns once all have ended.
    /// Helpers for which there is no thread may be dropped.
    fn run_with_helpers(&self, main: &mut dyn FnMut(), helpers: Vec<Job<'_>>) {
        drop(helpers);
        main();
    }
}

/// A host with one thread and a clock that stands still, for searches limited by depth or nodes.
#[derive(Clone, Copy, Debug)]
pub struct Untimed;

impl Host for Untimed {
    fn now_ms(&self) -> u64 {
        0
    }
}
