//! What an exercise asks.

use whiteout_core::{GameLine, Move};
use whiteout_game::coach::Motif;
use whiteout_game::puzzle::Puzzle;

#[derive(Clone)]
pub struct Task {
    /// Up to the position to solve.
    pub line: GameLine,
    pub prompt: String,
    /// The error to improve on.
    pub played: Option<Move>,
    /// A puzzle's only line. Without one, any move as good as the best will do.
    pub solution: Vec<Move>,
}

impl Task {
    /// `motif` is the one being practised.
    pub fn solve(puzzle: &Puzzle, motif: Option<Motif>) -> Self {
        let mut line = puzzle.line.clone();
        line.truncate(1);
        let theme = match motif {
            Some(motif) if puzzle.motifs.contains(&motif) => motif.advice().into(),
            Some(motif) => format!("There are no puzzles on “{}”, so these are mixed.", motif.title()),
            None => String::new(),
        };
        let prompt = format!("Find the one move that wins. {theme}");
        Self { line, prompt, played: None, solution: puzzle.line.moves()[1..].to_vec() }
    }

    /// Finding better than the last move of `line`.
    pub fn improve(mut line: GameLine, context: String) -> Self {
        let played = line.moves().last().copied();
        line.truncate(line.moves().len().saturating_sub(1));
        Self { line, prompt: format!("{context} Find a better move."), played, solution: Vec::new() }
    }
}
