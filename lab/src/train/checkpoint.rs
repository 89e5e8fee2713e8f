//! The state of a training run: a line of JSON, then every row with its optimiser state.

use super::model::Model;
use crate::files;
use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use std::path::Path;

const FILE: &str = "checkpoint.bin";
/// Version 2 adds the rows of relations, and version 3 those of a head. They are otherwise version 1.
const VERSION: u32 = 3;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Report {
    pub samples: u64,
    pub training: f64,
    pub validation: f64,
}

#[derive(Serialize, Deserialize)]
pub struct History {
    version: u32,
    pub step: u64,
    pub reports: Vec<Report>,
}

pub fn save(folder: &Path, model: &mut Model, history: &History) -> Result<()> {
    // Loading rounds afresh, so a run that goes on must do the same to stay identical with it.
    model.round_all();
    let mut bytes = serde_json::to_vec(history)?;
    bytes.push(b'\n');
    model.rows().for_each(|rows| bytes.extend_from_slice(bytemuck::cast_slice(rows)));
    files::write(&folder.join(FILE), &bytes)
}

/// Restores `model` from the folder's checkpoint, if it has one.
pub fn load(folder: &Path, model: &mut Model) -> Result<History> {
    let path = folder.join(FILE);
    if !path.exists() {
        return Ok(History { version: VERSION, step: 0, reports: Vec::new() });
    }
    restore(&files::read(&path)?, model).with_context(|| format!("cannot resume from {}", path.display()))
}

fn restore(bytes: &[u8], model: &mut Model) -> Result<History> {
    let header_len = bytes.iter().position(|&byte| byte == b'\n').context("it is damaged")?;
    let history: History = serde_json::from_slice(&bytes[..header_len]).context("it is damaged")?;
    ensure!(
        (1..=VERSION).contains(&history.version),
        "it has format version {}, and this lab reads versions up to {VERSION}",
        history.version
    );
    let mut rest = &bytes[header_len + 1..];
    ensure!(
        rest.len() == model.rows().map(|rows| size_of_val(rows)).sum::<usize>(),
        "it is cut short or of another shape"
    );
    for rows in model.rows() {
        let (own, later) = rest.split_at(size_of_val(rows));
        bytemuck::cast_slice_mut(rows).copy_from_slice(own);
        rest = later;
    }
    model.round_all();
    Ok(history)
}
