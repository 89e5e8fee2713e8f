//! Playing the arena's games.

use crate::browser::fresh_random;
use crate::browser::stockfish::Stockfish;
use crate::model::arena::{self, Contender, OPENING_PLIES, Tally};
use crate::model::study::read_finding;
use crate::model::text::Evaluation;
use crate::ui::services;
use gloo_timers::future::TimeoutFuture;
use leptos::prelude::*;
use whiteout_core::uci::{Command, Info, Message};
use whiteout_core::{GameLine, Move};
use whiteout_game::san;

const SHOWN_PLIES: usize = 8;
const NO_STOCKFISH: &str = "Stockfish could not be loaded. It needs a connection, and this copy of the site may have been built without it.";

#[derive(Clone, Copy, Default)]
pub struct Bout {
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

impl Bout {
    pub async fn run(
        self,
        [first, second]: [Contender; 2],
        time_ms: u64,
        games: usize,
    ) -> Result<(), &'static str> {
        self.tally.set(Tally::default());
        self.problem.set(String::new());
        self.headline.set("Loading…".into());
        let openings = services::reviewer()
            .openings()
            .await
            .ok_or("The opening book could not be loaded. Check your connection.")?;
        let mut stockfish = if [first, second].contains(&Contender::Stockfish) {
            Some(Stockfish::start().await.ok_or(NO_STOCKFISH)?)
        } else {
            None
        };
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
                let commands = seats[mover].request(seats[1 - mover], &line, time_ms);
                let mv = self
                    .think(&commands, stockfish.as_mut().filter(|_| seats[mover] == Contender::Stockfish))
                    .await;
                pause.await;
                self.line.write().push(mv.ok_or("An engine failed to move, so the match has stopped.")?);
                self.white_shares
                    .write()
                    .push(self.evaluation.get_untracked().map_or(50.0, Evaluation::white_share));
            };
            self.tally.write().add(outcome);
            self.headline.set(format!("{reason} · {}", outcome.text().replace("1/2", "½")));
        }
        Ok(())
    }

    async fn think(self, commands: &[Command], mut stockfish: Option<&mut Stockfish>) -> Option<Move> {
        let mut request = match &stockfish {
            Some(stockfish) => stockfish.send(commands).map(|()| None)?,
            None => Some(services::engine().ask(commands)),
        };
        loop {
            let message = match &mut stockfish {
                Some(stockfish) => stockfish.next().await?,
                None => request.as_mut()?.next().await?,
            };
            match message {
                Message::Info(info) => self.show(&info),
                Message::BestMove { mv, .. } => {
                    return self.line.read_untracked().position().parse_uci(&mv?).ok();
                }
                _ => {}
            }
        }
    }

    fn show(self, info: &Info) {
        let position = *self.line.read_untracked().position();
        let Some(finding) = read_finding(&position, info) else { return };
        let (evaluation, moves) = (
            Evaluation::new(finding.score, &position),
            &finding.moves[..finding.moves.len().min(SHOWN_PLIES)],
        );
        self.evaluation.set(Some(evaluation));
        self.thoughts.write()[position.side_to_move().index()] = format!(
            "{} · depth {} · {}",
            evaluation.text(),
            info.depth.unwrap_or(0),
            san::write_line(&position, moves)
        );
    }
}
