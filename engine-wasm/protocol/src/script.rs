//! Running a list of UCI lines, for the worker's `run` message.

use std::cell::{Cell, RefCell};
use whiteout_core::uci::{Command, Input, Message, Port, Session};
use whiteout_core::{Host, Job, Signal};

/// Runs `lines` one after the other. A search ends at its limits, or when the host says to stop.
pub fn run_script(
    session: &mut Session,
    lines: Vec<String>,
    host: &dyn Host,
    max_threads: usize,
    send: &dyn Fn(&Message),
) {
    let lines = RefCell::new(lines.into_iter());
    session.run(&Script { lines, is_searching: Cell::new(false), host, max_threads, send });
}

struct Script<'a> {
    lines: RefCell<std::vec::IntoIter<String>>,
    /// No line is handed over during a search, since some would cut it short.
    is_searching: Cell<bool>,
    host: &'a dyn Host,
    max_threads: usize,
    send: &'a dyn Fn(&Message),
}

impl Host for Script<'_> {
    fn now_ms(&self) -> u64 {
        self.host.now_ms()
    }

    fn run_with_helpers(&self, main: &mut dyn FnMut(), helpers: Vec<Job<'_>>) {
        self.host.run_with_helpers(main, helpers);
    }
}

impl Port for Script<'_> {
    fn receive(&self, wait: bool) -> Input {
        if !self.is_searching.get()
            && let Some(line) = self.lines.borrow_mut().next()
        {
            self.is_searching.set(matches!(Command::parse(&line), Command::Go(_)));
            return Input::Line(line);
        }
        if wait && !self.is_searching.get() {
            return Input::Closed;
        }
        while self.host.poll() != Signal::Stop {
            if !wait {
                return Input::Pending;
            }
        }
        Input::Line(Command::Stop.to_string())
    }

    fn send(&self, message: &Message) {
        if let Message::BestMove { .. } = message {
            self.is_searching.set(false);
        }
        (self.send)(message);
    }

    fn read_file(&self, _path: &str) -> Result<Vec<u8>, String> {
        Err("a browser has no files".into())
    }

    fn max_threads(&self) -> usize {
        self.max_threads
    }
}
