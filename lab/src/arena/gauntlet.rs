//! `lab elo`.

use super::client::{SPEC_HELP, Spec};
use super::schedule::Conditions;
use crate::{plot::Chart, progress};
use anyhow::{Context, Result};
use std::path::PathBuf;
use whiteout_game::stats;

/// Fits a rating, with a bootstrap interval, to matches against opponents of known rating.
#[derive(clap::Args)]
#[command(after_help = format!("{SPEC_HELP}

Example:
  lab elo whiteout,UseNNUE=false --movetime 0.1 --openings book.epd --out runs/rating \\
    --against 2400:stockfish,UCI_LimitStrength=true,UCI_Elo=2400 --against 2800:stockfish,UCI_LimitStrength=true,UCI_Elo=2800"))]
pub struct Args {
    /// The engine to rate
    engine: String,
    /// An opponent and its rating; may be repeated
    #[arg(long, required = true, value_name = "RATING:ENGINE", value_parser = parse_opponent)]
    against: Vec<(f64, String)>,
    /// Games against each opponent
    #[arg(long, default_value = "100", value_parser = progress::parse_count)]
    games: u64,
    #[command(flatten)]
    conditions: Conditions,
    /// Folder for the games and elo.svg; run the same command again to resume
    #[arg(long, value_name = "FOLDER")]
    out: Option<PathBuf>,
}

fn parse_opponent(text: &str) -> Result<(f64, String), String> {
    let opponent = text
        .split_once(':')
        .and_then(|(rating, engine)| Some((rating.parse::<i32>().ok()?.into(), engine.into())));
    opponent.ok_or_else(|| "expected RATING:ENGINE, such as 2600:/usr/games/stockfish".into())
}

pub fn run(args: &Args) -> Result<()> {
    let engine = Spec::resolve(&args.engine)?;
    let (mut gauntlet, mut bars) = (Vec::new(), Vec::new());
    for (number, (rating, opponent)) in (1..).zip(&args.against) {
        let folder = args.out.as_ref().map(|out| out.join(format!("opponent-{number}")));
        let results = args.conditions.play_match(
            &[engine.clone(), Spec::resolve(opponent)?],
            args.games.div_ceil(2),
            folder.as_deref(),
            |_| false,
        )?;
        println!("against {opponent} ({rating}): {results}");
        let elo = results.pentanomial().elo();
        bars.push((rating.to_string(), [elo.low, elo.value, elo.high]));
        gauntlet.push((*rating, results.pentanomial()));
    }
    if let Some(out) = &args.out {
        Chart { title: &args.engine, x_label: "opponent's rating", y_label: "Elo difference, 95% interval" }
            .ranges(&out.join("elo.svg"), &bars)?;
    }
    let rating = stats::rating(&gauntlet, args.conditions.seed)
        .context("every game had the same winner: choose closer opponents")?;
    println!("rating {:.0} ({:.0} to {:.0})", rating.value, rating.low, rating.high);
    Ok(())
}
