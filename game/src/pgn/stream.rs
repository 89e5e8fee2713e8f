//! Reading games from an input of any size, in constant memory.

use super::InputError;
use super::decode::Decoder;
use super::reader::{Cursor, Entry, WINDOW_BYTES};
use std::io::{self, Read};

const CHUNK_BYTES: usize = 1 << 16;

/// The games of a file that the caller hands over piece by piece. No call blocks.
///
/// ```
/// let mut stream = whiteout_game::pgn::Stream::new();
/// let mut pieces = ["1. e4 e5 1-", "0\n1. d4 *"].into_iter();
/// let mut games = 0;
/// while !stream.is_done() {
///     match stream.next_game() {
///         Some(entry) => games += usize::from(entry.game.is_ok()),
///         None => match pieces.next() {
///             Some(piece) => stream.push(piece.as_bytes())?,
///             None => stream.finish()?,
///         },
///     }
/// }
/// assert_eq!(games, 2);
/// # Ok::<(), whiteout_game::pgn::InputError>(())
/// ```
pub struct Stream {
    decoder: Decoder,
    text: String,
    cursor: Cursor,
    /// The bytes of input so far, and of text that was read and thrown away.
    pushed: u64,
    discarded: u64,
    finished: bool,
}

impl Default for Stream {
    fn default() -> Self {
        Self::new()
    }
}

impl Stream {
    pub fn new() -> Self {
        Self {
            decoder: Decoder::new(),
            text: String::new(),
            cursor: Cursor::default(),
            pushed: 0,
            discarded: 0,
            finished: false,
        }
    }

    /// Takes the next bytes of the file, which may be cut anywhere.
    pub fn push(&mut self, bytes: &[u8]) -> Result<(), InputError> {
        if self.finished || self.is_done() {
            return Ok(());
        }
        if self.cursor.at() > WINDOW_BYTES / 2 {
            self.discarded += self.cursor.discard_read(&mut self.text) as u64;
        }
        self.pushed += bytes.len() as u64;
        self.decoder.push(bytes, false, &mut self.text).inspect_err(|_| self.cursor.stop())
    }

    /// Marks the end of the file, after which [`Self::next_game`] gives the remaining games.
    pub fn finish(&mut self) -> Result<(), InputError> {
        if std::mem::replace(&mut self.finished, true) || self.is_done() {
            return Ok(());
        }
        self.decoder.push(&[], true, &mut self.text).inspect_err(|_| self.cursor.stop())
    }

    /// The next game. `None` asks for more input, unless the stream [is done](Self::is_done).
    pub fn next_game(&mut self) -> Option<Entry> {
        let ready = self.finished || self.text.len() - self.cursor.at() >= WINDOW_BYTES;
        ready.then(|| self.cursor.next(&self.text))?
    }

    /// Whether no more games will come.
    pub fn is_done(&self) -> bool {
        self.cursor.is_done()
    }

    /// The text that the [`span`](Entry::span) of an entry refers to, until the next [`Self::push`].
    pub fn text(&self) -> &str {
        &self.text
    }

    /// About how many bytes of the file have been read as games, for a progress bar.
    pub fn bytes_read(&self) -> u64 {
        let (read, decoded) =
            (self.discarded + self.cursor.at() as u64, self.discarded + self.text.len() as u64);
        (self.pushed as f64 * (read as f64 / decoded.max(1) as f64)) as u64
    }
}

/// The games of a file or pipe. An error ends them.
pub fn games(mut source: impl Read) -> impl Iterator<Item = io::Result<Entry>> {
    let (mut stream, mut chunk) = (Stream::new(), vec![0; CHUNK_BYTES]);
    std::iter::from_fn(move || {
        while !stream.is_done() {
            if let Some(entry) = stream.next_game() {
                return Some(Ok(entry));
            }
            let invalid = |error| io::Error::new(io::ErrorKind::InvalidData, error);
            let refilled = match source.read(&mut chunk) {
                Ok(0) => stream.finish().map_err(invalid),
                Ok(len) => stream.push(&chunk[..len]).map_err(invalid),
                Err(error) if error.kind() == io::ErrorKind::Interrupted => Ok(()),
                Err(error) => Err(error),
            };
            if let Err(error) = refilled {
                stream.cursor.stop();
                return Some(Err(error));
            }
        }
        None
    })
}
