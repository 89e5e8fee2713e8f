//! The full-strength searches behind the bar, the odds, hints, the coach and draw offers.

use super::state::State;
use crate::browser::engine::EngineError;
use crate::model::{guide::HINTS, text::Evaluation};
use crate::ui::searching::{self, blank_review};
use crate::ui::{context, task};
use leptos::prelude::*;
use std::sync::Arc;
use whiteout_core::Score;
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

/// What the player has asked the coach about this position.
#[derive(Clone, Copy, PartialEq)]
pub enum Question {
    None,
    /// With the index of its step.
    Hint(usize),
    Threat,
}

#[derive(Clone, Copy)]
pub struct Aids {
    pub review: RwSignal<Review>,
    /// The position on the board.
    pub node: RwSignal<NodeId>,
    pub evaluation: Memo<Option<Evaluation>>,
    pub question: RwSignal<Question>,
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
            question: RwSignal::new(Question::None),
            hint: RwSignal::new(None),
            offer: RwSignal::new(Offer::None),
        };
        aids.follow_board(state);
        // One search serves every step of a hint.
        let question = Memo::new(move |_| match aids.question.get() {
            Question::Hint(_) => Question::Hint(0),
            question => question,
        });
        let wants_search = Memo::new(|_| {
            context::settings().with(|settings| settings.bar || settings.odds || settings.coach)
        });
        let is_offered = Memo::new(move |_| aids.offer.get() == Offer::Pending);
        task::follow(move || {
            let search =
                aids.search(state, node.get(), question.get(), [wants_search.get(), is_offered.get()]);
            async move { search.await.unwrap_or_else(|error| aids.give_up(&error)) }
        });
        aids
    }

    /// The next step of a hint, if there is one.
    pub fn next_hint(self) -> Option<Question> {
        let step = if let Question::Hint(step) = self.question.get() { step + 1 } else { 0 };
        (step < HINTS).then_some(Question::Hint(step))
    }

    /// Keeps the review's tree up with the board. Its searches outlive a take-back.
    fn follow_board(self, state: State) {
        let openings = RwSignal::new(None::<Arc<Openings>>);
        task::follow(move || async move { openings.set(context::reviewer().openings().await) });
        let forget = move |_: &(), _: Option<&()>, _| {
            self.question.set(Question::None);
            self.hint.set(None);
            self.offer.set(Offer::None);
        };
        Effect::watch(move || state.shown.track(), forget, false);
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
            has_book
        });
    }

    async fn search(
        self,
        state: State,
        node: NodeId,
        question: Question,
        [wants_search, is_offered]: [bool; 2],
    ) -> Result<(), EngineError> {
        match question {
            Question::None => {}
            Question::Hint(_) => self.hint.set(searching::advice(self.review, node).await?),
            Question::Threat => {
                searching::answer(self.review, |review| review.pending_threat(node), &|_| ()).await?;
            }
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
        context::report(error.to_string());
        self.question.set(Question::None);
        self.offer.set(Offer::None);
    }
}
