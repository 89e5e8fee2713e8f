//! `lab spsa`.

use super::client::Spec;
use super::schedule::{Conditions, locked};
use crate::{files, progress};
use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use std::path::PathBuf;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use whiteout_core::Random;
use whiteout_core::internals::{PARAMETERS, Parameter};

/// Spall's exponents for the decay of the step and of the probe.
const STEP_DECAY: f64 = 0.602;
const PROBE_DECAY: f64 = 0.101;

/// Tunes search parameters by playing pairs of games with all of them nudged opposite ways.
///
/// The engine must be built with `--features tune`. The values are printed at the end, for
/// engine-core/src/search/params.rs. Run the same command again to resume.
#[derive(clap::Args, Serialize)]
#[command(after_help = "Example:
  cargo build --release --features tune
  lab spsa target/release/whiteout --out runs/spsa --games 20k --clock 1+0.01 --openings book.epd --only reduction_,null_")]
pub struct Args {
    /// The engine, with any UCI options after commas
    engine: String,
    /// Folder for the state
    #[arg(long, value_name = "FOLDER")]
    #[serde(skip)]
    out: PathBuf,
    /// How many games the whole run has
    #[arg(long, value_parser = progress::parse_count)]
    games: u64,
    /// Tune only the parameters whose names begin with one of these
    #[arg(long, value_delimiter = ',')]
    only: Vec<String>,
    /// At the end of the run, a net win moves each parameter by this share of its step
    #[arg(long, default_value_t = 0.004, value_parser = progress::parse_share)]
    rate: f64,
    /// Nudge each parameter by so many of its steps at the end of the run [default: 1]
    #[arg(long, value_name = "STEPS", value_parser = parse_steps)]
    #[serde(skip_serializing_if = "Option::is_none")]
    nudge: Option<f64>,
    #[command(flatten)]
    conditions: Conditions,
}

fn parse_steps(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|steps| (0.5..=4.0).contains(steps)).ok_or("expected a number from 0.5 to 4")
}

#[derive(Serialize, Deserialize)]
struct State {
    pairs_done: u64,
    values: std::collections::BTreeMap<String, f64>,
}

/// The sizes of the probe and of the move after a net win, in steps, at pair `index` of `pairs`.
fn schedule(index: u64, pairs: u64, rate: f64) -> (f64, f64) {
    let (now, end) = (index as f64 + 1.0, pairs as f64);
    let probe = (end / now).powf(PROBE_DECAY);
    (probe, rate * (1.1 * end / (0.1 * end + now)).powf(STEP_DECAY) / probe)
}

fn clamp(parameter: &Parameter, value: f64) -> f64 {
    value.clamp(parameter.min.into(), parameter.max.into())
}

pub fn run(args: &Args) -> Result<()> {
    for prefix in &args.only {
        PARAMETERS
            .iter()
            .find(|parameter| parameter.name.starts_with(prefix))
            .with_context(|| format!("no parameter begins with '{prefix}'"))?;
    }
    let is_chosen = |parameter: &&Parameter| {
        args.only.is_empty() || args.only.iter().any(|prefix| parameter.name.starts_with(prefix))
    };
    let parameters: Vec<&Parameter> = PARAMETERS.iter().filter(is_chosen).collect();
    files::claim_folder(&args.out, args)?;
    let path = args.out.join("state.json");
    let mut state = if path.exists() {
        files::read_json(&path)?
    } else {
        State { pairs_done: 0, values: Default::default() }
    };
    for parameter in &parameters {
        state.values.entry(parameter.name.into()).or_insert(parameter.default.into());
    }

    let (spec, pairs) = (Spec::resolve(&args.engine)?, args.games.div_ceil(2));
    let (bar, next) = (progress::bar(2 * state.pairs_done, 2 * pairs), AtomicU64::new(state.pairs_done));
    let state = Mutex::new(state);
    args.conditions.at_tables(&[spec.clone(), spec], |table| {
        let index = next.fetch_add(1, Relaxed);
        if index >= pairs {
            return Ok(false);
        }
        let (probe, gain) = schedule(index, pairs, args.rate);
        let probe = probe * args.nudge.unwrap_or(1.0);
        let mut random = Random::new(Random::new(args.conditions.seed).next_u64() ^ index);
        let nudges: Vec<f64> = parameters
            .iter()
            .map(|parameter| f64::from(parameter.step) * [1.0, -1.0][random.below(2)])
            .collect();
        let centre = locked(&state).values.clone();
        let pair = table.play_pair(index, |engine, client| {
            parameters.iter().zip(&nudges).try_for_each(|(parameter, nudge)| {
                let value = clamp(parameter, centre[parameter.name] + [probe, -probe][engine] * nudge);
                client
                    .set_option(parameter.name, value.round() as i32)
                    .context("build the engine with `--features tune`")
            })
        })?;

        let net_wins = f64::from(pair.half_points[0] + pair.half_points[1]) - 2.0;
        let mut state = locked(&state);
        for (parameter, nudge) in parameters.iter().zip(&nudges) {
            state
                .values
                .entry(parameter.name.into())
                .and_modify(|value| *value = clamp(parameter, *value + gain * net_wins * nudge));
        }
        state.pairs_done += 1;
        files::write_json(&path, &*state)?;
        bar.inc(2);
        Ok(true)
    })?;
    bar.finish_and_clear();
    for Parameter { name, default, min, max, step, .. } in parameters {
        println!("{name} = {:.0}, {min}..={max}, {step}; // was {default}", locked(&state).values[*name]);
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_schedule_shrinks_to_the_declared_step_and_rate() {
        let ((first_probe, first_gain), (probe, gain)) =
            (schedule(50, 1000, 0.01), schedule(999, 1000, 0.01));
        assert!((probe - 1.0).abs() < 1e-9 && (gain - 0.01).abs() < 1e-9);
        assert!(first_probe > probe && first_gain > gain);
    }
}
