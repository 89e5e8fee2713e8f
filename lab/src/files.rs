//! Reading inputs with errors that name the file, and writing outputs whole or not at all.

use anyhow::{Context, Result, ensure};
use serde::{Serialize, de::DeserializeOwned};
use std::{fs, io::Read, path::Path, sync::Arc};
use whiteout_core::{Network, Position};
use whiteout_game::pgn;

pub fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).with_context(|| format!("cannot read {}", path.display()))
}

/// Replaces `path` in one step, so that an interrupted run leaves the old file or the new one.
pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    let mut partial = path.as_os_str().to_owned();
    partial.push(".partial");
    path.parent()
        .map_or(Ok(()), fs::create_dir_all)
        .and_then(|()| fs::write(&partial, bytes))
        .and_then(|()| fs::rename(&partial, path))
        .with_context(|| format!("cannot write {}", path.display()))
}

pub fn write_json(path: &Path, value: &impl Serialize) -> Result<()> {
    write(path, &serde_json::to_vec_pretty(value)?)
}

pub fn read_json<T: DeserializeOwned>(path: &Path) -> Result<T> {
    serde_json::from_slice(&read(path)?).with_context(|| format!("{} is damaged", path.display()))
}

/// Records the settings of a resumable job, or checks them against the record, so that one folder
/// never mixes the output of two jobs.
pub fn claim_folder(folder: &Path, settings: &impl Serialize) -> Result<()> {
    let (path, settings) =
        (folder.join("settings.json"), serde_json::json!({ "version": 1, "settings": settings }));
    if !path.exists() {
        return write_json(&path, &settings);
    }
    let earlier: serde_json::Value = read_json(&path)?;
    ensure!(earlier["version"] == 1, "{} was written by a newer lab", path.display());
    let (old, new) = (&earlier["settings"], &settings["settings"]);
    for (name, value) in old.as_object().into_iter().flatten() {
        ensure!(
            new[name] == *value,
            "{} holds a run with {name} = {value}, not {}: repeat its settings to resume, or choose another folder",
            folder.display(),
            new[name]
        );
    }
    Ok(())
}

pub fn read_network(path: &Path) -> Result<Arc<Network>> {
    Ok(Arc::new(Network::from_bytes(&read(path)?).with_context(|| format!("cannot use {}", path.display()))?))
}

/// The text of a file in any common encoding, which may be compressed with zstd.
pub fn read_text(path: &Path) -> Result<String> {
    let mut bytes = read(path)?;
    if path.extension().is_some_and(|extension| extension == "zst") {
        let mut plain = Vec::new();
        let limit = pgn::MAX_BYTES as u64 + 1;
        zstd::Decoder::new(&bytes[..])?
            .take(limit)
            .read_to_end(&mut plain)
            .with_context(|| format!("cannot unpack {}", path.display()))?;
        bytes = plain;
    }
    pgn::decode(&bytes).with_context(|| format!("cannot read {}", path.display()))
}

/// Reads one EPD or FEN a line.
pub fn read_openings(path: &Path) -> Result<Vec<Position>> {
    let openings = Position::from_epd_lines(&read_text(path)?)
        .map_err(|(line, error)| anyhow::anyhow!("{} line {line}: {error}", path.display()))?;
    ensure!(!openings.is_empty(), "{} holds no positions", path.display());
    Ok(openings)
}
