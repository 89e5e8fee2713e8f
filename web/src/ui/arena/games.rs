//! Playing the arena's games.

use super::player::{ArenaError, Player};
use crate::browser::fresh_random;
use crate::model::arena::{self, Contender, OPENING_PLIES, Tally};
use crate::model::request::Analysis;
use crate::model::text::Evaluation;
use crate::ui::context;
use gloo_timers::future::TimeoutFuture;
use leptos::prelude::*;
use whiteout_core::GameLine;
use whiteout_game::san;

const SHOWN_PLIES: usize = 8;

#[derive(Clone, Copy, Default)]
pub struct Match {
    /// White, then Black.
    pub seats: RwSignal<Option<[Contender; 2]>>,
    pub line: RwSignal<GameLine>,
    pub thoughts: RwSignal<[String; 2]>,
    pub evaluation: RwSignal<Option<Evaluation>>,
    /// White's chances after each move, as its mover saw them.
    pub white_shares: RwSignal<Vec<f64>>,
    pub headline: RwSignal<String>,
    pub tally: RwSignal<Tally>,
    pub problem: RwSignal<String>,
}

impl Match {
    pub async fn run(
        self,
        [first, second]: [Contender; 2],
        time_ms: u64,
        games: usize,
    ) -> Result<(), ArenaError> {
        self.tally.set(Tally::default());
        self.problem.set(String::new());
        self.headline.set("Loading…".into());
        let openings = context::reviewer().openings().await.ok_or(ArenaError::NoBook)?;
        let mut players = [Player::start(first).await?, Player::start(second).await?];
        let (mut random, mut opening) = (fresh_random(), GameLine::default());
        for game in 0..games {
            if game % 2 == 0 {
                opening = openings.random_line(OPENING_PLIES, &mut random);
            }
            let seats = if game % 2 == 0 { [first, second] } else { [second, first] };
            self.seats.set(Some(seats));
            self.line.set(opening.clone());
            self.white_shares.set(Vec::new());
            self.headline.set(format!("Game {} of {games}", game + 1));
            let (outcome, reason) = loop {
                let line = self.line.get_untracked();
                if let Some(result) = arena::result(&line) {
                    break result;
                }
                // A single game is for watching, so even a level that answers at once takes its time.
                let (mover, pause) = (
                    line.position().side_to_move().index(),
                    TimeoutFuture::new(if games == 1 { time_ms as u32 } else { 0 }),
                );
                let mv = players[(mover + game) % 2]
                    .choose(&line, time_ms, |analysis| self.show(&analysis))
                    .await?;
                pause.await;
                self.line.write().push(mv);
                self.white_shares
                    .write()
                    .push(self.evaluation.get_untracked().map_or(50.0, Evaluation::white_share));
            };
            self.tally.write().add(outcome);
            self.headline.set(format!("{reason} · {}", outcome.text().replace("1/2", "½")));
        }
        Ok(())
    }

    fn show(self, analysis: &Analysis) {
        let (position, finding) = (*self.line.read_untracked().position(), &analysis.lines[0]);
        let (evaluation, moves) = (
            Evaluation::new(finding.score, &position),
            &finding.moves[..finding.moves.len().min(SHOWN_PLIES)],
        );
        self.evaluation.set(Some(evaluation));
        self.thoughts.write()[position.side_to_move().index()] = format!(
            "{} · depth {} · {}",
            evaluation.text(),
            analysis.depth,
            san::write_line(&position, moves)
        );
    }
}
