//! `lab ordering`.

use super::example::{self, Example};
use super::model::Model;
use crate::train::adam::Step;
use crate::{files, progress};
use anyhow::{Result, ensure};
use std::path::PathBuf;
use whiteout_core::Random;
use whiteout_core::internals::prefetch;

const BATCH: usize = 4096;
/// The search knows no last move at the root and after a null move.
const WITHOUT_LAST_MOVE: usize = 16;

/// Trains the net that orders quiet moves in the search.
///
/// The first shard of each folder is held out, and the net's loss on it is printed at the end. To use
/// the net, copy it to engine-core/src/search/ordering/weights.bin and build the engine again.
#[derive(clap::Args)]
#[command(after_help = "Example:
  lab ordering weights.bin --data data/played data/searched --samples 200M")]
pub struct Args {
    /// The file to write
    out: PathBuf,
    /// Folders of `lab ordering-data`; every example has an equal share
    #[arg(long, value_name = "FOLDER", required = true, num_args = 1..)]
    data: Vec<PathBuf>,
    /// How many examples to show the net, repeats included
    #[arg(long, value_parser = progress::parse_count)]
    samples: u64,
    /// The first learning rate, which falls to 0
    #[arg(long, default_value_t = 0.005, value_parser = progress::parse_share)]
    rate: f64,
}

pub fn run(args: &Args) -> Result<()> {
    let (mut shards, mut held_out) = (Vec::new(), Vec::new());
    for folder in &args.data {
        let mut found = example::read_folder(folder)?.into_iter();
        held_out.extend(found.next());
        shards.extend(found);
    }
    let examples: Vec<&Example> = shards.iter().flatten().collect();
    ensure!(!examples.is_empty(), "no examples are left after the first shard of each folder is held out");
    let model = &mut train(&examples, args.samples, args.rate);
    files::write(&args.out, &model.to_bytes())?;

    println!("trained on {} examples", examples.len());
    for (folder, examples) in args.data.iter().zip(held_out) {
        let (loss, first) = examples.iter().fold((0.0, 0.0), |(loss, first), example| {
            let guess = model.learn(&example.position(), example.last_moves(), example.best(), 0.0);
            (loss + f64::from(guess.loss), first + f64::from(guess.is_first))
        });
        let count = examples.len().max(1) as f64;
        println!(
            "{}: {:.4} bits, best move first in {:.1}%",
            folder.display(),
            loss / count,
            100.0 * first / count
        );
    }
    Ok(())
}

fn train(examples: &[&Example], samples: u64, rate: f64) -> Model {
    let mut random = Random::new(1);
    let mut model = Model::new(&mut random);
    let steps = samples.div_ceil(BATCH as u64);
    let bar = progress::bar(0, steps);
    let mut order = examples.to_vec();
    let mut unseen = 0;
    for step in 0..steps {
        for _ in 0..BATCH {
            if unseen == 0 {
                random.shuffle(&mut order);
                unseen = order.len();
            }
            unseen -= 1;
            let (example, soon) = (order[unseen], order[unseen.saturating_sub(2)]);
            prefetch(&soon.start);
            prefetch(&soon.moves);
            let mut last = example.last_moves();
            last[0] = last[0].filter(|_| random.below(WITHOUT_LAST_MOVE) != 0);
            model.learn(&example.position(), last, example.best(), 1.0);
        }
        model.descend(Step::new(rate * (1.0 - step as f64 / steps as f64), step));
        bar.inc(1);
    }
    bar.finish_and_clear();
    model
}
