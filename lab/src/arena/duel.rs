//! `lab match` and `lab sprt`.

use super::client::{SPEC_HELP, Spec};
use super::schedule::{Conditions, Results};
use crate::progress;
use anyhow::{Result, ensure};
use std::path::PathBuf;
use whiteout_game::stats::Sprt;

#[derive(clap::Args)]
struct Duel {
    /// The engine whose Elo is reported
    #[arg(value_name = "ENGINE")]
    first: String,
    /// Its opponent
    #[arg(value_name = "ENGINE")]
    second: String,
    #[command(flatten)]
    conditions: Conditions,
    /// Folder for games.pgn and the results; run the same command again to resume
    #[arg(long, value_name = "FOLDER")]
    out: Option<PathBuf>,
}

impl Duel {
    fn play(&self, games: u64, is_over: impl Fn(&Results) -> bool + Sync) -> Result<Results> {
        let specs = [Spec::resolve(&self.first)?, Spec::resolve(&self.second)?];
        self.conditions.play_match(&specs, games.div_ceil(2), self.out.as_deref(), is_over)
    }
}

/// Plays a match, and reports Elo with its 95% interval.
#[derive(clap::Args)]
#[command(after_help = format!("{SPEC_HELP}

Examples:
  lab match target/release/whiteout git:HEAD~1 --clock 8+0.08 --games 400 --openings book.epd --out runs/search
  lab match whiteout,EvalFile=new.nnue whiteout --nodes 20k --games 1000 --openings book.epd --concurrency 2"))]
pub struct MatchArgs {
    #[command(flatten)]
    duel: Duel,
    /// Rounded up to whole pairs
    #[arg(long, default_value = "100", value_parser = progress::parse_count)]
    games: u64,
}

pub fn run_match(args: &MatchArgs) -> Result<()> {
    println!("{}", args.duel.play(args.games, |_| false)?);
    Ok(())
}

/// Plays until a sequential test on game pairs decides between two Elo differences.
#[derive(clap::Args)]
#[command(allow_negative_numbers = true, after_help = format!("{SPEC_HELP}

Example:
  lab sprt target/release/whiteout git:main --clock 2+0.02 --elo0 0 --elo1 10 --openings book.epd --out runs/patch"))]
pub struct SprtArgs {
    #[command(flatten)]
    duel: Duel,
    /// The lead, in logistic Elo, at which the test should fail
    #[arg(long, default_value_t = 0.0)]
    elo0: f64,
    /// The lead at which it should pass
    #[arg(long, default_value_t = 10.0)]
    elo1: f64,
    /// The chance of each kind of wrong verdict
    #[arg(long, default_value_t = 0.05)]
    error_rate: f64,
    /// Give up after this many games
    #[arg(long, default_value = "20k", value_parser = progress::parse_count)]
    max_games: u64,
}

pub fn run_sprt(args: &SprtArgs) -> Result<()> {
    ensure!(args.elo0 < args.elo1, "--elo0 must be below --elo1");
    ensure!(args.error_rate > 0.0 && args.error_rate < 0.5, "--error-rate must lie between 0 and 0.5");
    let test = Sprt { elo0: args.elo0, elo1: args.elo1, error_rate: args.error_rate };
    let results = args.duel.play(args.max_games, |results| test.verdict(&results.pentanomial()).is_some())?;
    let verdict = test
        .verdict(&results.pentanomial())
        .map_or("undecided", |passed| if passed { "passed" } else { "failed" });
    println!(
        "{results}\nSPRT [{}, {}]: LLR {:.2} (bounds ±{:.2}), {verdict}",
        test.elo0,
        test.elo1,
        test.llr(&results.pentanomial()),
        test.bound()
    );
    Ok(())
}
