//! A variation, with the position that it starts from.

use crate::san;
use whiteout_core::{Color, Move, PieceKind, Position};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    pub start: Position,
    pub moves: Vec<Move>,
}

impl Line {
    pub(crate) fn new(start: &Position, moves: &[Move]) -> Self {
        Self { start: *start, moves: moves.to_vec() }
    }

    /// The position after the last move.
    pub fn end(&self) -> Position {
        self.at(self.moves.len())
    }

    /// The position after `plies` moves, or after all if there are fewer.
    pub(crate) fn at(&self, plies: usize) -> Position {
        self.moves.iter().take(plies).fold(self.start, |position, &mv| position.after(mv))
    }

    /// The start, and the position after each move.
    pub(crate) fn positions(&self) -> Vec<Position> {
        self.moves.iter().fold(vec![self.start], |mut positions, &mv| {
            positions.push(positions[positions.len() - 1].after(mv));
            positions
        })
    }

    /// No more than the first `plies` moves.
    pub(crate) fn cut(&self, plies: usize) -> Self {
        Self::new(&self.start, &self.moves[..plies.min(self.moves.len())])
    }

    /// At least `plies` moves, and the captures that follow at once.
    pub(crate) fn cut_when_quiet(&self, plies: usize) -> Self {
        self.cut(plies + self.moves.iter().skip(plies).take_while(|mv| mv.is_noisy()).count())
    }

    /// Who makes the move at `ply`, counted from 0.
    pub(crate) fn side(&self, ply: usize) -> Color {
        if ply.is_multiple_of(2) { self.start.side_to_move() } else { !self.start.side_to_move() }
    }

    /// The piece that makes the move at `ply`.
    pub(crate) fn mover(&self, ply: usize) -> PieceKind {
        san::mover(&self.at(ply), self.moves[ply])
    }
}
