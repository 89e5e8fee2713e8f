//! A UCI session on a fake clock, with the hand-written evaluation.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use whiteout_core::Host;
use whiteout_core::uci::{Info, Input, Message, Port, Session};

/// Each look at the input takes a millisecond. A line `@N rest` arrives at time N.
struct Script {
    now: Cell<u64>,
    input: RefCell<VecDeque<(u64, String)>>,
    output: RefCell<Vec<(u64, String)>>,
}

impl Host for Script {
    fn now_ms(&self) -> u64 {
        self.now.get()
    }
}

impl Port for Script {
    fn receive(&self, wait: bool) -> Input {
        self.now.set(self.now.get() + 1);
        let mut input = self.input.borrow_mut();
        match input.front().map(|line| line.0) {
            None => Input::Closed,
            Some(due) if due > self.now.get() && !wait => Input::Pending,
            Some(due) => {
                self.now.set(self.now.get().max(due));
                Input::Line(input.pop_front().unwrap().1)
            }
        }
    }

    fn send(&self, message: &Message) {
        assert_eq!(Message::parse(&message.to_string()).to_string(), message.to_string());
        self.output.borrow_mut().push((self.now.get(), message.to_string()));
    }
}

pub fn timed(lines: &[&str], seed: u64) -> Vec<(u64, String)> {
    let schedule = |line: &&str| match line.strip_prefix('@').and_then(|rest| rest.split_once(' ')) {
        Some((due, rest)) => (due.parse().unwrap(), rest.to_string()),
        None => (0, line.to_string()),
    };
    let input = ["setoption name UseNNUE value false", "setoption name Hash value 1"]
        .iter()
        .chain(lines)
        .map(schedule)
        .collect();
    let script = Script { now: Cell::new(0), input: RefCell::new(input), output: RefCell::default() };
    let session = Session::new(&[], seed).unwrap().with_policy(whiteout_nets::POLICY);
    session.with_book(include_bytes!("../../../book/masters.book")).run(&script);
    script.output.take()
}

pub fn run(lines: &[&str]) -> String {
    timed(lines, 1).into_iter().map(|(_, line)| line + "\n").collect()
}

/// Keeps the input open, so that its end does not stop a search.
pub fn answer_times(lines: &[&str]) -> Vec<u64> {
    let output = timed(&[lines, &["@1000000 quit"]].concat(), 1);
    output.into_iter().filter(|(_, line)| line.starts_with("bestmove")).map(|(time, _)| time).collect()
}

pub fn infos(output: &str) -> Vec<Info> {
    output
        .lines()
        .filter_map(|line| if let Message::Info(info) = Message::parse(line) { Some(info) } else { None })
        .collect()
}
