//! `lab levels`: compares each level's errors with those of the people of its rating.

mod errors;
mod judge;

use super::games::{self, Choice, Part};
use crate::arena::client::Spec;
use crate::{files, fits, progress};
use anyhow::{Result, ensure};
use errors::{Pair, ratio};
use judge::{Judge, Judgement};
use rayon::prelude::*;
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;
use whiteout_core::internals::Style;
use whiteout_core::{Level, Limits, Network, Player, Policy, Untimed};

/// A level is compared with the people who are rated within this of it.
const BAND: u32 = 125;
/// Positions that share one judge.
const CHUNK: usize = 1000;

/// Compares the winning chances that each level loses, and its blunders, with people's in the same positions.
///
/// Each line gives people's figure, the level's, and the second over the first. The positions are kept out of
/// the policy's training.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  lab levels rapid.pgn.zst --judge stockfish\n  lab levels rapid.pgn.zst --judge stockfish --fit --out runs/levels"
)]
pub struct Args {
    /// Games with lichess ratings
    #[arg(required = true)]
    games: Vec<PathBuf>,
    /// The UCI engine that judges the moves, with any options after commas
    #[arg(long, value_name = "ENGINE", default_value = "stockfish")]
    judge: String,
    /// For the judge
    #[arg(long, default_value_t = 9, value_parser = clap::value_parser!(u64).range(1..=40))]
    depth: u64,
    /// Keeps the judge's verdicts, for later runs
    #[arg(long, value_name = "FOLDER")]
    out: Option<PathBuf>,
    #[arg(long, num_args = 1.., default_values_t = [3, 4, 5, 6, 7], value_parser = clap::value_parser!(u8).range(1..=9))]
    levels: Vec<u8>,
    /// Fit tolerances, lapses and the slack in so many rounds, on other games than the comparison uses
    #[arg(long, value_name = "ROUNDS", num_args = 0..=1, default_missing_value = "4")]
    fit: Option<usize>,
    /// Use these styles on the fitting games, each as RATING,TEMPERATURE,NODES,TOLERANCE,LAPSES
    #[arg(long = "try", num_args = 1.., value_name = "STYLE", value_parser = parse_style, conflicts_with = "levels")]
    trials: Vec<Style>,
    /// For all styles, in percent: in the opening, in the ending, when winning and when losing
    #[arg(long, num_args = 4, value_parser = clap::value_parser!(u32).range(1..=1000))]
    slack: Vec<u32>,
    /// A policy file, instead of the built-in one
    #[arg(long, value_name = "FILE")]
    policy: Option<PathBuf>,
    /// For each level
    #[arg(long, default_value = "10k", value_parser = progress::parse_count)]
    positions: u64,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    output: fits::Output,
}

fn parse_style(text: &str) -> Result<Style, String> {
    let numbers: Option<Vec<u32>> =
        text.split(',').map(|part| part.parse().ok().filter(|&number| number <= 100_000)).collect();
    match numbers.as_deref() {
        Some(&[rating, temperature, nodes, tolerance, lapses])
            if temperature.min(nodes).min(tolerance) > 0 =>
        {
            Ok(Style { rating, temperature, nodes, tolerance, lapses, ..Style::of(rating) })
        }
        _ => Err("give five whole numbers up to 100000, such as 1500,80,400,80,0".into()),
    }
}

struct Bench<'a> {
    network: Arc<Network>,
    policy: Arc<Policy>,
    judge: Spec,
    /// By the key of the position.
    known: BTreeMap<u64, Judgement>,
    args: &'a Args,
}

impl Bench<'_> {
    fn measure(&mut self, choices: &[Choice], style: Style) -> Result<Pair> {
        let bar = progress::bar(0, choices.len() as u64);
        let measure_chunk = |choices: &[Choice]| {
            let mut judge = Judge::start(&self.judge, self.args.depth)?;
            let mut player = Player::new(Some(self.network.clone()), self.policy.clone(), 0)?;
            let (mut pair, mut learnt) = (Pair::default(), BTreeMap::new());
            for choice in choices {
                let line = choice.line();
                let (position, key) = (line.position(), line.position().key());
                player.reseed(self.args.seed ^ key ^ choice.game.moves.len() as u64);
                let chosen = player.choose_in(style, &line, &Limits::default(), &Untimed).best_move();
                let moves = [choice.played(), chosen.unwrap_or(choice.played())];
                let known =
                    learnt.entry(key).or_insert_with(|| self.known.get(&key).cloned().unwrap_or_default());
                // The judge learns from one search for the next, so neither move is always the first.
                for side in [key as usize % 2, 1 - key as usize % 2] {
                    let loss = judge.loss(&line, moves[side], known)?;
                    pair[side].count(position, known.chances.unwrap_or_default(), moves[side], loss);
                }
                bar.inc(1);
            }
            Ok((pair, learnt))
        };
        let (pairs, learnt): (Vec<_>, Vec<_>) =
            choices.par_chunks(CHUNK).map(measure_chunk).collect::<Result<_>>()?;
        bar.finish_and_clear();
        self.known.extend(learnt.into_iter().flatten());
        if let Some(folder) = &self.args.out {
            files::write_json(&folder.join("judged.json"), &self.known)?;
        }
        Ok(errors::sum(pairs))
    }
}

fn read_known(args: &Args) -> Result<BTreeMap<u64, Judgement>> {
    let Some(folder) = &args.out else { return Ok(BTreeMap::new()) };
    files::claim_folder(folder, &serde_json::json!({ "judge": args.judge, "depth": args.depth }))?;
    let path = folder.join("judged.json");
    if path.exists() { files::read_json(&path) } else { Ok(BTreeMap::new()) }
}

pub fn run(args: &Args) -> Result<()> {
    let policy = args.policy.as_deref().map_or(Ok(whiteout_nets::POLICY.to_vec()), files::read)?;
    let mut bench = Bench {
        network: Arc::new(Network::from_bytes(whiteout_nets::EVALUATION)?),
        policy: Arc::new(Policy::from_bytes(&policy)?),
        judge: Spec::resolve(&args.judge)?,
        known: read_known(args)?,
        args,
    };
    let games = games::read(&args.games)?;
    let part = if args.fit.is_some() || !args.trials.is_empty() { Part::Fitting } else { Part::Checking };
    let own = args.levels.iter().filter_map(|&number| Level::new(number.into())?.rating()).map(Style::of);
    let mut styles: Vec<Style> = if args.trials.is_empty() { own.collect() } else { args.trials.clone() };
    if let Ok(slack) = args.slack[..].try_into() {
        styles.iter_mut().for_each(|style| style.slack = slack);
    }
    for _ in 0..args.fit.unwrap_or(1) {
        let mut pairs = Vec::new();
        for style in &styles {
            let rating = style.rating;
            let is_peer = |choice: Choice| choice.rating().abs_diff(rating) <= BAND;
            let choices = games::sample(&games, part, args.positions, args.seed, is_peer);
            ensure!(!choices.is_empty(), "no held-out game has a player rated within {BAND} of {rating}");
            let pair = bench.measure(&choices, *style)?;
            let note = if part == Part::Fitting { format!("\n      {style:?}") } else { String::new() };
            println!("{rating:>4}: {}{note}", errors::describe(&pair));
            pairs.push(pair);
        }
        let all = errors::sum(pairs.iter().copied());
        println!(" all: {}", errors::describe(&all));
        styles.iter_mut().zip(&pairs).for_each(|(style, pair)| *style = adjusted(*style, pair, &all));
        if args.trials.is_empty() {
            put_in_order(&mut styles, |style| &mut style.tolerance);
            put_in_order(&mut styles, |style| &mut style.lapses);
        }
    }
    if args.fit.is_some() {
        let own: Vec<_> = styles.iter().map(|style| (style.tolerance, style.lapses)).collect();
        let source = format!("{} positions a level", args.positions);
        args.output.give(&source, &format!("({own:?}, {:?})", styles[0].slack))?;
    }
    Ok(())
}

/// Lapses make most of the blunders, and the tolerance most of the small losses. The slack is fitted to
/// `all` levels together, since one level has too few positions of each kind.
fn adjusted(style: Style, own: &Pair, all: &Pair) -> Style {
    let scale = |value: u32, excess: f64| (f64::from(value) * excess.powi(-3).clamp(0.5, 2.0)).round() as u32;
    let excess = |group: usize| ratio(all, |errors| errors.groups[group]);
    let excesses =
        [excess(0) / excess(1), excess(2) / excess(1), excess(3) / excess(4), excess(5) / excess(4)];
    let lapses = f64::from(style.lapses) + 600.0 * (1.0 - ratio(own, |errors| errors.blunders));
    Style {
        tolerance: scale(style.tolerance, ratio(own, |errors| errors.small_loss)).clamp(1, 1000),
        lapses: lapses.clamp(0.0, 1000.0) as u32,
        slack: std::array::from_fn(|case| scale(style.slack[case], excesses[case].powf(0.7)).clamp(1, 1000)),
        ..style
    }
}

/// Noise must not leave a level laxer than a weaker one, so two that are out of order meet halfway.
fn put_in_order(styles: &mut [Style], laxness: impl Fn(&mut Style) -> &mut u32) {
    styles.sort_by_key(|style| style.rating);
    let mut values: Vec<&mut u32> = styles.iter_mut().map(laxness).collect();
    while let Some(at) = values.windows(2).position(|pair| *pair[0] < *pair[1]) {
        let mean = values[at].midpoint(*values[at + 1]);
        (*values[at], *values[at + 1]) = (mean, mean);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_level_is_left_laxer_than_a_weaker_one() {
        let mut styles = [(1000, 120), (1250, 136), (1500, 90), (1750, 104), (2000, 43)]
            .map(|(rating, tolerance)| Style { tolerance, ..Style::of(rating) });
        put_in_order(&mut styles, |style| &mut style.tolerance);
        assert_eq!(styles.map(|style| style.tolerance), [128, 128, 97, 97, 43]);
    }
}
