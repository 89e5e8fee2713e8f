//! `lab datagen`.

use super::games::{self, DECIDED, Openings, Played};
use super::labels::Source;
use super::playouts::Player;
use super::teacher::{Labeller, Teacher};
use super::{Record, shards, walks};
use crate::arena::client::{Client, Spec};
use crate::plot::Chart;
use crate::{files, progress};
use anyhow::Result;
use indicatif::ProgressBar;
use rayon::prelude::*;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use whiteout_core::internals::{Kernel, Nnue, classic::Classic};
use whiteout_core::{Engine, Limits, Network, Position, Random};

const SEEN_SLOTS: usize = 1 << 22;

/// Plays games and writes labelled positions, in shards.
///
/// With --teacher or --label-engine, positions are sampled from shallow searches and labelled by
/// that source. With neither, the engine's own search scores and game results are the labels.
/// Run the same command again to resume, or with more --positions to add to the data.
#[derive(clap::Args, serde::Serialize)]
#[command(after_help = "Examples:
  lab datagen data/first --positions 20M --teacher teacher.nnue
  lab datagen data/second --positions 300M --teacher teacher.nnue --net first.nnue --seed 2
  lab datagen data/walks --positions 100M --teacher teacher.nnue --games masters.pgn.zst --walk 2
  lab datagen data/playouts --positions 500M --teacher teacher.nnue --openings masters.pgn.zst --playouts
  lab datagen data/searched --positions 1M --net first.nnue --label-engine /usr/games/stockfish
  lab datagen data/own --positions 5M --net first.nnue --nodes 5000")]
pub struct Args {
    /// Folder for the shards
    #[serde(skip)]
    folder: PathBuf,
    /// How many positions to make, such as 20M
    #[arg(long, value_parser = progress::parse_count)]
    #[serde(skip)]
    positions: u64,
    /// Label with the static evaluation of Stockfish 15.1's network, or of Stockfish 19's WebAssembly module
    #[arg(long, value_name = "FILE", group = "source")]
    teacher: Option<PathBuf>,
    /// Label with the search of this UCI engine
    #[arg(long, value_name = "ENGINE", group = "source")]
    label_engine: Option<String>,
    /// Nodes for each search that gives a label
    #[arg(long, default_value = "5000", value_parser = progress::parse_count)]
    nodes: u64,
    /// Depth of the games that are labelled from outside
    #[arg(long, default_value_t = 1)]
    depth: u32,
    /// The net that plays [default: the hand-written evaluation]
    #[arg(long, value_name = "FILE")]
    net: Option<PathBuf>,
    /// EPD, PGN or .pgn.zst file to start games from; may be repeated, and each gets an equal share
    #[arg(long, value_name = "FILE")]
    openings: Vec<PathBuf>,
    /// PGN or .pgn.zst file whose games are used, so that none are played; may be repeated
    #[arg(long, value_name = "FILE", conflicts_with_all = ["openings", "net", "depth"], requires = "source", requires = "walk")]
    games: Vec<PathBuf>,
    /// Keep this many positions of a random walk from each position of a game, and none from searches
    #[arg(long, value_name = "COUNT", requires = "source", value_parser = clap::value_parser!(u8).range(1..))]
    walk: Option<u8>,
    /// Play without a search: the ordering net draws the moves, and the labels keep each game close
    #[arg(long, requires = "source", conflicts_with_all = ["games", "walk", "net", "depth"])]
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    playouts: bool,
    /// Positions in each shard
    #[arg(long, default_value = "1M", value_parser = progress::parse_count)]
    shard_size: u64,
    /// Give each data set its own, or they will hold the same games
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// [default: all cores]
    #[arg(long)]
    #[serde(skip)]
    threads: Option<usize>,
}

struct Job<'a> {
    args: &'a Args,
    teacher: Option<Teacher>,
    label_engine: Option<Spec>,
    network: Option<Arc<Network>>,
    openings: Openings,
    played: Option<Played>,
    bar: ProgressBar,
}

pub fn run(args: &Args) -> Result<()> {
    let count = args.positions.div_ceil(args.shard_size);
    let missing: Vec<u64> = (0..count).filter(|&index| !shards::path(&args.folder, index).exists()).collect();
    let job = Job {
        args,
        teacher: args.teacher.as_deref().map(Teacher::read).transpose()?,
        label_engine: args.label_engine.as_deref().map(Spec::resolve).transpose()?,
        network: args.net.as_deref().map(files::read_network).transpose()?,
        openings: Openings::read(&args.openings)?,
        played: (!args.games.is_empty()).then(|| Played::read(&args.games)).transpose()?,
        bar: progress::bar((count - missing.len() as u64) * args.shard_size, count * args.shard_size),
    };
    files::claim_folder(&args.folder, args)?;
    progress::thread_pool(args.threads)?.install(|| {
        missing.iter().par_bridge().try_for_each(|&index| {
            let records = job.play_shard(index)?;
            if index == 0 {
                plot_histograms(&args.folder, &records)?;
            }
            shards::write(&shards::path(&args.folder, index), &records)
        })
    })?;
    job.bar.finish_and_clear();
    println!("{} holds {} positions in {count} shards", args.folder.display(), count * args.shard_size);
    Ok(())
}

impl Job<'_> {
    /// A shard depends on the settings and its index alone, whichever thread plays it and when.
    fn play_shard(&self, index: u64) -> Result<Vec<Record>> {
        let args = self.args;
        let mut random = Random::new(Random::new(args.seed).next_u64() ^ index);
        let mut engine = Engine::new(self.network.clone(), 2)?;
        let mut nnue = self.network.clone().map(|network| Nnue::new(network, Kernel::best()));
        let (mut classic, mut player) = (Classic::default(), Player::new());
        let mut source = match (&self.teacher, &self.label_engine) {
            (Some(teacher), _) => Some(Source::Teacher(Labeller::new(teacher))),
            (None, Some(spec)) => Some(Source::Engine { client: Client::start(spec)?, nodes: args.nodes }),
            (None, None) => None,
        };
        let mut seen = vec![0u32; SEEN_SLOTS];
        let mut earnest = Limits::nodes(8 * args.nodes);
        earnest.soft_nodes = Some(args.nodes);

        let (mut records, walk) = (Vec::new(), args.walk.map(usize::from));
        // Each shard begins about where the one before has ended.
        let mut played = self.played.as_ref().map(|played| {
            let first = (index * args.shard_size) as usize / (played.mean_plies * walk.unwrap_or(1));
            (first..).map(|number| played.game(number))
        });
        while (records.len() as u64) < args.shard_size {
            let (before, game) = (records.len(), self.openings.start(&mut random));
            if let Some(source) = &mut source {
                let mut keep = |position: &Position, random: &mut Random| {
                    let (slot, check) = (position.key() as usize % SEEN_SLOTS, (position.key() >> 32) as u32);
                    if std::mem::replace(&mut seen[slot], check) == check {
                        return Ok(None);
                    }
                    let value = source.label(position)?;
                    // Lopsided positions are common and teach little.
                    let kept = value.filter(|value| value.abs() < DECIDED || random.below(3) == 0);
                    records.extend(kept.map(|value| Record::new(position, value)));
                    Ok(value)
                };
                if args.playouts {
                    player.play(game.position(), &mut random, keep)?;
                } else {
                    let shallow = Limits::depth(args.depth);
                    let (game, searched) = match (played.as_mut().and_then(Iterator::next), &mut nnue) {
                        (Some(game), _) => (game, Vec::new()),
                        (None, Some(nnue)) => games::explore(&mut engine, nnue, game, &shallow, &mut random),
                        (None, None) => {
                            games::explore(&mut engine, &mut classic, game, &shallow, &mut random)
                        }
                    };
                    for position in
                        walk.map_or(searched, |count| walks::along(game.positions(), count, &mut random))
                    {
                        keep(&position, &mut random)?;
                    }
                }
            } else {
                engine.clear();
                records.extend(games::self_play(&mut engine, game, &earnest));
            }
            records.truncate(args.shard_size as usize);
            self.bar.inc((records.len() - before) as u64);
        }
        Ok(records)
    }
}

fn plot_histograms(folder: &Path, records: &[Record]) -> Result<()> {
    let plot = |file: &str, x_label, width: i32, measure: fn(&Record) -> i32| {
        let mut counts = std::collections::BTreeMap::new();
        for record in records {
            *counts.entry((measure(record) + width / 2).div_euclid(width) * width).or_insert(0.0) +=
                100.0 / records.len() as f64;
        }
        let bars: Vec<(f64, f64)> =
            counts.into_iter().map(|(centre, share)| (centre.into(), share)).collect();
        Chart { title: "Positions of the first shard", x_label, y_label: "percent" }.histogram(
            &folder.join(file),
            &bars,
            width.into(),
        )
    };
    plot("men.svg", "pieces on the board", 1, |record| record.pieces() as i32)?;
    plot("values.svg", "label, in evaluation units", 100, |record| record.value().clamp(-2000, 2000))
}
