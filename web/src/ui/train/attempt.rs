//! Judging the moves that a player tries in an exercise.

use super::desk::{Mood, Speech, plain};
use super::task::Task;
use crate::browser::{engine::EngineError, sound};
use crate::ui::{context, searching};
use gloo_timers::future::TimeoutFuture;
use leptos::prelude::*;
use whiteout_core::Move;
use whiteout_game::coach::{Mark, Remark, Text, Tone};
use whiteout_game::review::{Review, Verdict};
use whiteout_game::san;
use whiteout_game::tree::{Game, NodeId};

const STEP_MS: u32 = 700;
/// The idea, the piece and the move.
pub const HINTS: usize = 3;

#[derive(Clone, Copy, PartialEq)]
pub enum Stage {
    Asking {
        hints: usize,
    },
    /// The engine is judging the move on the board.
    Checking,
    Wrong,
    Revealing,
    /// The puzzle's line is on the board, and the coach is to say why it works.
    Explaining,
    Done,
}

#[derive(Clone, Copy)]
pub struct Attempt {
    pub task: StoredValue<Task>,
    pub review: RwSignal<Review>,
    /// Where the exercise began, where the player is to move, and what the board shows.
    pub start: NodeId,
    asked: RwSignal<NodeId>,
    pub shown: RwSignal<NodeId>,
    pub stage: RwSignal<Stage>,
    pub speech: RwSignal<Speech>,
    /// Only the first result counts.
    result: RwSignal<Option<bool>>,
    on_result: Callback<bool>,
}

fn question(task: &Task) -> Speech {
    let marks = task.played.map(|mv| Mark::of_move(mv, Tone::Danger)).into_iter().collect();
    Speech {
        mood: Mood::Neutral,
        heading: match task.line.position().side_to_move() {
            side if side != task.bottom => "What is the threat?",
            side => side.pick("White to move", "Black to move"),
        },
        remark: Remark { marks, ..plain(task.prompt.clone()) },
    }
}

impl Attempt {
    pub fn new(task: Task, on_result: Callback<bool>) -> Self {
        let review = searching::blank_review(Game::from_line(&task.line));
        let start = review.game.end();
        Self {
            start,
            asked: RwSignal::new(start),
            shown: RwSignal::new(start),
            review: RwSignal::new(review),
            stage: RwSignal::new(Stage::Asking { hints: 0 }),
            speech: RwSignal::new(question(&task)),
            task: StoredValue::new(task),
            result: RwSignal::new(None),
            on_result,
        }
    }

    pub fn try_move(self, mv: Move) {
        self.advance(mv);
        self.say(Mood::Neutral, "Checking…", Remark::default());
        self.stage.set(Stage::Checking);
    }

    pub fn ask_again(self) {
        self.shown.set(self.asked.get_untracked());
        self.speech.set(question(&self.task.read_value()));
        self.stage.set(Stage::Asking { hints: 0 });
    }

    /// The work that `stage` calls for. A change of stage drops it.
    pub async fn work(self, stage: Stage) {
        match stage {
            // Searching while the player thinks makes the answer quick.
            Stage::Asking { hints: 0 } => drop(self.answer(self.asked.get_untracked()).await),
            Stage::Asking { hints } => self.hint(hints - 1).await,
            Stage::Checking => self.check().await,
            Stage::Revealing => self.reveal().await,
            Stage::Explaining => self.explain().await,
            Stage::Wrong | Stage::Done => {}
        }
    }

    /// The coach's word on the right move at `node`. Nothing, if it disputes a puzzle's solution.
    async fn answer(self, node: NodeId) -> Result<Option<Verdict>, EngineError> {
        let Some(&mv) = self.solution_from(node).first() else {
            return searching::advice(self.review, node).await;
        };
        let next = self.review.write().game.play(node, mv);
        Ok(searching::verdict(self.review, next).await?.filter(|verdict| !verdict.class.is_error()))
    }

    async fn hint(self, step: usize) {
        self.say(Mood::Neutral, "Hint", plain("Looking…"));
        let asked = self.asked.get_untracked();
        let hint = match (searching::check(self.answer(asked).await), self.solution_from(asked).first()) {
            (Some(Some(verdict)), _) => verdict.hints[step].clone(),
            (_, Some(mv)) => plain(format!("Move the piece on {}.", mv.from())),
            (_, None) => return self.speech.set(question(&self.task.read_value())),
        };
        self.report(false);
        self.say(Mood::Neutral, "Hint", hint);
    }

    async fn check(self) {
        let (node, rest) = (self.shown.get_untracked(), self.solution_from(self.asked.get_untracked()));
        let (mv, is_mate) = self
            .review
            .with_untracked(|review| (review.game[node].mv, review.game[node].position.is_checkmate()));
        if is_mate {
            return self.succeed(plain("Checkmate."), Stage::Done);
        }
        if rest.first().copied() == mv {
            let Some(&reply) = rest.get(1) else {
                return self.succeed(plain("That is the line."), Stage::Explaining);
            };
            self.say(Mood::Right, "Good", plain("Keep going."));
            TimeoutFuture::new(STEP_MS / 2).await;
            self.asked.set(self.advance(reply));
            return self.stage.set(Stage::Asking { hints: 0 });
        }
        let Some(verdict) = searching::check(searching::verdict(self.review, node).await).flatten() else {
            return self.ask_again();
        };
        let is_repeat = mv == self.task.read_value().played;
        if verdict.is_as_good() && (!is_repeat || Some(verdict.best) == mv) {
            return self.succeed(verdict.remark, Stage::Done);
        }
        if verdict.class.is_error() || is_repeat || !rest.is_empty() {
            self.report(false);
            context::sound(sound::FAILURE);
        }
        let objection = verdict.refutation.unwrap_or(plain("It is playable, but there is a stronger move."));
        self.say(
            Mood::Wrong,
            if is_repeat { "That was the move in the game" } else { "Not this one" },
            objection,
        );
        self.stage.set(Stage::Wrong);
    }

    async fn reveal(self) {
        let asked = self.asked.get_untracked();
        let (position, moves) =
            (self.review.read_untracked().game[asked].position, self.solution_from(asked));
        self.shown.set(asked);
        if moves.is_empty() {
            self.say(Mood::Neutral, "The answer", plain("Looking…"));
            let Some(verdict) = searching::check(self.answer(asked).await).flatten() else {
                return self.ask_again();
            };
            self.report(false);
            self.advance(verdict.best);
            let name = Text::from(format!("{}.", san::write_line(&position, &[verdict.best])));
            let text = Text::join([name, verdict.remark.text], " ");
            self.say(Mood::Neutral, "The answer", Remark { text, ..verdict.remark });
            return self.stage.set(Stage::Done);
        }
        self.report(false);
        self.say(Mood::Neutral, "The answer", plain(format!("{}.", san::write_line(&position, &moves))));
        for mv in moves {
            TimeoutFuture::new(STEP_MS).await;
            self.advance(mv);
        }
        self.stage.set(Stage::Explaining);
    }

    async fn explain(self) {
        let Ok(Some(Verdict { mut remark, .. })) = self.answer(self.start).await else { return };
        let task = self.task.get_value();
        // The marks are for the position after the first move.
        if task.solution.len() > 1 {
            remark.marks.clear();
        }
        let name = Text::from(format!("{}.", san::write_line(task.line.position(), &task.solution)));
        self.speech.write().remark = Remark { text: Text::join([name, remark.text], " "), ..remark };
    }

    fn succeed(self, remark: Remark, stage: Stage) {
        self.report(true);
        context::sound(sound::SUCCESS);
        self.say(Mood::Right, "Correct", remark);
        self.stage.set(stage);
    }

    fn say(self, mood: Mood, heading: &'static str, remark: Remark) {
        self.speech.set(Speech { mood, heading, remark });
    }

    fn report(self, solved: bool) {
        if self.result.get_untracked().is_none() {
            self.result.set(Some(solved));
            self.on_result.run(solved);
        }
    }

    fn advance(self, mv: Move) -> NodeId {
        let node = self.review.write().game.play(self.shown.get_untracked(), mv);
        self.shown.set(node);
        node
    }

    fn solution_from(self, node: NodeId) -> Vec<Move> {
        let (task, plies) =
            (self.task.read_value(), self.review.read_untracked().game.ancestors(node).count() - 1);
        task.solution.iter().skip(plies - task.line.moves().len()).copied().collect()
    }
}
