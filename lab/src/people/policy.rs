//! `lab policy`: trains the net that predicts people's moves.

use super::games::{self, Part, RatedGame};
use super::model::{self, Gradient, Model, Sample};
use crate::train::adam::Step;
use crate::{files, progress};
use anyhow::{Context, Result, ensure};
use rayon::prelude::*;
use std::path::{Path, PathBuf};
use whiteout_core::internals::Situation;
use whiteout_core::{Engine, GameLine, Limits, Network, Policy, Random, Untimed};

/// The games that are unpacked and shuffled together.
const CHUNK_GAMES: usize = 4000;
const BATCH: usize = 4096;
/// A batch is always cut into this many parts, so that the result does not depend on the threads.
const BATCH_PARTS: usize = 4;
/// One sample in this many hides the last moves, as a position from a FEN does.
const FORGETFUL: usize = 20;
/// Masters have FIDE ratings, which lie about this far below lichess's.
const FIDE_TO_LICHESS: u32 = 100;
/// Without recent games, the last pass takes one game in this many.
const COOL_DOWN: usize = 6;
const CHECKPOINT_HEADERS: [&[u8]; 2] = [b"policy checkpoint 1\n", b"policy checkpoint 2\n"];

/// Trains the policy net, and reports how often it names the move of a person it has not seen.
///
/// One game in eight is kept out of training. The net is written to FOLDER/people.policy.
#[derive(clap::Args, serde::Serialize)]
#[command(
    after_help = "Examples:\n  lab policy runs/policy --games humans/lichess-*.pgn.zst --masters masters/2400-2499.pgn.zst\n  lab policy --check nets/people.policy --games humans/lichess-*.pgn.zst"
)]
pub struct Args {
    /// For the net and its checkpoint; run the command again to resume
    #[arg(required_unless_present = "check")]
    #[serde(skip)]
    folder: Option<PathBuf>,
    /// Only report on this net, without training
    #[arg(long, value_name = "FILE", conflicts_with = "folder")]
    #[serde(skip)]
    check: Option<PathBuf>,
    /// Games with lichess ratings
    #[arg(long, required = true, num_args = 1..)]
    games: Vec<PathBuf>,
    /// Games on today's rating scale. The last pass and the report use these alone
    #[arg(long, num_args = 1..)]
    recent: Vec<PathBuf>,
    /// Games with FIDE ratings
    #[arg(long, num_args = 1..)]
    masters: Vec<PathBuf>,
    /// How many of the masters' games to use
    #[arg(long, default_value = "20k", value_parser = progress::parse_count)]
    master_games: u64,
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..=100))]
    epochs: u8,
    /// The first learning rate. It falls by a third over the epochs, and to 0 in a short last pass
    #[arg(long, default_value = "0.003", value_parser = progress::parse_share)]
    rate: f64,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Held-out positions for the report
    #[arg(long, default_value = "5k", value_parser = progress::parse_count)]
    #[serde(skip)]
    positions: u64,
    /// For the full-strength search that the report compares
    #[arg(long, default_value = "20k", value_parser = progress::parse_count)]
    #[serde(skip)]
    nodes: u64,
}

pub fn run(args: &Args) -> Result<()> {
    if let Some(file) = &args.check {
        return report(&Policy::from_bytes(&files::read(file)?)?, &games::read(&args.games)?, args);
    }
    let folder = args.folder.as_deref().context("name a folder, or --check")?;
    files::claim_folder(folder, args)?;
    let (people, recent) = rayon::join(|| games::read(&args.games), || games::read(&args.recent));
    let (people, recent) = (people?, recent?);
    let mut training = training_games(&people, games::read(&args.masters)?, args);
    let mut last_pass = training_games(&recent, Vec::new(), args);
    training.extend(last_pass.iter().cloned());
    if last_pass.is_empty() {
        last_pass.extend(training.iter().step_by(COOL_DOWN).cloned());
    }
    let last_moves: usize = last_pass.iter().map(|game| game.moves.len()).sum();
    let moves: usize = training.iter().map(|game| game.moves.len()).sum();
    ensure!(moves > 0, "there are no games to train on");

    let checkpoint = folder.join("checkpoint.bin");
    let mut model = Model::new(&mut Random::new(args.seed));
    let first_epoch = resume(&checkpoint, &mut model)
        .with_context(|| format!("cannot resume from {}", checkpoint.display()))?;
    let main_samples = u64::from(args.epochs) * moves as u64;
    let bar = progress::bar(u64::from(first_epoch) * moves as u64, main_samples + last_moves as u64);
    for epoch in first_epoch..=args.epochs {
        let mut random = Random::new(args.seed + 1 + u64::from(epoch));
        let mut order: Vec<&RatedGame> =
            if epoch == args.epochs { &last_pass } else { &training }.iter().collect();
        random.shuffle(&mut order);
        let samples = order.iter().map(|game| game.moves.len()).sum::<usize>() as f64;
        let mut gradients: [Gradient; BATCH_PARTS] = Default::default();
        let mut loss = 0.0;
        for chunk in order.chunks(CHUNK_GAMES) {
            train_chunk(&mut model, chunk, &mut gradients, &mut random, |batch| {
                bar.inc(batch as u64);
                let slow = 1.0 - bar.position().min(main_samples) as f64 / (3.0 * main_samples as f64);
                let fast = 1.0 - bar.position().saturating_sub(main_samples) as f64 / samples;
                Step::new(args.rate * slow * fast, bar.position() / BATCH as u64)
            });
            let part: f64 = gradients.iter_mut().map(|gradient| std::mem::take(&mut gradient.loss)).sum();
            let moves: usize = chunk.iter().map(|game| game.moves.len()).sum();
            progress::note(&bar, &format!("{} moves: loss {:.4}", bar.position(), part / moves as f64));
            loss += part / samples;
        }
        progress::note(&bar, &format!("pass {}: loss {loss:.4} on {samples} moves", epoch + 1));
        files::write(
            &checkpoint,
            &[CHECKPOINT_HEADERS[1], &[epoch + 1], bytemuck::cast_slice(&model.rows)].concat(),
        )?;
    }
    bar.finish_and_clear();
    files::write(&folder.join("people.policy"), &model.to_file())?;
    report(&Policy::from_bytes(&model.to_file())?, if recent.is_empty() { &people } else { &recent }, args)
}

fn training_games(people: &[RatedGame], mut masters: Vec<RatedGame>, args: &Args) -> Vec<RatedGame> {
    Random::new(args.seed).shuffle(&mut masters);
    masters.truncate(args.master_games as usize);
    masters
        .iter_mut()
        .flat_map(|game| &mut game.ratings)
        .for_each(|rating| *rating = rating.saturating_add(FIDE_TO_LICHESS));
    people.iter().filter(|game| game.part == Part::Training).cloned().chain(masters).collect()
}

/// Loads the checkpoint, if there is one, and returns the number of finished epochs.
fn resume(path: &Path, model: &mut Model) -> Result<u8> {
    if !path.exists() {
        return Ok(0);
    }
    let bytes = files::read(path)?;
    let (version, (&epochs, rows)) = (1..)
        .zip(CHECKPOINT_HEADERS)
        .find_map(|(version, header)| Some((version, bytes.strip_prefix(header)?.split_first()?)))
        .context("it is damaged, or from a newer lab")?;
    if version == 1 {
        model.load_version_1(rows).context("it is cut short")?;
    } else {
        ensure!(rows.len() == size_of_val(&model.rows[..]), "it is cut short");
        bytemuck::cast_slice_mut(&mut model.rows).copy_from_slice(rows);
    }
    Ok(epochs)
}

fn train_chunk(
    model: &mut Model,
    games: &[&RatedGame],
    gradients: &mut [Gradient],
    random: &mut Random,
    mut step: impl FnMut(usize) -> Step,
) {
    let lines: Vec<GameLine> = games.par_iter().map(|game| game.line(game.moves.len())).collect();
    let mut places: Vec<(usize, usize)> =
        (0..games.len()).flat_map(|game| (0..games[game].moves.len()).map(move |ply| (game, ply))).collect();
    random.shuffle(&mut places);
    for batch in places.chunks(BATCH) {
        batch.par_chunks(BATCH / BATCH_PARTS).zip(&mut *gradients).for_each(|(part, gradient)| {
            for (number, &(game, ply)) in part.iter().enumerate() {
                let sample = sample(&lines[game], ply, games[game].ratings[ply % 2], number % FORGETFUL == 0);
                model::learn(model, &sample, gradient);
            }
        });
        model::descend(model, gradients, step(batch.len()));
    }
}

fn sample(line: &GameLine, ply: usize, rating: u32, forgetful: bool) -> Sample {
    let situation =
        Situation::new(&line.positions()[..=ply], if forgetful { &[] } else { &line.moves()[..ply] });
    let legal = line.positions()[ply].legal_moves();
    Sample {
        inputs: situation.inputs(rating),
        moves: legal.iter().map(|&mv| situation.traits(mv)).collect(),
        played: legal.iter().position(|&mv| mv == line.moves()[ply]).unwrap_or(0),
    }
}

fn report(policy: &Policy, people: &[RatedGame], args: &Args) -> Result<()> {
    let choices = games::sample(people, Part::Checking, args.positions, args.seed, |_| true);
    let network = std::sync::Arc::new(Network::from_bytes(whiteout_nets::EVALUATION)?);
    let count = |choices: &[games::Choice]| -> Result<[usize; 2]> {
        let (mut engine, mut hits) = (Engine::new(Some(network.clone()), 1)?, [0; 2]);
        for choice in choices {
            let line = choice.line();
            engine.clear();
            let searched =
                engine.search(&line, &Limits::nodes(args.nodes), &Untimed, &mut |_| ()).best_move();
            hits[0] += usize::from(policy.chances(&line, choice.rating())[0].0 == choice.played());
            hits[1] += usize::from(searched == Some(choice.played()));
        }
        Ok(hits)
    };
    let hits = choices.par_chunks(100).map(count).collect::<Result<Vec<_>>>()?;
    for (index, name) in
        ["the policy's first choice".into(), format!("a search of {} nodes", args.nodes)].iter().enumerate()
    {
        let total = choices.len().max(1) as f64;
        let share = hits.iter().map(|hits| hits[index]).sum::<usize>() as f64 / total;
        let margin = 196.0 * (share * (1.0 - share) / total).sqrt();
        println!(
            "{name} is the person's move in {:.1}% ± {margin:.1} of {} held-out positions",
            100.0 * share,
            choices.len()
        );
    }
    Ok(())
}
