//! What the tree search needs: a game, and a predictor that judges its positions.

/// How a finished game stands for the side that would move next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Outcome {
    Lost,
    Drawn,
}

/// A game of two sides that take turns, with its history.
pub trait Game {
    /// Small, since every node holds one.
    type Move: Copy + PartialEq;

    /// The legal moves: 1 to 255 of them, unless there is an outcome.
    fn legal_moves(&self) -> Vec<Self::Move>;

    /// Plays a legal move.
    fn play(&mut self, mv: Self::Move);

    /// Takes the last move back.
    fn undo(&mut self);

    /// `None` while the game goes on.
    fn outcome(&self) -> Option<Outcome>;

    /// Whether `mv` ends the game with a win. Knowing it saves a simulation; not knowing does no harm.
    fn wins_at_once(&self, _mv: Self::Move) -> bool {
        false
    }
}

/// What a predictor makes of one position.
#[derive(Clone, Debug, PartialEq)]
pub struct Prediction {
    /// The chance of each move being best, in the order in which they were given.
    pub priors: Vec<f32>,
    /// From -1, lost, to 1, won, for the side to move.
    pub q: f32,
}

/// A policy and a value. Positions are shown one by one and judged together, which suits deep nets.
pub trait Predictor<G: Game> {
    /// How many positions it likes to judge at once.
    fn batch_size(&self) -> usize;

    /// Notes a position that is not over, and the moves to weigh in it.
    fn observe(&mut self, game: &G, moves: &[G::Move]);

    /// One for each position observed since the last call, in order, or the reason why there are none.
    fn judge(&mut self) -> Result<Vec<Prediction>, String>;
}
