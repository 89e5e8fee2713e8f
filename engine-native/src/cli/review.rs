//! `whiteout review`.

use super::{import, input, report};
use anyhow::{Context, Result, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use indicatif::{ProgressBar, ProgressStyle};
use std::collections::BTreeMap;
use std::fs::File;
use std::io::Write;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::{Mutex, mpsc};
use std::thread;
use whiteout::host::STACK_BYTES;
use whiteout::reviewer::{Knowledge, Reviewer};
use whiteout_game::pgn::{self, Entry};
use whiteout_game::review::Effort;

/// Reviews the games of a PGN file: accuracy, turning points and why
///
/// The results do not depend on the number of threads, and equal those of the site.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  whiteout review game.pgn\n  whiteout review games.pgn --effort deep --pgn annotated.pgn"
)]
pub struct Args {
    /// The PGN file, or - for standard input
    file: PathBuf,
    /// How hard to look
    #[arg(long, default_value = "standard", value_parser = PossibleValuesParser::new(Effort::ALL.map(Effort::name)).map(effort_named))]
    effort: Effort,
    /// Print one JSON object a line, one for each game
    #[arg(long)]
    json: bool,
    /// Write the games with comments to this file; without one, print them instead of the report
    #[arg(long, value_name = "FILE", num_args = 0..=1, default_missing_value = "-")]
    pgn: Option<PathBuf>,
    /// Games at a time [default: all cores]
    #[arg(long)]
    threads: Option<NonZeroUsize>,
}

fn effort_named(name: String) -> Effort {
    Effort::ALL.into_iter().find(|effort| effort.name() == name).unwrap_or_default()
}

/// What one game adds to the outputs. A refused game has no PGN.
struct Outputs {
    report: String,
    pgn: Option<String>,
    /// Lines for standard error.
    warnings: Vec<String>,
}

pub fn run(args: &Args) -> Result<()> {
    let source = input::Input::open(&args.file)?;
    let prints_pgn = args.pgn.as_ref().is_some_and(|path| path.as_os_str() == "-");
    ensure!(!(prints_pgn && args.json), "--json and --pgn cannot both print: give --pgn a file");
    let total = source.count_games()?;
    let mut entries = source.games();
    // Each thread gets a first game. A bad input is refused here, before any file is written.
    let threads = args.threads.or(thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get);
    let first: Vec<Entry> = entries.by_ref().take(threads).collect::<Result<_>>()?;
    input::conclude(&args.file, first.len(), 0)?;
    let mut pgn_file =
        args.pgn.as_ref().filter(|_| !prints_pgn).map(|path| create_output(path, args)).transpose()?;

    let progress = if total.is_some() { "{bar:30} {pos}/{len}" } else { "{pos}" };
    let style = ProgressStyle::with_template(&format!("{{spinner}} {progress} games, {{elapsed}}"))?;
    let bar = ProgressBar::new(total.unwrap_or_default() as u64).with_style(style);
    let (mut games, mut refused) = (0, 0);
    review_in_order(first.len(), first.into_iter().map(Ok).chain(entries), args, &bar, |outputs| {
        games += 1;
        refused += usize::from(outputs.pgn.is_none());
        bar.inc(1);
        for warning in &outputs.warnings {
            bar.suspend(|| writeln!(std::io::stderr(), "{warning}"))?;
        }
        if let Some((file, pgn)) = pgn_file.as_mut().zip(outputs.pgn.as_ref()) {
            file.write_all(pgn.as_bytes()).context("cannot write the annotated games")?;
        }
        Ok(bar.suspend(|| match outputs.pgn {
            Some(pgn) if prints_pgn => write!(std::io::stdout(), "{pgn}"),
            None if prints_pgn => writeln!(std::io::stderr(), "{}", outputs.report),
            _ => writeln!(std::io::stdout(), "{}", outputs.report),
        })?)
    })?;
    bar.finish_and_clear();
    input::conclude(&args.file, games, refused)
}

fn create_output(path: &PathBuf, args: &Args) -> Result<File> {
    let is_input =
        path.canonicalize().is_ok_and(|output| args.file.canonicalize().is_ok_and(|input| input == output));
    ensure!(
        !is_input,
        "--pgn names the input file, whose games an interrupted review would lose: choose another"
    );
    File::create(path).with_context(|| format!("cannot write {}", path.display()))
}

/// Reviews games side by side, and hands each to `deliver` in the order of the file.
fn review_in_order(
    threads: usize,
    entries: impl Iterator<Item = Result<Entry>> + Send,
    args: &Args,
    bar: &ProgressBar,
    mut deliver: impl FnMut(Outputs) -> Result<()>,
) -> Result<()> {
    let knowledge = Knowledge::built_in()?;
    let entries = Mutex::new((1..).zip(entries));
    thread::scope(|scope| {
        let (sender, results) = mpsc::channel();
        for _ in 0..threads {
            let (mut reviewer, sender, entries) = (Reviewer::new(&knowledge)?, sender.clone(), &entries);
            thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, move || {
                let mut taken = std::iter::from_fn(|| entries.lock().ok()?.next());
                taken.try_for_each(|(number, entry)| {
                    let outputs = entry.and_then(|entry| review_one(number, entry, &mut reviewer, args, bar));
                    sender.send((number, outputs)).ok()
                })
            })?;
        }
        drop(sender);
        let (mut waiting, mut next) = (BTreeMap::new(), 1);
        for (number, outputs) in results {
            waiting.insert(number, outputs);
            while let Some(outputs) = waiting.remove(&next) {
                deliver(outputs?)?;
                next += 1;
            }
        }
        Ok(())
    })
}

fn review_one(
    number: usize,
    entry: Entry,
    reviewer: &mut Reviewer,
    args: &Args,
    bar: &ProgressBar,
) -> Result<Outputs> {
    let review = match entry.game {
        Ok(game) => reviewer.review(game, args.effort, || bar.tick()),
        Err(error) => {
            let report = import::refusal(number, &error, args.json);
            return Ok(Outputs { report, pgn: None, warnings: Vec::new() });
        }
    };
    let summary = review.summary().context("the review is incomplete")?;
    let report = if args.json {
        import::json_line(report::json(&review, &summary), &entry.warnings)
    } else {
        report::text(number, &review, &summary)
    };
    let warnings = entry.warnings.iter().map(|warning| import::warning_line(number, warning)).collect();
    Ok(Outputs { report, pgn: Some(pgn::write(&review.annotated())), warnings })
}
