//! The command line.

mod import;
mod input;
mod play;
mod report;
mod review;

use anyhow::{Result, ensure};
use clap::Parser;
use whiteout::stdio::StdioPort;
use whiteout_core::uci::{self, Session};

/// A strong, small chess engine. With no arguments it speaks UCI.
#[derive(Parser)]
#[command(
    name = "whiteout",
    version,
    after_help = "Quoted UCI commands are run in turn:\n  whiteout \"position startpos moves e2e4\" \"go depth 20\""
)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Searches fixed positions, and prints the nodes and the speed
    Bench {
        /// A depth, and a kernel such as scalar, sse2 or avx2
        settings: Vec<String>,
    },
    Play(play::Args),
    Import(import::Args),
    Review(review::Args),
    #[command(external_subcommand)]
    Script(Vec<String>),
}

pub fn run() -> Result<()> {
    let port = match Cli::parse().command {
        None => StdioPort::interactive(),
        Some(Command::Bench { settings }) => {
            StdioPort::scripted(vec![format!("bench {}", settings.join(" "))])
        }
        Some(Command::Play(args)) => return play::run(&args),
        Some(Command::Import(args)) => return import::run(&args),
        Some(Command::Review(args)) => return review::run(&args),
        Some(Command::Script(words)) => {
            let commands =
                if words.iter().any(|word| word.contains(' ')) { words } else { vec![words.join(" ")] };
            let is_extra = |word: &str| ["d", "eval", "go", "bench", "genfens", "spsa"].contains(&word);
            let known = !matches!(uci::Command::parse(&commands[0]), uci::Command::Other(words) if !words.first().is_some_and(|word| is_extra(word)));
            ensure!(known, "'{}' is not a command; see whiteout --help", commands[0]);
            StdioPort::scripted(commands)
        }
    };
    let session = Session::new(whiteout_nets::EVALUATION, whiteout::host::fresh_seed())?;
    session.with_policy(whiteout_nets::POLICY).with_book(whiteout_book::MASTERS).run(&port);
    Ok(())
}
