//! `lab suite`.

use super::client::{Client, Spec};
use super::referee::Pace;
use crate::{files, progress};
use anyhow::{Context, Result, ensure};
use std::path::PathBuf;
use whiteout_core::{GameLine, Move, Position};
use whiteout_game::san;

/// Counts the test positions in which an engine plays one of the `bm` moves, or mates at once.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  lab suite target/release/whiteout wac.epd --movetime 1")]
pub struct Args {
    /// A command or git:REVISION, with any UCI options after commas
    engine: String,
    /// EPD file
    suite: PathBuf,
    #[command(flatten)]
    pace: Pace,
}

fn read_case(record: &str) -> Result<(Position, Vec<Move>)> {
    let position = Position::from_epd(record)?;
    let answers = record
        .split(';')
        .find_map(|operation| Some(operation.split_once(" bm ")?.1))
        .context("there is no `bm`")?;
    let read = |text| san::read(&position, text).with_context(|| format!("bm {text}"));
    Ok((position, answers.split_whitespace().map(read).collect::<Result<_>>()?))
}

pub fn run(args: &Args) -> Result<()> {
    let text = files::read_text(&args.suite)?;
    let records = (1..).zip(text.lines()).filter(|(_, record)| !record.trim().is_empty());
    let read =
        |(line, record)| read_case(record).with_context(|| format!("{} line {line}", args.suite.display()));
    let cases = records.map(read).collect::<Result<Vec<_>>>()?;
    ensure!(!cases.is_empty(), "{} holds no positions", args.suite.display());

    let mut client = Client::start(&Spec::resolve(&args.engine)?)?;
    let (bar, clocks, mut solved) = (progress::bar(0, cases.len() as u64), args.pace.starting_clocks(), 0);
    for (position, answers) in &cases {
        client.new_game(position.has_chess960_castling())?;
        let mv = client
            .search(&GameLine::new(*position), args.pace.go(clocks, 0), args.pace.patience(clocks[0]))?
            .mv;
        if answers.contains(&mv) || position.after(mv).is_checkmate() {
            solved += 1;
        } else {
            progress::note(&bar, &format!("played {} in {}", san::write(position, mv), position.fen()));
        }
        bar.inc(1);
    }
    bar.finish_and_clear();
    println!("{solved} of {} solved", cases.len());
    Ok(())
}
