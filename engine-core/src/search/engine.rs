//! The engine as its users see it: a table, some threads and one call to search.

use super::control::{Control, Shared};
use super::endgame::{Probing, RootRanks};
use super::solver::Solver;
use super::state::{Search, ThreadData};
use super::table::{OutOfMemory, TranspositionTable};
use super::{Limits, value, vote};
use crate::board::{GameLine, Move, Position};
use crate::eval::classic::Classic;
use crate::eval::nnue::{Kernel, Network, Nnue};
use crate::eval::{self, Evaluator, WdlModel};
use crate::host::{Host, Job, Signal};
use crate::score::{Score, Wdl};
use std::sync::{Arc, atomic::Ordering::Relaxed};

/// A first move, the play expected after it, and its worth.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Line {
    /// Empty only if the game is over.
    pub moves: Vec<Move>,
    /// For the side to move.
    pub score: Score,
    /// For the side to move.
    pub wdl: Wdl,
    /// The score in the search's own units, which may change between releases.
    #[doc(hidden)]
    pub value: i32,
}

impl Line {
    pub(crate) fn new(moves: Vec<Move>, value: i32, model: &WdlModel, root: &Position) -> Self {
        Self { moves, score: value::to_score(value, model), wdl: model.chances(value, root), value }
    }
}

/// The state of a search after an iteration, or at its end.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Analysis {
    /// Best first.
    pub lines: Vec<Line>,
    /// The last finished iteration.
    pub depth: u32,
    /// The longest principal variation looked at.
    pub selective_depth: u32,
    /// Of all threads.
    pub nodes: u64,
    /// Since the search began.
    pub time_ms: u64,
    /// Per thousand.
    pub table_fullness: u32,
    /// Positions found in the endgame tables.
    pub tablebase_hits: u64,
}

impl Analysis {
    /// For a position without a legal move.
    pub(crate) fn of_finished(root: &Position, model: &WdlModel) -> Self {
        let value = if root.in_check() { value::mated_at(0) } else { value::DRAW };
        let mut line = Line::new(Vec::new(), value, model, root);
        if !root.in_check() {
            line.wdl = Wdl { win: 0, draw: 1000, loss: 0 };
        }
        Self { lines: vec![line], ..Self::default() }
    }

    /// The move to play, unless there is no legal move.
    pub fn best_move(&self) -> Option<Move> {
        self.lines.first()?.moves.first().copied()
    }
}

/// One evaluator for each thread.
enum Evaluators {
    Classic(Vec<Classic>),
    Nnue(Vec<Nnue>),
}

/// A chess engine. With one thread, the same calls always give the same results.
pub struct Engine {
    table: TranspositionTable,
    /// One for each thread.
    thread_data: Vec<ThreadData>,
    evaluators: Evaluators,
    network: Option<Arc<Network>>,
    kernel: Kernel,
    probing: Probing,
    /// `None` for an engine that plays endings and finds mates by its search alone.
    solver: Option<Solver>,
    /// Nothing has been searched since the last clearing.
    fresh: bool,
}

impl Engine {
    /// An engine with one thread, which evaluates with `network`, or by hand-written rules without one.
    pub fn new(network: Option<Arc<Network>>, hash_megabytes: usize) -> Result<Self, OutOfMemory> {
        let mut engine = Self {
            table: TranspositionTable::new(hash_megabytes)?,
            thread_data: Vec::new(),
            evaluators: Evaluators::Classic(Vec::new()),
            network,
            kernel: Kernel::best(),
            probing: Probing::default(),
            solver: Some(Solver::default()),
            fresh: true,
        };
        engine.set_threads(1);
        Ok(engine)
    }

    /// Replaces the table with an empty one. On failure the old one stays.
    pub fn set_hash(&mut self, megabytes: usize) -> Result<(), OutOfMemory> {
        if megabytes != self.table.megabytes() {
            self.table = TranspositionTable::new(megabytes)?;
        }
        Ok(())
    }

    /// Sets the number of threads, at least 1.
    pub fn set_threads(&mut self, threads: usize) {
        let threads = threads.max(1);
        self.thread_data.resize_with(threads, ThreadData::new);
        self.evaluators = match &self.network {
            Some(network) => {
                Evaluators::Nnue((0..threads).map(|_| Nnue::new(network.clone(), self.kernel)).collect())
            }
            None => Evaluators::Classic((0..threads).map(|_| Classic::default()).collect()),
        };
    }

    /// Changes the evaluation, and forgets what was learned with the old one.
    pub fn set_network(&mut self, network: Option<Arc<Network>>) {
        self.network = network;
        self.set_threads(self.thread_data.len());
        self.clear();
    }

    /// Changes the endgame tables, and forgets what was learned with the old ones.
    pub fn set_probing(&mut self, probing: Probing) {
        self.probing = probing;
        self.clear();
    }

    /// Forgets all earlier searches, as before a new game.
    pub fn clear(&mut self) {
        if !std::mem::replace(&mut self.fresh, true) {
            self.table.clear();
            self.thread_data.fill_with(ThreadData::new);
        }
    }

    /// The static evaluation for the side to move.
    pub fn evaluate(&mut self, position: &Position) -> Score {
        fn with<E: Evaluator>(evaluator: &mut E, position: &Position) -> Score {
            evaluator.reset(position);
            value::to_score(eval::static_value(evaluator, position), &E::WDL)
        }
        match &mut self.evaluators {
            Evaluators::Classic(evaluators) => with(&mut evaluators[0], position),
            Evaluators::Nnue(evaluators) => with(&mut evaluators[0], position),
        }
    }

    /// Searches the last position of `game`. `report` is called after each iteration.
    pub fn search(
        &mut self,
        game: &GameLine,
        limits: &Limits,
        host: &dyn Host,
        report: &mut dyn FnMut(&Analysis),
    ) -> Analysis {
        self.begin_search(limits);
        let task = Task { table: &self.table, probing: &self.probing, kernel: self.kernel, game, limits };
        let solver = self.solver.as_mut().filter(|_| limits.allow_solving());
        match &mut self.evaluators {
            Evaluators::Classic(evaluators) => {
                task.run(&mut self.thread_data, evaluators, solver, host, report)
            }
            Evaluators::Nnue(evaluators) => task.run(&mut self.thread_data, evaluators, solver, host, report),
        }
    }

    /// Searches on one thread, without a clock, with an evaluator of the caller's.
    #[cfg(feature = "internals")]
    #[doc(hidden)]
    pub fn search_with(
        &mut self,
        evaluator: &mut (impl Evaluator + Send),
        game: &GameLine,
        limits: &Limits,
    ) -> Analysis {
        self.begin_search(limits);
        let task = Task { table: &self.table, probing: &self.probing, kernel: self.kernel, game, limits };
        task.run(&mut self.thread_data, std::slice::from_mut(evaluator), None, &crate::Untimed, &mut |_| ())
    }

    /// The depth to which `position` has been searched, and the move that proved good there, if any did.
    #[cfg(feature = "internals")]
    #[doc(hidden)]
    pub fn stored(&self, position: &Position) -> (i32, Option<Move>) {
        let entry = self.table.probe(position.key(), 0, 0);
        (entry.depth, entry.mv.filter(|&mv| entry.is_lower_bound() && position.is_legal(mv)))
    }

    /// An engine that may go wrong in an ending, as people do.
    pub(crate) fn without_solver(self) -> Self {
        Self { solver: None, ..self }
    }

    pub(crate) fn set_kernel(&mut self, kernel: Kernel) {
        self.kernel = kernel;
        self.set_threads(self.thread_data.len());
    }

    fn begin_search(&mut self, limits: &Limits) {
        self.fresh = false;
        let threads = self.thread_data.len() as u64;
        self.table.make_room(limits.likely_nodes().map(|nodes| nodes.saturating_mul(threads)));
        self.table.advance_age();
    }
}

/// One search, as all of its threads see it.
#[derive(Clone, Copy)]
pub(super) struct Task<'a> {
    pub table: &'a TranspositionTable,
    pub probing: &'a Probing,
    pub kernel: Kernel,
    pub game: &'a GameLine,
    pub limits: &'a Limits,
}

impl Task<'_> {
    /// Lazy SMP: every thread searches the same root, and they help each other through the table.
    fn run<E: Evaluator + Send>(
        self,
        thread_data: &mut [ThreadData],
        evaluators: &mut [E],
        solver: Option<&mut Solver>,
        host: &dyn Host,
        report: &mut dyn FnMut(&Analysis),
    ) -> Analysis {
        let Self { game, limits, .. } = self;
        let (start_ms, root, proves_mates) = (host.now_ms(), game.position(), solver.is_some());
        let mut moves = limits.first_moves(root);
        if moves.is_empty() {
            return Analysis::of_finished(root, &E::WDL);
        }

        // A table win would hide the mate that was asked for.
        let (shared, unaided) = (&Shared::default(), &Probing::default());
        let probing = if limits.mate.is_some() { unaided } else { self.probing };
        let ranks = RootRanks::new(probing, game, &moves)
            .inspect(|_| shared.tb_hits.store(moves.len() as u64, Relaxed))
            .or_else(|| {
                let deadline = limits.solving_time_ms().map(|time| start_ms + time);
                let mut may_go_on =
                    || deadline.is_none_or(|end| host.now_ms() < end) && host.poll() != Signal::Stop;
                RootRanks::solved(solver?, game, &moves, E::WDL, &mut may_go_on)
            });
        if let Some(ranks) = &ranks {
            moves = ranks.best(limits.lines);
        }
        let corrected = |mut analysis: Analysis| {
            ranks.iter().for_each(|ranks| ranks.correct(&mut analysis));
            analysis
        };
        let probing = if ranks.as_ref().is_some_and(|ranks| ranks.has_distances) { unaided } else { probing };
        let (task, moves) = (Task { probing, ..self }, &moves);
        let mut results = vec![Analysis::default(); evaluators.len()];
        let mut threads = thread_data.iter_mut().zip(evaluators).zip(&mut results);
        let Some(((thread, evaluator), result)) = threads.next() else {
            unreachable!("there is always a thread")
        };
        let helpers = threads.map(|((thread, evaluator), result)| -> Job {
            Box::new(move || {
                let mut search = Search::new(task, thread, evaluator, Control::helper(shared), moves);
                *result = search.deepen(root, limits, &mut |_| ());
            })
        });
        let mut main = || {
            let control = Control::main(shared, host, limits, start_ms);
            let mut search = Search { proves_mates, ..Search::new(task, thread, evaluator, control, moves) };
            *result = search.deepen(root, limits, &mut |analysis| report(&corrected(analysis.clone())));
            shared.stop.store(true, Relaxed);
        };
        host.run_with_helpers(&mut main, helpers.collect());
        corrected(vote::best_result(results))
    }
}
