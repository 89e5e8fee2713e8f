//! Reading a PGN file, and printing what comes from it.

use anyhow::{Context, Result, ensure};
use std::fs::File;
use std::io::{Read, Seek};
use std::path::Path;
use whiteout_game::pgn::{self, Entry};

/// A PGN file, or standard input for `-`. It is read piece by piece, so it may have any size.
pub struct Input<'a> {
    path: &'a Path,
    file: Option<File>,
}

impl<'a> Input<'a> {
    pub fn open(path: &'a Path) -> Result<Self> {
        let file = (path != Path::new("-")).then(|| File::open(path)).transpose();
        Ok(Self { path, file: file.with_context(|| cannot_read(path))? })
    }

    /// How many games it holds, unless it is a pipe, which can be read only once.
    pub fn count_games(&self) -> Result<Option<usize>> {
        let file = self.file.as_ref().filter(|file| file.metadata().is_ok_and(|about| about.is_file()));
        let Some(mut file) = file else { return Ok(None) };
        let games = pgn::games(file).count();
        file.rewind().with_context(|| cannot_read(self.path))?;
        Ok(Some(games))
    }

    pub fn games(self) -> impl Iterator<Item = Result<Entry>> + Send {
        let source: Box<dyn Read + Send> = match self.file {
            Some(file) => Box::new(file),
            None => Box::new(std::io::stdin()),
        };
        pgn::games(source).map(move |entry| entry.with_context(|| cannot_read(self.path)))
    }
}

fn cannot_read(path: &Path) -> String {
    format!("cannot read {}", path.display())
}

/// The closing verdict on a file: an error if it held no games, or any bad ones.
pub fn conclude(path: &Path, games: usize, refused: usize) -> Result<()> {
    ensure!(games > 0, "{} holds no games: expected PGN tags or moves such as 1. e4 e5", path.display());
    ensure!(refused == 0, "{refused} of the {games} games in {} could not be read", path.display());
    Ok(())
}

/// Text from a file without the control characters that would steer a terminal.
pub fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}
