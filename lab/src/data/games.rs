//! The games that training positions come from.

use super::Record;
use crate::files;
use anyhow::{Context, Result, ensure};
use rayon::prelude::*;
use std::path::PathBuf;
use whiteout_core::internals::{Evaluator, UNITS_PER_LOGIT, WdlModel};
use whiteout_core::{Color, Engine, GameLine, Limits, Move, Position, Random};
use whiteout_game::{pgn, tree::Game};

const MAX_PLIES: usize = 300;
/// A side this far ahead has won.
pub const DECIDED: i32 = 5 * UNITS_PER_LOGIT;
const DECIDED_PLIES: u32 = 6;

/// Where games start: from a book or from an initial position, then a few random moves.
pub struct Openings {
    books: Vec<Vec<Position>>,
}

impl Openings {
    /// Reads books: EPD files, or PGN files, of which a few positions from each game are kept.
    pub fn read(paths: &[PathBuf]) -> Result<Self> {
        let read_book = |path: &PathBuf| {
            if !path.to_string_lossy().contains(".pgn") {
                return files::read_openings(path);
            }
            let (mut book, mut random) = (Vec::new(), Random::new(1));
            for entry in pgn::Reader::new(&files::read_text(path)?) {
                let game = entry.game.with_context(|| format!("cannot use {}", path.display()))?;
                book.extend(
                    game.main_line()
                        .skip(8)
                        .filter(|_| random.below(16) == 0)
                        .map(|node| game[node].position),
                );
            }
            ensure!(!book.is_empty(), "{} holds no games long enough to start from", path.display());
            Ok(book)
        };
        Ok(Self { books: paths.par_iter().map(read_book).collect::<Result<_>>()? })
    }

    pub fn start(&self, random: &mut Random) -> GameLine {
        // The initial positions count as one more book.
        let (start, plies) = match self.books.get(random.below(self.books.len() + 1)) {
            Some(book) => (book[random.below(book.len())], random.below(4)),
            None if random.below(4) == 0 => (Position::chess960(random.below(960)), 2 + random.below(4)),
            None => (Position::default(), 3 + random.below(6)),
        };
        let mut game = GameLine::new(start);
        for _ in 0..plies {
            if let Some(mv) = safe_random_move(game.position(), random) {
                game.push(mv);
            }
        }
        game
    }
}

/// Games that people have played, in a random order.
pub struct Played {
    games: Vec<(Position, Vec<Move>)>,
    pub mean_plies: usize,
}

impl Played {
    pub fn read(paths: &[PathBuf]) -> Result<Self> {
        let mut games = Vec::new();
        for path in paths {
            for entry in pgn::Reader::new(&files::read_text(path)?) {
                let game = entry.game.with_context(|| format!("cannot use {}", path.display()))?;
                let moves: Vec<Move> = game.main_line().filter_map(|node| game[node].mv).collect();
                games.extend((!moves.is_empty()).then(|| (game[Game::ROOT].position, moves)));
            }
        }
        ensure!(!games.is_empty(), "the files of --games hold no moves");
        Random::new(1).shuffle(&mut games);
        let mean_plies = games.iter().map(|game| game.1.len()).sum::<usize>() / games.len();
        Ok(Self { games, mean_plies })
    }

    pub fn count(&self) -> usize {
        self.games.len()
    }

    /// The game with this number. After the last, they begin again.
    pub fn game(&self, number: usize) -> GameLine {
        let (start, moves) = &self.games[number % self.games.len()];
        let mut game = GameLine::new(*start);
        moves.iter().for_each(|&mv| game.push(mv));
        game
    }
}

pub fn safe_random_move(position: &Position, random: &mut Random) -> Option<Move> {
    let safe: Vec<Move> = position.legal_moves().into_iter().filter(|&mv| position.see(mv, -100)).collect();
    random.choose(&safe).copied()
}

/// Whether a static evaluation of `position` means anything.
pub fn is_quiet(position: &Position) -> bool {
    !position.in_check() && !position.legal_moves().iter().any(|&mv| mv.is_noisy() && position.see(mv, 1))
}

/// An evaluator that keeps a share of the positions it is asked about, so that the net learns
/// from the kind of position that a search will show it.
struct Sampler<'a, E> {
    inner: &'a mut E,
    random: Random,
    kept: Vec<Position>,
}

impl<E: Evaluator> Evaluator for Sampler<'_, E> {
    const WDL: WdlModel = E::WDL;

    fn reset(&mut self, root: &Position) {
        self.inner.reset(root);
    }

    fn push(&mut self, parent: &Position, mv: Move) {
        self.inner.push(parent, mv);
    }

    fn pop(&mut self) {
        self.inner.pop();
    }

    fn evaluate(&mut self, position: &Position) -> i32 {
        // Searches with many pieces are larger, and would otherwise fill the data with openings.
        let per_hundred = match position.occupied().len() {
            30.. => 10,
            26.. => 15,
            22.. => 18,
            18.. => 20,
            8.. => 20,
            _ => 12,
        };
        if self.random.below(100) < per_hundred && is_quiet(position) {
            self.kept.push(*position);
        }
        self.inner.evaluate(position)
    }
}

/// Plays one game with an occasional random move, and returns it with quiet positions from its searches.
pub fn explore(
    engine: &mut Engine,
    evaluator: &mut (impl Evaluator + Send),
    mut game: GameLine,
    limits: &Limits,
    random: &mut Random,
) -> (GameLine, Vec<Position>) {
    let mut sampler = Sampler { inner: evaluator, random: Random::new(random.next_u64()), kept: Vec::new() };
    // Some decided games run on, so that the net sees how they end.
    let patience = if random.below(8) == 0 { u32::MAX } else { DECIDED_PLIES };
    let mut decided = 0;
    while game.ending().is_none()
        && game.moves().len() < MAX_PLIES
        && game.position().halfmove_clock() < 20
        && decided < patience
    {
        let analysis = engine.search_with(&mut sampler, &game, limits);
        decided = if analysis.lines[0].value.abs() >= DECIDED { decided + 1 } else { 0 };
        if is_quiet(game.position()) {
            sampler.kept.push(*game.position());
        }
        let detour = if random.below(24) == 0 { safe_random_move(game.position(), random) } else { None };
        let Some(mv) = detour.or(analysis.best_move()) else { break };
        game.push(mv);
    }
    (game, sampler.kept)
}

/// Plays one game in earnest, and returns its quiet positions with their search values and the result.
pub fn self_play(engine: &mut Engine, mut game: GameLine, limits: &Limits) -> Vec<Record> {
    let mut seen: Vec<(Color, Record)> = Vec::new();
    let (mut leader, mut decided) = (None, 0);
    let winner = loop {
        if let Some(ending) = game.ending() {
            break ending.winner();
        } else if game.moves().len() >= MAX_PLIES || decided >= DECIDED_PLIES {
            break leader;
        }
        let analysis = engine.search(&game, limits, &whiteout_core::Untimed, &mut |_| ());
        let (position, value) = (game.position(), analysis.lines[0].value);
        let Some(mv) = analysis.best_move() else { break None };
        let mover = position.side_to_move();
        let ahead = (value.abs() >= DECIDED).then_some(if value > 0 { mover } else { !mover });
        decided = if ahead.is_some() && ahead == leader { decided + 1 } else { 0 };
        leader = ahead;
        if !position.in_check() && !mv.is_noisy() && value.abs() < 4 * DECIDED {
            seen.push((mover, Record::new(position, value)));
        }
        game.push(mv);
    };
    seen.into_iter()
        .map(|(mover, record)| record.with_result(winner.map_or(1, |winner| 2 * u8::from(winner == mover))))
        .collect()
}
