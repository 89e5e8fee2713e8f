//! Tic-tac-toe, which proves the self-play loop in seconds.

use super::subject::{Candidate, Kind, Subject, View};
use anyhow::Result;
use whiteout_core::internals::{Game, Outcome};

const ROWS: [u64; 8] = [0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124];

/// The squares taken, in order.
#[derive(Clone, Default)]
pub struct TicTacToe(Vec<u8>);

impl TicTacToe {
    /// The marks of the side to move and of the other.
    fn marks(&self) -> [u64; 2] {
        [1, 0].map(|skipped| self.0.iter().rev().skip(skipped).step_by(2).map(|square| 1 << square).sum())
    }

    fn after(&self, square: u8) -> Self {
        Self([&self.0[..], &[square]].concat())
    }

    /// -1, 0 or 1 for the side to move, with perfect play.
    fn solve(&self) -> i8 {
        if let Some(outcome) = self.outcome() {
            return -i8::from(outcome == Outcome::Lost);
        }
        let mut best = -1;
        for square in self.legal_moves() {
            best = best.max(-self.after(square).solve());
            if best == 1 {
                break;
            }
        }
        best
    }

    fn count_losses(&self, candidate: Candidate<Self>, is_its_turn: bool) -> Result<usize> {
        if let Some(outcome) = self.outcome() {
            return Ok((is_its_turn && outcome == Outcome::Lost).into());
        }
        if is_its_turn {
            return self.after(candidate(self)?).count_losses(candidate, false);
        }
        let (best, replies) = (self.solve(), self.legal_moves().into_iter().map(|square| self.after(square)));
        replies.filter(|reply| -reply.solve() == best).map(|reply| reply.count_losses(candidate, true)).sum()
    }
}

impl Game for TicTacToe {
    type Move = u8;

    fn legal_moves(&self) -> Vec<u8> {
        (0..9).filter(|square| !self.0.contains(square)).collect()
    }

    fn play(&mut self, square: u8) {
        self.0.push(square);
    }

    fn undo(&mut self) {
        self.0.pop();
    }

    fn outcome(&self) -> Option<Outcome> {
        let [_, theirs] = self.marks();
        let is_lost = ROWS.iter().any(|row| row & !theirs == 0);
        if is_lost { Some(Outcome::Lost) } else { (self.0.len() == 9).then_some(Outcome::Drawn) }
    }
}

impl Subject for TicTacToe {
    const KIND: Kind = Kind::TicTacToe;
    const MAX_PLIES: usize = 9;
    const VARIED_PLIES: usize = 1;
    const RANDOM_PLIES: usize = 5;
    const OPENING_PLIES: usize = 1;

    fn view(&self, moves: &[u8]) -> View {
        let moves = moves.iter().map(|&square| u16::from(square) * 9 + u16::from(square)).collect();
        View { planes: self.marks().to_vec(), moves, may_mirror: true }
    }

    fn losses_to_perfect_play(candidate: Candidate<Self>) -> Result<Option<usize>> {
        let start = Self::default();
        Ok(Some(start.count_losses(candidate, true)? + start.count_losses(candidate, false)?))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_exam_passes_perfect_play_and_fails_poor_play() {
        let mut perfect = |game: &TicTacToe| {
            Ok(game.legal_moves().into_iter().min_by_key(|&square| game.after(square).solve()).unwrap())
        };
        assert_eq!(TicTacToe::losses_to_perfect_play(&mut perfect).unwrap(), Some(0));
        assert!(TicTacToe::losses_to_perfect_play(&mut |game| Ok(game.legal_moves()[0])).unwrap() > Some(0));
    }
}
