//! `lab zero teach`.

use super::example::{self, Example};
use super::label::shard_path;
use super::learner::Learner;
use super::net::{Net, Origin};
use super::predictor::NetPredictor;
use super::random_for;
use super::subject::Kind;
use crate::{files, plot::Chart, progress};
use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use std::path::PathBuf;

const VERSION: u32 = 1;
/// The net is tested and saved so many times in a run.
const ROUNDS: u64 = 10;

/// Trains a chess net on the positions of `lab zero label`
///
/// The first shard is held out. The folder gets net.safetensors and accuracy.svg. Run the same command
/// again to resume.
#[derive(clap::Args, Serialize)]
#[command(after_help = "Examples:
  lab zero teach runs/residual --data data/lessons --samples 1M --blocks 3
  lab zero teach runs/transformer --data data/lessons --samples 1M --net transformer --blocks 3")]
pub struct TeachArgs {
    /// Folder for the results
    #[serde(skip)]
    folder: PathBuf,
    /// Folder of shards
    #[arg(long, value_name = "FOLDER")]
    data: PathBuf,
    /// How many positions to train on, counting repeats, such as 2M
    #[arg(long, value_parser = progress::parse_count)]
    samples: u64,
    #[command(flatten)]
    #[serde(flatten)]
    origin: Origin,
    /// The peak learning rate, which falls linearly to zero
    #[arg(long, default_value_t = 0.004, value_parser = progress::parse_share)]
    rate: f64,
    /// Positions in each step
    #[arg(long, default_value_t = 128, value_parser = clap::value_parser!(u64).range(1..=65_536))]
    batch: u64,
    /// For the first weights and the order of the data
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// The result does not depend on this [default: all cores]
    #[arg(long)]
    #[serde(skip)]
    threads: Option<usize>,
}

/// How the net did on the held-out shard.
#[derive(Serialize, Deserialize)]
struct Round {
    samples: u64,
    accuracy: f64,
    value_loss: f64,
}

#[derive(Serialize, Deserialize)]
struct State {
    version: u32,
    rounds: Vec<Round>,
}

pub fn run(args: &TeachArgs) -> Result<()> {
    let first = args.origin.net(Kind::Chess, args.seed)?;
    let paths = (0..).map(|number| shard_path(&args.data, number)).take_while(|path| path.exists());
    let mut shards = paths.map(|path| example::read(&path, Kind::Chess)).collect::<Result<Vec<_>>>()?;
    ensure!(
        shards.len() >= 2,
        "{} holds fewer than two shards: make them with `lab zero label`",
        args.data.display()
    );
    files::claim_folder(&args.folder, args)?;
    let held_out = shards.remove(0);
    let examples: Vec<&Example> = shards.iter().flatten().collect();
    progress::thread_pool(args.threads)?.install(|| train(args, first, examples, &held_out))
}

fn train(args: &TeachArgs, mut net: Net, examples: Vec<&Example>, held_out: &[Example]) -> Result<()> {
    let (state_path, net_path) = (args.folder.join("progress.json"), args.folder.join("net.safetensors"));
    let mut state = State { version: VERSION, rounds: Vec::new() };
    if state_path.exists() {
        state = files::read_json(&state_path)?;
        ensure!(state.version == VERSION, "{} was written by a newer lab", state_path.display());
        let shape = std::mem::replace(&mut net, Net::load(&net_path)?).shape;
        net.expect(shape).with_context(|| format!("cannot use {}", net_path.display()))?;
    }
    println!("{}, on {} positions", net.shape, examples.len());
    let (steps, done) =
        (args.samples.div_ceil(args.batch), state.rounds.last().map_or(0, |round| round.samples));
    let epochs = (0..).flat_map(|epoch| {
        let mut order = examples.clone();
        random_for(&[args.seed, 0, epoch]).shuffle(&mut order);
        order
    });
    let (mut stream, mut learner) = (epochs.skip(done as usize), Learner::new(&net)?);
    let bar = progress::bar(done, steps * args.batch);
    for step in done / args.batch + 1..=steps {
        let batch: Vec<&Example> = stream.by_ref().take(args.batch as usize).collect();
        learner.step(
            &batch,
            args.rate * (steps + 1 - step) as f64 / steps as f64,
            &mut random_for(&[args.seed, 1, step]),
        )?;
        bar.inc(args.batch);
        if step == steps || step.is_multiple_of(steps.div_ceil(ROUNDS)) {
            let round = test(&learner.net, held_out, step * args.batch)?;
            progress::note(&bar, &round.to_string());
            state.rounds.push(round);
            learner.net.save(&net_path)?;
            files::write_json(&state_path, &state)?;
            let points = state
                .rounds
                .iter()
                .map(|round| (round.samples as f64 / 1e6, 100.0 * round.accuracy))
                .collect();
            Chart { title: "Held-out move accuracy", x_label: "million samples", y_label: "%" }
                .lines(&args.folder.join("accuracy.svg"), &[("first choice is the label", points)])?;
        }
    }
    bar.finish_and_clear();
    println!("the net is saved as {}", net_path.display());
    Ok(())
}

fn test(net: &Net, held_out: &[Example], samples: u64) -> Result<Round> {
    let predictions = NetPredictor::new(net)
        .predict(&held_out.iter().map(|example| example.view.clone()).collect::<Vec<_>>())?;
    let (mut round, share) = (Round { samples, accuracy: 0.0, value_loss: 0.0 }, 1.0 / held_out.len() as f64);
    for (example, prediction) in held_out.iter().zip(predictions) {
        let first_choice = prediction.priors.iter().zip(&example.weights).max_by(|a, b| a.0.total_cmp(b.0));
        round.accuracy +=
            share * f64::from(first_choice.map(|choice| choice.1) == example.weights.iter().max());
        round.value_loss += share * f64::from(prediction.q - example.q).powi(2);
    }
    Ok(round)
}

impl std::fmt::Display for Round {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(
            f,
            "{} samples: held-out accuracy {:.1}%, value loss {:.4}",
            self.samples,
            100.0 * self.accuracy,
            self.value_loss
        )
    }
}
