//! A position with the quiet move that was best in it.

use crate::files;
use anyhow::{Context, Result, ensure};
use rayon::prelude::*;
use std::path::{Path, PathBuf};
use whiteout_core::internals::ordering::LastMoves;
use whiteout_core::{CastlingNotation, Move, Position};

const HEADER: &str = "whiteout ordering examples 1";

/// Three moves from `start`, of which the last is the one to learn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Example {
    pub start: Position,
    pub moves: [Move; 3],
}

impl Example {
    pub fn position(&self) -> Position {
        self.start.after(self.moves[0]).after(self.moves[1])
    }

    pub fn last_moves(&self) -> LastMoves {
        [Some(self.moves[1]), Some(self.moves[0])]
    }

    pub fn best(&self) -> Move {
        self.moves[2]
    }

    /// Whether the search would ask the net here, and could find the best move among its choices.
    pub fn is_usable(&self) -> bool {
        !self.best().is_noisy() && !self.position().in_check()
    }

    fn to_line(self) -> String {
        let [first, second, best] = self.moves.map(|mv| mv.to_uci(CastlingNotation::KingTakesRook));
        format!("{},{first},{second},{best}\n", self.start.fen())
    }

    fn from_line(line: &str) -> Result<Self> {
        let mut fields = line.split(',');
        let start = Position::from_fen(fields.next().unwrap_or_default())?;
        let mut position = start;
        let mut play = || -> Result<Move> {
            let mv = position.parse_uci(fields.next().context("it has fewer than three moves")?)?;
            position = position.after(mv);
            Ok(mv)
        };
        let example = Self { start, moves: [play()?, play()?, play()?] };
        ensure!(example.is_usable(), "its last move is a capture, a promotion or a reply to a check");
        Ok(example)
    }
}

pub fn shard_path(folder: &Path, index: u64) -> PathBuf {
    folder.join(format!("examples-{index:05}.txt.zst"))
}

pub fn write_shard(path: &Path, examples: &[Example]) -> Result<()> {
    let text: String =
        [format!("{HEADER}\n")].into_iter().chain(examples.iter().map(|e| e.to_line())).collect();
    files::write(path, &zstd::encode_all(text.as_bytes(), 1)?)
}

fn read_shard(path: &Path) -> Result<Vec<Example>> {
    let text = files::read_text(path)?;
    let mut lines = text.lines();
    ensure!(lines.next() == Some(HEADER), "{} does not begin with '{HEADER}'", path.display());
    let read = |(line, number)| {
        Example::from_line(line).with_context(|| format!("{} line {number}", path.display()))
    };
    lines.zip(2..).map(read).collect()
}

/// The examples of each shard of `folder`.
pub fn read_folder(folder: &Path) -> Result<Vec<Vec<Example>>> {
    let paths: Vec<_> =
        (0..).map(|index| shard_path(folder, index)).take_while(|path| path.exists()).collect();
    ensure!(!paths.is_empty(), "{} holds no examples: make them with `lab ordering-data`", folder.display());
    paths.par_iter().map(|path| read_shard(path)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    const START: &str = "r3k2r/8/8/3p4/4P3/8/8/R3K2R w KQkq - 0 1";

    #[test]
    fn an_example_comes_back_from_its_line() {
        let line = format!("{START},e4d5,e8a8,e1h1\n");
        assert_eq!(Example::from_line(line.trim_end()).unwrap().to_line(), line);
    }

    #[test]
    fn a_line_that_the_net_cannot_learn_from_is_refused() {
        for moves in ["e4d5,e8a8", "e4d5,e8a8,h1h8", "e4d5,h8h1,e1e2", "e4e6,e8a8,e1h1"] {
            assert!(Example::from_line(&format!("{START},{moves}")).is_err(), "{moves}");
        }
    }
}
