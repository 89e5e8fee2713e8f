//! `lab score-map`.

use crate::{files, fits, progress};
use anyhow::{Context, Result, ensure};
use rayon::prelude::*;
use serde::Deserialize;
use std::path::PathBuf;
use whiteout::reviewer::{Knowledge, Reviewer};
use whiteout_core::{GameLine, Score};
use whiteout_game::chances::SCORE_MAP;
use whiteout_game::review::{Effort, Search};
use whiteout_game::san;

/// Fits the monotone map from our centipawns to lichess's, for game/src/score_map.fit.
///
/// It matches quantiles: each of our scores maps to the one that lichess exceeds equally often.
/// Unlike a regression, that does not shrink the differences between moves towards zero.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  lab score-map accuracy-lichess.jsonl --first-year 2023 --games 38")]
pub struct Args {
    /// One analysed lichess game a line, with `year`, `moves` and `analysis`
    file: PathBuf,
    /// Earlier games were analysed on another scale
    #[arg(long, default_value_t = 2023)]
    first_year: u32,
    /// Use only this many, from the top, and leave the rest for checking
    #[arg(long, default_value_t = 38)]
    games: usize,
    #[command(flatten)]
    output: fits::Output,
}

#[derive(Deserialize)]
struct Analysed {
    year: u32,
    moves: String,
    analysis: Vec<Entry>,
}

#[derive(Deserialize)]
struct Entry {
    eval: Option<i32>,
}

/// The size of our score and of lichess's for each position; a mate is the largest.
fn sizes(game: &Analysed, knowledge: &Knowledge) -> Result<Vec<[i32; 2]>> {
    let (mut reviewer, mut line, mut sizes) = (Reviewer::new(knowledge)?, GameLine::default(), Vec::new());
    for (text, entry) in game.moves.split_whitespace().zip(&game.analysis) {
        line.push(san::read(line.position(), text).with_context(|| format!("the move {text}"))?);
        let ours = reviewer.search(&Search::new(line.clone(), Effort::Standard.nodes())).score;
        sizes.push(
            [ours, entry.eval.map_or(Score::Mate(1), Score::Centipawns)].map(|score| score.rank().abs()),
        );
    }
    Ok(sizes)
}

pub fn run(args: &Args) -> Result<()> {
    let read = |(number, line)| {
        serde_json::from_str(line).with_context(|| format!("{} line {number}", args.file.display()))
    };
    let mut games: Vec<Analysed> =
        (1..).zip(files::read_text(&args.file)?.lines()).map(read).collect::<Result<_>>()?;
    games.retain(|game| game.year >= args.first_year);
    games.truncate(args.games);
    let (knowledge, bar) = (Knowledge::built_in()?, progress::bar(0, games.len() as u64));
    let pairs = games
        .par_iter()
        .map(|game| sizes(game, &knowledge).inspect(|_| bar.inc(1)))
        .collect::<Result<Vec<_>>>()?
        .concat();
    bar.finish_and_clear();
    ensure!(!pairs.is_empty(), "{} has no analysed games from {} on", args.file.display(), args.first_year);

    let mut theirs: Vec<i32> = pairs.iter().map(|pair| pair[1]).collect();
    theirs.sort();
    let mut map = SCORE_MAP;
    for knot in 1..map.len() {
        let ((ours, _), (earlier_ours, earlier)) = (map[knot], map[knot - 1]);
        let matched = theirs[pairs.iter().filter(|pair| pair[0] < ours).count().min(theirs.len() - 1)];
        // At the top lichess has found mates where we have not; there the map just keeps rising.
        map[knot].1 =
            matched.clamp(earlier + 1, earlier + (ours - earlier_ours) * if ours > 500 { 1 } else { 3 });
    }
    args.output.give(&format!("{} positions of {} games", pairs.len(), games.len()), &format!("{map:?}"))
}
