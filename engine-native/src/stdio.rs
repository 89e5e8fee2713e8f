//! UCI over standard input and output.

use crate::host::NativeHost;
use crate::syzygy::Syzygy;
use std::cell::Cell;
use std::io::{self, BufRead, Read, Write};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, TryRecvError};
use whiteout_core::uci::{Input, MAX_LINE_BYTES, Message, Port};
use whiteout_core::{Host, Job, Tablebases};

/// No net or book comes near this.
const MAX_FILE_BYTES: u64 = 512 << 20;

pub struct StdioPort {
    host: NativeHost,
    lines: Receiver<String>,
    /// Nobody reads the output any more.
    abandoned: Cell<bool>,
}

impl StdioPort {
    /// Reads commands from standard input.
    pub fn interactive() -> Self {
        let (sender, lines) = mpsc::sync_channel(1024);
        std::thread::spawn(move || {
            let mut input = io::stdin().lock();
            while read_line(&mut input).is_some_and(|line| sender.send(line).is_ok()) {}
        });
        Self { host: NativeHost::default(), lines, abandoned: Cell::new(false) }
    }

    /// Takes `commands` as its whole input.
    pub fn scripted(commands: Vec<String>) -> Self {
        let (sender, lines) = mpsc::channel();
        commands.into_iter().for_each(|command| drop(sender.send(command)));
        Self { host: NativeHost::default(), lines, abandoned: Cell::new(false) }
    }
}

/// The next line, cut just past the length that the session accepts.
pub fn read_line(input: &mut impl BufRead) -> Option<String> {
    let mut bytes = Vec::new();
    input.take(MAX_LINE_BYTES as u64 + 1).read_until(b'\n', &mut bytes).ok().filter(|&len| len > 0)?;
    if bytes.len() > MAX_LINE_BYTES && !bytes.ends_with(b"\n") {
        input.skip_until(b'\n').ok()?;
    }
    Some(String::from_utf8_lossy(&bytes).into_owned())
}

impl Host for StdioPort {
    fn now_ms(&self) -> u64 {
        self.host.now_ms()
    }

    fn run_with_helpers(&self, main: &mut dyn FnMut(), helpers: Vec<Job<'_>>) {
        self.host.run_with_helpers(main, helpers);
    }
}

impl Port for StdioPort {
    fn receive(&self, wait: bool) -> Input {
        if self.abandoned.take() {
            return Input::Line("quit".into());
        }
        match if wait { self.lines.recv().map_err(TryRecvError::from) } else { self.lines.try_recv() } {
            Ok(line) => Input::Line(line),
            Err(TryRecvError::Empty) => Input::Pending,
            Err(TryRecvError::Disconnected) => Input::Closed,
        }
    }

    fn send(&self, message: &Message) {
        if io::stdout().write_all(format!("{message}\n").as_bytes()).is_err() {
            self.abandoned.set(true);
        }
    }

    fn read_file(&self, path: &str) -> Result<Vec<u8>, String> {
        let metadata = std::fs::metadata(path).map_err(|error| error.to_string())?;
        // A device or a pipe could be read for ever.
        if !metadata.is_file() {
            return Err("it is not a file".into());
        }
        if metadata.len() > MAX_FILE_BYTES {
            return Err(format!("it is larger than {} MB", MAX_FILE_BYTES >> 20));
        }
        std::fs::read(path).map_err(|error| error.to_string())
    }

    fn open_tablebases(&self, paths: &str, note: &dyn Fn(String)) -> Result<Arc<dyn Tablebases>, String> {
        Ok(Arc::new(Syzygy::open(paths, note)?))
    }

    fn max_threads(&self) -> usize {
        usize::MAX
    }

    fn available_megabytes(&self) -> Option<usize> {
        crate::memory::available_megabytes()
    }
}
