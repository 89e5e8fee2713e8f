//! Choosing a move as a person does: think of one, check it, and think again if it looks bad.

use super::style::Style;
use crate::board::{GameLine, Move};
use crate::eval::nnue::Network;
use crate::exponential::{ONE, decay};
use crate::host::{Host, Signal};
use crate::policy::Policy;
use crate::random::Random;
use crate::score::Score;
use crate::search::{Analysis, Engine, Limits, Line, OutOfMemory};
use std::sync::Arc;

/// After this many bad ideas, the search's own move is played.
const MAX_CANDIDATES: usize = 6;
/// From this rating up, a player knows how to finish a won game, and spends this much on it.
const TECHNIQUE_RATING: u32 = 1250;
const TECHNIQUE_NODES: u64 = 25_000;
/// So many plies without a capture or a pawn move show that a winning player needs a plan.
const AIMLESS_PLIES: u32 = 24;
/// Beyond this a game is decided, and each further centipawn matters less.
const DECISIVE: i32 = 300;

/// An opponent of limited strength. Given the time, it plays alike on every device.
pub struct Player {
    engine: Engine,
    policy: Arc<Policy>,
    random: Random,
}

impl Player {
    /// A player that checks its moves with `network`, or with the hand-written evaluation.
    pub fn new(network: Option<Arc<Network>>, policy: Arc<Policy>, seed: u64) -> Result<Self, OutOfMemory> {
        Ok(Self { engine: Engine::new(network, 1)?.without_solver(), policy, random: Random::new(seed) })
    }

    /// Chooses a move as a person of `rating`, from 400 to 3300, would. Its line comes first.
    pub fn choose(&mut self, rating: u32, game: &GameLine, limits: &Limits, host: &dyn Host) -> Analysis {
        self.choose_in(Style::of(rating), game, limits, host)
    }

    #[doc(hidden)]
    pub fn choose_in(&mut self, style: Style, game: &GameLine, limits: &Limits, host: &dyn Host) -> Analysis {
        self.engine.clear();
        let mut thought =
            Thought { engine: &mut self.engine, game, limits, host, start_ms: host.now_ms(), nodes: 0 };
        let mut analysis = thought.search(Limits { soft_nodes: Some(style.nodes.into()), ..limits.clone() });
        if style.rating >= TECHNIQUE_RATING && calls_for_technique(game, analysis.lines[0].score) {
            analysis = thought.search(Limits { soft_nodes: Some(TECHNIQUE_NODES), ..limits.clone() });
        } else {
            let mut ideas = self.policy.chances_at(game, style.rating, style.temperature);
            ideas.retain(|idea| limits.moves.is_empty() || limits.moves.contains(&idea.0));
            let style = style.in_position(game.position(), analysis.lines[0].score);
            if let Some(line) = thought.settle(ideas, &analysis, style, &mut self.random) {
                let count = analysis.lines.len();
                analysis.lines.retain(|other| other.moves[0] != line.moves[0]);
                analysis.lines.insert(0, line);
                analysis.lines.truncate(count);
            }
        }
        (analysis.nodes, analysis.time_ms) = (thought.nodes, thought.elapsed_ms());
        analysis
    }

    #[doc(hidden)]
    pub fn reseed(&mut self, seed: u64) {
        self.random = Random::new(seed);
    }
}

fn calls_for_technique(game: &GameLine, score: Score) -> bool {
    let position = game.position();
    let faces_bare_king = !position.of_color(!position.side_to_move()).is_several();
    score.rank() >= DECISIVE && (faces_bare_king || position.halfmove_clock() >= AIMLESS_PLIES)
}

/// The score as a player weighs it. It never goes flat, so a lost player still resists.
fn worth(score: Score) -> i32 {
    let size = if let Score::Mate(_) = score { 2000 } else { score.rank().abs().min(1700) };
    score.rank().signum() * (size.min(DECISIVE) + (size - DECISIVE).max(0) / 3)
}

/// The searches for one move, which share its limits.
struct Thought<'a> {
    engine: &'a mut Engine,
    game: &'a GameLine,
    limits: &'a Limits,
    host: &'a dyn Host,
    start_ms: u64,
    nodes: u64,
}

impl Thought<'_> {
    /// The first idea that passes its check, or `None` for the move of `best`.
    fn settle(
        &mut self,
        mut ideas: Vec<(Move, u32)>,
        best: &Analysis,
        style: Style,
        random: &mut Random,
    ) -> Option<Line> {
        let on_impulse = random.below(1000) < style.lapses as usize;
        for _ in 0..MAX_CANDIDATES {
            let (mv, _) = ideas.remove(random.weighted(ideas.iter().map(|idea| idea.1))?);
            if best.best_move() == Some(mv) {
                break;
            }
            let line = self.search(Limits { moves: vec![mv], ..Limits::depth(best.depth) }).lines.remove(0);
            let loss = (worth(best.lines[0].score) - worth(line.score)).max(0);
            if on_impulse || (random.below(ONE as usize) as i64) < decay(loss.into(), style.tolerance.into())
            {
                return Some(line);
            }
            if self.is_spent() {
                break;
            }
        }
        None
    }

    fn search(&mut self, mut limits: Limits) -> Analysis {
        (limits.clock, limits.move_time_ms, limits.nodes) = (None, self.time_left_ms(), self.nodes_left());
        let analysis = self.engine.search(self.game, &limits, self.host, &mut |_| ());
        self.nodes += analysis.nodes;
        analysis
    }

    fn is_spent(&self) -> bool {
        self.time_left_ms() == Some(0) || self.nodes_left() == Some(0) || self.host.poll() == Signal::Stop
    }

    fn time_left_ms(&self) -> Option<u64> {
        self.limits.fair_time_ms().map(|time| time.saturating_sub(self.elapsed_ms()))
    }

    fn nodes_left(&self) -> Option<u64> {
        self.limits.nodes.map(|nodes| nodes.saturating_sub(self.nodes))
    }

    fn elapsed_ms(&self) -> u64 {
        self.host.now_ms().saturating_sub(self.start_ms)
    }
}
