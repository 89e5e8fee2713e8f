//! A position together with the moves that led to it.

use super::{Color, Move, Position};

/// A way in which the rules end a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// This side gave mate.
    Checkmate(Color),
    /// The mover has no move and is not in check.
    Stalemate,
    /// Neither side has the material to mate.
    InsufficientMaterial,
    /// Fifty moves passed without a capture or a pawn move.
    FiftyMoves,
    /// The position stands for the third time.
    Repetition,
}

impl Ending {
    /// Who won, if anyone did.
    pub fn winner(self) -> Option<Color> {
        if let Self::Checkmate(color) = self { Some(color) } else { None }
    }
}

/// A start position and the legal moves played from it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameLine {
    positions: Vec<Position>,
    moves: Vec<Move>,
}

impl Default for GameLine {
    fn default() -> Self {
        Self::new(Position::default())
    }
}

impl GameLine {
    /// A line with no moves yet.
    pub fn new(start: Position) -> Self {
        Self { positions: vec![start], moves: Vec::new() }
    }

    /// The position after the last move.
    pub fn position(&self) -> &Position {
        &self.positions[self.moves.len()]
    }

    /// The start position, then the position after each move.
    pub fn positions(&self) -> &[Position] {
        &self.positions
    }

    /// The moves played.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// Plays `mv`, which must be legal in [`Self::position`].
    pub fn push(&mut self, mv: Move) {
        self.positions.push(self.position().after(mv));
        self.moves.push(mv);
    }

    /// Keeps only the first `plies` moves.
    pub fn truncate(&mut self, plies: usize) {
        self.moves.truncate(plies);
        self.positions.truncate(self.moves.len() + 1);
    }

    /// How the game has ended, taking draws that can be claimed as claimed.
    pub fn ending(&self) -> Option<Ending> {
        let position = self.position();
        if position.legal_moves().is_empty() {
            Some(if position.in_check() {
                Ending::Checkmate(!position.side_to_move())
            } else {
                Ending::Stalemate
            })
        } else if position.is_insufficient_material() {
            Some(Ending::InsufficientMaterial)
        } else if position.halfmove_clock() >= 100 {
            Some(Ending::FiftyMoves)
        } else if self.repeatable().iter().filter(|other| other.key() == position.key()).count() >= 3 {
            Some(Ending::Repetition)
        } else {
            None
        }
    }

    /// The line from its last capture or pawn move, which is all that the draw rules look at.
    #[cfg(feature = "search")]
    pub(crate) fn repeatable_part(&self) -> Self {
        let positions = self.repeatable().to_vec();
        Self { moves: self.moves[self.positions.len() - positions.len()..].to_vec(), positions }
    }

    /// The positions since the last capture or pawn move, the current one included.
    pub(crate) fn repeatable(&self) -> &[Position] {
        &self.positions[self.moves.len().saturating_sub(self.position().halfmove_clock() as usize)..]
    }
}
