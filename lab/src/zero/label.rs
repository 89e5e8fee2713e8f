//! `lab zero label`.

use super::example::{self, Example};
use super::random_for;
use super::subject::{Kind, Subject};
use crate::arena::client::{Client, PATIENCE, Spec};
use crate::data::games::{Openings, safe_random_move};
use crate::puzzle_file::{Puzzle, read_puzzles};
use crate::{files, progress};
use anyhow::{Context, Result};
use rayon::prelude::*;
use std::path::{Path, PathBuf};
use whiteout_core::internals::{Evaluator, Game, Nnue, q_of};
use whiteout_core::uci::Go;
use whiteout_core::{GameLine, Move, Position, Random, Score};

/// Positions of one game are alike, so games are short.
const GAME_PLIES: usize = 24;
/// One move in so many is random, which shows the net errors and how to punish them.
const DETOUR_ODDS: usize = 6;
/// Puzzles fill at most one part in so many of a shard.
const PUZZLE_SHARE: usize = 5;

/// Makes chess positions with a UCI teacher's move and score, for `lab zero teach`
///
/// Run the same command again to resume, or with more --positions to add to the data.
#[derive(clap::Args, serde::Serialize)]
#[command(after_help = "Example:
  lab zero label data/lessons --teacher target/release/whiteout --positions 500k \\
    --openings games.pgn.zst --puzzles lichess_db_puzzle.csv.zst")]
pub struct LabelArgs {
    /// Folder for the shards
    #[serde(skip)]
    folder: PathBuf,
    /// A command or git:REVISION, with any UCI options after commas
    #[arg(long, value_name = "ENGINE")]
    teacher: String,
    /// How many to make, such as 500k; rounded up to two shards or more
    #[arg(long, value_parser = progress::parse_count)]
    #[serde(skip)]
    positions: u64,
    /// For each of the teacher's searches
    #[arg(long, default_value = "1000", value_parser = progress::parse_count)]
    nodes: u64,
    /// EPD, PGN or .pgn.zst file to start games from; may be repeated
    #[arg(long, value_name = "FILE")]
    openings: Vec<PathBuf>,
    /// lichess's puzzle CSV or .csv.zst; its solutions fill up to a fifth of each shard
    #[arg(long, value_name = "FILE")]
    puzzles: Option<PathBuf>,
    /// Positions in each shard
    #[arg(long, default_value_t = 10_000, value_parser = clap::value_parser!(u64).range(1..=500_000))]
    shard_size: u64,
    /// Give each data set its own, or they will hold the same games
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Teachers at work at once [default: all cores]
    #[arg(long)]
    #[serde(skip)]
    threads: Option<usize>,
}

pub fn shard_path(folder: &Path, number: u64) -> PathBuf {
    folder.join(format!("{number:05}.examples"))
}

pub fn run(args: &LabelArgs) -> Result<()> {
    let (spec, openings) = (Spec::resolve(&args.teacher)?, Openings::read(&args.openings)?);
    let text = args.puzzles.as_deref().map(files::read_text).transpose()?;
    let mut puzzles =
        text.as_deref().map_or(Ok(Vec::new()), read_puzzles).context("cannot use the puzzles")?;
    Random::new(args.seed).shuffle(&mut puzzles);
    drop(Client::start(&spec)?);
    files::claim_folder(&args.folder, args)?;

    let (size, shards) = (args.shard_size as usize, args.positions.div_ceil(args.shard_size).max(2));
    let missing: Vec<u64> =
        (0..shards).filter(|&number| !shard_path(&args.folder, number).exists()).collect();
    let bar = progress::bar((shards - missing.len() as u64) * args.shard_size, shards * args.shard_size);
    let make_shard = |&number: &u64| {
        let mut teacher = Teacher { client: Client::start(&spec)?, nodes: args.nodes, examples: Vec::new() };
        // Each shard has puzzles of its own, so that the held-out one shares none.
        let quota = size / PUZZLE_SHARE;
        for puzzle in puzzles.iter().skip(number as usize * quota).take(quota) {
            if teacher.examples.len() < quota {
                teacher.solve(puzzle).with_context(|| format!("cannot use the puzzle {}", puzzle.fen))?;
            }
        }
        let mut random = random_for(&[args.seed, number]);
        while teacher.examples.len() < size {
            teacher.play(openings.start(&mut random), &mut random)?;
        }
        bar.inc(args.shard_size);
        example::write(&shard_path(&args.folder, number), Kind::Chess, &teacher.examples[..size])
    };
    progress::thread_pool(args.threads)?.install(|| missing.par_iter().try_for_each(make_shard))?;
    bar.finish_and_clear();
    println!("{} holds {} positions", args.folder.display(), shards * args.shard_size);
    Ok(())
}

struct Teacher {
    client: Client,
    nodes: u64,
    examples: Vec<Example>,
}

impl Teacher {
    fn play(&mut self, mut game: GameLine, random: &mut Random) -> Result<()> {
        if game.positions()[0].has_chess960_castling() {
            return Ok(());
        }
        while game.ending().is_none() && game.moves().len() < GAME_PLIES {
            let best = self.label(&game, None)?;
            let detour = match random.below(2 * DETOUR_ODDS) {
                0 => random.choose(&game.legal_moves()).copied(),
                1 => safe_random_move(game.position(), random),
                _ => None,
            };
            game.push(detour.unwrap_or(best));
        }
        Ok(())
    }

    fn solve(&mut self, puzzle: &Puzzle) -> Result<()> {
        let mut game = GameLine::new(Position::from_fen(puzzle.fen)?);
        for (ply, text) in puzzle.moves.split(' ').enumerate() {
            let mv = game.position().parse_uci(text)?;
            if ply % 2 == 1 {
                self.label(&game, Some(mv))?;
            }
            game.push(mv);
        }
        Ok(())
    }

    /// Adds the position with `solution`, or else with the teacher's move, which it returns.
    fn label(&mut self, game: &GameLine, solution: Option<Move>) -> Result<Move> {
        let mut go = Go::default();
        go.nodes = Some(self.nodes);
        go.search_moves.extend(solution.map(|mv| mv.to_uci(whiteout_core::CastlingNotation::Standard)));
        let reply = self.client.search(game, go, PATIENCE)?;
        let q = match reply.score.context("the teacher gave no score")? {
            Score::Centipawns(centipawns) => q_of(centipawns.clamp(-30_000, 30_000) * Nnue::WDL.even / 100),
            mate => mate.rank().signum() as f32,
        };
        let (best, moves) = (solution.unwrap_or(reply.mv), game.legal_moves());
        let weights = moves.iter().map(|&mv| (mv == best).into()).collect();
        self.examples.push(Example { view: game.view(&moves), weights, q });
        Ok(best)
    }
}
