//! `lab puzzles`: mines people's games for positions with exactly one winning line.

use super::games::{self, RatedGame};
use crate::{files, progress};
use anyhow::{Result, ensure};
use rayon::prelude::*;
use std::collections::HashSet;
use std::{path::PathBuf, sync::Arc};
use whiteout_core::{Engine, GameLine, Limits, Line, Network, Policy, Random, Score, Untimed};
use whiteout_game::coach;
use whiteout_game::puzzle::{HEADER, Puzzle};
use whiteout_game::review::Finding;

/// In our centipawns: the solution must reach the first, and every other move stay under the second.
const WINNING: i32 = 230;
const NOT_WINNING: i32 = 70;
const MAX_PLIES: usize = 7;
const SCAN_NODES: u64 = 400;
const TRIAL_NODES: u64 = 6000;
const BATCH_GAMES: usize = 200;
/// Most errors simply drop a piece. Only one in this many of those is kept.
const ONE_MOVERS: usize = 8;
/// The rating of a puzzle that anyone finds, and what each halving of the policy's chance adds.
const EASIEST: f64 = 600.0;
const PER_HALVING: f64 = 150.0;
const JUDGING_RATING: u32 = 1500;

/// Mines games for puzzles, and writes them to FOLDER/puzzles.tsv, easiest first.
#[derive(clap::Args, serde::Serialize)]
#[command(
    after_help = "Example:\n  lab puzzles runs/puzzles --games humans/lichess-2013.pgn.zst --count 2000"
)]
pub struct Args {
    /// For the puzzles and the progress; run the command again to resume
    #[serde(skip)]
    folder: PathBuf,
    /// Rated games
    #[arg(long, required = true, num_args = 1..)]
    games: Vec<PathBuf>,
    /// The least number of puzzles
    #[arg(long, default_value = "2000", value_parser = progress::parse_count)]
    #[serde(skip)]
    count: u64,
    /// For verifying each move of a solution
    #[arg(long, default_value = "150k", value_parser = progress::parse_count)]
    nodes: u64,
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

pub fn run(args: &Args) -> Result<()> {
    files::claim_folder(&args.folder, args)?;
    let mut games = games::read(&args.games)?;
    Random::new(args.seed).shuffle(&mut games);
    let (network, policy) = (
        Arc::new(Network::from_bytes(whiteout_nets::EVALUATION)?),
        Policy::from_bytes(whiteout_nets::POLICY)?,
    );
    let state = args.folder.join("progress.json");
    let (mut done, mut found): (usize, Vec<String>) =
        if state.exists() { files::read_json(&state)? } else { Default::default() };
    let bar = progress::bar(found.len() as u64, args.count);
    while (found.len() as u64) < args.count && done < games.len() {
        let batch = &games[done..games.len().min(done + BATCH_GAMES)];
        let mine = |game| {
            Ok(Miner { engine: Engine::new(Some(network.clone()), 2)?, policy: &policy, nodes: args.nodes }
                .mine(game))
        };
        found.extend(
            batch
                .par_iter()
                .map(mine)
                .collect::<Result<Vec<_>>>()?
                .into_iter()
                .flatten()
                .map(|puzzle| puzzle.to_string()),
        );
        let mut seen = HashSet::new();
        found.retain(|line| seen.insert(line.split(' ').next().map(String::from)));
        done += batch.len();
        files::write_json(&state, &(done, &found))?;
        bar.set_position(found.len() as u64);
    }
    bar.finish_and_clear();
    ensure!(!found.is_empty(), "the {done} games hold no puzzle");
    found.sort_by_cached_key(|line| Puzzle::parse(line).map(|puzzle| puzzle.rating));
    files::write(&args.folder.join("puzzles.tsv"), format!("{HEADER}{}\n", found.join("\n")).as_bytes())?;
    println!("{} puzzles from {done} games", found.len());
    Ok(())
}

struct Miner<'a> {
    engine: Engine,
    policy: &'a Policy,
    nodes: u64,
}

impl Miner<'_> {
    /// The game's first puzzle: a move that turns a playable position into a lost one.
    fn mine(&mut self, game: &RatedGame) -> Option<Puzzle> {
        let (mut line, mut before) = (game.line(game.moves.len().min(8)), 0);
        for &mv in &game.moves[line.moves().len()..] {
            let mut start = GameLine::new(*line.position());
            start.push(mv);
            line.push(mv);
            let score = self.search(&line, SCAN_NODES, 1)[0].score.rank();
            if score >= WINNING && -before < WINNING / 2 {
                let is_wanted = |puzzle: &Puzzle| {
                    puzzle.line.moves().len() > 2 || Random::new(line.position().key()).below(ONE_MOVERS) == 0
                };
                let trial = self.solve(&start, TRIAL_NODES).filter(is_wanted);
                if let Some(puzzle) = trial.and_then(|_| self.solve(&start, self.nodes)) {
                    return Some(puzzle);
                }
            }
            before = score;
        }
        None
    }

    /// The line from `start` for as long as one move alone wins, if it is long enough to show the gain.
    fn solve(&mut self, start: &GameLine, nodes: u64) -> Option<Puzzle> {
        let (mut line, mut halvings) = (start.clone(), 0.0);
        loop {
            let best = self.only_win(&line, nodes)?;
            let chance =
                self.policy.chances(&line, JUDGING_RATING).iter().find(|entry| entry.0 == best.moves[0])?.1;
            halvings -= (f64::from(chance.max(1)) / f64::from(Policy::CERTAIN)).log2();
            let finding = Finding { score: best.score, moves: [&line.moves()[1..], &best.moves].concat() };
            let (plies, motifs) = coach::tactic((&start.positions()[0], start.moves()[0]), &finding)
                .filter(|tactic| tactic.0 <= MAX_PLIES + 1)?;
            line.push(best.moves[0]);
            // The opponent's last recapture may be part of the count, but asks nothing of the solver.
            if line.moves().len() >= plies {
                let rating = EASIEST + PER_HALVING * (halvings + (line.moves().len() / 2 - 1) as f64);
                return Some(Puzzle { line, rating: (rating / 10.0).round() as u32 * 10, motifs });
            }
            line.push(*best.moves.get(1)?);
        }
    }

    fn only_win(&mut self, line: &GameLine, nodes: u64) -> Option<Line> {
        let [best, second] = <[Line; 2]>::try_from(self.search(line, nodes, 2)).ok()?;
        // Any mate in one is accepted, and by then other moves often win too.
        let is_last = best.score == Score::Mate(1) && line.moves().len() > 1;
        (is_last || (best.score.rank() >= WINNING && second.score.rank() <= NOT_WINNING)).then_some(best)
    }

    fn search(&mut self, line: &GameLine, nodes: u64, lines: usize) -> Vec<Line> {
        let mut limits = Limits::nodes(nodes);
        limits.lines = lines;
        self.engine.search(line, &limits, &Untimed, &mut |_| ()).lines
    }
}
