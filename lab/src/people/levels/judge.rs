//! What moves lose, in the eyes of a UCI engine.

use crate::arena::client::{Client, PATIENCE, Spec};
use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, btree_map::Entry};
use whiteout_core::uci::Go;
use whiteout_core::{CastlingNotation, GameLine, Move, Score};
use whiteout_game::chances::{CEILING, win_percent};

/// What the judge has said of one position so far.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Judgement {
    /// The mover's winning chances after the best move.
    pub chances: Option<f64>,
    /// The same after each move, by its name in UCI.
    moves: BTreeMap<String, f64>,
}

pub struct Judge {
    client: Client,
    depth: u64,
}

impl Judge {
    pub fn start(spec: &Spec, depth: u64) -> Result<Self> {
        Ok(Self { client: Client::start(spec)?, depth })
    }

    /// The points of winning chances that `mv` loses.
    pub fn loss(&mut self, line: &GameLine, mv: Move, known: &mut Judgement) -> Result<f64> {
        let name = |mv: Move| mv.to_uci(CastlingNotation::Standard);
        let before = match known.chances {
            Some(chances) => chances,
            None => {
                let (best, chances) = self.search(line, Vec::new())?;
                known.moves.insert(name(best), chances);
                *known.chances.insert(chances)
            }
        };
        let after = match known.moves.entry(name(mv)) {
            Entry::Occupied(entry) => *entry.get(),
            Entry::Vacant(entry) => *entry.insert(self.search(line, vec![name(mv)])?.1),
        };
        Ok((before - after).max(0.0))
    }

    fn search(&mut self, line: &GameLine, search_moves: Vec<String>) -> Result<(Move, f64)> {
        let mut go = Go::default();
        (go.depth, go.search_moves) = (Some(self.depth), search_moves);
        let reply = self.client.search(line, go, PATIENCE)?;
        let centipawns = match reply.score.context("the judge gave no score")? {
            Score::Centipawns(centipawns) => centipawns.into(),
            Score::Mate(moves) => CEILING.copysign(moves.into()),
        };
        Ok((reply.mv, win_percent(centipawns)))
    }
}
