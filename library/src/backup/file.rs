//! The lines of a backup, and its checksum.

use crate::id::Fnv;
use crate::store::Table;
use futures::{AsyncBufRead, AsyncBufReadExt, AsyncReadExt};
use std::io;

const NAME: &str = "whiteout backup ";
const VERSION: u32 = 2;
/// Stands in a table's place for the browser's local storage.
pub const LOCAL: &str = "local";
/// So that a large file of another kind is refused at once.
const LONGEST_HEADER: u64 = 40;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BackupError {
    #[error("it is not a Whiteout backup")]
    NotABackup,
    #[error("a newer version of this site made it")]
    Newer,
    #[error("it is damaged or cut short")]
    Damaged,
    #[error("the browser could not read it")]
    Unreadable,
}

impl From<io::Error> for BackupError {
    fn from(error: io::Error) -> Self {
        if error.kind() == io::ErrorKind::InvalidData { Self::Damaged } else { Self::Unreadable }
    }
}

pub struct Writer<W> {
    out: W,
    checksum: Fnv,
}

impl<W: FnMut(&str)> Writer<W> {
    pub fn new(mut out: W) -> Self {
        let header = format!("{NAME}{VERSION}\n");
        out(&header);
        Self { out, checksum: Fnv::EMPTY.add(&header) }
    }

    pub fn write<'a>(&mut self, records: impl Iterator<Item = (&'a str, &'a str, &'a str)>) {
        let line = |record| serde_json::to_string(&record).expect("any text can be JSON") + "\n";
        let text: String = records.map(line).collect();
        self.checksum = self.checksum.add(&text);
        (self.out)(&text);
    }

    pub fn finish(mut self) {
        (self.out)(&format!("end {}\n", self.checksum));
    }
}

pub struct Line {
    /// `None` for local storage.
    pub table: Option<Table>,
    pub key: String,
    pub value: String,
}

pub struct Reader<R> {
    input: R,
    checksum: Fnv,
    has_ended: bool,
}

impl<R: AsyncBufRead + Unpin> Reader<R> {
    pub async fn new(mut input: R) -> Result<Self, BackupError> {
        let mut first = Vec::new();
        (&mut input).take(LONGEST_HEADER).read_until(b'\n', &mut first).await?;
        // Editors and mail programs add a byte order mark, and change the ends of lines.
        let first = String::from_utf8_lossy(&first);
        let header = first.trim_start_matches('\u{feff}').trim_end();
        match header.strip_prefix(NAME).and_then(|version| version.parse::<u32>().ok()) {
            Some(1..=VERSION) => {
                Ok(Self { input, checksum: Fnv::EMPTY.add(header).add("\n"), has_ended: false })
            }
            Some(1..) => Err(BackupError::Newer),
            _ => Err(BackupError::NotABackup),
        }
    }

    /// `None` after the last record, if the checksum is right.
    pub async fn next(&mut self) -> Result<Option<Line>, BackupError> {
        if self.has_ended {
            return Ok(None);
        }
        let mut line = String::new();
        self.input.read_line(&mut line).await?;
        let line = line.trim_end();
        if line.strip_prefix("end ").is_some_and(|checksum| checksum == self.checksum.to_string()) {
            self.has_ended = true;
            return Ok(None);
        }
        self.checksum = self.checksum.add(line).add("\n");
        let [name, key, value]: [String; 3] = serde_json::from_str(line).map_err(|_| BackupError::Damaged)?;
        match Table::ALL.into_iter().find(|table| table.name() == name) {
            None if name != LOCAL => Err(BackupError::Damaged),
            table => Ok(Some(Line { table, key, value })),
        }
    }
}
