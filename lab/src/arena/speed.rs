//! `lab speed`.

use super::client::Spec;
use crate::{plot::Chart, progress};
use anyhow::{Context, Result, ensure};
use std::path::PathBuf;

/// Compares the bench speed of engines, in turns so that a change of load hits them all.
#[derive(clap::Args)]
#[command(after_help = "Example:
  lab speed /usr/games/stockfish git:HEAD~5 target/release/whiteout \"node dist/engine/whiteout-uci.mjs\" --plot speed.svg")]
pub struct Args {
    /// Commands or git:REVISION; ratios are to the first
    #[arg(required = true, value_name = "ENGINE")]
    engines: Vec<String>,
    /// Runs of each
    #[arg(long, default_value = "5", value_parser = progress::parse_count)]
    runs: u64,
    /// SVG file for the medians and ranges
    #[arg(long, value_name = "FILE")]
    plot: Option<PathBuf>,
}

/// The speed in a bench's output: ours ends `N nps`, Stockfish's `Nodes/second : N`.
fn read_speed(output: &str) -> Option<f64> {
    output.lines().rev().find_map(|line| match line.split_whitespace().collect::<Vec<_>>()[..] {
        [.., speed, "nps"] | ["Nodes/second", ":", speed] => speed.parse().ok(),
        _ => None,
    })
}

pub fn run(args: &Args) -> Result<()> {
    ensure!(!args.engines.iter().any(|engine| engine.contains(',')), "a bench takes no UCI options");
    let specs = args.engines.iter().map(|engine| Spec::resolve(engine)).collect::<Result<Vec<_>>>()?;
    let (mut speeds, bar) = (vec![Vec::new(); specs.len()], progress::bar(0, args.runs * specs.len() as u64));
    for _ in 0..args.runs {
        for (spec, speeds) in specs.iter().zip(&mut speeds) {
            let output = spec
                .command()
                .arg("bench")
                .output()
                .with_context(|| format!("cannot start '{}'", spec.name))?;
            let text = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
            speeds.push(
                read_speed(&text).with_context(|| format!("'{} bench' printed no speed", spec.name))? / 1e6,
            );
            bar.inc(1);
        }
    }
    bar.finish_and_clear();

    let mut bars: Vec<(String, [f64; 3])> = Vec::new();
    for (spec, mut speeds) in specs.into_iter().zip(speeds) {
        speeds.sort_by(f64::total_cmp);
        let [low, median, high] = [0, speeds.len() / 2, speeds.len() - 1].map(|at| speeds[at]);
        let ratio = median / bars.first().map_or(median, |first| first.1[1]);
        println!(
            "{median:.2} million nodes a second ({low:.2} to {high:.2}), ratio {ratio:.2}: {}",
            spec.name
        );
        bars.push((spec.name.rsplit('/').next().unwrap_or_default().into(), [low, median, high]));
    }
    let chart = Chart { title: "Bench speed", x_label: "", y_label: "million nodes a second" };
    args.plot.as_ref().map_or(Ok(()), |path| chart.ranges(path, &bars))
}
