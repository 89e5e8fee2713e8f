//! Using endgame tables: verdicts inside the tree, and distances at the root.

use super::control::Aborted;
use super::node::Request;
use super::solver::Solver;
use super::state::Search;
use super::table::{Bound, TtEntry};
use super::{Analysis, MAX_PLY, value};
use crate::board::{GameLine, Move, Position};
use crate::eval::{Evaluator, MAX_ESTIMATE, WdlModel};
use crate::score::{Score, Wdl};
use crate::tablebases::{Tablebases, Verdict};
use std::sync::Arc;

/// After so many plies without a capture or a pawn move, only the fastest wins are searched.
const PATIENCE: i32 = 20;
/// The rank of a win that is in no hurry.
const SAFE_WIN: i32 = 10_000;

/// Which tables a search uses, and when.
#[derive(Clone, Default)]
pub struct Probing {
    tables: Option<Arc<dyn Tablebases>>,
    /// 0 without tables.
    max_pieces: usize,
    min_depth: i32,
}

impl Probing {
    /// Probes positions of up to `max_pieces`; those with just that many only at `min_depth` or more.
    pub fn new(tables: Arc<dyn Tablebases>, max_pieces: usize, min_depth: u32) -> Self {
        Self {
            max_pieces: max_pieces.min(tables.max_men()),
            min_depth: min_depth.min(MAX_PLY as u32) as i32,
            tables: Some(tables),
        }
    }

    #[inline]
    pub(super) fn covers(&self, position: &Position) -> bool {
        position.occupied().len() <= self.max_pieces && position.castling_rooks().is_empty()
    }

    fn verdict(&self, position: &Position, depth: i32) -> Option<Verdict> {
        let is_worth_it = position.occupied().len() < self.max_pieces || depth >= self.min_depth;
        let may_probe = is_worth_it && position.halfmove_clock() == 0 && !position.is_checkmate();
        self.tables.as_ref().filter(|_| may_probe)?.verdict(position)
    }
}

impl<E: Evaluator> Search<'_, E> {
    /// The value of a position that the tables cover, if they can tell it here. A win or a loss is only
    /// a bound, since a mate may lie behind it.
    #[cold]
    pub fn probe_tables<const PV: bool>(
        &mut self,
        position: &Position,
        request: Request,
    ) -> Result<Option<i32>, Aborted> {
        let Request { ply, depth, alpha, beta, .. } = request;
        let Some(verdict) = self.probing.verdict(position, depth) else { return Ok(None) };
        self.control.count_tb_hits(1);
        let win = value::TB_WIN - ply as i32;
        // An opponent without tables may still lose what the fifty-move rule should save.
        let value = [-win, -2, value::DRAW, 2, win][verdict as usize];
        let (bound, alpha, beta) = match verdict {
            Verdict::Win => (Bound::Lower, alpha.max(value), beta),
            Verdict::Loss => (Bound::Upper, alpha, beta.min(value)),
            _ => (Bound::Exact, value, value),
        };
        if alpha < beta {
            let found = self.search::<PV>(position, Request { alpha, beta, probed: true, ..request })?;
            if found * value.signum() > win {
                return Ok(Some(found));
            }
        }
        let depth = (depth + 6).min(MAX_PLY as i32 - 1);
        self.table.store(position.key(), ply, TtEntry { value, depth, bound, ..TtEntry::EMPTY });
        Ok(Some(value))
    }
}

/// What the tables say of each first move.
pub(crate) struct RootRanks {
    /// Best first.
    moves: Vec<(Move, Verdict, i32)>,
    /// Without distances, the search still needs its probes to make progress.
    pub has_distances: bool,
    /// Set if a win is shown as a large evaluation, and not as the score that stands for a table win.
    model: Option<WdlModel>,
}

impl RootRanks {
    pub fn new(probing: &Probing, game: &GameLine, moves: &[Move]) -> Option<Self> {
        Self::by(probing.tables.as_deref().filter(|_| probing.covers(game.position()))?, game, moves)
    }

    /// Ranks by the built-in solver, if the position is small enough and it finishes in time.
    pub(super) fn solved(
        solver: &mut Solver,
        game: &GameLine,
        moves: &[Move],
        model: WdlModel,
        may_go_on: &mut dyn FnMut() -> bool,
    ) -> Option<Self> {
        let root = game.position();
        let is_small = root.occupied().len() <= solver.max_men() && root.castling_rooks().is_empty();
        let ranks = (is_small && solver.solve(root, may_go_on)).then(|| Self::by(solver, game, moves))??;
        Some(Self { model: Some(model), ..ranks })
    }

    fn by(tables: &dyn Tablebases, game: &GameLine, moves: &[Move]) -> Option<Self> {
        let mut game = game.repeatable_part();
        let mut rank_all = |rank: fn(&dyn Tablebases, &GameLine) -> Option<(Verdict, i32)>| {
            let rank_one = |&mv: &Move| {
                game.push(mv);
                let ranked = match game.ending() {
                    Some(ending) if ending.winner().is_some() => Some((Verdict::Win, SAFE_WIN)),
                    Some(_) => Some((Verdict::Draw, 0)),
                    None => rank(tables, &game),
                };
                game.truncate(game.moves().len() - 1);
                ranked.map(|(verdict, rank)| (mv, verdict, rank))
            };
            moves.iter().map(rank_one).collect::<Option<Vec<_>>>()
        };
        let exact = rank_all(rank_by_distance);
        let has_distances = exact.is_some();
        let mut moves =
            exact.or_else(|| rank_all(|tables, game| Some((-tables.verdict(game.position())?, 0))))?;
        moves.sort_by_key(|&(_, verdict, rank)| std::cmp::Reverse((verdict, rank)));
        Some(Self { moves, has_distances, model: None })
    }

    /// The moves that are as good as the best, and as many more as make `count`.
    pub fn best(&self, count: usize) -> Vec<Move> {
        let (_, verdict, rank) = self.moves[0];
        let equals = self.moves.iter().take_while(|other| (other.1, other.2) == (verdict, rank)).count();
        self.moves.iter().take(equals.max(count)).map(|entry| entry.0).collect()
    }

    /// Puts the tables' verdicts in place of the search's guesses.
    pub fn correct(&self, analysis: &mut Analysis) {
        let find = |mv: Move| {
            self.moves
                .iter()
                .find(|entry| entry.0 == mv)
                .map_or((Verdict::Draw, 0), |entry| (entry.1, entry.2))
        };
        for line in analysis.lines.iter_mut().filter(|line| !matches!(line.score, Score::Mate(_))) {
            let sign = [-1, 0, 0, 0, 1][find(line.moves[0]).0 as usize];
            let [win, draw, loss] = [1, 0, -1].map(|result| 1000 * u32::from(sign == result));
            line.wdl = Wdl { win, draw, loss };
            (line.value, line.score) = match self.model {
                Some(model) => {
                    let value = sign * (sign * line.value).max(MAX_ESTIMATE);
                    (value, value::to_score(value, &model))
                }
                None => (sign * value::TB_WIN, Score::Centipawns(sign * value::TB_WIN_CENTIPAWNS)),
            };
        }
        analysis.lines.sort_by_key(|line| std::cmp::Reverse(find(line.moves[0])));
    }
}

/// Judges the last move of `game` for the side that made it.
fn rank_by_distance(tables: &dyn Tablebases, game: &GameLine) -> Option<(Verdict, i32)> {
    let (position, earlier) = game.positions().split_last()?;
    let clock = earlier.last()?.halfmove_clock() as i32;
    let (distance, plies) = if position.halfmove_clock() == 0 {
        let distance = (-tables.verdict(position)?).zeroing_distance();
        (distance, distance.abs())
    } else {
        let reply = tables.distance(position)?;
        (-reply - reply.signum(), reply.abs() + 1 + clock)
    };
    let has_repeated =
        (1..earlier.len()).any(|last| earlier[..last].iter().any(|other| other.key() == earlier[last].key()));
    // With time to spare, the search picks among the wins: it finds mates, and does not give pieces away to save a move.
    let has_time = clock < PATIENCE && plies < 100 - PATIENCE && !has_repeated;
    Some(match distance.signum() {
        1 if has_time => (Verdict::Win, SAFE_WIN),
        1 => (if plies <= 100 { Verdict::Win } else { Verdict::CursedWin }, -distance),
        -1 if plies < 100 - PATIENCE => (Verdict::Loss, 0),
        -1 => (if plies <= 100 { Verdict::Loss } else { Verdict::BlessedLoss }, -distance),
        _ => (Verdict::Draw, 0),
    })
}
