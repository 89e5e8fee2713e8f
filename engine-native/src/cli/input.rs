//! Reading a PGN file, and printing what comes from it.

use anyhow::{Context, Result, ensure};
use std::io::Read;
use std::path::Path;
use whiteout_game::pgn;

/// The text of `path`, or of standard input for `-`.
pub fn read(path: &Path) -> Result<String> {
    let load = || -> Result<String> {
        let source: Box<dyn Read> = if path == Path::new("-") {
            Box::new(std::io::stdin())
        } else {
            let file = std::fs::File::open(path)?;
            ensure!(file.metadata()?.len() <= pgn::MAX_BYTES as u64, pgn::InputError::TooLarge);
            Box::new(file)
        };
        let mut bytes = Vec::new();
        source.take(pgn::MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        Ok(pgn::decode(&bytes)?)
    };
    load().with_context(|| format!("cannot read {}", path.display()))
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
