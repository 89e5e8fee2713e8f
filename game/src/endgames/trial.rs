//! Playing an ending out: whether its result is still there, and when it has been reached.

use whiteout_core::{Color, GameLine, Move, PieceKind, Position, Score};

/// Under this, in our centipawns, a win is gone. With four pieces or fewer the engine's word is exact.
const WINNING: i32 = 100;
/// Beyond this a defence has failed. It is higher, since a drawn ending may look bad for a while.
const LOSING: i32 = 180;
/// A win with this score needs only technique.
const CRUSHING: i32 = 500;
/// A defence that lasts so many moves has held.
const MOVES_TO_HOLD: usize = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    Mate,
    /// It ends once only a basic mate is left, or a rook's worth has been won.
    Win,
    Hold,
}

impl Goal {
    pub fn name(self) -> &'static str {
        ["mate", "win", "hold"][self as usize]
    }

    /// What the pupil is asked to do.
    pub fn demand(self) -> &'static str {
        ["Give mate", "Win", "Hold the draw"][self as usize]
    }

    /// Whether it can still be reached with the pupil's `score`.
    pub fn is_open(self, score: Score) -> bool {
        score.rank() >= if self == Self::Hold { -LOSING } else { WINNING }
    }

    /// [`Self::is_open`] with room to spare, so that the next move can be blamed for losing it.
    pub fn is_sure(self, score: Score) -> bool {
        score.rank() >= if self == Self::Hold { -LOSING / 2 } else { 2 * WINNING }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Open,
    Reached,
    Slipped,
}

/// The side to move at the start of `line` is the pupil.
#[derive(Clone, Debug, PartialEq)]
pub struct Trial {
    pub goal: Goal,
    pub line: GameLine,
}

impl Trial {
    pub fn new(goal: Goal, start: Position) -> Self {
        Self { goal, line: GameLine::new(start) }
    }

    pub fn pupil(&self) -> Color {
        self.line.positions()[0].side_to_move()
    }

    pub fn moves_left(&self) -> Option<usize> {
        (self.goal == Goal::Hold).then(|| MOVES_TO_HOLD.saturating_sub(self.line.moves().len().div_ceil(2)))
    }

    /// `score` is the pupil's.
    pub fn verdict(&self, score: Score) -> Verdict {
        let is_reached = match self.line.ending().map(|ending| ending.winner()) {
            Some(Some(winner)) => winner == self.pupil(),
            Some(None) => self.goal == Goal::Hold,
            None if !self.goal.is_open(score) => false,
            None if self.is_decided(score) => true,
            None => return Verdict::Open,
        };
        if is_reached { Verdict::Reached } else { Verdict::Slipped }
    }

    /// The material is counted when the opponent has had its say.
    fn is_decided(&self, score: Score) -> bool {
        let (pupil, start, now) = (self.pupil(), &self.line.positions()[0], self.line.position());
        let lead = |position: &Position| position.material(pupil) - position.material(!pupil);
        let has_pawns = |position: &Position| position.pieces(!pupil, PieceKind::Pawn).is_any();
        let has_major = (now.pieces(pupil, PieceKind::Queen) | now.pieces(pupil, PieceKind::Rook)).is_any();
        match self.goal {
            Goal::Hold if self.moves_left() == Some(0) => true,
            _ if now.side_to_move() != pupil => false,
            Goal::Mate => false,
            Goal::Win if now.material(!pupil) == 0 => has_major,
            Goal::Win => has_major && lead(now) >= 5.max(lead(start) + 4) && score.rank() >= CRUSHING,
            Goal::Hold => has_pawns(start) && !has_pawns(now) && lead(now) >= 0,
        }
    }

    /// An engine that knows the draw gives up trying. This is the likeliest of `human` moves that keeps
    /// the game going: it neither repeats, nor ends the game, nor gives anything away.
    pub fn testing_move(&self, human: &[(Move, u32)]) -> Option<Move> {
        let position = self.line.position();
        let goes_on = |&mv: &Move| {
            let after = position.after(mv);
            let replies = after.legal_moves();
            self.line.positions().iter().all(|earlier| earlier.key() != after.key())
                && !replies.is_empty()
                && !replies.iter().any(|&reply| reply.is_capture() && after.see(reply, 1))
        };
        human.iter().map(|entry| entry.0).take(6).find(goes_on)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn verdict(goal: Goal, fen: &str, moves: &str, score: i32) -> Verdict {
        let mut trial = Trial::new(goal, Position::from_fen(fen).unwrap());
        moves.split(' ').for_each(|text| trial.line.push(trial.line.position().parse_uci(text).unwrap()));
        trial.verdict(Score::Centipawns(score))
    }

    #[test]
    fn a_new_queen_counts_once_it_has_survived_a_move() {
        let fen = "8/k3P3/4K3/8/8/8/8/8 w";
        assert_eq!(verdict(Goal::Win, fen, "e7e8q", 900), Verdict::Open);
        assert_eq!(verdict(Goal::Win, fen, "e7e8q a7b7", 900), Verdict::Reached);
        assert_eq!(verdict(Goal::Mate, fen, "e7e8q a7b7", 900), Verdict::Open);
        assert_eq!(verdict(Goal::Win, fen, "e7e8n", 0), Verdict::Slipped);
    }

    #[test]
    fn stalemate_ends_a_win_and_crowns_a_defence() {
        assert_eq!(verdict(Goal::Mate, "k7/8/8/1Q6/8/8/8/K7 w", "b5b6", 900), Verdict::Slipped);
        assert_eq!(verdict(Goal::Hold, "8/8/8/8/8/3k4/4p3/5K2 w", "f1e1 d3e3", -900), Verdict::Reached);
    }
}
