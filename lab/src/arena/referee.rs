//! One game between two engines.

use super::client::{Client, PATIENCE};
use anyhow::Result;
use serde::Serialize;
use std::time::Duration;
use whiteout_core::uci::Go;
use whiteout_core::{Color, GameLine, Position, Score};
use whiteout_game::tree::{Game, Outcome};

const MAX_PLIES: usize = 600;
/// Both engines must agree for this many plies that a side is this far ahead, or that it is level.
const RESIGN: (usize, i32) = (6, 600);
const DRAW: (usize, i32) = (12, 10);
const EARLIEST_DRAW_PLY: usize = 70;
/// What pipes and the scheduler may add to a move.
const GRACE: Duration = Duration::from_millis(50);

/// `[MOVES/]SECONDS[+INCREMENT]`.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct TimeControl {
    moves: Option<u64>,
    base: Duration,
    increment: Duration,
}

pub fn parse_seconds(text: &str) -> Result<Duration, String> {
    let seconds = text.parse::<f64>().ok().filter(|seconds| (0.0..1e6).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or_else(|| format!("'{text}' is not a number of seconds"))
}

fn parse_time_control(text: &str) -> Result<TimeControl, String> {
    let (moves, rest) = text.split_once('/').map_or((None, text), |(moves, rest)| (Some(moves), rest));
    let (base, increment) = rest.split_once('+').unwrap_or((rest, "0"));
    let moves = moves.map(crate::progress::parse_count).transpose()?;
    Ok(TimeControl { moves, base: parse_seconds(base)?, increment: parse_seconds(increment)? })
}

/// How long each move may take.
#[derive(clap::Args, Clone, Copy, Debug, Serialize)]
#[group(required = true, multiple = false)]
pub struct Pace {
    /// [MOVES/]SECONDS[+INCREMENT], such as 8+0.08 or 40/4
    #[arg(long, value_parser = parse_time_control)]
    clock: Option<TimeControl>,
    /// Seconds a move
    #[arg(long, value_parser = parse_seconds)]
    movetime: Option<Duration>,
    /// Nodes a move, which a busy machine cannot disturb
    #[arg(long, value_parser = crate::progress::parse_count)]
    nodes: Option<u64>,
}

impl Pace {
    /// The `go` for a side that has made `moves_made` moves, with these clocks.
    pub fn go(&self, clocks: [Duration; 2], moves_made: u64) -> Go {
        let milliseconds = |time: Duration| Some(time.as_millis() as u64);
        let mut go = Go::default();
        (go.nodes, go.move_time) = (self.nodes, self.movetime.and_then(milliseconds));
        if let Some(control) = self.clock {
            (go.time, go.increment) = (clocks.map(milliseconds), [milliseconds(control.increment); 2]);
            go.moves_to_go = control.moves.map(|moves| moves - moves_made % moves);
        }
        go
    }

    pub fn starting_clocks(&self) -> [Duration; 2] {
        [self.clock.map_or(Duration::ZERO, |control| control.base); 2]
    }

    pub fn patience(&self, clock: Duration) -> Duration {
        self.clock.map(|_| clock).or(self.movetime).map_or(PATIENCE, |time| time + Duration::from_secs(5))
    }
}

pub struct Played {
    pub game: Game,
    /// Who lost by a crash, an illegal move or a flag fall, and how.
    pub fault: Option<(Color, String)>,
}

/// `engines` are White and Black.
pub fn play(
    mut engines: [&mut Client; 2],
    opening: Position,
    pace: &Pace,
    adjudicates: bool,
) -> Result<Played> {
    engines.iter_mut().try_for_each(|engine| engine.new_game(opening.has_chess960_castling()))?;
    let (mut line, mut clocks) = (GameLine::new(opening), pace.starting_clocks());
    let (mut white_scores, mut comments, mut fault) = (Vec::new(), Vec::new(), None);
    let (winner, termination) = loop {
        if let Some(ending) = line.ending() {
            break (ending.winner(), "normal");
        } else if let Some(winner) =
            adjudicate(&white_scores)
                .filter(|_| adjudicates)
                .or((line.moves().len() >= MAX_PLIES).then_some(None))
        {
            break (winner, "adjudication");
        }
        let mover = line.position().side_to_move();
        let go = pace.go(clocks, line.moves().len() as u64 / 2);
        let (clock, last_of_period) = (&mut clocks[mover.index()], go.moves_to_go == Some(1));
        let reply = match engines[mover.index()].search(&line, go, pace.patience(*clock)) {
            Ok(reply) => reply,
            Err(error) => {
                fault = Some((mover, error.to_string()));
                break (Some(!mover), "rules infraction");
            }
        };
        if let Some(control) = pace.clock {
            if reply.took > *clock + GRACE {
                fault = Some((mover, "lost on time".into()));
                break (Some(!mover), "time forfeit");
            }
            *clock = clock.saturating_sub(reply.took)
                + control.increment
                + control.base * u32::from(last_of_period);
        }
        white_scores.push(reply.score.map(|score| mover.pick(1, -1) * score.rank()));
        comments.push(format!(
            "{} {:.3}s",
            reply.score.map_or("?".into(), score_text),
            reply.took.as_secs_f64()
        ));
        line.push(reply.mv);
    };

    let mut game = Game::from_line(&line);
    for (node, comment) in game.main_line().collect::<Vec<_>>().into_iter().zip(comments) {
        game.notes_mut(node).comment = comment;
    }
    game.outcome = Outcome::of_winner(winner);
    game.set_tag("Termination", termination);
    Ok(Played { game, fault })
}

fn score_text(score: Score) -> String {
    match score {
        Score::Centipawns(centipawns) => format!("{:+.2}", f64::from(centipawns) / 100.0),
        Score::Mate(moves) => format!("{}M{}", if moves > 0 { '+' } else { '-' }, moves.abs()),
    }
}

/// The winner, or `Some(None)` for a draw, once both engines agree.
fn adjudicate(white_scores: &[Option<i32>]) -> Option<Option<Color>> {
    let agreed = |plies: usize, holds: &dyn Fn(i32) -> bool| {
        white_scores.len() >= plies
            && white_scores.iter().rev().take(plies).all(|score| score.is_some_and(holds))
    };
    let winner =
        Color::ALL.into_iter().find(|color| agreed(RESIGN.0, &|score| color.pick(score, -score) >= RESIGN.1));
    let level = white_scores.len() >= EARLIEST_DRAW_PLY && agreed(DRAW.0, &|score| score.abs() <= DRAW.1);
    (winner.is_some() || level).then_some(winner)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn adjudication_needs_both_engines_to_agree() {
        assert_eq!(adjudicate(&[Some(-900); 6]), Some(Some(Color::Black)));
        assert_eq!(adjudicate(&[Some(900), Some(100)].repeat(5)), None);
        assert_eq!(adjudicate(&[Some(0); 20]), None);
        assert_eq!(adjudicate(&[Some(0); 80]), Some(None));
        assert_eq!(adjudicate(&[Some(0), None].repeat(40)), None);
    }
}
