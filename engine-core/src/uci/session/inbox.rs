//! Reading commands, also while the engine is busy.

use super::{Input, MAX_LINE_BYTES, Port, note};
use crate::host::{Host, Job, Signal};
use crate::uci::{Command, Message};
use std::cell::{Cell, RefCell};
use std::collections::VecDeque;

/// Commands that came during a search and wait for its end.
#[derive(Default)]
pub(super) struct Inbox {
    deferred: VecDeque<Command>,
}

impl Inbox {
    /// The next command, or `None` at the end of the input.
    pub fn next(&mut self, port: &dyn Port) -> Option<Command> {
        self.deferred.pop_front().or_else(|| match port.receive(true) {
            Input::Line(line) => Some(parse(&line, port)),
            Input::Pending | Input::Closed => None,
        })
    }
}

fn parse(line: &str, port: &dyn Port) -> Command {
    if line.len() <= MAX_LINE_BYTES {
        return Command::parse(line);
    }
    note(port, format!("a line of more than {MAX_LINE_BYTES} bytes was refused"));
    // A later `go` must not search the position before this one, and a `go` still gets its answer.
    match line.split_whitespace().next() {
        Some("position") => Command::Position { fen: Some(String::new()), moves: Vec::new() },
        Some("go") => Command::parse("go depth 1"),
        _ => Command::Other(Vec::new()),
    }
}

/// What the engine is busy with.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Work {
    /// A search that ends by itself.
    Bounded,
    /// A search that only a command ends.
    Unbounded,
    /// `bench` or `perft`. Scripts send `quit` straight after these, and still want the result.
    Batch,
}

/// The host of a running search: it turns the commands that arrive into signals.
pub(super) struct Listener<'a> {
    port: &'a dyn Port,
    inbox: RefCell<&'a mut Inbox>,
    work: Work,
    signal: Cell<Signal>,
    closed: Cell<bool>,
}

impl<'a> Listener<'a> {
    pub fn new(port: &'a dyn Port, inbox: &'a mut Inbox, work: Work, ponder: bool) -> Self {
        let earlier = std::mem::take(&mut inbox.deferred);
        let signal = Cell::new(if ponder { Signal::Ponder } else { Signal::Continue });
        let listener = Self { port, inbox: RefCell::new(inbox), work, signal, closed: Cell::new(false) };
        earlier.into_iter().for_each(|command| listener.take(command));
        listener
    }

    /// Blocks until the move may be given: a pondering or infinite search must not answer early.
    pub fn hold(&self, infinite: bool) {
        while self.signal.get() == Signal::Ponder || (infinite && self.signal.get() != Signal::Stop) {
            if !self.read(true) {
                return;
            }
        }
    }

    /// Whether a line was there to read.
    fn read(&self, wait: bool) -> bool {
        match self.port.receive(wait) {
            Input::Line(line) => {
                self.take(parse(&line, self.port));
                return true;
            }
            Input::Closed => self.closed.set(true),
            Input::Pending => {}
        }
        false
    }

    fn take(&self, command: Command) {
        let deferred = &mut self.inbox.borrow_mut().deferred;
        let stopped = self.signal.get() == Signal::Stop;
        // Then `stop` and `ponderhit` are meant for that search.
        let go_waits = || deferred.iter().any(|command| matches!(command, Command::Go(_)));
        match command {
            Command::IsReady if !stopped && self.work != Work::Batch => {
                return self.port.send(&Message::ReadyOk);
            }
            Command::PonderHit if self.signal.get() == Signal::Ponder && !go_waits() => {
                return self.signal.set(Signal::Continue);
            }
            Command::Stop => self.signal.set(Signal::Stop),
            Command::Quit if self.work != Work::Batch => self.signal.set(Signal::Stop),
            Command::Go(_) if self.is_endless() => self.signal.set(Signal::Stop),
            _ => {}
        }
        deferred.push_back(command);
    }

    fn is_endless(&self) -> bool {
        self.work == Work::Unbounded || self.signal.get() == Signal::Ponder
    }
}

impl Host for Listener<'_> {
    fn now_ms(&self) -> u64 {
        self.port.now_ms()
    }

    fn poll(&self) -> Signal {
        while self.signal.get() != Signal::Stop && self.read(false) {}
        if self.closed.get() && self.is_endless() {
            self.signal.set(Signal::Stop);
        }
        self.signal.get()
    }

    fn run_with_helpers(&self, main: &mut dyn FnMut(), helpers: Vec<Job<'_>>) {
        self.port.run_with_helpers(main, helpers);
    }
}
