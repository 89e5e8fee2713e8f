//! `lab levels`: compares each level's errors with those of the people of its rating.

use super::games::{self, Choice, Part};
use crate::{files, progress};
use anyhow::{Result, ensure};
use rayon::prelude::*;
use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;
use whiteout_core::internals::Style;
use whiteout_core::{Engine, GameLine, Level, Limits, Move, Network, Player, Policy, Untimed};
use whiteout_game::chances::{CEILING, lichess_centipawns, win_percent};

/// A level is compared with the people who are rated within this of it.
const BAND: u32 = 125;
/// Lichess's blunder: this many points of Win% lost.
const BLUNDER: f64 = 15.0;
const FIT_ROUNDS: usize = 6;
/// Positions that share one engine.
const CHUNK: usize = 50;

/// Compares each level's average loss and blunder rate with people's, in positions kept out of training.
///
/// Losses are in lichess's centipawns, judged by our search.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  lab levels humans/lichess-*.pgn.zst\n  lab levels humans/lichess-*.pgn.zst --fit --levels 3 4"
)]
pub struct Args {
    /// Games with lichess ratings
    #[arg(required = true)]
    games: Vec<PathBuf>,
    #[arg(long, num_args = 1.., default_values_t = [3, 4, 5, 6, 7], value_parser = clap::value_parser!(u8).range(1..=9))]
    levels: Vec<u8>,
    /// Fit each level's tolerance and lapses, on other games than the comparison uses
    #[arg(long)]
    fit: bool,
    /// Try these styles on the fitting games, each as RATING,TEMPERATURE,NODES,TOLERANCE,LAPSES
    #[arg(long = "try", num_args = 1.., value_name = "STYLE", value_parser = parse_style, conflicts_with_all = ["fit", "levels"])]
    trials: Vec<Style>,
    /// A policy file, instead of the built-in one
    #[arg(long, value_name = "FILE")]
    policy: Option<PathBuf>,
    /// For each level
    #[arg(long, default_value = "4k", value_parser = progress::parse_count)]
    positions: u64,
    /// For judging each move
    #[arg(long, default_value = "20k", value_parser = progress::parse_count)]
    nodes: u64,
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

fn parse_style(text: &str) -> Result<Style, String> {
    let numbers: Option<Vec<u32>> =
        text.split(',').map(|part| part.parse().ok().filter(|&number| number <= 100_000)).collect();
    match numbers.as_deref() {
        Some(&[rating, temperature, nodes, tolerance, lapses])
            if temperature.min(nodes).min(tolerance) > 0 =>
        {
            Ok(Style { rating, temperature, nodes, tolerance, lapses })
        }
        _ => Err("give five whole numbers up to 100000, such as 1500,80,400,80,0".into()),
    }
}

/// A position, with the worth of each move judged so far.
struct Case {
    line: GameLine,
    played: Move,
    best: Option<Move>,
    worths: HashMap<Move, f64>,
}

impl Case {
    fn new(choice: Choice) -> Self {
        Self { line: choice.line(), played: choice.played(), best: None, worths: HashMap::new() }
    }

    /// Every move, the best included, is judged by a search of its own, so that none is favoured.
    fn errors(&mut self, mv: Move, judge: &mut Engine, nodes: u64) -> Errors {
        let mut search = |moves: &[Move]| {
            let mut limits = Limits::nodes(nodes);
            limits.moves = moves.to_vec();
            judge.clear();
            judge.search(&self.line, &limits, &Untimed, &mut |_| ())
        };
        let best = *self.best.get_or_insert_with(|| search(&[]).best_move().unwrap_or(mv));
        if mv == best {
            return Errors { moves: 1.0, ..Errors::default() };
        }
        let [before, after] = [best, mv].map(|mv| {
            *self
                .worths
                .entry(mv)
                .or_insert_with(|| lichess_centipawns(search(&[mv]).lines[0].score).clamp(-CEILING, CEILING))
        });
        let (loss, is_blunder) =
            ((before - after).max(0.0), win_percent(before) - win_percent(after) >= BLUNDER);
        Errors {
            moves: 1.0,
            loss,
            small_loss: if is_blunder { 0.0 } else { loss },
            blunders: is_blunder.into(),
        }
    }
}

#[derive(Clone, Copy, Default)]
struct Errors {
    moves: f64,
    loss: f64,
    /// The loss by moves that are not blunders.
    small_loss: f64,
    blunders: f64,
}

impl Errors {
    fn plus(self, other: Self) -> Self {
        Self {
            moves: self.moves + other.moves,
            loss: self.loss + other.loss,
            small_loss: self.small_loss + other.small_loss,
            blunders: self.blunders + other.blunders,
        }
    }
}

struct Bench<'a> {
    network: Arc<Network>,
    policy: Arc<Policy>,
    args: &'a Args,
}

impl Bench<'_> {
    /// The errors of `style`, or of the people without one.
    fn measure(&self, cases: &mut [Case], style: Option<Style>) -> Result<Errors> {
        let bar = progress::bar(0, cases.len() as u64);
        let measure_chunk = |cases: &mut [Case]| -> Result<Errors> {
            let mut judge = Engine::new(Some(self.network.clone()), 1)?;
            let mut player = Player::new(Some(self.network.clone()), self.policy.clone(), 0)?;
            let errors = cases.iter_mut().map(|case| {
                player.reseed(self.args.seed ^ case.line.position().key() ^ case.line.moves().len() as u64);
                let chosen = style.and_then(|style| {
                    player.choose_in(style, &case.line, &Limits::default(), &Untimed).best_move()
                });
                bar.inc(1);
                case.errors(chosen.unwrap_or(case.played), &mut judge, self.args.nodes)
            });
            Ok(errors.fold(Errors::default(), Errors::plus))
        };
        let sums = cases.par_chunks_mut(CHUNK).map(measure_chunk).collect::<Result<Vec<_>>>()?;
        bar.finish_and_clear();
        Ok(sums.into_iter().fold(Errors::default(), Errors::plus))
    }
}

pub fn run(args: &Args) -> Result<()> {
    let policy = args.policy.as_deref().map_or(Ok(whiteout_nets::POLICY.to_vec()), files::read)?;
    let bench = Bench {
        network: Arc::new(Network::from_bytes(whiteout_nets::EVALUATION)?),
        policy: Arc::new(Policy::from_bytes(&policy)?),
        args,
    };
    let games = games::read(&args.games)?;
    println!("rating  positions  average loss: people, level  blunders: people, level");
    let is_fitting = args.fit || !args.trials.is_empty();
    let own = args.levels.iter().filter_map(|&number| Level::new(number.into())?.rating()).map(Style::of);
    let styles: Vec<Style> = if args.trials.is_empty() { own.collect() } else { args.trials.clone() };
    for band in styles.chunk_by(|a, b| a.rating == b.rating) {
        let (rating, part) = (band[0].rating, if is_fitting { Part::Fitting } else { Part::Checking });
        let choices = games::sample(&games, part, args.positions, args.seed, |choice| {
            choice.rating().abs_diff(rating) <= BAND
        });
        ensure!(!choices.is_empty(), "no held-out game has a player rated within {BAND} of {rating}");
        let mut cases: Vec<Case> = choices.into_iter().map(Case::new).collect();
        let people = bench.measure(&mut cases, None)?;
        for mut style in band.iter().copied() {
            for _ in 0..if args.fit { FIT_ROUNDS } else { 1 } {
                let level = bench.measure(&mut cases, Some(style))?;
                let note = if is_fitting { format!("  {style:?}") } else { String::new() };
                println!("{rating:>6}  {:>9}  {}{note}", cases.len(), compare(people, level));
                style = adjusted(style, people, level);
            }
        }
    }
    Ok(())
}

fn compare(people: Errors, level: Errors) -> String {
    let pair = |theirs: f64, ours: f64| {
        format!(
            "{:>6.1} {:>6.1} ({:+3.0}%)",
            theirs / people.moves,
            ours / level.moves,
            100.0 * (ours / theirs - 1.0)
        )
    };
    format!(
        "{:>27}  {:>23}",
        pair(people.loss, level.loss),
        pair(100.0 * people.blunders, 100.0 * level.blunders)
    )
}

/// Lapses make most of the blunders, and the tolerance most of the small losses.
fn adjusted(style: Style, people: Errors, level: Errors) -> Style {
    let scale = |value: u32, theirs: f64, ours: f64| {
        (f64::from(value) * ((theirs + 1.0) / (ours + 1.0)).powi(2).clamp(0.5, 2.0)).round() as u32
    };
    Style {
        tolerance: scale(style.tolerance, people.small_loss, level.small_loss).clamp(1, 1000),
        lapses: scale(style.lapses, people.blunders, level.blunders).clamp(1, 1000),
        ..style
    }
}
