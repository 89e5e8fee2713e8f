//! `lab tune`: fits the weights of the hand-written evaluation.

use crate::data::{Record, shards, sigmoid};
use crate::{files, progress};
use anyhow::{Result, ensure};
use rayon::prelude::*;
use std::fmt::Write as _;
use std::path::PathBuf;
use whiteout_core::internals::UNITS_PER_LOGIT;
use whiteout_core::internals::classic::{self, FULL_PHASE, FULL_SCALE, GROUPS, TERM_COUNT, Tally, WEIGHTS};
use whiteout_core::{Color, Random};

const BATCH: usize = 8192;
const PEAK_RATE: f32 = 1.5;

/// Fits the hand-written evaluation to labelled positions, starting from its current weights.
///
/// The first shard is held out for validation. The result is Rust source: rebuild to use it.
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  lab tune --data data/second --out engine-core/src/eval/classic/weights.rs"
)]
pub struct Args {
    /// Folders of shards, or single shards
    #[arg(long, required = true, num_args = 1..)]
    data: Vec<PathBuf>,
    /// The Rust file to write
    #[arg(long)]
    out: PathBuf,
    /// The most positions to use, drawn evenly from all shards
    #[arg(long, default_value = "4M", value_parser = progress::parse_count)]
    positions: u64,
    /// Passes over them
    #[arg(long, default_value_t = 12)]
    epochs: u64,
    /// The weight of the game result in the target, where the data has one
    #[arg(long, default_value_t = 0.0, value_parser = progress::parse_share)]
    result_share: f64,
    /// For the order of the data
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

/// Middlegame and endgame numbers for each term.
type Table = Vec<[f32; 2]>;

struct Counts([i16; TERM_COUNT]);

impl Tally for Counts {
    fn add(&mut self, color: Color, term: usize, count: usize) {
        self.0[term] += color.pick(1, -1) * count as i16;
    }
}

struct Sample {
    terms: Box<[(u16, i16)]>,
    middlegame_share: f32,
    /// The endgame's share if White is ahead, and if Black is.
    endgame_shares: [f32; 2],
    target: f32,
}

impl Sample {
    fn new(record: &Record, result_share: f32) -> Result<Self> {
        let position = record.position()?;
        let mut counts = Counts([0; TERM_COUNT]);
        classic::tally_all(&position, &mut counts);
        let middlegame_share = classic::phase(&position) as f32 / FULL_PHASE as f32;
        let scale = |ahead| classic::endgame_scale(&position, ahead) as f32 / FULL_SCALE as f32;
        Ok(Self {
            terms: (0..).zip(counts.0).filter(|&(_, count)| count != 0).collect(),
            middlegame_share,
            endgame_shares: Color::ALL.map(|ahead| (1.0 - middlegame_share) * scale(ahead)),
            target: record.target(result_share),
        })
    }

    /// The predicted score, and the shares of the two phases in it.
    fn predict(&self, weights: &Table) -> (f32, [f32; 2]) {
        let sum = |phase: usize| {
            self.terms
                .iter()
                .map(|&(term, count)| weights[usize::from(term)][phase] * f32::from(count))
                .sum::<f32>()
        };
        let (middlegame, endgame) = (sum(0), sum(1));
        let shares = [self.middlegame_share, self.endgame_shares[usize::from(endgame < 0.0)]];
        (sigmoid((middlegame * shares[0] + endgame * shares[1]) / UNITS_PER_LOGIT as f32), shares)
    }
}

pub fn run(args: &Args) -> Result<()> {
    let shards = shards::list(&args.data)?;
    ensure!(shards.len() >= 2, "tuning needs two shards or more, since the first is held out for validation");
    let validation = load(&shards[..1], args.positions / 10, args)?;
    let mut training = load(&shards[1..], args.positions, args)?;

    let mut weights: Table =
        WEIGHTS.iter().map(|&(middlegame, endgame)| [middlegame.into(), endgame.into()]).collect();
    let (mut momentum, mut variance) = (vec![0.0; 2 * TERM_COUNT], vec![1.0; 2 * TERM_COUNT]);
    let (mut random, bar) = (Random::new(args.seed), progress::bar(0, args.epochs));
    progress::note(&bar, &format!("at the start: validation {:.6}", loss(&validation, &weights)));
    for epoch in 0..args.epochs {
        random.shuffle(&mut training);
        let rate = PEAK_RATE * (1.0 - epoch as f32 / args.epochs as f32);
        for batch in training.chunks(BATCH) {
            for (index, slope) in gradient(batch, &weights).as_flattened().iter().enumerate() {
                momentum[index] = 0.9 * momentum[index] + 0.1 * slope;
                variance[index] = 0.99 * variance[index] + 0.01 * slope * slope;
                weights.as_flattened_mut()[index] -= rate * momentum[index] / (variance[index].sqrt() + 0.01);
            }
        }
        bar.inc(1);
        progress::note(&bar, &format!("epoch {}: validation {:.6}", epoch + 1, loss(&validation, &weights)));
        files::write(&args.out, source(&weights)?.as_bytes())?;
    }
    bar.finish_and_clear();
    Ok(())
}

fn load(shards: &[PathBuf], most: u64, args: &Args) -> Result<Vec<Sample>> {
    let mut samples = Vec::new();
    for shard in shards.chunks(1) {
        let records = shards::read(shard)?;
        let stride = (records.len() * shards.len()).div_ceil(most.max(1) as usize);
        let chosen =
            records.par_iter().step_by(stride).map(|record| Sample::new(record, args.result_share as f32));
        samples.extend(chosen.collect::<Result<Vec<_>>>()?);
    }
    Ok(samples)
}

fn loss(samples: &[Sample], weights: &Table) -> f64 {
    samples.iter().map(|sample| f64::from(sample.predict(weights).0 - sample.target).powi(2)).sum::<f64>()
        / samples.len() as f64
}

fn gradient(batch: &[Sample], weights: &Table) -> Table {
    let mut gradient = vec![[0.0; 2]; TERM_COUNT];
    for sample in batch {
        let (score, shares) = sample.predict(weights);
        let slope = (score - sample.target) * score * (1.0 - score);
        for &(term, count) in &sample.terms {
            for (sum, share) in gradient[usize::from(term)].iter_mut().zip(shares) {
                *sum += slope * share * f32::from(count);
            }
        }
    }
    gradient
}

fn source(weights: &Table) -> Result<String> {
    let mut text = String::from(
        "//! Written by `lab tune`.\n\nuse super::terms::TERM_COUNT;\n\n/// The middlegame and endgame weight of each term.\n\
         pub static WEIGHTS: [(i16, i16); TERM_COUNT] = [\n",
    );
    let mut rest = &weights[..];
    for &(name, len) in GROUPS {
        writeln!(text, "    // {name}")?;
        for line in rest[..len].chunks(8) {
            let pairs: Vec<String> = line
                .iter()
                .map(|pair| format!("({}, {}),", pair[0].round() as i16, pair[1].round() as i16))
                .collect();
            writeln!(text, "    {}", pairs.join(" "))?;
        }
        rest = &rest[len..];
    }
    Ok(text + "];\n")
}
