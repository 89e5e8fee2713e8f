//! Chess as a game for the tree search, and its built-in predictor.

use super::game::{Game, Outcome, Prediction, Predictor};
use crate::board::{GameLine, Move, PieceKind, Position};
use crate::eval::{self, Evaluator};
use crate::policy::{Policy, features::STRONGEST_RATING};
use crate::search::params;
use std::sync::Arc;

/// The value, in evaluation units, that has a Q of one half.
const HALF_Q: f64 = 400.0;
/// Exchanges are played out for at most this many plies before a position is evaluated.
const EXCHANGE_PLIES: u32 = 8;
/// The share of the prior that is spread evenly: people's moves say little about sacrifices.
const EVEN_SHARE: f32 = 0.03;

/// A value in evaluation units as a Q value. Unlike a sigmoid, it still tells large leads apart.
pub fn q_of(value: i32) -> f32 {
    (f64::from(value) / (f64::from(value).abs() + HALF_Q)) as f32
}

pub(super) fn value_of(q: f64) -> i32 {
    (HALF_Q * q / (1.0 - q.abs()).max(0.03)) as i32
}

impl Game for GameLine {
    type Move = Move;

    fn legal_moves(&self) -> Vec<Move> {
        self.position().legal_moves().iter().copied().take(u8::MAX.into()).collect()
    }

    fn play(&mut self, mv: Move) {
        self.push(mv);
    }

    fn undo(&mut self) {
        self.truncate(self.moves().len() - 1);
    }

    fn outcome(&self) -> Option<Outcome> {
        self.ending().map(|ending| if ending.winner().is_some() { Outcome::Lost } else { Outcome::Drawn })
    }

    fn wins_at_once(&self, mv: Move) -> bool {
        self.position().after(mv).is_checkmate()
    }
}

/// The policy net at its top rating, and an evaluation at the end of the exchanges.
pub(super) struct BuiltIn<E> {
    policy: Arc<Policy>,
    evaluator: E,
    predictions: Vec<Prediction>,
}

impl<E: Evaluator> BuiltIn<E> {
    pub fn new(policy: Arc<Policy>, evaluator: E) -> Self {
        Self { policy, evaluator, predictions: Vec::new() }
    }

    /// The value once the captures that do not lose material are played out.
    fn settle(&mut self, position: &Position, mut alpha: i32, beta: i32, plies_left: u32) -> i32 {
        let must_move = position.in_check() && plies_left > 0;
        if !must_move {
            alpha = alpha.max(eval::static_value(&mut self.evaluator, position));
            if alpha >= beta || plies_left == 0 {
                return alpha.min(beta);
            }
        }
        let mut moves = position.legal_moves().to_vec();
        moves.retain(|&mv| must_move || (mv.is_noisy() && position.see(mv, 0)));
        moves.sort_by_key(|&mv| -position.captured(mv).map_or(0, PieceKind::points));
        for mv in moves {
            self.evaluator.push(position, mv);
            alpha = alpha.max(-self.settle(&position.after(mv), -beta, -alpha, plies_left - 1));
            self.evaluator.pop();
            if alpha >= beta {
                return beta;
            }
        }
        alpha
    }
}

impl<E: Evaluator> Predictor<GameLine> for BuiltIn<E> {
    fn batch_size(&self) -> usize {
        1
    }

    fn observe(&mut self, game: &GameLine, moves: &[Move]) {
        const MATE: i32 = 12_000;
        let position = game.position();
        let chances =
            self.policy.chances_of(game, moves, STRONGEST_RATING, params::tree_temperature() as u32);
        let even = EVEN_SHARE / moves.len() as f32;
        let priors = chances
            .into_iter()
            .map(|chance| (1.0 - EVEN_SHARE) * chance as f32 / Policy::CERTAIN as f32 + even);
        self.evaluator.reset(position);
        let value = self.settle(position, -MATE, MATE, EXCHANGE_PLIES);
        let faded = value * (256 - position.halfmove_clock().min(100) as i32) / 256;
        self.predictions.push(Prediction { priors: priors.collect(), q: q_of(faded) });
    }

    fn judge(&mut self) -> Result<Vec<Prediction>, String> {
        Ok(std::mem::take(&mut self.predictions))
    }
}
