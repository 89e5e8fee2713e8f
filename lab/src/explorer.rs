//! `lab explorer`.

use crate::{files, progress};
use anyhow::{Result, ensure};
use std::path::PathBuf;
use whiteout_core::Position;
use whiteout_game::explorer::{CLUB_BANDS, Counter, MASTERS, club_band};
use whiteout_game::{pgn, tree::Game};

/// Builds the files of the site's opening explorer.
///
/// The same games and settings always give the same files.
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  lab explorer --masters masters/2*.pgn.zst --club humans/lichess-*.pgn.zst --out book/explorer"
)]
pub struct Args {
    /// PGN or .pgn.zst files of master games
    #[arg(long, value_name = "FILE", num_args = 1.., required = true)]
    masters: Vec<PathBuf>,
    /// Likewise of club games, which are sorted by the players' mean rating
    #[arg(long, value_name = "FILE", num_args = 1.., required = true)]
    club: Vec<PathBuf>,
    #[arg(long, value_name = "FOLDER")]
    out: PathBuf,
    /// A position must have been met in this many games
    #[arg(long, default_value_t = 5)]
    min_games: usize,
}

pub fn run(args: &Args) -> Result<()> {
    let mut masters = Counter::default();
    each_game(&args.masters, |game| masters.add(game))?;
    write(args, MASTERS, masters)?;

    let mut bands = CLUB_BANDS.map(|_| Counter::default());
    each_game(&args.club, |game| {
        let rating = |tag| game.tag(tag)?.parse::<u16>().ok().map(u32::from);
        if let Some((white, black)) = rating("WhiteElo").zip(rating("BlackElo")) {
            bands[club_band((white + black) / 2)].add(game);
        }
    })?;
    CLUB_BANDS.into_iter().zip(bands).try_for_each(|((name, _), counter)| write(args, name, counter))
}

/// Visits the games that begin in the usual position.
fn each_game(paths: &[PathBuf], mut visit: impl FnMut(&Game)) -> Result<()> {
    let (bar, start) = (progress::bar(0, paths.len() as u64), Position::default());
    for path in paths {
        for entry in pgn::Reader::new(&files::read_text(path)?) {
            match entry.game {
                Ok(game) if game[Game::ROOT].position == start => visit(&game),
                Ok(_) => {}
                Err(error) => progress::note(&bar, &format!("skipped a game: {} {error}", path.display())),
            }
        }
        bar.inc(1);
    }
    bar.finish_and_clear();
    Ok(())
}

fn write(args: &Args, name: &str, counter: Counter) -> Result<()> {
    let (games, explorer) = (counter.games, counter.finish(args.min_games));
    ensure!(
        explorer.positions() > 0,
        "no position comes up {} times in the {games} games for {name}",
        args.min_games
    );
    println!("{name}: {} positions from {games} games", explorer.positions());
    files::write(&args.out.join(format!("{name}.explorer")), &explorer.to_bytes())
}
