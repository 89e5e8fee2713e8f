//! Judging the moves that a player tries in an exercise.

use crate::browser::sound;
use crate::ui::{context, searching};
use gloo_timers::future::TimeoutFuture;
use leptos::prelude::*;
use whiteout_core::{GameLine, Move};
use whiteout_game::coach::{Motif, Proof};
use whiteout_game::puzzle::Puzzle;
use whiteout_game::review::{Class, Review, Verdict};
use whiteout_game::san;
use whiteout_game::tree::{Game, NodeId};

const STEP_MS: u32 = 700;
/// A move that loses fewer points of winning chances is as good as the best.
const AS_GOOD: f64 = 4.0;

fn is_as_good_as_the_best(verdict: &Verdict) -> bool {
    !verdict.class.is_error()
        && (matches!(verdict.class, Class::Best | Class::Great | Class::Brilliant | Class::Forced)
            || verdict.win_before - verdict.win_after < AS_GOOD)
}

#[derive(Clone)]
pub struct Task {
    /// Up to the position to solve.
    pub line: GameLine,
    pub prompt: String,
    /// The error to improve on.
    pub played: Option<Move>,
    /// A puzzle's only line. Without one, any move as good as the best will do.
    pub solution: Vec<Move>,
}

impl Task {
    /// `motif` is the one being practised.
    pub fn solve(puzzle: &Puzzle, motif: Option<Motif>) -> Self {
        let mut line = puzzle.line.clone();
        line.truncate(1);
        let theme =
            motif.filter(|motif| puzzle.motifs.contains(motif)).map(|motif| format!("{}. ", motif.title()));
        let prompt = format!("{}Find the one move that wins.", theme.unwrap_or_default());
        Self { line, prompt, played: None, solution: puzzle.line.moves()[1..].to_vec() }
    }

    /// Finding better than the last move of `line`.
    pub fn improve(mut line: GameLine, context: String) -> Self {
        let played = line.moves().last().copied();
        line.truncate(line.moves().len().saturating_sub(1));
        Self { line, prompt: format!("{context} Find a better move."), played, solution: Vec::new() }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Stage {
    Asking,
    /// The engine is judging the move on the board.
    Checking,
    Wrong,
    Revealing,
    Done,
}

#[derive(Clone, Copy)]
pub struct Attempt {
    pub task: StoredValue<Task>,
    pub review: RwSignal<Review>,
    /// Where the player is to move, and what the board shows.
    pub asked: RwSignal<NodeId>,
    pub shown: RwSignal<NodeId>,
    pub stage: RwSignal<Stage>,
    pub word: RwSignal<(&'static str, String)>,
    /// Only the first result counts.
    result: RwSignal<Option<bool>>,
    on_result: Callback<bool>,
}

impl Attempt {
    pub fn new(task: Task, on_result: Callback<bool>) -> Self {
        let review = searching::blank_review(Game::from_line(&task.line));
        let heading = task.line.position().side_to_move().pick("White to move", "Black to move");
        Self {
            asked: RwSignal::new(review.game.end()),
            shown: RwSignal::new(review.game.end()),
            review: RwSignal::new(review),
            stage: RwSignal::new(Stage::Asking),
            word: RwSignal::new((heading, task.prompt.clone())),
            task: StoredValue::new(task),
            result: RwSignal::new(None),
            on_result,
        }
    }

    pub fn try_move(self, mv: Move) {
        self.advance(mv);
        self.word.set(("Checking…", String::new()));
        self.stage.set(Stage::Checking);
    }

    pub fn ask_again(self) {
        self.shown.set(self.asked.get_untracked());
        self.word.set(("Try again", self.task.read_value().prompt.clone()));
        self.stage.set(Stage::Asking);
    }

    /// The work that `stage` calls for. A change of stage drops it.
    pub async fn work(self, stage: Stage) {
        match stage {
            // Searching while the player thinks makes the answer quick.
            Stage::Asking if self.task.read_value().solution.is_empty() => {
                drop(searching::advice(self.review, self.asked.get_untracked()).await)
            }
            Stage::Checking => self.check().await,
            Stage::Wrong => self.show_refutation().await,
            Stage::Revealing => self.reveal().await,
            Stage::Asking | Stage::Done => {}
        }
    }

    async fn check(self) {
        let (node, rest) = (self.shown.get_untracked(), self.rest_of_solution());
        let (mv, is_mate) = self
            .review
            .with_untracked(|review| (review.game[node].mv, review.game[node].position.is_checkmate()));
        if is_mate || rest.first().copied() == mv {
            if let Some(&reply) = rest.get(1).filter(|_| !is_mate) {
                self.word.set(("Good", "Keep going.".into()));
                TimeoutFuture::new(STEP_MS / 2).await;
                self.asked.set(self.advance(reply));
                return self.stage.set(Stage::Asking);
            }
            return self.succeed(if is_mate { "Checkmate.".into() } else { "That is the line.".into() });
        }
        let Some(verdict) = searching::check(searching::verdict(self.review, node).await).flatten() else {
            return self.ask_again();
        };
        let is_repeat = mv == self.task.read_value().played;
        if is_as_good_as_the_best(&verdict) && (!is_repeat || Some(verdict.best) == mv) {
            return self.succeed(verdict.comment);
        }
        if verdict.class.is_error() || is_repeat || !rest.is_empty() {
            self.report(false);
            context::sound(sound::FAILURE);
        }
        let objection = verdict.objection.unwrap_or("It is playable, but there is a stronger move.".into());
        self.word.set((if is_repeat { "That was the move in the game" } else { "Not this one" }, objection));
        self.stage.set(Stage::Wrong);
    }

    async fn show_refutation(self) {
        let verdict = self.review.read_untracked().verdict(self.shown.get_untracked());
        if let Some(Proof { moves, .. }) = verdict
            .filter(|verdict| verdict.objection.is_some())
            .and_then(|verdict| verdict.proofs.into_iter().next())
        {
            // Where the move ends the game there is no reply, and the first proof is the answer.
            if self
                .review
                .with_untracked(|review| review.game[self.shown.get_untracked()].mv == moves.first().copied())
            {
                self.play_out(&moves[1..]).await;
            }
        }
    }

    async fn reveal(self) {
        self.report(false);
        self.shown.set(self.asked.get_untracked());
        self.word.set(("The answer", "Looking…".into()));
        let (position, mut moves, mut comment) = (
            self.review.read_untracked().game[self.asked.get_untracked()].position,
            self.rest_of_solution(),
            String::new(),
        );
        if moves.is_empty()
            && let Some(Verdict { best, comment: why, .. }) =
                searching::check(searching::advice(self.review, self.asked.get_untracked()).await).flatten()
        {
            (moves, comment) = (vec![best], why);
        }
        self.word.set(("The answer", format!("{}. {comment}", san::write_line(&position, &moves))));
        self.play_out(&moves).await;
        self.stage.set(Stage::Done);
    }

    async fn play_out(self, moves: &[Move]) {
        for &mv in moves {
            TimeoutFuture::new(STEP_MS).await;
            self.advance(mv);
        }
    }

    fn succeed(self, comment: String) {
        self.report(true);
        context::sound(sound::SUCCESS);
        self.word.set(("Correct", comment));
        self.stage.set(Stage::Done);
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

    fn rest_of_solution(self) -> Vec<Move> {
        let (task, plies) = (
            self.task.read_value(),
            self.review.read_untracked().game.ancestors(self.asked.get_untracked()).count() - 1,
        );
        task.solution.iter().skip(plies - task.line.moves().len()).copied().collect()
    }
}
