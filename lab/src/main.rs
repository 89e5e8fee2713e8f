//! The lab: makes Whiteout's data and nets, and measures the engine.

mod arena;
mod book;
mod coaching;
mod data;
mod explorer;
mod files;
mod fits;
mod ordering;
mod people;
mod plot;
mod progress;
mod puzzle_file;
mod train;
mod tune;
mod wdl;
#[cfg(feature = "deep")]
mod zero;
#[cfg(not(feature = "deep"))]
#[path = "zero/absent.rs"]
mod zero;

use clap::Parser;
use std::process::ExitCode;

#[global_allocator]
static ALLOCATOR: whiteout::memory::HugePages = whiteout::memory::HugePages;

/// Makes Whiteout's data and nets, and measures the engine.
#[derive(Parser)]
#[command(name = "lab", version)]
enum Command {
    Datagen(data::generate::Args),
    Relabel(data::relabel::Args),
    Train(train::Args),
    OrderingData(ordering::gather::Args),
    Ordering(ordering::train::Args),
    Tune(tune::Args),
    Wdl(wdl::Args),
    Book(book::Args),
    Explorer(explorer::Args),
    ScoreMap(coaching::score_map::Args),
    Motifs(coaching::motifs::Args),
    Policy(people::policy::Args),
    Levels(people::levels::Args),
    Baselines(people::baselines::Args),
    Odds(people::odds::Args),
    Puzzles(people::puzzles::Args),
    Match(arena::duel::MatchArgs),
    Sprt(arena::duel::SprtArgs),
    Elo(arena::gauntlet::Args),
    Spsa(arena::spsa::Args),
    Speed(arena::speed::Args),
    Suite(arena::suite::Args),
    Zero(zero::Args),
}

fn main() -> ExitCode {
    let result = match Command::parse() {
        Command::Datagen(args) => data::generate::run(&args),
        Command::Relabel(args) => data::relabel::run(&args),
        Command::Train(args) => train::run(&args),
        Command::OrderingData(args) => ordering::gather::run(&args),
        Command::Ordering(args) => ordering::train::run(&args),
        Command::Tune(args) => tune::run(&args),
        Command::Wdl(args) => wdl::run(&args),
        Command::Book(args) => book::run(&args),
        Command::Explorer(args) => explorer::run(&args),
        Command::ScoreMap(args) => coaching::score_map::run(&args),
        Command::Motifs(args) => coaching::motifs::run(&args),
        Command::Policy(args) => people::policy::run(&args),
        Command::Levels(args) => people::levels::run(&args),
        Command::Baselines(args) => people::baselines::run(&args),
        Command::Odds(args) => people::odds::run(&args),
        Command::Puzzles(args) => people::puzzles::run(&args),
        Command::Match(args) => arena::duel::run_match(&args),
        Command::Sprt(args) => arena::duel::run_sprt(&args),
        Command::Elo(args) => arena::gauntlet::run(&args),
        Command::Spsa(args) => arena::spsa::run(&args),
        Command::Speed(args) => arena::speed::run(&args),
        Command::Suite(args) => arena::suite::run(&args),
        Command::Zero(args) => zero::run(&args),
    };
    if let Err(error) = &result {
        eprintln!("error: {error:#}");
    }
    ExitCode::from(u8::from(result.is_err()))
}
