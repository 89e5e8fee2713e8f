//! `lab book`.

use crate::{files, progress};
use anyhow::{Context, Result, ensure};
use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::{Path, PathBuf};
use whiteout_core::{Book, Move, Position};
use whiteout_game::{openings, pgn, tree::Game};

/// Builds an opening book from games, and the list of opening names.
///
/// The same games and settings always give the same files.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  lab book masters/*.pgn.zst --out book --names chess-openings/*.tsv")]
pub struct Args {
    /// PGN or .pgn.zst files
    #[arg(required = true)]
    games: Vec<PathBuf>,
    /// Folder for masters.book and names.tsv
    #[arg(long, value_name = "FOLDER")]
    out: PathBuf,
    /// Lichess's lists of openings, with the columns eco, name and pgn
    #[arg(long, value_name = "FILE", num_args = 1..)]
    names: Vec<PathBuf>,
    /// Both players must be rated this high; 0 admits unrated players too
    #[arg(long, default_value_t = 2400)]
    min_rating: u32,
    /// How deep the book goes
    #[arg(long, default_value = "30", value_parser = clap::value_parser!(u8).range(1..=100))]
    plies: u8,
    /// A move must have been played in this many games
    #[arg(long, default_value_t = 5)]
    min_games: u16,
}

pub fn run(args: &Args) -> Result<()> {
    let mut counts: HashMap<(u64, Move), u16> = HashMap::new();
    let (bar, mut used) = (progress::bar(0, args.games.len() as u64), 0);
    let mut book = Book::default();
    for path in &args.games {
        for entry in pgn::Reader::new(&files::read_text(path)?) {
            let Ok(game) = entry.game.map_err(|error| {
                progress::note(&bar, &format!("skipped a game: {} {error}", path.display()))
            }) else {
                continue;
            };
            let rating = |tag| game.tag(tag).and_then(|text| text.parse().ok()).unwrap_or(0);
            if rating("WhiteElo").min(rating("BlackElo")) < args.min_rating
                || game[Game::ROOT].position != Position::default()
            {
                continue;
            }
            used += 1;
            let mut seen = HashSet::new();
            for (position, mv) in game
                .main_line()
                .take(args.plies.into())
                .map_while(|node| Some((game.before(node), game[node].mv?)))
            {
                let count = counts.entry((position.key(), mv)).or_default();
                *count = count.saturating_add(seen.insert((position.key(), mv)).into());
                if *count >= args.min_games {
                    book.insert(position, mv, *count);
                }
            }
        }
        bar.inc(1);
    }
    bar.finish_and_clear();
    let bytes = book.to_bytes();
    let positions = Book::from_bytes(&bytes)?.positions();
    ensure!(positions > 0, "no move reaches the thresholds in the {used} games that are rated high enough");
    files::write(&args.out.join("masters.book"), &bytes)?;
    println!("{positions} positions from {used} games");
    if !args.names.is_empty() {
        let mut names = BTreeMap::new();
        args.names.iter().try_for_each(|path| read_names(path, &mut names))?;
        let lines: String =
            names.iter().map(|((eco, position), name)| format!("{position}\t{eco}\t{name}\n")).collect();
        files::write(&args.out.join("names.tsv"), lines.as_bytes())?;
        println!("{} names", names.len());
    }
    Ok(())
}

fn read_names(path: &Path, names: &mut BTreeMap<(String, String), String>) -> Result<()> {
    for (number, line) in (1..).zip(files::read_text(path)?.lines()).skip(1) {
        let place = || format!("{} line {number}", path.display());
        let [eco, name, moves, ..] = line.split('\t').collect::<Vec<_>>()[..] else {
            anyhow::bail!("{} lacks a column", place())
        };
        let game = pgn::Reader::new(moves).next().with_context(place)?.game.with_context(place)?;
        names.insert((eco.into(), openings::key(&game[game.end()].position)), name.into());
    }
    Ok(())
}
