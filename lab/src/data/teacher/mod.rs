//! Stockfish's networks as teachers: their static evaluations label positions.
//!
//! The files are inputs to the lab only. docs/nets.md says where to get them.

mod layers;
mod pieces;
mod reader;
mod relations;
mod v15;
mod v19;

use crate::files;
use anyhow::{Context, Result};
use std::path::Path;
use whiteout_core::Position;
use whiteout_core::internals::UNITS_PER_LOGIT;

/// Neurons for each perspective, and output heads, in both networks.
const WIDTH: usize = 1024;
const HEADS: usize = 8;

pub enum Teacher {
    V15(v15::Network),
    V19(v19::Network),
}

impl Teacher {
    /// Reads Stockfish 15.1's network, or Stockfish 19's from the WebAssembly module that holds it.
    pub fn read(path: &Path) -> Result<Self> {
        let file = files::read(path)?;
        let teacher = match file.starts_with(b"\0asm") {
            true => v19::Network::from_module(&file).map(Self::V19),
            false => v15::Network::from_bytes(&file).map(Self::V15),
        };
        teacher.with_context(|| format!("cannot use {}", path.display()))
    }
}

/// One thread's use of a teacher. It is quickest on positions that resemble the ones before.
pub enum Labeller<'a> {
    V15(v15::Evaluator<'a>),
    V19(v19::Evaluator<'a>),
}

impl<'a> Labeller<'a> {
    pub fn new(teacher: &'a Teacher) -> Self {
        match teacher {
            Teacher::V15(network) => Self::V15(v15::Evaluator::new(network)),
            Teacher::V19(network) => Self::V19(v19::Evaluator::new(network)),
        }
    }

    /// The teacher's value for the side to move, in our evaluation units. The divisors give both
    /// teachers' labels the same spread.
    pub fn value(&mut self, position: &Position) -> i32 {
        match self {
            Self::V15(evaluator) => v15::evaluate(evaluator, position) * UNITS_PER_LOGIT / 395,
            Self::V19(evaluator) => v19::evaluate(evaluator, position) * UNITS_PER_LOGIT / 465,
        }
    }
}

/// The mean value of one or more teachers.
pub fn mean_value(labellers: &mut [Labeller], position: &Position) -> i32 {
    labellers.iter_mut().map(|labeller| labeller.value(position)).sum::<i32>() / labellers.len() as i32
}
