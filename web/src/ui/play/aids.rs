//! The full-strength searches behind the bar, the odds, hints, the coach and draw offers.

use super::state::State;
use crate::browser::engine::EngineError;
use crate::model::text::Evaluation;
use crate::ui::searching::{self, blank_review};
use crate::ui::{services, task};
use leptos::prelude::*;
use std::sync::Arc;
use whiteout_core::{Move, Score};
use whiteout_game::contest::Stop;
use whiteout_game::openings::Openings;
use whiteout_game::review::{Effort, Review, Verdict};
use whiteout_game::tree::{Game, NodeId};

#[derive(Clone, Copy, PartialEq)]
pub enum Offer {
    None,
    Pending,
    Declined,
}

#[derive(Clone, Copy)]
pub struct Aids {
    pub review: RwSignal<Review>,
    /// The position on the board.
    pub node: RwSignal<NodeId>,
    pub evaluation: Memo<Option<Evaluation>>,
    /// 1 shows the piece, and 2 the move.
    pub hint_step: RwSignal<u8>,
    pub hint: RwSignal<Option<Verdict>>,
    pub offer: RwSignal<Offer>,
}

impl Aids {
    pub fn new(state: State) -> Self {
        let review = RwSignal::new(blank_review(Game::from_line(&state.shown.read_untracked())));
        let node = RwSignal::new(review.read_untracked().game.end());
        let evaluation = Memo::new(move |_| {
            let (review, is_drawn) =
                (review.read(), state.shown.read().ending().is_some_and(|ending| ending.winner().is_none()));
            let score = if is_drawn { Score::Centipawns(0) } else { review.finding(node.get())?.score };
            Some(Evaluation::new(score, &review.game[node.get()].position))
        });
        let aids = Self {
            review,
            node,
            evaluation,
            hint_step: RwSignal::new(0),
            hint: RwSignal::new(None),
            offer: RwSignal::new(Offer::None),
        };
        aids.follow_board(state);
        let wants_hint = Memo::new(move |_| aids.hint_step.get() > 0);
        let wants_search = Memo::new(|_| {
            services::settings().with(|settings| settings.bar || settings.odds || settings.coach)
        });
        let is_offered = Memo::new(move |_| aids.offer.get() == Offer::Pending);
        task::follow(move || {
            let search =
                aids.search(state, node.get(), [wants_search.get(), wants_hint.get(), is_offered.get()]);
            async move { search.await.unwrap_or_else(|error| aids.give_up(&error)) }
        });
        aids
    }

    /// The hinted move, if the hint is at this step.
    pub fn hinted(self, step: u8) -> Option<Move> {
        self.hint.read().as_ref().filter(|_| self.hint_step.get() == step).map(|verdict| verdict.best)
    }

    /// Keeps the review's tree up with the board. Its searches outlive a take-back.
    fn follow_board(self, state: State) {
        let openings = RwSignal::new(None::<Arc<Openings>>);
        task::follow(move || async move { openings.set(services::reviewer().openings().await) });
        Effect::new(move |had_book: Option<bool>| {
            let (line, openings) = (state.shown.get(), openings.get());
            let (start, has_book) = (line.positions()[0], openings.is_some());
            let is_other_game = self.review.read_untracked().game[Game::ROOT].position != start;
            if is_other_game || had_book != Some(has_book) {
                self.review.set(Review::new(
                    Game::new(start),
                    Effort::Standard,
                    openings.unwrap_or_default(),
                ));
            }
            let node = self.review.write().game.play_all(line.moves());
            self.node.set(node);
            self.hint_step.set(0);
            self.hint.set(None);
            self.offer.set(Offer::None);
            has_book
        });
    }

    async fn search(
        self,
        state: State,
        node: NodeId,
        [wants_search, wants_hint, is_offered]: [bool; 3],
    ) -> Result<(), EngineError> {
        if wants_hint {
            self.hint.set(searching::advice(self.review, node).await?);
        }
        if wants_search || is_offered {
            let nodes: Vec<NodeId> = self.review.read_untracked().game.ancestors(node).take(2).collect();
            searching::settle(self.review, &nodes, &|_| ()).await?;
        }
        if let Some(Evaluation { score, side }) = self.evaluation.get_untracked().filter(|_| is_offered) {
            let is_accepted = state.contest.with_untracked(|contest| {
                contest.accepts_draw(if side == contest.player { -score } else { score })
            });
            self.offer.set(if is_accepted { Offer::None } else { Offer::Declined });
            if is_accepted {
                state.change(|contest| contest.stop = Some(Stop::Agreed));
            }
        }
        Ok(())
    }

    /// The game goes on, and a hint or a draw can be asked for again.
    fn give_up(self, error: &EngineError) {
        services::report(error.to_string());
        self.hint_step.set(0);
        self.offer.set(Offer::None);
    }
}
