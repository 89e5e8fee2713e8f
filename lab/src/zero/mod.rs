//! `lab zero`: policy and value nets for the tree search. docs/zero.md is the guide.

mod arena;
mod chess;
mod example;
mod generations;
mod journal;
mod label;
mod learner;
mod net;
mod predictor;
mod self_play;
mod subject;
mod teach;
mod tic_tac_toe;
mod uci;

use anyhow::{Context, Result};

/// Trains a policy and value net by self-play, from random weights or from a checkpoint
///
/// Each generation plays games, learns from the latest positions, and meets earlier nets and a random
/// mover. The folder gets a checkpoint for each generation, best.safetensors and plots of the progress.
/// Run the same command again to resume, or with more --generations to go on.
#[derive(clap::Args)]
#[command(
    args_conflicts_with_subcommands = true,
    subcommand_negates_reqs = true,
    after_help = "Examples:
  lab zero runs/noughts --game tic-tac-toe
  lab zero runs/chess --blocks 2 --width 32 --minutes 60
  lab zero uci --checkpoint runs/chess/best.safetensors"
)]
pub struct Args {
    #[command(subcommand)]
    command: Option<Command>,
    /// Folder for the run
    #[arg(required = true)]
    folder: Option<std::path::PathBuf>,
    #[command(flatten)]
    plan: generations::Plan,
}

#[derive(clap::Subcommand)]
enum Command {
    Label(label::LabelArgs),
    Teach(teach::TeachArgs),
    Arena(arena::ArenaArgs),
    Uci(uci::UciArgs),
}

pub fn run(args: &Args) -> Result<()> {
    match &args.command {
        None => generations::run(args.folder.as_deref().context("name a folder for the run")?, &args.plan),
        Some(Command::Label(args)) => label::run(args),
        Some(Command::Teach(args)) => teach::run(args),
        Some(Command::Arena(args)) => arena::run(args),
        Some(Command::Uci(args)) => uci::run(args),
    }
}

/// The randomness of one step of a job, which is the same whenever and on whichever thread it runs.
fn random_for(path: &[u64]) -> whiteout_core::Random {
    use whiteout_core::Random;
    path.iter().fold(Random::new(0), |mut random, &step| Random::new(random.next_u64() ^ step))
}
