//! The tree search as a chess engine, with the limits and the reports of the alpha-beta search.

use super::chess::{BuiltIn, value_of};
use super::game::{Game, Predictor};
use super::selection::Settings;
use super::tree::{Choice, Tree};
use crate::board::{GameLine, Move};
use crate::eval::classic::Classic;
use crate::eval::nnue::{Kernel, Network, Nnue};
use crate::eval::{Evaluator, WdlModel};
use crate::host::Host;
use crate::policy::Policy;
use crate::search::control::{Control, Shared};
use crate::search::endgame::RootRanks;
use crate::search::time::Progress;
use crate::search::{Analysis, Limits, Line, OutOfMemory, Probing, deepening, value};
use std::sync::Arc;

/// The host and the clock are asked after so many simulations, or after every batch of a deep net.
const POLL_INTERVAL: u64 = 16;
/// Deep searches gain a depth only now and then, so they also report this often.
const REPORT_INTERVAL_MS: u64 = 1000;

/// A chess engine that searches a tree by PUCT, on one thread. The same calls always give the same results.
///
/// Its nodes are simulations, and its depth is `1 + log2(nodes)`.
pub struct TreeEngine {
    tree: Tree<GameLine>,
    /// The game at the tree's root.
    root: GameLine,
    predictor: Box<dyn Predictor<GameLine>>,
    scores: WdlModel,
    probing: Probing,
    max_nodes: u64,
}

impl TreeEngine {
    /// An engine that evaluates with `network`, or by hand-written rules without one.
    pub fn new(
        network: Option<Arc<Network>>,
        policy: Arc<Policy>,
        hash_megabytes: usize,
    ) -> Result<Self, OutOfMemory> {
        let (predictor, scores): (Box<dyn Predictor<GameLine>>, _) = match network {
            Some(network) => (Box::new(BuiltIn::new(policy, Nnue::new(network, Kernel::best()))), Nnue::WDL),
            None => (Box::new(BuiltIn::new(policy, Classic::default())), Classic::WDL),
        };
        Ok(Self { scores, ..Self::predictord(predictor, Settings::default(), u64::MAX, hash_megabytes)? })
    }

    /// An engine with a predictor of the caller's, which never spends more than `max_nodes` on a move.
    #[doc(hidden)]
    pub fn predictord(
        predictor: Box<dyn Predictor<GameLine>>,
        settings: Settings,
        max_nodes: u64,
        hash_megabytes: usize,
    ) -> Result<Self, OutOfMemory> {
        let (tree, root) = (new_tree(hash_megabytes, settings)?, GameLine::default());
        Ok(Self { tree, root, predictor, scores: Nnue::WDL, probing: Probing::default(), max_nodes })
    }

    /// Replaces the tree with an empty one. On failure the old one stays.
    pub fn set_hash(&mut self, megabytes: usize) -> Result<(), OutOfMemory> {
        if megabytes != self.tree.megabytes() {
            self.tree = new_tree(megabytes, self.tree.settings)?;
        }
        Ok(())
    }

    /// Changes the endgame tables, which narrow down the first moves.
    pub fn set_probing(&mut self, probing: Probing) {
        self.probing = probing;
    }

    /// Forgets all earlier searches, as before a new game.
    pub fn clear(&mut self) {
        self.tree.restart(&[]);
    }

    /// Searches the last position of `game`, and goes on with the last search's tree if it leads there.
    /// `report` is called at each new depth. Only a predictor from outside can fail.
    pub fn search(
        &mut self,
        game: &GameLine,
        limits: &Limits,
        host: &dyn Host,
        report: &mut dyn FnMut(&Analysis),
    ) -> Result<Analysis, String> {
        let (start_ms, mut moves) = (host.now_ms(), limits.first_moves(game.position()));
        if moves.is_empty() {
            return Ok(Analysis::of_finished(game.position(), &self.scores));
        }
        let ranks = RootRanks::new(&self.probing, game, &moves).filter(|_| limits.mate.is_none());
        let tablebase_hits = ranks.as_ref().map_or(0, |_| moves.len() as u64);
        ranks.iter().for_each(|ranks| moves = ranks.best(limits.lines));
        let max_nodes = node_limit(limits).min(self.max_nodes);
        self.set_root(game, &moves, max_nodes);

        let shared = Shared::default();
        let mut control = Control::main(&shared, host, limits, start_ms);
        control.has_result = true;
        let (mut analysis, mut settled_since, mut reported) = (Analysis::default(), 0, (0, 0));
        loop {
            // A stop at each power of two makes every depth an exact number of nodes.
            let goal =
                max_nodes.min(control.nodes + POLL_INTERVAL).min((control.nodes + 1).next_power_of_two());
            let is_solved = !self.simulate_until(goal, &mut control.nodes)?;
            let choices = self.tree.choices(limits.lines.max(1));
            if analysis.best_move() != Some(choices[0].moves[0]) {
                settled_since = control.nodes;
            }
            let progress = Progress {
                stability: (10 * (control.nodes - settled_since) / control.nodes.max(1)) as i32,
                drop: 0,
                node_share: (100 * u64::from(choices[0].visits) / u64::from(self.tree.visits())) as i32,
                only_move: moves.len() == 1 || choices[0].end.is_some_and(|plies| plies > 0),
            };
            let is_mate_in_one = choices.iter().all(|choice| choice.end == Some(1));
            analysis = Analysis { tablebase_hits, ..self.describe(choices, &control) };
            ranks.iter().for_each(|ranks| ranks.correct(&mut analysis));

            control.poll_soon();
            let is_over =
                control.check().is_err() || control.is_time_to_move(&progress) || control.nodes >= max_nodes;
            if is_over || is_solved || is_mate_in_one || deepening::is_answered(&analysis, limits) {
                report(&analysis);
                return Ok(analysis);
            }
            if analysis.depth > reported.0 || analysis.time_ms >= reported.1 + REPORT_INTERVAL_MS {
                reported = (analysis.depth, analysis.time_ms);
                report(&analysis);
            }
        }
    }

    fn set_root(&mut self, game: &GameLine, moves: &[Move], max_nodes: u64) {
        let is_narrowed = moves.len() < game.legal_moves().len();
        let played = game
            .moves()
            .strip_prefix(self.root.moves())
            .filter(|_| game.positions()[0] == self.root.positions()[0]);
        match played {
            // One node asks for the policy's own choice, which a kept tree would overrule.
            Some(played) if !is_narrowed && max_nodes > 1 => self.tree.advance(played),
            _ => self.tree.restart(if is_narrowed { moves } else { &[] }),
        }
        self.root.clone_from(game);
    }

    /// Adds simulations to `nodes`. Returns false if there is nothing left to learn.
    fn simulate_until(&mut self, goal: u64, nodes: &mut u64) -> Result<bool, String> {
        loop {
            let started =
                self.tree.simulate(&mut self.root, &mut *self.predictor, (goal - *nodes) as usize)?;
            *nodes += started as u64;
            if started == 0 || *nodes >= goal || self.predictor.batch_size() > 1 {
                return Ok(started > 0);
            }
        }
    }

    fn describe(&self, choices: Vec<Choice<Move>>, control: &Control) -> Analysis {
        let line = |choice: Choice<Move>| {
            let mate =
                choice.end.map(|plies| -plies.signum() * value::mated_at(plies.unsigned_abs() as usize));
            Line::new(choice.moves, mate.unwrap_or(value_of(choice.q)), &self.scores, self.root.position())
        };
        Analysis {
            lines: choices.into_iter().map(line).collect(),
            depth: 1 + control.nodes.max(1).ilog2(),
            selective_depth: self.tree.reach.max(1) as u32,
            nodes: control.nodes,
            time_ms: control.elapsed_ms(),
            table_fullness: self.tree.fullness(),
            ..Analysis::default()
        }
    }
}

fn new_tree(megabytes: usize, settings: Settings) -> Result<Tree<GameLine>, OutOfMemory> {
    Tree::new(megabytes, settings).map_err(|_| OutOfMemory(megabytes))
}

fn node_limit(limits: &Limits) -> u64 {
    // A search for a mate that is not there has to end too.
    let for_mate = limits.lone_mate().map(|moves| 14 + 2 * moves.min(5));
    let for_depth = 1 << (limits.depth.or(for_mate).unwrap_or(u32::MAX).clamp(1, 64) - 1);
    limits.nodes.unwrap_or(u64::MAX).clamp(1, for_depth)
}
