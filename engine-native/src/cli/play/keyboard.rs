//! Typed lines and Ctrl-C.

use anyhow::{Context, Result};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

pub enum Typed {
    Line(String),
    TimedOut,
    /// Ctrl-C, a request to terminate, or the end of the input.
    Gone,
}

pub struct Keyboard {
    events: Receiver<Typed>,
    interrupted: Arc<AtomicBool>,
}

impl Keyboard {
    pub fn open() -> Result<Self> {
        let ((sender, events), interrupted) = (mpsc::sync_channel(16), Arc::new(AtomicBool::new(false)));
        let (waker, flag) = (sender.clone(), interrupted.clone());
        let on_interrupt = move || {
            flag.store(true, Relaxed);
            drop(waker.try_send(Typed::Gone));
        };
        ctrlc::set_handler(on_interrupt).context("cannot watch for Ctrl-C")?;
        std::thread::spawn(move || {
            let mut input = std::io::stdin().lock();
            while whiteout::stdio::read_line(&mut input)
                .is_some_and(|line| sender.send(Typed::Line(line)).is_ok())
            {}
            drop(sender.send(Typed::Gone));
        });
        Ok(Self { events, interrupted })
    }

    pub fn is_interrupted(&self) -> bool {
        self.interrupted.load(Relaxed)
    }

    pub fn wait(&self, limit_ms: Option<u64>) -> Typed {
        match self.events.recv_timeout(limit_ms.map_or(Duration::MAX, Duration::from_millis)) {
            Ok(typed) if !self.is_interrupted() => typed,
            Err(RecvTimeoutError::Timeout) => Typed::TimedOut,
            _ => Typed::Gone,
        }
    }
}
