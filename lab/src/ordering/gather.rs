//! `lab ordering-data`.

use super::example::{self, Example};
use crate::data::games::Played;
use crate::{files, progress};
use anyhow::{Result, ensure};
use rayon::prelude::*;
use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::Arc;
use whiteout_core::{Engine, GameLine, Limits, Move, Network, Position, Random, Untimed};

/// The first plies repeat from game to game.
const OPENING_PLIES: usize = 8;
/// One position in so many is searched. Neighbours would give much the same tree.
const SEARCH_SPACING: usize = 12;

/// Collects positions with their best quiet move, for `lab ordering`.
///
/// Without --nodes, the moves of the games are the examples. With it, some positions of each game are
/// searched, and the examples are the moves that refuted something in those searches.
/// Run the same command again to resume, or with more --shards to add to the data.
#[derive(clap::Args, serde::Serialize)]
#[command(after_help = "Examples:
  lab ordering-data data/played --games masters.pgn.zst --shards 100
  lab ordering-data data/searched --games masters.pgn.zst --shards 20 --nodes 10k")]
pub struct Args {
    /// Folder for the examples
    #[serde(skip)]
    folder: PathBuf,
    /// PGN or .pgn.zst files
    #[arg(long, value_name = "FILE", required = true, num_args = 1..)]
    games: Vec<PathBuf>,
    /// How many shards to make [default: enough for all games]
    #[arg(long, value_parser = progress::parse_count)]
    #[serde(skip)]
    shards: Option<u64>,
    /// Games in each shard
    #[arg(long, default_value = "1000", value_parser = progress::parse_count)]
    shard_size: u64,
    /// Nodes for each search
    #[arg(long, value_parser = progress::parse_count)]
    nodes: Option<u64>,
    /// The least depth at which a move of a search counts
    #[arg(long, default_value_t = 3, requires = "nodes")]
    depth: i32,
    /// [default: all cores]
    #[arg(long)]
    #[serde(skip)]
    threads: Option<usize>,
}

pub fn run(args: &Args) -> Result<()> {
    let played = Played::read(&args.games)?;
    let most = (played.count() as u64).div_ceil(args.shard_size);
    let count = args.shards.unwrap_or(most);
    ensure!(count <= most, "the games fill only {most} shards");
    files::claim_folder(&args.folder, args)?;
    let path = |index| example::shard_path(&args.folder, index);
    let missing: Vec<u64> = (0..count).filter(|&index| !path(index).exists()).collect();
    let bar = progress::bar(count - missing.len() as u64, count);
    let network = Arc::new(Network::from_bytes(whiteout_nets::EVALUATION)?);
    progress::thread_pool(args.threads)?.install(|| {
        missing.iter().par_bridge().try_for_each(|&index| {
            let (mut engine, mut random) = (Engine::new(Some(network.clone()), 2)?, Random::new(index));
            let mut examples = Vec::new();
            for number in index * args.shard_size..((index + 1) * args.shard_size).min(played.count() as u64)
            {
                let game = played.game(number as usize);
                match args.nodes {
                    None => examples.extend(examples_of(&game)),
                    Some(nodes) => {
                        let roots = examples_of(&game).filter(|_| random.below(SEARCH_SPACING) == 0);
                        examples.extend(roots.flat_map(|root| search(&mut engine, &root, nodes, args.depth)));
                    }
                }
            }
            examples.retain(Example::is_usable);
            bar.inc(1);
            example::write_shard(&path(index), &examples)
        })
    })?;
    bar.finish_and_clear();
    println!("{} holds {count} shards", args.folder.display());
    Ok(())
}

fn examples_of(game: &GameLine) -> impl Iterator<Item = Example> {
    let example =
        |(&start, moves): (&Position, &[Move])| Example { start, moves: [moves[0], moves[1], moves[2]] };
    game.positions().iter().zip(game.moves().windows(3)).skip(OPENING_PLIES).map(example)
}

/// Searches the position of `root`, then follows the tree that is left in the table down to `least_depth`.
fn search(engine: &mut Engine, root: &Example, nodes: u64, least_depth: i32) -> Vec<Example> {
    engine.search(&GameLine::new(root.position()), &Limits::nodes(nodes), &Untimed, &mut |_| ());
    let (mut examples, mut seen) = (Vec::new(), HashSet::new());
    let mut open = vec![(root.start, [root.moves[0], root.moves[1]])];
    while let Some((start, [first, second])) = open.pop() {
        let parent = start.after(first);
        let position = parent.after(second);
        let (depth, best) = engine.stored(&position);
        if depth < least_depth - 1 || !seen.insert(position.key()) {
            continue;
        }
        examples.extend(
            best.filter(|_| depth >= least_depth).map(|best| Example { start, moves: [first, second, best] }),
        );
        open.extend(position.legal_moves().iter().map(|&mv| (parent, [second, mv])));
    }
    examples
}
