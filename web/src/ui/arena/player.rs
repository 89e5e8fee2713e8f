//! One side of a match: a worker of ours, or Stockfish.

use crate::browser::engine::{Engine, EngineError, Role};
use crate::browser::stockfish::Stockfish;
use crate::model::arena::{self, Contender};
use crate::model::request::{Analysis, read_line};
use crate::ui::context;
use whiteout_core::uci::{Info, Message};
use whiteout_core::{GameLine, Move};

#[derive(Debug, thiserror::Error)]
pub enum ArenaError {
    #[error("The opening book could not be loaded. Check your connection.")]
    NoBook,
    #[error("Stockfish could not be loaded. It needs a connection.")]
    NoStockfish,
    #[error("Stockfish failed to move, so the match has stopped.")]
    Stockfish,
    #[error("{0} The match has stopped.")]
    Engine(#[from] EngineError),
}

pub enum Player {
    Ours(Contender, Engine),
    Stockfish(Stockfish),
}

impl Player {
    pub async fn start(contender: Contender) -> Result<Self, ArenaError> {
        Ok(match contender {
            Contender::Stockfish => Self::Stockfish(Stockfish::start().await.ok_or(ArenaError::NoStockfish)?),
            _ => Self::Ours(contender, context::engine().sibling(Role::Essential)),
        })
    }

    pub async fn choose(
        &mut self,
        line: &GameLine,
        time_ms: u64,
        show: impl Fn(Analysis),
    ) -> Result<Move, ArenaError> {
        match self {
            Self::Ours(contender, engine) => {
                let analysis = engine.search(contender.request(line, time_ms), show).await?;
                Ok(analysis.best_move().ok_or(EngineError::Unusable)?)
            }
            Self::Stockfish(stockfish) => {
                ask(stockfish, line, time_ms, show).await.ok_or(ArenaError::Stockfish)
            }
        }
    }
}

async fn ask(
    stockfish: &mut Stockfish,
    line: &GameLine,
    time_ms: u64,
    show: impl Fn(Analysis),
) -> Option<Move> {
    stockfish.send(&arena::uci_request(line, time_ms))?;
    loop {
        match stockfish.next().await? {
            Message::Info(Info { depth: Some(depth), score: Some(score), moves, .. }) => {
                if let Some(finding) = read_line(line.position(), score, &moves) {
                    show(Analysis { depth: depth as u32, lines: vec![finding] });
                }
            }
            Message::BestMove { mv, .. } => return line.position().parse_uci(&mv?).ok(),
            _ => {}
        }
    }
}
