//! `whiteout play`: a game in the terminal.

mod diagram;
mod keyboard;
mod opponent;
mod record;
mod table;

use anyhow::{Context, Result};
use std::path::PathBuf;
use whiteout_core::{Color, Level, Position, Random};
use whiteout_game::{clock::TimeControl, contest::Contest};

/// Plays a game in the terminal
///
/// Type moves in any usual way (Nf3, g1f3, 0-0), or: hint, undo, draw, resign, moves, save, quit.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  whiteout play --level 5 --side black --clock 10+5\n  whiteout play --level 10 --move-time 2 --threads 4 --pgn games.pgn\n  whiteout play --tree-search --move-time 0.5"
)]
pub struct Args {
    /// The side that you play
    #[arg(long, value_enum, default_value_t = Side::White)]
    side: Side,
    /// From 1 (about 400) to 10 (full strength)
    #[arg(long, default_value = "4", value_parser = parse_level)]
    level: Level,
    /// Play the tree search (MCTS), not a level
    #[arg(long, conflicts_with_all = ["level", "threads"])]
    tree_search: bool,
    /// The most that the engine thinks about a move, in seconds
    #[arg(long, value_name = "SECONDS", default_value = "1", value_parser = parse_seconds, conflicts_with = "clock")]
    move_time: u64,
    /// A clock for both sides: minutes, then seconds of increment, such as 5+3
    #[arg(long, value_name = "MINUTES+SECONDS", value_parser = parse_clock)]
    clock: Option<TimeControl>,
    /// The position to start from
    #[arg(long)]
    fen: Option<String>,
    /// For level 10
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: u16,
    /// Use the hand-written evaluation, not the net
    #[arg(long)]
    hand_written: bool,
    /// Folders of Syzygy tables, for level 10 and the tree search
    #[arg(long, value_name = "FOLDERS")]
    syzygy: Option<String>,
    /// Add the game to this file as it is played
    #[arg(long, value_name = "FILE")]
    pgn: Option<PathBuf>,
    /// Draw the board in letters, without colours
    #[arg(long)]
    plain: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Side {
    White,
    Black,
    Random,
}

fn parse_level(text: &str) -> Result<Level, &'static str> {
    text.parse().ok().and_then(Level::new).ok_or("expected a level from 1 to 10")
}

fn parse_seconds(text: &str) -> Result<u64, &'static str> {
    let seconds = text.parse::<f64>().ok().filter(|seconds| (0.001..=86_400.0).contains(seconds));
    seconds.map(|seconds| (seconds * 1000.0) as u64).ok_or("expected seconds from 0.001 to 86400")
}

fn parse_clock(text: &str) -> Result<TimeControl, &'static str> {
    let (minutes, seconds) = text.split_once('+').unwrap_or((text, "0"));
    TimeControl::from_input(minutes, seconds)
}

pub fn run(args: &Args) -> Result<()> {
    let start = args.fen.as_deref().map(Position::from_fen).transpose().context("the FEN cannot be used")?;
    let mut random = Random::new(whiteout::host::fresh_seed());
    let player = match args.side {
        Side::White => Color::White,
        Side::Black => Color::Black,
        Side::Random => Color::ALL[random.below(2)],
    };
    let against =
        if args.tree_search { whiteout_game::contest::Opponent::TreeSearch } else { args.level.into() };
    let contest = Contest::new(start.unwrap_or_default(), player, against, args.clock);
    let opponent = opponent::Opponent::new(args, random)?;
    let record = record::Record::new(args.pgn.clone(), opponent.tags());
    let colours = !args.plain && diagram::is_supported();
    table::Table { contest, opponent, record, keyboard: keyboard::Keyboard::open()?, colours }.run()
}
