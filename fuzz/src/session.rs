//! A UCI session in memory.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use whiteout_core::Host;
use whiteout_core::uci::{Input, Message, Port, Session};

/// The engine's answers to `lines`. Every search is stopped at once, and every file holds `file`.
pub fn converse(lines: &[&str], file: &[u8]) -> Vec<Message> {
    let lines = ["setoption name Hash value 1"].iter().chain(lines).flat_map(|&line| [line, "stop"]);
    let script =
        Script { now: Cell::new(0), input: RefCell::new(lines.collect()), output: RefCell::default(), file };
    // Loading the built-in net would take most of the time.
    let session = Session::new(&[], 1).expect("one megabyte is free");
    session.with_policy(whiteout_nets::POLICY).run(&script);
    script.output.take()
}

struct Script<'a> {
    now: Cell<u64>,
    input: RefCell<VecDeque<&'a str>>,
    output: RefCell<Vec<Message>>,
    file: &'a [u8],
}

impl Host for Script<'_> {
    fn now_ms(&self) -> u64 {
        self.now.replace(self.now.get() + 1)
    }
}

impl Port for Script<'_> {
    fn receive(&self, _wait: bool) -> Input {
        self.input.borrow_mut().pop_front().map_or(Input::Closed, |line| Input::Line(line.into()))
    }

    fn send(&self, message: &Message) {
        self.output.borrow_mut().push(message.clone());
    }

    fn read_file(&self, _path: &str) -> Result<Vec<u8>, String> {
        Ok(self.file.into())
    }

    fn available_megabytes(&self) -> Option<usize> {
        Some(32)
    }
}
