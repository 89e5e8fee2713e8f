//! `lab wdl`: fits the win, draw and loss model to the engine's own games.

use crate::{data::shards, fits};
use anyhow::{Result, ensure};
use std::collections::BTreeMap;
use std::path::PathBuf;
use whiteout_core::internals::WdlModel;

/// Beyond this, games were adjudicated, so their results say nothing new.
const MAX_VALUE: i32 = 800;

/// Fits the model behind UCI_ShowWDL and the printed score to self-play data.
///
/// It prints the constant for the evaluator that played the games.
#[derive(clap::Args)]
#[command(after_help = "Example:
  lab datagen data/own --positions 200k --shard-size 20k --net nets/whiteout.nnue --nodes 10k
  lab wdl --data data/own")]
pub struct Args {
    /// Folders of shards with game results
    #[arg(long, required = true, num_args = 1..)]
    data: Vec<PathBuf>,
    #[command(flatten)]
    output: fits::Output,
}

/// Losses, draws and wins, by stage and value.
type Counts = BTreeMap<(i32, i32), [u32; 3]>;

/// The terms are `even`, then `spread` in the endgame and in the opening.
fn log_likelihood(terms: [i32; 3], counts: &Counts) -> f64 {
    let cell = |(&(stage, value), results): (&(i32, i32), &[u32; 3])| {
        let share = f64::from(stage) / f64::from(WdlModel::FULL_STAGE);
        let (even, spread) =
            (f64::from(terms[0]), f64::from(terms[1]) * (1.0 - share) + f64::from(terms[2]) * share);
        let [loss, win] =
            [-value, value].map(|value| 1.0 / (1.0 + ((even - f64::from(value)) / spread).exp()));
        [loss, 1.0 - loss - win, win]
            .iter()
            .zip(results)
            .map(|(chance, &count)| f64::from(count) * chance.max(1e-9).ln())
            .sum::<f64>()
    };
    counts.iter().map(cell).sum()
}

fn fit(counts: &Counts) -> WdlModel {
    let mut terms = [200, 80, 80];
    for stride in [32, 8, 2, 1] {
        loop {
            let moves = (0..3).flat_map(|term| [(term, stride), (term, -stride)]);
            let neighbours = moves
                .map(|(term, by)| std::array::from_fn(|at| (terms[at] + i32::from(at == term) * by).max(5)));
            let scored = neighbours.map(|neighbour| (log_likelihood(neighbour, counts), neighbour));
            match scored.max_by(|a, b| a.0.total_cmp(&b.0)) {
                Some((likelihood, better)) if likelihood > log_likelihood(terms, counts) + 1e-6 => {
                    terms = better
                }
                _ => break,
            }
        }
    }
    WdlModel { even: terms[0], spread: [terms[1], terms[2]] }
}

pub fn run(args: &Args) -> Result<()> {
    let mut counts = Counts::new();
    for record in shards::read(&shards::list(&args.data)?)? {
        if let Some(half_points) = record.result().filter(|_| record.value().abs() <= MAX_VALUE) {
            counts.entry((WdlModel::stage(&record.position()?), record.value())).or_default()
                [usize::from(half_points)] += 1;
        }
    }
    let positions: u32 = counts.values().flatten().sum();
    ensure!(positions > 0, "the data has no game results: make it without --teacher or --label-engine");
    args.output.give(&format!("{positions} positions"), &format!("{:?}", fit(&counts)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_fit_finds_the_model_that_made_the_results() {
        let mut counts = Counts::new();
        for (stage, even, spread) in [(0, 260.0, 50.0), (WdlModel::FULL_STAGE, 260.0, 90.0)] {
            for value in (-600..=600).step_by(40) {
                let [loss, win] = [-value, value]
                    .map(|value| (1e5 / (1.0 + ((even - f64::from(value)) / spread).exp())) as u32);
                counts.insert((stage, value), [loss, 100_000 - loss - win, win]);
            }
        }
        let model = fit(&counts);
        assert_eq!((model.even, model.spread), (260, [50, 90]));
    }
}
