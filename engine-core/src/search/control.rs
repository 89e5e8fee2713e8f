//! Deciding when to stop: the main thread watches the limits and the host, and helpers follow it.

use super::Limits;
use super::time::{Budget, Progress};
use crate::host::{Host, Signal};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

/// The search was cut off, so the value that it was computing means nothing.
pub(crate) struct Aborted;

const POLL_INTERVAL: u64 = 1024;
/// The first iteration may overrun every limit by this much, so that there is a sensible move.
const FIRST_ITERATION_NODES: u64 = 20_000;

/// What the threads of one search share besides the table.
#[derive(Default)]
pub(crate) struct Shared {
    pub stop: AtomicBool,
    nodes: AtomicU64,
    pub tb_hits: AtomicU64,
}

struct Timer<'a> {
    host: &'a dyn Host,
    budget: Budget,
    start_ms: u64,
    pondering: bool,
    /// When the engine's own clock began to run.
    clock_start_ms: u64,
    /// The budget ran out while pondering, so the move is due at the ponder hit.
    overdue: bool,
}

pub(crate) struct Control<'a> {
    shared: &'a Shared,
    /// Only the main thread has one.
    timer: Option<Timer<'a>>,
    node_limit: u64,
    /// This thread's nodes, how many of them `shared` has been told of, and when to poll next.
    pub nodes: u64,
    published: u64,
    next_poll: u64,
    pub has_result: bool,
}

impl<'a> Control<'a> {
    pub fn helper(shared: &'a Shared) -> Self {
        Self {
            shared,
            timer: None,
            node_limit: u64::MAX,
            nodes: 0,
            published: 0,
            next_poll: 0,
            has_result: true,
        }
    }

    pub fn main(shared: &'a Shared, host: &'a dyn Host, limits: &Limits, start_ms: u64) -> Self {
        let budget = Budget::new(limits);
        let timer =
            Timer { host, budget, start_ms, pondering: false, clock_start_ms: start_ms, overdue: false };
        Self {
            timer: Some(timer),
            node_limit: limits.nodes.unwrap_or(u64::MAX),
            has_result: false,
            ..Self::helper(shared)
        }
    }

    #[inline]
    pub fn check(&mut self) -> Result<(), Aborted> {
        if self.nodes >= self.next_poll { self.poll() } else { Ok(()) }
    }

    /// The nodes of all threads, as far as they are known.
    pub fn total_nodes(&self) -> u64 {
        self.shared.nodes.load(Relaxed) + self.nodes - self.published
    }

    /// Adds to the endgame table hits of all threads, and returns their number.
    pub fn count_tb_hits(&self, hits: u64) -> u64 {
        self.shared.tb_hits.fetch_add(hits, Relaxed) + hits
    }

    pub fn elapsed_ms(&self) -> u64 {
        self.timer.as_ref().map_or(0, |timer| timer.host.now_ms().saturating_sub(timer.start_ms))
    }

    /// Whether the time is better saved than spent on another iteration.
    pub fn is_time_to_move(&mut self, progress: &Progress) -> bool {
        let elapsed_ms = self.elapsed_ms();
        let Some(timer) = &mut self.timer else { return false };
        timer.overdue = timer.budget.is_spent(elapsed_ms, progress);
        timer.overdue && !timer.pondering
    }

    #[cold]
    fn poll(&mut self) -> Result<(), Aborted> {
        self.shared.nodes.fetch_add(self.nodes - self.published, Relaxed);
        self.published = self.nodes;
        let nodes_left = self.node_limit.saturating_sub(self.total_nodes());
        self.next_poll = self.nodes + nodes_left.clamp(1, POLL_INTERVAL);
        if self.timer.as_mut().is_some_and(Timer::must_stop) || nodes_left == 0 {
            self.shared.stop.store(true, Relaxed);
        }
        let may_stop = self.has_result || self.nodes >= FIRST_ITERATION_NODES;
        if may_stop && self.shared.stop.load(Relaxed) { Err(Aborted) } else { Ok(()) }
    }

    /// Checks the limits at the next node.
    pub fn poll_soon(&mut self) {
        self.next_poll = 0;
    }
}

impl Timer<'_> {
    fn must_stop(&mut self) -> bool {
        let signal = self.host.poll();
        let was_pondering = std::mem::replace(&mut self.pondering, signal == Signal::Ponder);
        if signal != Signal::Continue {
            return signal == Signal::Stop;
        }
        let Some(hard_ms) = self.budget.hard_ms else { return false };
        let now_ms = self.host.now_ms();
        if was_pondering {
            self.clock_start_ms = now_ms;
        }
        self.overdue || now_ms.saturating_sub(self.clock_start_ms) >= hard_ms
    }
}
