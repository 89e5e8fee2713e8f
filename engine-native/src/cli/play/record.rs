//! Keeping a terminal game as PGN.

use anyhow::{Context, Result};
use std::path::PathBuf;
use std::time::{SystemTime, UNIX_EPOCH};
use whiteout_game::{clock, contest::Contest, pgn};

pub struct Record {
    pub path: Option<PathBuf>,
    tags: Vec<(&'static str, String)>,
    started: u64,
    /// What the last save put at the end of the file, for the next one to replace.
    written: String,
}

impl Record {
    pub fn new(path: Option<PathBuf>, tags: Vec<(&'static str, String)>) -> Self {
        let started = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_secs();
        Self { path, tags, started, written: String::new() }
    }

    pub fn text(&self, contest: &Contest) -> String {
        let mut game = contest.to_game();
        self.tags.iter().for_each(|(name, value)| game.set_tag(name, value));
        clock::stamp(&mut game, self.started);
        pgn::write(&game)
    }

    /// Brings the file up to date, if there is one. Its other games stay.
    pub fn save(&mut self, contest: &Contest) -> Result<()> {
        let Some(path) = &self.path else { return Ok(()) };
        let text = if contest.line.moves().is_empty() { String::new() } else { self.text(contest) };
        replace_end(path, &self.written, &text)
            .with_context(|| format!("cannot write {}", path.display()))?;
        self.written = text;
        Ok(())
    }
}

fn replace_end(path: &std::path::Path, old: &str, new: &str) -> std::io::Result<()> {
    use std::io::{Read, Seek, SeekFrom, Write};
    let mut file = std::fs::File::options().read(true).write(true).create(true).truncate(false).open(path)?;
    let len = file.metadata()?.len();
    let mut tail = vec![0; len.min(old.len() as u64 + 2) as usize];
    file.seek(SeekFrom::End(-(tail.len() as i64)))?;
    file.read_exact(&mut tail)?;
    let kept = tail.strip_suffix(old.as_bytes()).unwrap_or(&tail);
    let start = len - (tail.len() - kept.len()) as u64;
    let gap = if start == 0 || new.is_empty() || kept.ends_with(b"\n\n") { "" } else { "\n\n" };
    file.seek(SeekFrom::Start(start))?;
    file.write_all([gap, new].concat().as_bytes())?;
    file.set_len(start + (gap.len() + new.len()) as u64)
}
