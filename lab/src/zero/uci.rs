//! `lab zero uci`.

use super::net::Net;
use super::predictor::{NetPredictor, SETTINGS};
use super::subject::Kind;
use crate::progress;
use anyhow::{Result, ensure};
use std::path::PathBuf;
use whiteout::stdio::StdioPort;
use whiteout_core::{TreeEngine, uci::Session};

/// Plays a chess checkpoint as a UCI engine
#[derive(clap::Args)]
#[command(after_help = "Examples:
  lab zero uci --checkpoint runs/chess/best.safetensors
  lab match \"lab zero uci --checkpoint net.safetensors --simulations 200\" \"whiteout,Skill Level=3\" \\
    --nodes 30k --openings book.epd")]
pub struct UciArgs {
    /// A .safetensors file of `lab zero`
    #[arg(long, value_name = "FILE")]
    checkpoint: PathBuf,
    /// The most for a move, whatever the GUI allows; 1 plays the policy's first choice
    #[arg(long, value_parser = progress::parse_count)]
    simulations: Option<u64>,
}

pub fn run(args: &UciArgs) -> Result<()> {
    let net = Net::load(&args.checkpoint)?;
    ensure!(
        net.shape.game == Kind::Chess,
        "{} is {}, and UCI is for chess",
        args.checkpoint.display(),
        net.shape
    );
    let engine = TreeEngine::predictord(
        Box::new(NetPredictor::new(&net)),
        SETTINGS,
        args.simulations.unwrap_or(u64::MAX),
        1,
    )?;
    let session = Session::new(whiteout_nets::EVALUATION, whiteout::host::fresh_seed())?;
    session
        .with_policy(whiteout_nets::POLICY)
        .with_book(whiteout_book::MASTERS)
        .with_tree_engine(engine)
        .run(&StdioPort::interactive());
    Ok(())
}
