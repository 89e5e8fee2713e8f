//! Iterative deepening, aspiration windows and MultiPV.

use super::control::Aborted;
use super::mate;
use super::node::{Candidate, Node, Request};
use super::state::Search;
use super::time::Progress;
use super::{Analysis, Limits, Line, MAX_PLY, params, value};
use crate::board::{Move, Position};
use crate::eval::Evaluator;
use crate::score::Score;

const ASPIRATION_DEPTH: i32 = 4;

/// A first move and what is known about it.
pub(super) struct RootMove {
    pub mv: Move,
    /// `-INFINITE` unless the move was the best so far when it was last searched.
    value: i32,
    /// A running average over the iterations, on which the next window is centred.
    average: Option<i32>,
    /// The moves after it.
    continuation: Vec<Move>,
    nodes: u64,
}

impl RootMove {
    pub fn new(mv: Move) -> Self {
        Self { mv, value: -value::INFINITE, average: None, continuation: Vec::new(), nodes: 0 }
    }
}

impl<E: Evaluator> Search<'_, E> {
    /// Searches ever deeper until a limit is reached. `report` gets each finished iteration.
    pub fn deepen(
        &mut self,
        root: &Position,
        limits: &Limits,
        report: &mut dyn FnMut(&Analysis),
    ) -> Analysis {
        let line_count = limits.lines.clamp(1, self.root_moves.len());
        let mut analysis = Analysis::default();
        let mut progress =
            Progress { stability: 0, drop: 0, node_share: 0, only_move: self.root_moves.len() == 1 };

        let mut attempts = if self.proves_mates { &mate::ATTEMPTS[..] } else { &[] };

        for depth in 1..=last_depth(limits) {
            while let [attempt, later @ ..] = attempts
                && attempt.after_nodes <= self.control.nodes
            {
                self.look_for_mate(root, *attempt);
                attempts = later;
            }
            (self.root_depth, self.selective_depth) = (depth, 0);
            let expected = self.root_moves[0].average;
            let mut improvement = None;
            if (0..line_count).try_for_each(|index| self.search_line(root, index, &mut improvement)).is_err()
            {
                // A set of lines is shown whole or not at all, but a single line can take the news.
                let is_news =
                    |line: &Line| line_count == 1 && analysis.best_move() != line.moves.first().copied();
                if let Some(line) = improvement.filter(is_news) {
                    analysis.lines = vec![line];
                }
                break;
            }
            let best = &self.root_moves[0];
            progress.stability =
                if analysis.best_move() == Some(best.mv) { progress.stability + 1 } else { 0 };
            progress.drop = expected.map_or(0, |expected| expected - best.value);
            progress.node_share = (100 * best.nodes / self.control.nodes.max(1)) as i32;
            analysis.lines = self.root_moves[..line_count].iter().map(|mv| Self::line(root, mv)).collect();
            (analysis.depth, analysis.selective_depth) = (depth as u32, self.selective_depth as u32);
            self.stamp(&mut analysis);
            report(&analysis);

            self.control.has_result = true;
            self.control.poll_soon();
            if is_answered(&analysis, limits) || self.control.is_time_to_move(&progress) {
                break;
            }
        }
        if analysis.lines.is_empty() {
            let value = crate::eval::static_value(&mut crate::eval::classic::Classic::default(), root);
            analysis.lines.push(Line::new(vec![self.root_moves[0].mv], value, &E::WDL, root));
        }
        self.stamp(&mut analysis);
        analysis
    }

    /// Puts a move that is proven to mate first, unless a mate as short is known.
    fn look_for_mate(&mut self, root: &Position, attempt: mate::Attempt) {
        let is_news = self.root_moves[0].value < -value::mated_at(2 * attempt.moves - 1);
        if is_news
            && let Some(mate) = attempt.run(self.table, root, self.root_moves.iter().map(|mv| mv.mv))
            && let Some(index) = self.root_moves.iter().position(|mv| mv.mv == mate)
        {
            self.root_moves[..=index].rotate_right(1);
            self.root_moves[0].average = None;
        }
    }

    /// Finds the best of the root moves from `index` on, widening the window until the value is inside.
    /// `improvement` gets the best line so far, in case the search is cut off.
    fn search_line(
        &mut self,
        root: &Position,
        index: usize,
        improvement: &mut Option<Line>,
    ) -> Result<(), Aborted> {
        self.line_index = index;
        let (mut alpha, mut beta, mut width) =
            (-value::INFINITE, value::INFINITE, params::aspiration_window());
        if let Some(centre) = self.root_moves[index].average.filter(|_| self.root_depth >= ASPIRATION_DEPTH) {
            width += centre * centre / 12_000;
            (alpha, beta) = ((centre - width).max(alpha), (centre + width).min(beta));
        }
        let mut fail_highs = 0;
        loop {
            self.root_moves[index..].iter_mut().for_each(|mv| mv.value = -value::INFINITE);
            let depth = (self.root_depth - fail_highs).max(1);
            let result = self.search::<true>(root, Request::pv(0, depth, alpha, beta));
            self.root_moves[index..].sort_by_key(|mv| -mv.value);
            if index == 0 && self.root_moves[0].value > alpha {
                *improvement = Some(Self::line(root, &self.root_moves[0]));
            }
            let value = result?;
            if value <= alpha {
                (alpha, beta, fail_highs) = ((value - width).max(-value::INFINITE), (alpha + beta) / 2, 0);
            } else if value >= beta {
                beta = (value + width).min(value::INFINITE);
                // A move that fails high is likely to be played anyway, so confirm it more cheaply.
                fail_highs = if value::is_proven(value) { 0 } else { (fail_highs + 1).min(3) };
            } else {
                let best = &mut self.root_moves[index];
                let keeps_average = |average: &i32| !value::is_proven(*average) && !value::is_proven(value);
                best.average =
                    Some(best.average.filter(keeps_average).map_or(value, |average| (average + value) / 2));
                self.root_moves[..=index].sort_by_key(|mv| -mv.value);
                return Ok(());
            }
            width = (width + 1 + width * params::aspiration_growth() / 100).min(2 * value::INFINITE);
        }
    }

    /// Whether `mv` is to be searched for the current line.
    pub fn is_open_root_move(&self, mv: Move) -> bool {
        self.root_moves[self.line_index..].iter().any(|root_move| root_move.mv == mv)
    }

    pub fn record_root_move(&mut self, candidate: Candidate, value: i32, node: &Node, nodes: u64) {
        let Some(root_move) = self.root_moves.iter_mut().find(|root_move| root_move.mv == candidate.mv)
        else {
            return;
        };
        root_move.nodes += nodes;
        if value > node.alpha {
            root_move.value = value;
            root_move.average.get_or_insert(value);
            root_move.continuation.clone_from(&self.thread.lines[1]);
        }
    }

    fn line(root: &Position, root_move: &RootMove) -> Line {
        let moves = std::iter::once(root_move.mv).chain(root_move.continuation.iter().copied()).collect();
        Line::new(moves, root_move.value, &E::WDL, root)
    }

    fn stamp(&self, analysis: &mut Analysis) {
        (analysis.nodes, analysis.time_ms) = (self.control.total_nodes(), self.control.elapsed_ms());
        analysis.tablebase_hits = self.control.count_tb_hits(0);
        // Sampling the table would cost more than a tiny search does.
        analysis.table_fullness = if analysis.nodes > 10_000 { self.table.fullness() } else { 0 };
    }
}

fn last_depth(limits: &Limits) -> i32 {
    // A search for a mate that is not there has to end too.
    let for_mate = limits.lone_mate().map(|moves| moves.saturating_mul(4).saturating_add(12));
    limits.depth.or(for_mate).unwrap_or(u32::MAX).clamp(1, MAX_PLY as u32 - 1) as i32
}

/// Whether a limit other than time is satisfied.
pub(crate) fn is_answered(analysis: &Analysis, limits: &Limits) -> bool {
    let mate = analysis
        .lines
        .first()
        .and_then(|line| if let Score::Mate(moves) = line.score { Some(moves) } else { None });
    let found_mate =
        mate.zip(limits.mate).is_some_and(|(found, wanted)| found > 0 && found.unsigned_abs() <= wanted);
    found_mate || limits.soft_nodes.is_some_and(|nodes| analysis.nodes >= nodes)
}
