//! `whiteout import`.

use super::input::{self, printable};
use anyhow::Result;
use serde_json::{Value, json};
use std::io::Write;
use std::path::PathBuf;
use whiteout_core::Color;
use whiteout_game::{pgn, tree::Game};

/// Checks the games of a PGN file, and lists them
///
/// A bad game is reported with its move and line, and the others still load. A game that loads may have
/// warnings. The exit status is 1 if any was bad.
#[derive(clap::Args)]
pub struct Args {
    /// The PGN file, or - for standard input
    file: PathBuf,
    /// Print one JSON object a line, one for each game
    #[arg(long)]
    json: bool,
}

/// The fields with which every command's JSON for a game begins.
pub fn identity(game: &Game) -> Value {
    let name = |tag| game.tag(tag).unwrap_or("?");
    json!({ "white": name("White"), "black": name("Black"), "result": game.outcome.text() })
}

pub fn headline(game: &Game) -> String {
    printable(&format!(
        "{} - {}, {}",
        game.player(Color::White),
        game.player(Color::Black),
        game.outcome.text()
    ))
}

pub fn refusal(number: usize, error: &pgn::GameError, as_json: bool) -> String {
    if as_json {
        json!({ "error": error.to_string() }).to_string()
    } else {
        format!("Game {number} is refused: {error}")
    }
}

/// A game's JSON line, with a `warnings` field if there are any.
pub fn json_line(mut object: Value, warnings: &[pgn::Warning]) -> String {
    if !warnings.is_empty() {
        object["warnings"] = warnings.iter().map(ToString::to_string).collect();
    }
    object.to_string()
}

pub fn warning_line(number: usize, warning: &pgn::Warning) -> String {
    format!("Warning for game {number}: {warning}")
}

pub fn run(args: &Args) -> Result<()> {
    let entries = input::Input::open(&args.file)?.games();
    let mut output = std::io::BufWriter::new(std::io::stdout().lock());
    let (mut games, mut refused) = (0, 0);
    for entry in entries {
        let entry = entry?;
        games += 1;
        refused += usize::from(entry.game.is_err());
        let line = match entry.game {
            Err(error) => refusal(games, &error, args.json),
            Ok(game) if args.json => {
                let mut object = identity(&game);
                object["plies"] = game.main_line().count().into();
                object["final_fen"] = game[game.end()].position.fen().into();
                json_line(object, &entry.warnings)
            }
            Ok(game) => format!("Game {games}: {}, {} plies", headline(&game), game.main_line().count()),
        };
        writeln!(output, "{line}")?;
        for warning in entry.warnings.iter().filter(|_| !args.json) {
            writeln!(output, "{}", warning_line(games, warning))?;
        }
    }
    output.flush()?;
    input::conclude(&args.file, games, refused)
}
