//! lichess's puzzle CSV.

use anyhow::{Context, Result, ensure};

pub struct Puzzle<'a> {
    pub fen: &'a str,
    /// In UCI notation. The first is the opponent's error.
    pub moves: &'a str,
    pub themes: &'a str,
}

pub fn read_puzzles(text: &str) -> Result<Vec<Puzzle<'_>>> {
    let mut rows = text.lines().map(|line| line.split(',').collect::<Vec<_>>());
    let header = rows.next().unwrap_or_default();
    let column = |name| {
        header.iter().position(|&title| title == name).with_context(|| format!("there is no column {name}"))
    };
    let (fen, moves, themes) = (column("FEN")?, column("Moves")?, column("Themes")?);
    let puzzle = |(number, row): (usize, Vec<_>)| {
        ensure!(row.len() == header.len(), "line {number} has {} columns, not {}", row.len(), header.len());
        Ok(Puzzle { fen: row[fen], moves: row[moves], themes: row[themes] })
    };
    (2..).zip(rows).map(puzzle).collect()
}
