//! Rated games, split once and for all into those for training, for fitting and for checking.

use crate::files;
use anyhow::{Result, ensure};
use rayon::prelude::*;
use std::path::PathBuf;
use whiteout_core::{GameLine, Move, Position, Random};
use whiteout_game::pgn;
use whiteout_game::tree::{Game, Outcome};

/// What a game may be used for. It depends on the moves alone, so no command can mix the parts up.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Part {
    Training,
    Fitting,
    Checking,
}

#[derive(Clone)]
pub struct RatedGame {
    pub moves: Vec<Move>,
    /// White's, then Black's.
    pub ratings: [u32; 2],
    pub outcome: Outcome,
    pub part: Part,
}

impl RatedGame {
    fn new(game: &Game) -> Option<Self> {
        let rating = |tag| game.tag(tag)?.parse().ok();
        let hash = game.main_line().fold(0, |hash, node| {
            let mv = game[node].mv.map_or(0, |mv| mv.from().index() * 64 + mv.to().index());
            Random::new(hash ^ mv as u64).next_u64()
        });
        (game[Game::ROOT].position == Position::default()).then_some(Self {
            moves: game.main_line().map_while(|node| game[node].mv).collect(),
            ratings: [rating("WhiteElo")?, rating("BlackElo")?],
            outcome: game.outcome,
            part: [Part::Checking, Part::Fitting].get(hash as usize % 16).copied().unwrap_or(Part::Training),
        })
    }

    /// The game before its move number `ply`, from 0.
    pub fn line(&self, ply: usize) -> GameLine {
        let mut line = GameLine::default();
        self.moves[..ply].iter().for_each(|&mv| line.push(mv));
        line
    }
}

/// The games in which both players have a rating.
pub fn read(paths: &[PathBuf]) -> Result<Vec<RatedGame>> {
    let read_one = |path: &PathBuf| -> Result<Vec<RatedGame>> {
        let report = |error| eprintln!("skipped a game: {} {error}", path.display());
        let text = files::read_text(path)?;
        let games: Vec<_> = pgn::Reader::new(&text)
            .filter_map(|entry| RatedGame::new(&entry.game.map_err(report).ok()?))
            .collect();
        ensure!(!games.is_empty(), "{} holds no games with WhiteElo and BlackElo", path.display());
        Ok(games)
    };
    Ok(paths.par_iter().map(read_one).collect::<Result<Vec<_>>>()?.concat())
}

/// A move that a person chose.
#[derive(Clone, Copy)]
pub struct Choice<'a> {
    pub game: &'a RatedGame,
    pub ply: usize,
}

impl Choice<'_> {
    pub fn line(self) -> GameLine {
        self.game.line(self.ply)
    }

    pub fn played(self) -> Move {
        self.game.moves[self.ply]
    }

    pub fn rating(self) -> u32 {
        self.game.ratings[self.ply % 2]
    }
}

/// Up to `count` of the moves in `part` that are `wanted`, taken at random.
pub fn sample(
    games: &[RatedGame],
    part: Part,
    count: u64,
    seed: u64,
    wanted: impl Fn(Choice) -> bool,
) -> Vec<Choice<'_>> {
    let all = games
        .iter()
        .filter(|game| game.part == part)
        .flat_map(|game| (0..game.moves.len()).map(move |ply| Choice { game, ply }));
    let mut choices: Vec<Choice> = all.filter(|&choice| wanted(choice)).collect();
    Random::new(seed).shuffle(&mut choices);
    choices.truncate(count as usize);
    choices
}
