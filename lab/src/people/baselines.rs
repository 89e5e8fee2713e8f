//! `lab baselines`: how well people of each rating play, from games that lichess has analysed.

use crate::files;
use anyhow::{Result, ensure};
use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::PathBuf;
use whiteout_core::Color;
use whiteout_game::baselines::{BAND, BLUNDER, HEADER, WON};
use whiteout_game::chances::{CEILING, win_percent};
use whiteout_game::pgn;
use whiteout_game::review::accuracy;
use whiteout_game::tree::{Game, Outcome};

/// A band with fewer says too little.
const LEAST_GAMES: f64 = 500.0;

/// Writes the accuracy, blunders, wins from won games and saves from lost ones of each rating band.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  lab baselines rapid.pgn.zst --out game/src/baselines.tsv")]
pub struct Args {
    /// Games with lichess ratings, and its evaluation after each move
    games: PathBuf,
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
}

/// A sum, and how many it is of.
#[derive(Clone, Copy, Default)]
struct Mean(f64, f64);

/// White's winning chances at the start and after each move, if all are known.
fn chances(game: &Game) -> Option<Vec<f64>> {
    let after = game.main_line().map(|node| {
        let position = &game[node].position;
        if position.is_checkmate() {
            return Some(win_percent(position.side_to_move().pick(-CEILING, CEILING)));
        }
        let text = game[node].notes.comment.split_once("[%eval ")?.1.split([']', ',']).next()?;
        Some(win_percent(match text.strip_prefix('#') {
            Some(moves) => CEILING.copysign(moves.parse().ok()?),
            None => 100.0 * text.parse::<f64>().ok()?,
        }))
    });
    [Some(50.0)].into_iter().chain(after).collect()
}

fn figures(game: &Game, white: &[f64], side: Color) -> [Option<f64>; 4] {
    let own = |ply: usize| side.pick(white[ply], 100.0 - white[ply]);
    let plies = |mover: Color| (mover.index()..white.len() - 1).step_by(2);
    let was_won = plies(side).any(|ply| own(ply).round() >= WON.into());
    let was_lost = plies(!side).any(|ply| (100.0 - own(ply)).round() >= WON.into());
    [
        accuracy::of_plies(white, plies(side).map(|ply| (ply, side))),
        Some(plies(side).filter(|&ply| own(ply) - own(ply + 1) >= BLUNDER.into()).count() as f64),
        was_won.then(|| 100.0 * f64::from(game.outcome == Outcome::Win(side))),
        was_lost.then(|| 100.0 * f64::from(game.outcome != Outcome::Win(!side))),
    ]
}

pub fn run(args: &Args) -> Result<()> {
    let mut bands = BTreeMap::<u32, [Mean; 4]>::new();
    let text = files::read_text(&args.games)?;
    for game in pgn::Reader::new(&text).filter_map(|entry| entry.game.ok()) {
        let Some(white) = chances(&game).filter(|_| game.outcome != Outcome::Unknown) else { continue };
        for side in Color::ALL {
            let Some(rating) = game.tag(&format!("{side}Elo")).and_then(|text| text.parse::<u32>().ok())
            else {
                continue;
            };
            let means = bands.entry(rating / BAND * BAND).or_default();
            for (mean, figure) in means.iter_mut().zip(figures(&game, &white, side)) {
                *mean = figure.map_or(*mean, |figure| Mean(mean.0 + figure, mean.1 + 1.0));
            }
        }
    }
    bands.retain(|_, means| means[1].1 >= LEAST_GAMES);
    ensure!(!bands.is_empty(), "no rating band has {LEAST_GAMES} games with an evaluation after each move");
    let mut table = String::from(HEADER);
    for (band, means) in bands {
        let [accuracy, blunders, converted, saved] = means.map(|Mean(sum, count)| sum / count.max(1.0));
        writeln!(table, "{band}\t{}\t{accuracy:.1}\t{blunders:.2}\t{converted:.1}\t{saved:.1}", means[1].1)?;
    }
    files::write(&args.out, table.as_bytes())
}
