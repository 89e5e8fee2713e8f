//! Running a review's searches on the built-in engine.

use anyhow::{Context, Result};
use std::sync::Arc;
use whiteout_core::{Engine, GameLine, Limits, Network, Untimed};
use whiteout_game::openings::Openings;
use whiteout_game::review::{Effort, Finding, HASH_MEGABYTES, Review, Search, Verdict};
use whiteout_game::tree::Game;

/// The net and the book, unpacked once for all threads.
#[derive(Clone)]
pub struct Knowledge {
    pub network: Arc<Network>,
    openings: Arc<Openings>,
}

impl Knowledge {
    pub fn built_in() -> Result<Self> {
        Ok(Self {
            network: Arc::new(
                Network::from_bytes(whiteout_nets::EVALUATION).context("the built-in net cannot be used")?,
            ),
            openings: Arc::new(
                Openings::new(whiteout_book::MASTERS, whiteout_book::NAMES)
                    .context("the built-in book cannot be used")?,
            ),
        })
    }
}

/// One thread's engine.
pub struct Reviewer {
    engine: Engine,
    openings: Arc<Openings>,
}

impl Reviewer {
    pub fn new(knowledge: &Knowledge) -> Result<Self> {
        Ok(Self {
            engine: Engine::new(Some(knowledge.network.clone()), HASH_MEGABYTES)?,
            openings: knowledge.openings.clone(),
        })
    }

    pub fn search(&mut self, search: &Search) -> Finding {
        search.foregone().unwrap_or_else(|| {
            let mut limits = Limits::nodes(search.nodes);
            limits.moves.clone_from(&search.moves);
            self.engine.clear();
            let analysis = self.engine.search(&search.line, &limits, &Untimed, &mut |_| ());
            Finding::new(search, analysis.lines[0].score, &analysis.lines[0].moves)
        })
    }

    /// The best move at the end of `line`, with the coach's word on it.
    pub fn hint(&mut self, line: &GameLine) -> Option<Verdict> {
        let mut review = Review::new(Game::from_line(line), Effort::Standard, self.openings.clone());
        let node = review.game.end();
        // A deeper look at the first choice may change it.
        loop {
            review.settle(&[node], |search| self.search(search));
            let next = review.play_best(node)?;
            review.settle(&[next], |search| self.search(search));
            if review.play_best(node) == Some(next) {
                return review.verdict(next);
            }
        }
    }

    /// Reviews `game`, calling `on_search` after each search.
    pub fn review(&mut self, game: Game, effort: Effort, on_search: impl Fn()) -> Review {
        let mut review = Review::new(game, effort, self.openings.clone());
        review.complete(|search| {
            let finding = self.search(search);
            on_search();
            finding
        });
        review
    }
}
