//! The whole engine behind one typed interface: it chooses among the book, the levels, the tree
//! search and alpha-beta. UCI and the site's worker are adapters over it.
//!
//! ```
//! use whiteout_core::facade::{Options, Whiteout};
//! use whiteout_core::{GameLine, Limits, Untimed};
//!
//! let mut engine = Whiteout::new(whiteout_nets::EVALUATION, 1)?.with_policy(whiteout_nets::POLICY);
//! let mut options = Options::default();
//! options.rating = Some(1200);
//! engine.configure(options);
//! let decision = engine.search(&GameLine::default(), &Limits::depth(6), &Untimed, &mut |_update| ());
//! assert!(decision.best_move().is_some());
//! # Ok::<(), whiteout_core::OutOfMemory>(())
//! ```

mod options;
mod parts;
mod repertoire;
mod update;

pub use options::{Method, Options};
pub use repertoire::Repertoire;
pub use update::{Decision, PartError, Update, Warning};

use crate::board::{GameLine, Move, Position};
use crate::eval::nnue::{NetError, Network};
use crate::host::Host;
use crate::level::player::Player;
use crate::mcts::TreeEngine;
use crate::policy::Policy;
use crate::random::Random;
use crate::score::Score;
use crate::search::{Analysis, Engine, Limits, OutOfMemory, Probing};
use std::sync::Arc;

/// The engine with all of its ways to choose a move. Each part is unpacked when it is first needed.
pub struct Whiteout {
    options: Options,
    built_in_net: &'static [u8],
    built_in_policy: &'static [u8],
    built_in_book: &'static [u8],
    network: Option<Arc<Network>>,
    /// Whether the searches have the evaluation that the options ask for.
    has_evaluation: bool,
    policy: Option<Arc<Policy>>,
    repertoire: Option<Repertoire>,
    probing: Probing,
    alpha_beta: Engine,
    player: Option<Player>,
    tree: Option<TreeEngine>,
    /// The tree engine came from the caller, so it cannot be rebuilt.
    has_own_tree: bool,
    random: Random,
}

impl Whiteout {
    /// An engine that evaluates with the net file `built_in_net`. `seed` varies the book and the levels.
    pub fn new(built_in_net: &'static [u8], seed: u64) -> Result<Self, OutOfMemory> {
        Ok(Self {
            options: Options::default(),
            built_in_net,
            built_in_policy: &[],
            built_in_book: &[],
            network: None,
            has_evaluation: false,
            policy: None,
            repertoire: None,
            probing: Probing::default(),
            alpha_beta: Engine::new(None, 1)?,
            player: None,
            tree: None,
            has_own_tree: false,
            random: Random::new(seed),
        })
    }

    /// Adds the policy file, which the levels, the tree search and [`Self::priors`] need.
    pub fn with_policy(self, built_in_policy: &'static [u8]) -> Self {
        Self { built_in_policy, ..self }
    }

    /// Adds the book file for [`Options::own_book`].
    pub fn with_book(self, built_in_book: &'static [u8]) -> Self {
        Self { built_in_book, ..self }
    }

    /// Makes `engine` the one that [`Method::Tree`] uses.
    #[cfg(feature = "internals")]
    pub(crate) fn with_tree_engine(self, engine: TreeEngine) -> Self {
        Self { tree: Some(engine), has_own_tree: true, ..self }
    }

    /// The options in force. They differ from those last given only after a [`Warning`].
    pub fn options(&self) -> Options {
        self.options
    }

    /// Changes the options. The slow consequences wait for [`Self::prepare`] or the next search.
    pub fn configure(&mut self, options: Options) {
        if options.threads != self.options.threads {
            self.alpha_beta.set_threads(options.threads);
        }
        self.has_evaluation &= options.nnue == self.options.nnue;
        self.options = options;
    }

    /// Changes the net. `None` goes back to the built-in one.
    pub fn set_network(&mut self, network: Option<Arc<Network>>) {
        (self.network, self.has_evaluation) = (network, false);
    }

    /// Changes the book. `None` goes back to the built-in one.
    pub fn set_repertoire(&mut self, repertoire: Option<Repertoire>) {
        self.repertoire = repertoire;
    }

    /// Changes the endgame tables.
    pub fn set_probing(&mut self, probing: Probing) {
        self.tree.iter_mut().for_each(|tree| tree.set_probing(probing.clone()));
        self.alpha_beta.set_probing(probing.clone());
        self.probing = probing;
    }

    /// Forgets all earlier searches, as before a new game.
    pub fn clear(&mut self) {
        self.alpha_beta.clear();
        self.tree.iter_mut().for_each(TreeEngine::clear);
    }

    /// The static evaluation for the side to move.
    pub fn evaluate(&mut self, position: &Position, warn: &mut dyn FnMut(Warning)) -> Score {
        self.prepare(warn);
        self.alpha_beta.evaluate(position)
    }

    /// Every legal move with its chance, out of [`Policy::CERTAIN`], of being played by a person of
    /// `rating`. The likeliest comes first.
    pub fn priors(&mut self, game: &GameLine, rating: u32) -> Result<Vec<(Move, u32)>, NetError> {
        Ok(self.policy()?.chances(game, rating))
    }

    /// Chooses a move in the last position of `game`. The final analysis is also the last one that
    /// `on_update` gets.
    pub fn search(
        &mut self,
        game: &GameLine,
        limits: &Limits,
        host: &dyn Host,
        on_update: &mut dyn FnMut(Update<'_>),
    ) -> Decision {
        self.prepare(&mut |warning| on_update(Update::Warning(warning)));
        let Some(mv) = self.book_move(game, limits) else {
            return Decision::Searched(self.analyse(game, limits, self.options.rating, host, on_update));
        };
        on_update(Update::BookMove(mv));
        match self.options.book_depth {
            0 => Decision::Book(mv),
            depth => Decision::Searched(self.analyse(
                game,
                &for_book_move(limits, mv, depth),
                None,
                host,
                on_update,
            )),
        }
    }

    fn analyse(
        &mut self,
        game: &GameLine,
        limits: &Limits,
        rating: Option<u32>,
        host: &dyn Host,
        on_update: &mut dyn FnMut(Update<'_>),
    ) -> Analysis {
        let mut reporter =
            Reporter { game, lines: limits.lines.max(1), last: Analysis::default(), on_update };
        let tree = self.tree.as_mut().filter(|_| self.options.method == Method::Tree);
        let found = match (rating, &mut self.player, tree) {
            (Some(rating), Some(player), _) => Some(player.choose(rating, game, limits, host)),
            (_, _, Some(tree)) => tree
                .search(game, limits, host, &mut |analysis| reporter.report(analysis))
                .map_err(|reason| (reporter.on_update)(Update::Warning(Warning::TreeFailed(reason))))
                .ok(),
            _ => None,
        };
        let analysis = found.unwrap_or_else(|| {
            self.alpha_beta.search(game, limits, host, &mut |analysis| reporter.report(analysis))
        });
        reporter.finish(&analysis)
    }
}

/// The search that gives a book move its score.
fn for_book_move(limits: &Limits, mv: Move, depth: u32) -> Limits {
    Limits {
        depth: Some(limits.depth.map_or(depth, |asked| asked.min(depth))),
        moves: vec![mv],
        // On a clock, a single move would be played after the first iteration.
        move_time_ms: limits.fair_time_ms(),
        clock: None,
        ..limits.clone()
    }
}

/// Hands on a search's analyses, with only the lines that were asked for.
struct Reporter<'a> {
    game: &'a GameLine,
    lines: usize,
    last: Analysis,
    on_update: &'a mut dyn FnMut(Update<'_>),
}

impl Reporter<'_> {
    fn report(&mut self, analysis: &Analysis) {
        self.last = self.trimmed(analysis);
        (self.on_update)(Update::Analysis(&self.last));
    }

    fn finish(self, analysis: &Analysis) -> Analysis {
        let analysis = self.trimmed(analysis);
        if (&analysis.lines, analysis.nodes) != (&self.last.lines, self.last.nodes) {
            (self.on_update)(Update::Analysis(&analysis));
        }
        analysis
    }

    fn trimmed(&self, analysis: &Analysis) -> Analysis {
        let mut analysis = analysis.clone();
        analysis.lines.truncate(self.lines);
        for line in &mut analysis.lines {
            line.moves.truncate(playable_plies(self.game, &line.moves));
        }
        analysis
    }
}

/// How many of `moves` are played before the rules end the game: match runners object to more.
fn playable_plies(game: &GameLine, moves: &[Move]) -> usize {
    let mut game = game.repeatable_part();
    let ends_game = |&mv: &Move| {
        game.push(mv);
        game.position().halfmove_clock() >= 8 && game.ending().is_some()
    };
    moves.iter().position(ends_game).map_or(moves.len(), |last| last + 1)
}
