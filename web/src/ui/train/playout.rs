//! Playing an ending out against the engine, which judges each move.

use super::desk::{Mood, Speech, plain};
use crate::browser::{engine::EngineError, sound};
use crate::model::request;
use crate::ui::{context, searching};
use gloo_timers::future::TimeoutFuture;
use leptos::prelude::*;
use whiteout_core::{GameLine, Move, Score};
use whiteout_game::coach::{Mark, Remark, Text, Tone};
use whiteout_game::contest::ending_text;
use whiteout_game::endgames::{Goal, Trial, Verdict};
use whiteout_game::{san, tree::Game};
use whiteout_protocol::{Search, write_moves};

const NODES: u64 = 250_000;
const REPLY_MS: u32 = 350;
/// Whose moves the attacker tries, in a drawn ending.
const ATTACKER_RATING: u32 = 2400;
/// A loss may show late. The move behind it is looked for among so many.
const SUSPECTS: usize = 5;

#[derive(Clone, Copy, PartialEq)]
pub enum Stage {
    Asking,
    Hinting,
    Judging,
    /// The board shows the move that let the result go.
    Slipped,
    Reached,
}

#[derive(Clone, Copy)]
pub struct Playout {
    pub trial: RwSignal<Trial>,
    pub stage: RwSignal<Stage>,
    pub speech: RwSignal<Speech>,
    lesson: StoredValue<String>,
    on_result: Callback<bool>,
}

/// The score of the side to move, with its best of `moves`, or of all.
async fn search(line: &GameLine, moves: &[Move]) -> Result<(Score, Option<Move>), EngineError> {
    if line.ending().is_some() {
        return Ok((Score::Centipawns(0), None));
    }
    // A time limit would cut short the exact solving of small endings.
    let search = Search {
        nodes: Some(NODES),
        move_time_ms: None,
        first_moves: write_moves(moves),
        ..request::for_time(line, 0)
    };
    let analysis = context::engine().search(search, |_| ()).await?;
    Ok((analysis.lines[0].score, analysis.best_move()))
}

impl Playout {
    pub fn new(trial: Trial, lesson: String, on_result: Callback<bool>) -> Self {
        let speech = RwSignal::new(Speech {
            mood: Mood::Neutral,
            heading: trial.goal.demand(),
            remark: plain(lesson.clone()),
        });
        Self {
            trial: RwSignal::new(trial),
            stage: RwSignal::new(Stage::Asking),
            speech,
            lesson: StoredValue::new(lesson),
            on_result,
        }
    }

    pub fn play(self, mv: Move) {
        self.trial.write().line.push(mv);
        self.speech.write().remark.marks.clear();
        self.stage.set(Stage::Judging);
    }

    /// Goes back to before the pupil's last move.
    pub fn take_back(self, then: Stage) {
        self.trial.update(|trial| trial.line.truncate(trial.line.moves().len().saturating_sub(1) / 2 * 2));
        self.ask(then);
    }

    fn ask(self, stage: Stage) {
        self.say(Mood::Neutral, self.trial.read_untracked().goal.demand(), plain(self.lesson.get_value()));
        self.stage.set(stage);
    }

    /// The work that `stage` calls for. A change of stage drops it.
    pub async fn work(self, stage: Stage) {
        let result = match stage {
            Stage::Asking if self.trial.read_untracked().line.moves().is_empty() => self.prepare().await,
            Stage::Hinting => self.hint().await,
            Stage::Judging => self.judge().await,
            Stage::Slipped => self.explain().await,
            _ => Ok(()),
        };
        if searching::check(result).is_none() && stage == Stage::Judging {
            self.take_back(Stage::Asking);
        }
    }

    /// Solves the ending while the pupil reads. One from a game may prove less won than its review thought.
    async fn prepare(self) -> Result<(), EngineError> {
        let trial = self.trial.get_untracked();
        if trial.goal == Goal::Win && !trial.goal.is_open(search(&trial.line, &[]).await?.0) {
            self.trial.write().goal = Goal::Hold;
            self.lesson.set_value("A deeper look finds no sure win here. Play it out without losing.".into());
            self.say(Mood::Neutral, Goal::Hold.demand(), plain(self.lesson.get_value()));
        }
        Ok(())
    }

    async fn hint(self) -> Result<(), EngineError> {
        let line = self.trial.get_untracked().line;
        if let (_, Some(mv)) = search(&line, &[]).await? {
            self.on_result.run(false);
            let text = format!("Play {}. {}", san::write(line.position(), mv), self.lesson.get_value());
            self.say(
                Mood::Neutral,
                "Hint",
                Remark { marks: vec![Mark::of_move(mv, Tone::Good)], ..plain(text) },
            );
        }
        Ok(())
    }

    async fn judge(self) -> Result<(), EngineError> {
        let (mut trial, pause) = (self.trial.get_untracked(), TimeoutFuture::new(REPLY_MS));
        let (theirs, best) = search(&trial.line, &[]).await?;
        if let (Verdict::Open, Some(mut reply)) = (trial.verdict(-theirs), best) {
            if trial.goal == Goal::Hold
                && let Some(mv) =
                    trial.testing_move(&context::engine().priors(&trial.line, ATTACKER_RATING).await?)
                && search(&trial.line, &[mv]).await?.0.rank() >= theirs.rank() - 30
            {
                reply = mv;
            }
            pause.await;
            trial.line.push(reply);
            self.trial.set(trial.clone());
        }
        match trial.verdict(-theirs) {
            Verdict::Open => self.ask(Stage::Asking),
            Verdict::Reached => self.praise(&trial),
            Verdict::Slipped => self.blame(trial).await?,
        }
        Ok(())
    }

    fn praise(self, trial: &Trial) {
        let (heading, words) = match (trial.goal, trial.line.ending().map(ending_text)) {
            (Goal::Hold, ending) => ("You held it", ending.unwrap_or("The attack has come to nothing")),
            (_, ending) => ("You won it", ending.unwrap_or("The rest is easy")),
        };
        self.on_result.run(true);
        context::sound(sound::SUCCESS);
        self.say(Mood::Right, heading, plain(format!("{words}.")));
        self.stage.set(Stage::Reached);
    }

    /// Goes back to the last move before which the result could still be had.
    async fn blame(self, mut trial: Trial) -> Result<(), EngineError> {
        let suspects = (0..trial.line.moves().len()).step_by(2).rev().take(SUSPECTS);
        let mut culprit = suspects.clone().next().unwrap_or(0);
        for ply in suspects {
            let mut before = trial.line.clone();
            before.truncate(ply);
            let (score, best) = search(&before, &[]).await?;
            if trial.goal.is_sure(score) && best != Some(trial.line.moves()[ply]) {
                culprit = ply;
                break;
            }
        }
        trial.line.truncate(culprit + 1);
        let name = san::write_line(&trial.line.positions()[culprit], &trial.line.moves()[culprit..]);
        let words = match (trial.line.ending(), trial.goal) {
            (Some(ending), _) => format!("{name} ends the game. {}.", ending_text(ending)),
            (None, Goal::Hold) => format!("After {name}, best play beats you."),
            (None, _) if trial.line.position().halfmove_clock() >= 30 => {
                format!("After {name}, the engine sees no forced win within the fifty-move rule.")
            }
            (None, _) => format!("After {name}, the engine sees no forced win."),
        };
        self.on_result.run(false);
        context::sound(sound::FAILURE);
        self.say(
            Mood::Wrong,
            if trial.goal == Goal::Hold { "That lets the draw slip" } else { "That lets the win slip" },
            plain(words),
        );
        self.trial.set(trial);
        self.stage.set(Stage::Slipped);
        Ok(())
    }

    /// Adds the coach's reason, if it has one.
    async fn explain(self) -> Result<(), EngineError> {
        let game = Game::from_line(&self.trial.get_untracked().line);
        let (end, review) = (game.end(), RwSignal::new(searching::blank_review(game)));
        let verdict = searching::verdict(review, end).await?;
        let has_reason = |verdict: &whiteout_game::review::Verdict| {
            verdict.reasons.iter().any(|reason| reason.role == whiteout_game::coach::Role::Allowed)
        };
        if let Some(remark) = verdict.filter(has_reason).and_then(|verdict| verdict.refutation) {
            self.speech.update(|speech| {
                speech.remark =
                    Remark { text: Text::join([speech.remark.text.clone(), remark.text], " "), ..remark }
            });
        }
        Ok(())
    }

    fn say(self, mood: Mood, heading: &'static str, remark: Remark) {
        self.speech.set(Speech { mood, heading, remark });
    }
}
