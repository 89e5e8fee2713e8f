//! `lab relabel`.

use super::teacher::{Labeller, Teacher, mean_value};
use super::{Record, shards};
use crate::{files, progress};
use anyhow::{Context, Result};
use rayon::prelude::*;
use std::path::PathBuf;

/// Gives existing positions another teacher's labels, or the mean of several teachers'.
///
/// Run the same command again to resume.
#[derive(clap::Args, serde::Serialize)]
#[command(after_help = "Examples:
  lab relabel data/by-19 --data data/first --teacher stockfish-19-single.wasm
  lab relabel data/by-both --data data/first --teacher teacher.nnue --teacher stockfish-19-single.wasm")]
pub struct Args {
    /// Folder for the new shards
    #[serde(skip)]
    folder: PathBuf,
    /// Folders of shards, or single shards
    #[arg(long, required = true, num_args = 1..)]
    data: Vec<PathBuf>,
    /// Stockfish 15.1's network, or Stockfish 19's WebAssembly module; may be repeated
    #[arg(long, required = true, value_name = "FILE")]
    teacher: Vec<PathBuf>,
    /// [default: all cores]
    #[arg(long)]
    #[serde(skip)]
    threads: Option<usize>,
}

pub fn run(args: &Args) -> Result<()> {
    let teachers = args.teacher.iter().map(|path| Teacher::read(path)).collect::<Result<Vec<_>>>()?;
    let sources = shards::list(&args.data)?;
    files::claim_folder(&args.folder, args)?;
    let relabel = |(index, source): (usize, &PathBuf)| {
        let target = shards::path(&args.folder, index as u64);
        if target.exists() {
            return Ok(());
        }
        let mut labellers: Vec<Labeller> = teachers.iter().map(Labeller::new).collect();
        let mut records = shards::read(std::slice::from_ref(source))?;
        for record in &mut records {
            let position = record.position().with_context(|| format!("{} is damaged", source.display()))?;
            let labelled = Record::new(&position, mean_value(&mut labellers, &position));
            *record = record.result().map_or(labelled, |result| labelled.with_result(result));
        }
        shards::write(&target, &records)
    };
    progress::thread_pool(args.threads)?
        .install(|| sources.iter().enumerate().par_bridge().try_for_each(relabel))?;
    println!("{} holds {} shards", args.folder.display(), sources.len());
    Ok(())
}
