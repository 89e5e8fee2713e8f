//! Talking to the binary. A script's `@wait PREFIX` reads on to a line with that prefix.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

/// After so long without the awaited line, the engine counts as hung.
pub const PATIENCE: Duration = Duration::from_secs(120);

struct Conversation {
    engine: Child,
    lines: Receiver<String>,
    output: Vec<String>,
}

impl Conversation {
    fn start() -> Self {
        let mut engine = Command::new(env!("CARGO_BIN_EXE_whiteout"))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let (stdout, (sender, lines)) = (BufReader::new(engine.stdout.take().unwrap()), mpsc::channel());
        thread::spawn(move || stdout.lines().try_for_each(|line| sender.send(line.unwrap())));
        Self { engine, lines, output: Vec::new() }
    }

    /// Reads on to a line with the prefix, or with none to the end of the output.
    fn wait_for(&mut self, prefix: Option<&str>, limit: Duration) {
        let deadline = Instant::now() + limit;
        while Instant::now() < deadline {
            match self.lines.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
                Ok(line) => {
                    let is_awaited = prefix.is_some_and(|prefix| line.starts_with(prefix));
                    self.output.push(line);
                    if is_awaited {
                        return;
                    }
                }
                Err(RecvTimeoutError::Disconnected) if prefix.is_none() => return,
                Err(_) => break,
            }
        }
        let last = &self.output[self.output.len().saturating_sub(3)..];
        panic!("no {} within {limit:?}, after {last:?}", prefix.unwrap_or("exit"));
    }
}

impl Drop for Conversation {
    /// A failed test must not leave its engine searching.
    fn drop(&mut self) {
        drop(self.engine.kill().and_then(|()| self.engine.wait()));
    }
}

pub fn converse(script: &[&str]) -> Vec<String> {
    converse_within(script, PATIENCE)
}

/// Fails if an awaited `bestmove` takes longer than `move_limit`.
pub fn converse_within(script: &[&str], move_limit: Duration) -> Vec<String> {
    let mut talk = Conversation::start();
    for step in [&["uci", "@wait uciok"], script, &["isready", "@wait readyok", "quit"]].concat() {
        if let Some(prefix) = step.strip_prefix("@wait ") {
            talk.wait_for(Some(prefix), if prefix == "bestmove" { move_limit } else { PATIENCE });
        } else if let Some(ms) = step.strip_prefix("@sleep ") {
            thread::sleep(Duration::from_millis(ms.parse().unwrap()));
        } else {
            writeln!(talk.engine.stdin.as_ref().unwrap(), "{step}").unwrap();
        }
    }
    talk.wait_for(None, PATIENCE);
    assert!(talk.engine.wait().unwrap().success());
    std::mem::take(&mut talk.output)
}
