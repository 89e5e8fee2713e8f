//! Running a review's searches on the built-in engine.

use anyhow::{Context, Result};
use std::sync::Arc;
use whiteout_core::{Engine, GameLine, Limits, Network, Policy, Untimed};
use whiteout_game::openings::Openings;
use whiteout_game::review::{Answer, Effort, Finding, HASH_MEGABYTES, Review, Search, Verdict};
use whiteout_game::tree::Game;

/// The nets and the book, unpacked once for all threads.
#[derive(Clone)]
pub struct Knowledge {
    pub network: Arc<Network>,
    policy: Arc<Policy>,
    openings: Arc<Openings>,
}

impl Knowledge {
    pub fn built_in() -> Result<Self> {
        Ok(Self {
            network: Arc::new(
                Network::from_bytes(whiteout_nets::EVALUATION).context("the built-in net cannot be used")?,
            ),
            policy: Arc::new(
                Policy::from_bytes(whiteout_nets::POLICY)
                    .context("the built-in policy net cannot be used")?,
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
    policy: Arc<Policy>,
    openings: Arc<Openings>,
}

impl Reviewer {
    pub fn new(knowledge: &Knowledge) -> Result<Self> {
        Ok(Self {
            engine: Engine::new(Some(knowledge.network.clone()), HASH_MEGABYTES)?,
            policy: knowledge.policy.clone(),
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

    /// [`Self::search`], or what people play if that is asked.
    pub fn answer(&mut self, search: &Search) -> Answer {
        match search.rating.filter(|_| search.foregone().is_none()) {
            Some(rating) => Answer::people(&self.policy.chances(&search.line, rating)),
            None => self.search(search).into(),
        }
    }

    /// The best move at the end of `line`, with the coach's word on it.
    pub fn hint(&mut self, line: &GameLine) -> Option<Verdict> {
        let mut review = Review::new(Game::from_line(line), Effort::Standard, self.openings.clone());
        let node = review.game.end();
        // A deeper look at the first choice may change it.
        loop {
            review.settle(&[node], |search| self.answer(search));
            let next = review.play_best(node)?;
            review.settle(&[next], |search| self.answer(search));
            if review.play_best(node) == Some(next) {
                return review.verdict(next);
            }
        }
    }

    /// Reviews `game`, calling `on_search` after each search.
    pub fn review(&mut self, game: Game, effort: Effort, on_search: impl Fn()) -> Review {
        let mut review = Review::new(game, effort, self.openings.clone());
        review.complete(|search| {
            let answer = self.answer(search);
            on_search();
            answer
        });
        review
    }
}
