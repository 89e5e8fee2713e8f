//! What a self-play run has done so far: its state file, its log lines and its plots.

use super::learner::Losses;
use crate::{files, plot::Chart};
use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};
use std::{fmt, path::Path};
use whiteout_game::stats;

const FILE: &str = "progress.json";
const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
pub struct Generation {
    pub number: u64,
    pub positions: usize,
    pub seconds: f64,
    pub losses: Losses,
    /// The best generation before this one, and this one's share of the points against it.
    pub rival: u64,
    pub against_rival: f64,
    pub against_random: f64,
    /// Above generation 0. See [`Journal::elo`].
    pub elo: f64,
    pub losses_to_perfect_play: Option<usize>,
}

impl Generation {
    /// The best generation once this one has played. A tie goes to the one that has seen more.
    pub fn best(&self) -> u64 {
        if self.against_rival >= 0.5 { self.number } else { self.rival }
    }
}

impl fmt::Display for Generation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { number, positions, seconds, losses: [policy, value], rival, .. } = self;
        write!(
            f,
            "generation {number}: {positions} positions, {seconds:.0} s, policy loss {policy:.3}, value loss {value:.3}, "
        )?;
        let [against_rival, against_random] =
            [self.against_rival, self.against_random].map(|score| 100.0 * score);
        write!(
            f,
            "{against_rival:.0}% against generation {rival}, {against_random:.0}% against random, Elo about {:+.0}",
            self.elo
        )?;
        self.losses_to_perfect_play.map_or(Ok(()), |losses| write!(f, ", {losses} losses to perfect play"))
    }
}

#[derive(Serialize, Deserialize)]
pub struct Journal {
    version: u32,
    pub generations: Vec<Generation>,
}

impl Journal {
    pub fn open(folder: &Path) -> Result<Self> {
        let path = folder.join(FILE);
        let journal = if path.exists() {
            files::read_json(&path)?
        } else {
            Self { version: VERSION, generations: Vec::new() }
        };
        ensure!(journal.version == VERSION, "{} was written by a newer lab", path.display());
        Ok(journal)
    }

    pub fn best(&self) -> u64 {
        self.generations.last().map_or(0, Generation::best)
    }

    /// A rough Elo for generation `number`, from its `score` in `games` against the one of half its age.
    /// Neighbours are too close to measure, and their errors would add up.
    pub fn elo(&self, number: u64, score: f64, games: u64) -> f64 {
        let elder = self.generations.iter().find(|generation| generation.number == number / 2);
        // One draw more keeps a clean sweep finite.
        elder.map_or(0.0, |elder| elder.elo)
            + stats::elo_of((score * games as f64 + 0.5) / (games + 1) as f64)
    }

    pub fn minutes(&self) -> f64 {
        self.generations.iter().map(|generation| generation.seconds / 60.0).sum()
    }

    pub fn save(&self, folder: &Path) -> Result<()> {
        files::write_json(&folder.join(FILE), self)?;
        let series = |of: fn(&Generation) -> f64| {
            self.generations.iter().map(|generation| (generation.number as f64, of(generation))).collect()
        };
        Chart { title: "Progress", x_label: "generation", y_label: "Elo above generation 0" }.lines(
            &folder.join("progress.svg"),
            &[("a rough estimate", series(|generation| generation.elo))],
        )?;
        Chart { title: "Each generation in the arena", x_label: "generation", y_label: "score, %" }.lines(
            &folder.join("arena.svg"),
            &[
                ("against a random mover", series(|generation| 100.0 * generation.against_random)),
                ("against the best before it", series(|generation| 100.0 * generation.against_rival)),
            ],
        )?;
        Chart { title: "Training loss", x_label: "generation", y_label: "loss" }.lines(
            &folder.join("loss.svg"),
            &[
                ("policy", series(|generation| generation.losses[0])),
                ("value", series(|generation| generation.losses[1])),
            ],
        )
    }
}
