//! What an exercise asks.

use whiteout_core::{Color, GameLine, Move, Position};
use whiteout_game::puzzle::{Puzzle, Theme};

#[derive(Clone)]
pub struct Task {
    /// Up to the position to solve.
    pub line: GameLine,
    /// The player's side. To show a threat, they move for the other.
    pub bottom: Color,
    pub prompt: String,
    /// The error to improve on.
    pub played: Option<Move>,
    /// A puzzle's line. With or without one, any move as good as the best will do.
    pub solution: Vec<Move>,
}

impl Task {
    fn new(line: GameLine, prompt: String) -> Self {
        Self { bottom: line.position().side_to_move(), line, prompt, played: None, solution: Vec::new() }
    }

    /// `theme` is the one being practised.
    pub fn solve(puzzle: &Puzzle, theme: Option<Theme>) -> Self {
        let mut line = puzzle.line.clone();
        line.truncate(1);
        let prompt = format!("Find the move that wins. {}", theme.map_or("", Theme::advice));
        Self { solution: puzzle.line.moves()[1..].to_vec(), ..Self::new(line, prompt) }
    }

    /// Finding better than the last move of `line`.
    pub fn improve(mut line: GameLine, context: String) -> Self {
        let played = line.moves().last().copied();
        line.truncate(line.moves().len().saturating_sub(1));
        Self { played, ..Self::new(line, format!("{context} Find a better move.")) }
    }

    /// Playing the opponent's `threat` in `passed`, where the player has let their move go.
    pub fn show_threat(passed: Position, threat: Move, context: String) -> Self {
        let side = passed.side_to_move();
        let prompt = format!("{context} Play the move that {side} threatens.");
        Self { bottom: !side, solution: vec![threat], ..Self::new(GameLine::new(passed), prompt) }
    }
}
