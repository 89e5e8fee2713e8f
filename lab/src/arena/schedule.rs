//! Playing pairs of games side by side, and keeping their results.

use super::client::{Client, Spec};
use super::referee::{self, Pace};
use crate::{files, progress};
use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use whiteout_core::{Color, Position, Random};
use whiteout_game::stats::Pentanomial;
use whiteout_game::{pgn, tree::Outcome};

/// How games are played.
#[derive(clap::Args, Serialize)]
pub struct Conditions {
    #[command(flatten)]
    #[serde(flatten)]
    pace: Pace,
    /// EPD file; each position is played with both colours
    #[arg(long, value_name = "FILE")]
    openings: PathBuf,
    /// Play every game to its end
    #[arg(long)]
    no_adjudication: bool,
    /// For the order of the openings
    #[arg(long, default_value_t = 1)]
    pub seed: u64,
    /// Games at a time
    #[arg(long, default_value = "1", value_parser = clap::value_parser!(u16).range(1..))]
    #[serde(skip)]
    concurrency: u16,
}

/// Two games from one opening.
#[derive(Clone, Serialize, Deserialize)]
pub struct Pair {
    pub index: u64,
    /// The first engine's.
    pub half_points: [u8; 2],
    /// The first engine's, then the second's.
    pub faults: [Vec<String>; 2],
    #[serde(skip)]
    pgn: String,
}

/// Two running engines.
pub struct Table<'a> {
    specs: &'a [Spec; 2],
    conditions: &'a Conditions,
    openings: &'a [Position],
    clients: [Client; 2],
}

impl Table<'_> {
    /// Plays pair number `index`. `prepare` is given each engine, with its number, before each game.
    pub fn play_pair(
        &mut self,
        index: u64,
        prepare: impl Fn(usize, &mut Client) -> Result<()>,
    ) -> Result<Pair> {
        let mut pair = Pair { index, half_points: [0; 2], faults: Default::default(), pgn: String::new() };
        for first_color in Color::ALL {
            self.clients.iter_mut().enumerate().try_for_each(|(number, client)| prepare(number, client))?;
            let [first, second] = &mut self.clients;
            let seats = if first_color == Color::White { [first, second] } else { [second, first] };
            let opening = self.openings[index as usize % self.openings.len()];
            let mut played =
                referee::play(seats, opening, &self.conditions.pace, !self.conditions.no_adjudication)?;
            let engine_of = |color: Color| usize::from(color != first_color);
            if let Some((color, fault)) = played.fault {
                pair.faults[engine_of(color)].push(fault);
                self.clients[engine_of(color)] = Client::start(&self.specs[engine_of(color)])?;
            }
            pair.half_points[first_color.index()] = match played.game.outcome {
                Outcome::Win(winner) => 2 * u8::from(winner == first_color),
                Outcome::Draw | Outcome::Unknown => 1,
            };
            played.game.set_tag("Round", format!("{}.{}", index + 1, first_color.index() + 1));
            for color in Color::ALL {
                played.game.set_tag(&color.to_string(), &self.specs[engine_of(color)].name);
            }
            pair.pgn += &pgn::write(&played.game);
        }
        Ok(pair)
    }
}

impl Conditions {
    /// Calls `work` again and again at each table, until it returns false there or fails anywhere.
    pub fn at_tables(
        &self,
        specs: &[Spec; 2],
        work: impl Fn(&mut Table) -> Result<bool> + Sync,
    ) -> Result<()> {
        let mut openings = files::read_openings(&self.openings)?;
        Random::new(self.seed).shuffle(&mut openings);
        let failure = Mutex::new(None);
        let run_table = || -> Result<()> {
            let mut table = Table {
                specs,
                conditions: self,
                openings: &openings,
                clients: [Client::start(&specs[0])?, Client::start(&specs[1])?],
            };
            while locked(&failure).is_none() && work(&mut table)? {}
            Ok(())
        };
        std::thread::scope(|scope| {
            for _ in 0..self.concurrency {
                scope.spawn(|| run_table().map_err(|error| *locked(&failure) = Some(error)));
            }
        });
        locked(&failure).take().map_or(Ok(()), Err)
    }

    /// Plays up to `pairs` pairs, until `is_over`. With a `folder`, earlier pairs count and new ones are saved.
    pub fn play_match(
        &self,
        specs: &[Spec; 2],
        pairs: u64,
        folder: Option<&Path>,
        is_over: impl Fn(&Results) -> bool + Sync,
    ) -> Result<Results> {
        let mut results = Results::default();
        if let Some(folder) = folder {
            files::claim_folder(
                folder,
                &serde_json::json!({ "first": specs[0].name, "second": specs[1].name, "conditions": self }),
            )?;
            if folder.join("pairs.json").exists() {
                results = Results(files::read_json(&folder.join("pairs.json"))?);
            }
        }
        let done: std::collections::HashSet<u64> = results.0.iter().map(|pair| pair.index).collect();
        let bar = progress::bar(2 * done.len() as u64, 2 * pairs);
        let (results, waiting) =
            (Mutex::new(results), Mutex::new((0..pairs).filter(|index| !done.contains(index))));
        self.at_tables(specs, |table| {
            let Some(index) = locked(&waiting).next().filter(|_| !is_over(&locked(&results))) else {
                return Ok(false);
            };
            let mut pair = table.play_pair(index, |_, _| Ok(()))?;
            let (games, mut results) = (std::mem::take(&mut pair.pgn), locked(&results));
            results.0.push(pair);
            if let Some(folder) = folder {
                let path = folder.join("games.pgn");
                let file = std::fs::File::options().create(true).append(true).open(&path);
                file.and_then(|mut file| file.write_all(games.as_bytes()))
                    .with_context(|| format!("cannot write {}", path.display()))?;
                files::write_json(&folder.join("pairs.json"), &results.0)?;
            }
            bar.inc(2);
            bar.set_message(format!("Elo {}", results.pentanomial().elo()));
            Ok(true)
        })?;
        bar.finish_and_clear();
        Ok(std::mem::take(&mut locked(&results)))
    }
}

/// A panic ends the whole program, so a poisoned lock is never seen.
pub fn locked<T>(mutex: &Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
}

#[derive(Default)]
pub struct Results(Vec<Pair>);

impl Results {
    pub fn pentanomial(&self) -> Pentanomial {
        let mut counts = Pentanomial::default();
        self.0.iter().for_each(|pair| counts.add(pair.half_points));
        counts
    }
}

impl std::fmt::Display for Results {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let games = |half_points| {
            self.0.iter().flat_map(|pair| pair.half_points).filter(|&points| points == half_points).count()
        };
        let counts = self.pentanomial();
        let (total, percent) = (2 * counts.pairs(), 100.0 * counts.score());
        write!(
            f,
            "{total} games +{} ={} -{}, {percent:.1}%, Elo {}, pairs {:?}",
            games(2),
            games(1),
            games(0),
            counts.elo(),
            counts.0
        )?;
        for (number, engine) in ["first", "second"].into_iter().enumerate() {
            let faults: Vec<&String> = self.0.iter().flat_map(|pair| &pair.faults[number]).collect();
            if let Some(example) = faults.first() {
                write!(f, "\nthe {engine} engine forfeited {} of them, first with: {example}", faults.len())?;
            }
        }
        Ok(())
    }
}
