//! lichess's puzzle CSV.

use anyhow::{Context, Result, ensure};

pub struct Puzzle<'a> {
    pub fen: &'a str,
    /// In UCI notation. The first is the opponent's error.
    pub moves: &'a str,
    pub themes: &'a str,
    /// The columns Rating, Popularity and NbPlays, if the file has them.
    pub solvers: Option<[i32; 3]>,
}

pub fn read_puzzles<'a>(text: &'a str) -> Result<Vec<Puzzle<'a>>> {
    let mut rows = text.lines().map(|line| line.split(',').collect::<Vec<_>>());
    let header = rows.next().unwrap_or_default();
    let column = |name| {
        header.iter().position(|&title| title == name).with_context(|| format!("there is no column {name}"))
    };
    let (fen, moves, themes) = (column("FEN")?, column("Moves")?, column("Themes")?);
    let numbers = ["Rating", "Popularity", "NbPlays"].map(|name| column(name).ok());
    let puzzle = |(number, row): (usize, Vec<&'a str>)| {
        ensure!(row.len() == header.len(), "line {number} has {} columns, not {}", row.len(), header.len());
        let [rating, popularity, plays] = numbers.map(|column| row[column?].parse().ok());
        let solvers = (|| Some([rating?, popularity?, plays?]))();
        Ok(Puzzle { fen: row[fen], moves: row[moves], themes: row[themes], solvers })
    };
    (2..).zip(rows).map(puzzle).collect()
}
