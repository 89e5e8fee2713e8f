//! A game between a person and a level, with its clocks. The site and the terminal share it.

mod opponent;
mod pace;

pub use opponent::Opponent;

use crate::clock::TimeControl;
use crate::tree::{Game, Outcome};
use whiteout_core::{Bitboard, Color, Ending, GameLine, Level, Move, PieceKind, Position, Score};

/// Before this many plies, only a side that stands worse takes a draw.
const EARLIEST_DRAW_PLY: usize = 60;

/// A way to end a game that does not show on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Stop {
    Resigned,
    Agreed,
    /// The side to move ran out of time.
    Flagged,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Contest {
    pub line: GameLine,
    pub player: Color,
    pub opponent: Opponent,
    pub control: Option<TimeControl>,
    /// The mover's time after each ply; empty without a time control.
    pub clocks: Vec<u64>,
    pub stop: Option<Stop>,
}

impl Contest {
    pub fn new(
        start: Position,
        player: Color,
        opponent: impl Into<Opponent>,
        control: Option<TimeControl>,
    ) -> Self {
        Self {
            line: GameLine::new(start),
            player,
            opponent: opponent.into(),
            control,
            clocks: Vec::new(),
            stop: None,
        }
    }

    /// The same game anew, with the sides changed.
    pub fn rematch(&self) -> Self {
        Self::new(self.line.positions()[0], !self.player, self.opponent, self.control)
    }

    /// How the game ended and why, once it has.
    pub fn result(&self) -> Option<(Outcome, &'static str)> {
        if let Some(ending) = self.line.ending() {
            return Some((Outcome::of_winner(ending.winner()), ending_text(ending)));
        }
        let waiting = !self.line.position().side_to_move();
        Some(match self.stop? {
            Stop::Resigned => (Outcome::Win(!self.player), "You resigned"),
            Stop::Agreed => (Outcome::Draw, "Draw agreed"),
            Stop::Flagged if could_mate(self.line.position(), waiting) => {
                (Outcome::Win(waiting), "Time ran out")
            }
            Stop::Flagged => (Outcome::Draw, "Time ran out, but the other side cannot mate"),
        })
    }

    /// Whose turn it is, unless the game is over.
    pub fn turn(&self) -> Option<Color> {
        self.result().is_none().then(|| self.line.position().side_to_move())
    }

    /// Whose clock is running. Each side's first move is free.
    pub fn ticking(&self) -> Option<Color> {
        self.turn().filter(|_| self.control.is_some() && self.line.moves().len() >= 2)
    }

    /// `color`'s time, when the current turn has lasted `spent_ms`.
    pub fn remaining_ms(&self, color: Color, spent_ms: u64) -> Option<u64> {
        let is_mover = self.line.position().side_to_move() == color;
        let banked = self.clocks.iter().nth_back(is_mover.into()).copied().unwrap_or(self.control?.base_ms);
        Some(match self.stop {
            Some(Stop::Flagged) if is_mover => 0,
            _ if self.ticking() == Some(color) => banked.saturating_sub(spent_ms),
            _ => banked,
        })
    }

    /// Whether a turn of `spent_ms` has used up the mover's time.
    pub fn is_out_of_time(&self, spent_ms: u64) -> bool {
        self.ticking().is_some_and(|color| self.remaining_ms(color, spent_ms) == Some(0))
    }

    /// Plays `mv` if it is `side`'s turn and the move is legal, so that a late reply does no harm.
    pub fn play(&mut self, side: Color, mv: Move, spent_ms: u64) {
        if self.is_out_of_time(spent_ms) {
            self.stop = Some(Stop::Flagged);
        } else if self.turn() == Some(side) && self.line.position().is_legal(mv) {
            let increment = self.ticking().and(self.control).map_or(0, |control| control.increment_ms);
            self.clocks.extend(self.remaining_ms(side, spent_ms).map(|left| left + increment));
            self.line.push(mv);
        }
    }

    /// The number of plies before the player's last move, if there was one.
    pub fn last_own_ply(&self) -> Option<usize> {
        self.line.positions()[..self.line.moves().len()]
            .iter()
            .rposition(|position| position.side_to_move() == self.player)
    }

    /// Goes back to before the player's last move, with the clocks as they were.
    pub fn take_back(&mut self) {
        if let Some(plies) = self.last_own_ply() {
            self.line.truncate(plies);
            self.clocks.truncate(plies);
            self.stop = None;
        }
    }

    /// Whether the level takes a draw when its own score is `score`.
    pub fn accepts_draw(&self, score: Score) -> bool {
        score.rank() <= if self.line.moves().len() >= EARLIEST_DRAW_PLY { 20 } else { -100 }
    }

    pub fn to_game(&self) -> Game {
        let mut game = Game::from_line(&self.line);
        game.outcome = self.result().map_or(Outcome::Unknown, |(outcome, _)| outcome);
        game.set_tag("Event", "Game against Whiteout");
        game.set_tag(&self.player.to_string(), "You");
        game.set_tag(&(!self.player).to_string(), self.opponent.player_name());
        if let Some(TimeControl { base_ms, increment_ms }) = self.control {
            game.set_tag(
                "TimeControl",
                format!("{}+{}", base_ms as f64 / 1000.0, increment_ms as f64 / 1000.0),
            );
        }
        if self.stop == Some(Stop::Flagged) {
            game.set_tag("Termination", "Time forfeit");
        }
        for (node, &left) in game.main_line().collect::<Vec<_>>().into_iter().zip(&self.clocks) {
            game.notes_mut(node).clock_ms = Some(left / 100 * 100);
        }
        game
    }
}

/// A level's name with its estimated rating.
pub fn level_title(level: Level) -> String {
    level.rating().map_or("Full strength".into(), |rating| format!("{} (about {rating})", level.name()))
}

pub fn ending_text(ending: Ending) -> &'static str {
    match ending {
        Ending::Checkmate(_) => "Checkmate",
        Ending::Stalemate => "Stalemate",
        Ending::InsufficientMaterial => "Neither side can mate",
        Ending::FiftyMoves => "Fifty moves without a capture or a pawn move",
        _ => "The same position three times",
    }
}

/// Whether `color` has the pieces to mate, with any help from the other side.
fn could_mate(position: &Position, color: Color) -> bool {
    let all = |kind| position.of_kind(kind);
    let own = position.of_color(color) & !all(PieceKind::King);
    let bishops = all(PieceKind::Bishop);
    if own.is_empty() {
        false
    } else if own == own & all(PieceKind::Knight) && own.len() == 1 {
        // The king must be hemmed in by a piece that cannot take the knight.
        (position.of_color(!color) & !all(PieceKind::King) & !all(PieceKind::Queen)).is_any()
    } else if own == own & bishops {
        let both_colours = (bishops & Bitboard::DARK).is_any() && (bishops & !Bitboard::DARK).is_any();
        both_colours || (all(PieceKind::Pawn) | all(PieceKind::Knight)).is_any()
    } else {
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn blitz(fen: &str, moves: &[(&str, u64)]) -> Contest {
        let control = TimeControl { base_ms: 60_000, increment_ms: 2000 };
        let mut contest =
            Contest::new(Position::from_fen(fen).unwrap(), Color::White, Level::FULL_STRENGTH, Some(control));
        for &(text, spent_ms) in moves {
            let position = *contest.line.position();
            contest.play(position.side_to_move(), position.parse_uci(text).unwrap(), spent_ms);
        }
        contest
    }

    #[test]
    fn clocks_start_with_the_second_move_and_come_back_with_a_take_back() {
        let mut contest = blitz(
            &Position::default().fen(),
            &[("e2e4", 90_000), ("e7e5", 5000), ("g1f3", 10_000), ("b8c6", 500)],
        );
        assert_eq!(Color::ALL.map(|color| contest.remaining_ms(color, 1000)), [Some(51_000), Some(61_500)]);
        contest.take_back();
        assert_eq!(
            (contest.remaining_ms(Color::White, 0), contest.turn()),
            (Some(60_000), Some(Color::White))
        );
    }

    #[test]
    fn a_flag_fall_loses_only_if_the_other_side_could_mate() {
        for (black, white, loses) in [
            ("7k", "R7", false),
            ("n6k", "Q7", false),
            ("n6k", "P7", true),
            ("b6k", "R7", false),
            ("b6k", "N7", true),
            ("r6k", "8", true),
        ] {
            let contest = blitz(
                &format!("{black}/8/8/8/8/8/{white}/4K3 w"),
                &[("e1f1", 0), ("h8h7", 0), ("f1e1", 60_000)],
            );
            let expected = if loses { Outcome::Win(Color::Black) } else { Outcome::Draw };
            assert_eq!(
                (contest.line.moves().len(), contest.result().unwrap().0),
                (2, expected),
                "{black} against {white}"
            );
        }
    }
}
