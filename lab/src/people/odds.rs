//! `lab odds`: fits the play screen's win, draw and loss odds to people's games.

use super::games::{self, Choice, Part};
use crate::{fits, progress};
use anyhow::{Result, ensure};
use rayon::prelude::*;
use std::{path::PathBuf, sync::Arc};
use whiteout_core::{Engine, Limits, Network, Untimed};
use whiteout_game::odds::{Model, PEOPLE, Standing};
use whiteout_game::tree::Outcome;

/// The odds are for equals, so games with a wider gap are left out.
const MAX_RATING_GAP: u32 = 150;
const BANDS: [u32; 6] = [0, 1100, 1400, 1700, 2000, 2300];

/// Fits win, draw and loss odds by rating, for game/src/odds.fit, and checks them on other games.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  lab odds humans/lichess-*.pgn.zst")]
pub struct Args {
    /// Games with lichess ratings
    #[arg(required = true)]
    games: Vec<PathBuf>,
    /// For each of six rating bands; a third as many are checked
    #[arg(long, default_value = "6k", value_parser = progress::parse_count)]
    positions: u64,
    #[arg(long, default_value = "4k", value_parser = progress::parse_count)]
    nodes: u64,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    output: fits::Output,
}

/// A position, and whether its mover won (0), drew (1) or lost (2).
type Observation = (Standing, usize);

pub fn run(args: &Args) -> Result<()> {
    let games = games::read(&args.games)?;
    let network = Arc::new(Network::from_bytes(whiteout_nets::EVALUATION)?);
    let gather = |part, count| -> Result<Vec<Observation>> {
        let in_band = |band, choice: Choice| {
            let [white, black] = choice.game.ratings;
            choice.game.outcome != Outcome::Unknown
                && white.abs_diff(black) <= MAX_RATING_GAP
                && BANDS.iter().rposition(|&floor| choice.rating() >= floor) == Some(band)
        };
        let choices: Vec<Choice> = (0..BANDS.len())
            .flat_map(|band| games::sample(&games, part, count, args.seed, |choice| in_band(band, choice)))
            .collect();
        ensure!(!choices.is_empty(), "there are too few finished games between equals");
        let bar = progress::bar(0, choices.len() as u64);
        let observed = choices
            .par_chunks(200)
            .map(|chunk| observe(chunk, &network, args.nodes).inspect(|_| bar.inc(chunk.len() as u64)));
        Ok(observed.collect::<Result<Vec<_>>>()?.concat())
    };
    let fitting = gather(Part::Training, args.positions)?;
    let model = fit(&fitting);
    args.output.give(&format!("{} positions", fitting.len()), &format!("{model:.3?}"))?;

    println!("predicted win  positions  win, draw, loss: predicted  observed");
    let checking = gather(Part::Checking, args.positions.div_ceil(3))?;
    for fifth in 0..5 {
        let rows: Vec<_> = checking
            .iter()
            .map(|&(standing, result)| (model.odds(standing), result))
            .filter(|row| (row.0[0] * 5.0) as usize == fifth)
            .collect();
        let mean = |sum: f64| 100.0 * sum / rows.len().max(1) as f64;
        let predicted = [0, 1, 2].map(|result| mean(rows.iter().map(|row| row.0[result]).sum()));
        let observed = [0, 1, 2].map(|result| mean(rows.iter().filter(|row| row.1 == result).count() as f64));
        println!(
            "{:>8}-{:<3}%  {:>9}  {predicted:>4.1?}  {observed:>4.1?}",
            20 * fifth,
            20 * fifth + 20,
            rows.len()
        );
    }
    Ok(())
}

fn observe(choices: &[Choice], network: &Arc<Network>, nodes: u64) -> Result<Vec<Observation>> {
    let mut engine = Engine::new(Some(network.clone()), 1)?;
    let observe_one = |choice: &Choice| {
        let line = choice.line();
        engine.clear();
        let score = engine.search(&line, &Limits::nodes(nodes), &Untimed, &mut |_| ()).lines[0].score;
        let result = match choice.game.outcome {
            Outcome::Win(winner) => 2 * usize::from(winner != line.position().side_to_move()),
            _ => 1,
        };
        (Standing::new(score, line.position(), choice.rating()), result)
    };
    Ok(choices.iter().map(observe_one).collect())
}

/// Maximum likelihood, by ever smaller steps in one term at a time.
fn fit(observations: &[Observation]) -> Model {
    let likelihood = |model: &Model| -> f64 {
        observations.iter().map(|&(standing, result)| model.odds(standing)[result].max(1e-9).ln()).sum()
    };
    let (mut model, mut best, mut stride) = (PEOPLE, likelihood(&PEOPLE), 0.256);
    while stride >= 0.001 {
        let before = best;
        for (term, sign) in (0..6).flat_map(|term| [(term, 1.0), (term, -1.0)]) {
            let mut other = model;
            (if term < 3 { &mut other.slope } else { &mut other.margin })[term % 3] += sign * stride;
            let score = likelihood(&other);
            if score > best + 0.01 {
                (model, best) = (other, score);
            }
        }
        stride /= if best > before { 1.0 } else { 2.0 };
    }
    model
}
