//! `lab motifs`.

use crate::puzzle_file::{Puzzle, read_puzzles};
use crate::{files, progress};
use anyhow::{Context, Result};
use rayon::prelude::*;
use std::path::PathBuf;
use whiteout::reviewer::{Knowledge, Reviewer};
use whiteout_core::{Position, Random};
use whiteout_game::coach::Motif;
use whiteout_game::review::{Effort, Verdict};
use whiteout_game::tree::Game;

/// Checks the coach's motifs against the themes of lichess's puzzles of one or two moves.
///
/// Each puzzle's first move, the error, is reviewed at the quick setting; its solution is not shown
/// to the coach.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  lab motifs lichess_db_puzzle.csv.zst --puzzles 200")]
pub struct Args {
    /// CSV or .csv.zst with the columns FEN, Moves and Themes
    file: PathBuf,
    /// For each motif
    #[arg(long, default_value_t = 200)]
    puzzles: usize,
    /// For the choice of puzzles
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Print the puzzles whose theme was not named
    #[arg(long)]
    misses: bool,
}

impl Puzzle<'_> {
    fn has(&self, motif: Motif) -> bool {
        self.themes.split(' ').any(|theme| theme == motif.name())
    }

    fn review(&self, knowledge: &Knowledge) -> Result<Verdict> {
        let mut game = Game::new(Position::from_fen(self.fen)?);
        let node = game.play(
            Game::ROOT,
            game[Game::ROOT].position.parse_uci(self.moves.split(' ').next().unwrap_or_default())?,
        );
        Reviewer::new(knowledge)?
            .review(game, Effort::Quick, || ())
            .verdict(node)
            .context("the review is incomplete")
    }
}

pub fn run(args: &Args) -> Result<()> {
    let text = files::read_text(&args.file)?;
    let mut puzzles = read_puzzles(&text).with_context(|| format!("cannot use {}", args.file.display()))?;
    puzzles.retain(|puzzle| puzzle.moves.split(' ').count() <= 4);
    Random::new(args.seed).shuffle(&mut puzzles);
    let (knowledge, bar) =
        (Knowledge::built_in()?, progress::bar(0, (args.puzzles * Motif::ALL.len()) as u64));
    for motif in Motif::ALL {
        let chosen: Vec<&Puzzle> =
            puzzles.iter().filter(|puzzle| puzzle.has(motif)).take(args.puzzles).collect();
        let verdicts: Vec<Verdict> = chosen
            .par_iter()
            .map(|puzzle| puzzle.review(&knowledge).inspect(|_| bar.inc(1)))
            .collect::<Result<_>>()?;
        let (mut named, mut foreign, mut total) = (0, 0, 0);
        for (puzzle, verdict) in chosen.iter().zip(verdicts) {
            named += usize::from(verdict.motifs.contains(&motif));
            foreign += usize::from(verdict.motifs.iter().any(|&other| !puzzle.has(other)));
            total += verdict.motifs.len();
            if args.misses && !verdict.motifs.contains(&motif) {
                progress::note(
                    &bar,
                    &format!(
                        "{}, {}: {}. {}",
                        puzzle.fen,
                        puzzle.moves,
                        verdict.class.title(),
                        verdict.comment
                    ),
                );
            }
        }
        let [named, foreign, total] =
            [100 * named, 100 * foreign, total].map(|count| count as f64 / chosen.len().max(1) as f64);
        let (name, count) = (motif.name(), chosen.len());
        bar.suspend(|| println!("{name}: {count} puzzles, named in {named:.1}%, another that it lacks in {foreign:.1}%, {total:.2} motifs each"));
    }
    bar.finish_and_clear();
    Ok(())
}
