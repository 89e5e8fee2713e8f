//! The self-play loop: play, learn, test, save.

use super::arena::{self, Duel};
use super::example::{self, Example};
use super::journal::{Generation, Journal};
use super::learner::{Learner, Losses};
use super::net::{Net, Origin};
use super::subject::{Kind, Subject};
use super::tic_tac_toe::TicTacToe;
use super::{random_for, self_play};
use crate::{files, progress};
use anyhow::{Context, Result};
use clap::value_parser;
use indicatif::ProgressBar;
use rayon::prelude::*;
use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::time::Instant;
use whiteout_core::GameLine;

const BATCH: usize = 128;
const SMALL_GAME: &str = "tic-tac-toe";

#[derive(clap::Args, serde::Serialize)]
pub struct Plan {
    /// The game to learn
    #[arg(long, value_enum, default_value_t = Kind::Chess)]
    game: Kind,
    #[command(flatten)]
    #[serde(flatten)]
    origin: Origin,
    /// Stop at this generation [default: 20, unless --minutes is given]
    #[arg(long, value_parser = progress::parse_count)]
    #[serde(skip)]
    generations: Option<u64>,
    /// Begin no generation after the run has had this long
    #[arg(long, value_parser = value_parser!(u32).range(1..))]
    #[serde(skip)]
    minutes: Option<u32>,
    /// Self-play games in each generation; in tic-tac-toe 256
    #[arg(long, default_value_t = 64, default_value_if("game", SMALL_GAME, "256"), value_parser = value_parser!(u64).range(1..=10_000))]
    games: u64,
    /// For each move; in tic-tac-toe 12
    #[arg(long, default_value_t = 32, default_value_if("game", SMALL_GAME, "12"), value_parser = value_parser!(u64).range(2..=100_000))]
    simulations: u64,
    /// Learn from the latest so many positions; in tic-tac-toe 5k
    #[arg(long, default_value = "40k", default_value_if("game", SMALL_GAME, "5k"), value_parser = progress::parse_count)]
    buffer: u64,
    /// Samples to train on for each new position
    #[arg(long, default_value_t = 5, value_parser = value_parser!(u32).range(1..=1000))]
    reuse: u32,
    /// The learning rate
    #[arg(long, default_value_t = 0.003, value_parser = progress::parse_share)]
    rate: f64,
    /// Games against each of the best net, the one of half the age, and a random mover
    #[arg(long, default_value_t = 16, value_parser = value_parser!(u64).range(1..=10_000))]
    arena_games: u64,
    /// For the first weights, the games and the training
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// The result does not depend on this [default: all cores]
    #[arg(long)]
    #[serde(skip)]
    threads: Option<usize>,
}

pub fn run(folder: &Path, plan: &Plan) -> Result<()> {
    let first = plan.origin.net(plan.game, plan.seed)?;
    files::claim_folder(folder, plan)?;
    let run = Run { folder, plan };
    progress::thread_pool(plan.threads)?.install(|| match plan.game {
        Kind::Chess => run.go_on::<GameLine>(&first),
        Kind::TicTacToe => run.go_on::<TicTacToe>(&first),
    })
}

struct Run<'a> {
    folder: &'a Path,
    plan: &'a Plan,
}

impl Run<'_> {
    fn go_on<G: Subject>(&self, first: &Net) -> Result<()> {
        let mut journal = Journal::open(self.folder)?;
        let done = journal.generations.len() as u64;
        if done == 0 {
            first.save(&self.checkpoint(0))?;
            let exam = arena::examine::<G>(first, self.plan.simulations)?
                .map(|losses| format!(", {losses} losses to perfect play"));
            println!("generation 0: {}{}", first.shape, exam.unwrap_or_default());
        }
        let load = |number| {
            let path = self.checkpoint(number);
            let net = Net::load(&path)?;
            net.expect(first.shape).with_context(|| format!("cannot use {}", path.display())).map(|()| net)
        };
        let (mut net, mut buffer) = (load(done)?, self.read_buffer(done)?);
        let last = self.plan.generations.unwrap_or(if self.plan.minutes.is_some() { u64::MAX } else { 20 });
        let best_path = self.folder.join("best.safetensors");
        for number in done + 1..=last {
            if self.plan.minutes.is_some_and(|minutes| journal.minutes() >= minutes.into()) {
                break;
            }
            let (started, rival) = (Instant::now(), journal.best());
            let examples = self.play::<G>(&net, number)?;
            example::write(&self.games(number), G::KIND, &examples)?;
            let positions = examples.len();
            buffer.extend(examples);
            buffer.drain(..buffer.len().saturating_sub(self.plan.buffer as usize));
            let losses = self.learn(&mut net, &buffer, positions, number)?;
            net.save(&self.checkpoint(number))?;

            let against_elder = self.score::<G>(&net, Some(&load(number / 2)?), number)?;
            let generation = Generation {
                elo: journal.elo(number, against_elder, self.plan.arena_games),
                against_rival: self.score::<G>(&net, Some(&load(rival)?), number)?,
                against_random: self.score::<G>(&net, None, number)?,
                losses_to_perfect_play: arena::examine::<G>(&net, self.plan.simulations)?,
                seconds: started.elapsed().as_secs_f64(),
                number,
                positions,
                losses,
                rival,
            };
            println!("{generation}");
            load(generation.best())?.save(&best_path)?;
            journal.generations.push(generation);
            journal.save(self.folder)?;
        }
        println!("generation {} is the best, and is saved as {}", journal.best(), best_path.display());
        Ok(())
    }

    fn play<G: Subject>(&self, net: &Net, number: u64) -> Result<Vec<Example>> {
        let (bar, games) = (stage(number, "self-play", self.plan.games), self.plan.games as usize);
        let play_group = |first: usize| {
            let (count, mut random) =
                (net.batch_size().min(games - first), random_for(&[self.plan.seed, number, 0, first as u64]));
            self_play::play::<G>(net, count, self.plan.simulations, &mut random)
                .inspect(|_| bar.inc(count as u64))
        };
        Ok((0..games)
            .into_par_iter()
            .step_by(net.batch_size())
            .map(play_group)
            .collect::<Result<Vec<_>>>()?
            .concat())
    }

    /// The optimiser starts afresh each time, so that a resumed run is the same as an unbroken one.
    fn learn(
        &self,
        net: &mut Net,
        buffer: &VecDeque<Example>,
        new_positions: usize,
        number: u64,
    ) -> Result<Losses> {
        let steps = (new_positions * self.plan.reuse as usize).div_ceil(BATCH);
        let (mut learner, mut random) = (Learner::new(net)?, random_for(&[self.plan.seed, number, 1]));
        let (bar, mut means) = (stage(number, "training", steps as u64), [0.0; 2]);
        for step in 0..steps {
            let batch: Vec<&Example> = (0..BATCH).map(|_| &buffer[random.below(buffer.len())]).collect();
            // The last steps are small, so that the saved net carries little of their noise.
            let rate = self.plan.rate * (3.0 * (steps - step) as f64 / steps as f64).min(1.0);
            let losses = learner.step(&batch, rate, &mut random)?;
            means = [0, 1].map(|head| means[head] + losses[head] / steps as f64);
            bar.inc(1);
        }
        *net = learner.net;
        Ok(means)
    }

    fn score<G: Subject>(&self, net: &Net, opponent: Option<&Net>, number: u64) -> Result<f64> {
        let (games, seed) = (self.plan.arena_games, random_for(&[self.plan.seed, number, 2]).next_u64());
        let duel = Duel { players: [Some(net), opponent], games, simulations: self.plan.simulations, seed };
        Ok(duel.play::<G>(&stage(number, "arena", games.next_multiple_of(2)))?.score())
    }

    fn read_buffer(&self, done: u64) -> Result<VecDeque<Example>> {
        let mut buffer = VecDeque::new();
        for number in (1..=done).rev() {
            if buffer.len() >= self.plan.buffer as usize {
                break;
            }
            example::read(&self.games(number), self.plan.game)?
                .into_iter()
                .rev()
                .for_each(|example| buffer.push_front(example));
        }
        Ok(buffer)
    }

    fn checkpoint(&self, number: u64) -> PathBuf {
        self.folder.join(format!("generation-{number:04}.safetensors"))
    }

    fn games(&self, number: u64) -> PathBuf {
        self.folder.join(format!("games/{number:04}.examples"))
    }
}

fn stage(generation: u64, name: &str, total: u64) -> ProgressBar {
    progress::bar(0, total).with_message(format!("in generation {generation}'s {name}"))
}
