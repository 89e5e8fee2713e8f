//! Files of records. Each holds whole games of its own, so any shard can validate the others.

use super::Record;
use crate::files;
use anyhow::{Context, Result, bail, ensure};
use std::path::{Path, PathBuf};

const MAGIC: &[u8; 8] = b"WOUTDATA";
const VERSION: u32 = 1;
const HEADER_LEN: usize = 16;
const EXTENSION: &str = "data";

pub fn path(folder: &Path, index: u64) -> PathBuf {
    folder.join(format!("{index:05}.{EXTENSION}"))
}

pub fn write(path: &Path, records: &[Record]) -> Result<()> {
    let count = u32::try_from(records.len())?;
    files::write(
        path,
        &[MAGIC, &VERSION.to_le_bytes()[..], &count.to_le_bytes(), bytemuck::cast_slice(records)].concat(),
    )
}

/// The shards in these folders, in order; a path may also name one shard.
pub fn list(paths: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let mut shards = Vec::new();
    for path in paths {
        if path.is_file() {
            shards.push(path.clone());
            continue;
        }
        let entries = path.read_dir().with_context(|| format!("cannot read {}", path.display()))?;
        let mut found = entries.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
        found.retain(|file| file.extension().is_some_and(|extension| extension == EXTENSION));
        ensure!(
            !found.is_empty(),
            "{} holds no .{EXTENSION} files; `lab datagen` makes them",
            path.display()
        );
        found.sort();
        shards.extend(found);
    }
    Ok(shards)
}

pub fn read(shards: &[PathBuf]) -> Result<Vec<Record>> {
    let bytes: u64 = shards.iter().filter_map(|shard| shard.metadata().ok()).map(|data| data.len()).sum();
    let mut records = Vec::new();
    let fits = whiteout::memory::available_megabytes().is_none_or(|free| bytes >> 20 < free as u64);
    if !fits || records.try_reserve_exact(bytes as usize / size_of::<Record>()).is_err() {
        bail!("the data needs {} MB of memory, which is not free", bytes >> 20);
    }
    for shard in shards {
        records.extend_from_slice(
            decode(&files::read(shard)?).with_context(|| format!("cannot use {}", shard.display()))?,
        );
    }
    Ok(records)
}

fn decode(bytes: &[u8]) -> Result<&[Record]> {
    ensure!(bytes.len() >= HEADER_LEN && bytes.starts_with(MAGIC), "it is not Whiteout training data");
    let field = |at: usize| u32::from_le_bytes([bytes[at], bytes[at + 1], bytes[at + 2], bytes[at + 3]]);
    ensure!(field(8) == VERSION, "it has format version {}, and this lab reads version {VERSION}", field(8));
    let records: &[Record] = bytemuck::try_cast_slice(&bytes[HEADER_LEN..]).unwrap_or_default();
    ensure!(!records.is_empty() && records.len() == field(12) as usize, "it is cut short");
    ensure!(records.iter().all(|record| (2..=32).contains(&record.pieces())), "it is damaged");
    Ok(records)
}
