//! The outside sources that can label a position.

use super::teacher::Labeller;
use crate::arena::client::{Client, PATIENCE};
use anyhow::{Context, Result};
use whiteout_core::internals::{Evaluator, Nnue};
use whiteout_core::uci::Go;
use whiteout_core::{GameLine, Position, Score};

pub enum Source<'a> {
    Teacher(Labeller<'a>),
    Engine { client: Client, nodes: u64 },
}

impl Source<'_> {
    /// The value for the side to move in evaluation units, unless the position makes a poor example.
    pub fn label(&mut self, position: &Position) -> Result<Option<i32>> {
        let (client, nodes) = match self {
            Self::Teacher(teacher) => return Ok(Some(teacher.value(position))),
            Self::Engine { client, nodes } => (client, *nodes),
        };
        let game = GameLine::new(*position);
        if game.ending().is_some() || position.has_chess960_castling() {
            return Ok(None);
        }
        let mut go = Go::default();
        go.nodes = Some(nodes);
        let reply = client.search(&game, go, PATIENCE)?;
        // The engine's +1.00 is taken to mean what ours does. A static evaluation cannot see mates or tactics.
        Ok(match reply.score.context("the labelling engine gave no score")? {
            Score::Centipawns(centipawns) if !reply.mv.is_noisy() => {
                Some(centipawns.clamp(-10_000, 10_000) * Nnue::WDL.even / 100)
            }
            _ => None,
        })
    }
}
