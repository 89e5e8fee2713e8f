//! `lab puzzles`: selects lichess's puzzles evenly by rating and theme, and verifies them.

use crate::puzzle_file::read_puzzles;
use crate::{files, progress};
use anyhow::{Context, Result, ensure};
use rayon::prelude::*;
use std::{io::Write, path::PathBuf, sync::Arc};
use whiteout_core::{Engine, Limits, Network, Random, Score, Untimed};
use whiteout_game::puzzle::{Listed, Pack, Puzzle, Theme};

/// A rating that rests on fewer solvers is rough, and a puzzle that they vote down is often flawed.
const LEAST_PLAYS: i32 = 100;
const LEAST_POPULARITY: i32 = 80;
/// Each step of so many rating points gets the same number of puzzles.
const STEP: u32 = 100;
/// In our centipawns.
const WINNING: i32 = 130;
/// A move is given each of these budgets in turn, until the search agrees.
const NODES: [u64; 3] = [2500, 15_000, 60_000];

/// Selects puzzles whose every move our search chooses too, and writes them as packs.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  lab puzzles lichess_db_puzzle.csv.zst --out book/puzzles")]
pub struct Args {
    /// CSV or .csv.zst with the columns FEN, Moves, Rating, Popularity, NbPlays and Themes
    #[arg(required_unless_present = "list")]
    file: Option<PathBuf>,
    /// Only print the puzzles of the packs: a FEN, the moves, the rating and the themes, between tabs
    #[arg(long, conflicts_with = "file")]
    list: bool,
    /// For the packs. Those that it has already are kept, so run the command again to resume
    #[arg(long, value_name = "FOLDER")]
    out: PathBuf,
    /// In all
    #[arg(long, default_value = "50k", value_parser = progress::parse_count)]
    count: u64,
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

impl Args {
    fn pack(&self, band: u32) -> PathBuf {
        self.out.join(format!("{band}.pack"))
    }
}

fn list(args: &Args) -> Result<()> {
    let mut out = std::io::stdout().lock();
    for path in Pack::bands().map(|band| args.pack(band)) {
        let damaged = || format!("cannot use {}", path.display());
        for listed in Pack::from_bytes(&files::read(&path)?).with_context(damaged)?.0 {
            writeln!(out, "{}", listed.unpack().with_context(damaged)?)?;
        }
    }
    Ok(())
}

pub fn run(args: &Args) -> Result<()> {
    let Some(file) = &args.file else { return list(args) };
    let text = files::read_text(file)?;
    let mut rows = read_puzzles(&text).with_context(|| format!("cannot use {}", file.display()))?;
    rows.retain(|row| {
        row.solvers.is_some_and(|[_, votes, plays]| votes >= LEAST_POPULARITY && plays >= LEAST_PLAYS)
    });
    Random::new(args.seed).shuffle(&mut rows);
    let network = Arc::new(Network::from_bytes(whiteout_nets::EVALUATION)?);
    let each = (args.count as usize).div_ceil(Pack::RATINGS.step_by(STEP as usize).count());
    let write_pack = |band: u32| {
        let path = args.pack(band);
        if path.exists() {
            return Ok(());
        }
        let (mut engine, mut pack, mut refused) =
            (Engine::new(Some(network.clone()), 2)?, Pack::default(), 0);
        for low in (band..band + Pack::BAND).step_by(STEP as usize) {
            let candidates = rows.iter().filter_map(|row| {
                let rating = u32::try_from(row.solvers?[0])
                    .ok()
                    .filter(|rating| (low..low + STEP).contains(rating))?;
                Puzzle::new(row.fen, row.moves, rating, row.themes)
            });
            let chosen = select(candidates.collect(), each, |puzzle| {
                let holds = holds(&mut engine, puzzle);
                refused += usize::from(!holds);
                holds
            });
            ensure!(
                chosen.len() == each,
                "only {} of the puzzles from {low} will do, not {each}",
                chosen.len()
            );
            pack.0.extend(chosen.iter().map(Listed::new));
        }
        pack.0.sort_by_key(|listed| listed.rating);
        println!("{band}: {} puzzles, {refused} refused", pack.0.len());
        files::write(&path, &pack.to_bytes())
    };
    Pack::bands().collect::<Vec<_>>().into_par_iter().try_for_each(write_pack)
}

/// Up to `count` that pass. Each is of the theme that has the fewest so far.
fn select(candidates: Vec<Puzzle>, count: usize, mut passes: impl FnMut(&Puzzle) -> bool) -> Vec<Puzzle> {
    let with =
        |theme| (0..candidates.len()).filter(|&index| candidates[index].themes.contains(&theme)).collect();
    let mut themes: Vec<(Theme, usize, Vec<usize>)> =
        Theme::all().map(|theme| (theme, 0, with(theme))).collect();
    let (mut is_tried, mut chosen) = (vec![false; candidates.len()], Vec::new());
    while chosen.len() < count
        && let Some(index) = themes
            .iter_mut()
            .filter(|entry| !entry.2.is_empty())
            .min_by_key(|entry| entry.1)
            .and_then(|entry| entry.2.pop())
    {
        let puzzle = &candidates[index];
        if !std::mem::replace(&mut is_tried[index], true) && passes(puzzle) {
            themes.iter_mut().for_each(|entry| entry.1 += usize::from(puzzle.themes.contains(&entry.0)));
            chosen.push(puzzle.clone());
        }
    }
    chosen
}

/// Whether each move of the solution mates, or is our choice and wins. The last comes first, so that
/// the search knows where the earlier ones lead.
fn holds(engine: &mut Engine, puzzle: &Puzzle) -> bool {
    let (mut line, is_mate) = (puzzle.line.clone(), puzzle.line.position().is_checkmate());
    let last = line.moves().len() - usize::from(is_mate);
    (1..last).step_by(2).rev().all(|ply| {
        line.truncate(ply);
        NODES.into_iter().any(|nodes| {
            let best = engine.search(&line, &Limits::nodes(nodes), &Untimed, &mut |_| ()).lines.remove(0);
            let wins =
                if is_mate { matches!(best.score, Score::Mate(1..)) } else { best.score.rank() >= WINNING };
            wins && best.moves[0] == puzzle.line.moves()[ply]
        })
    })
}
