//! What a game must tell the nets and the self-play loop about itself.

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use whiteout_core::Random;
use whiteout_core::internals::Game;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    Chess,
    TicTacToe,
}

impl Kind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Chess => "chess",
            Self::TicTacToe => "tic-tac-toe",
        }
    }

    /// The board is a square of this side.
    pub fn side(self) -> usize {
        match self {
            Self::Chess => 8,
            Self::TicTacToe => 3,
        }
    }

    pub fn squares(self) -> usize {
        self.side() * self.side()
    }

    pub fn planes(self) -> usize {
        match self {
            Self::Chess => 18,
            Self::TicTacToe => 2,
        }
    }
}

/// A position as its mover sees it. Checkpoints and example files depend on its numbering.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct View {
    /// Sets of squares, rank by rank from the lowest bit.
    pub planes: Vec<u64>,
    /// Each move as `from * squares + to`.
    pub moves: Vec<u16>,
    /// Whether the rules are the same with left and right exchanged.
    pub may_mirror: bool,
}

impl View {
    pub fn mirrored(&self, kind: Kind) -> Self {
        let (side, squares) = (kind.side(), kind.squares());
        let mirror = |square: usize| square - square % side + side - 1 - square % side;
        let plane = |&plane: &u64| (0..squares).map(|square| (plane >> square & 1) << mirror(square)).sum();
        let mv = |&mv: &u16| {
            (mirror(usize::from(mv) / squares) * squares + mirror(usize::from(mv) % squares)) as u16
        };
        Self {
            planes: self.planes.iter().map(plane).collect(),
            moves: self.moves.iter().map(mv).collect(),
            ..*self
        }
    }
}

/// A player, as an exam sees it.
pub type Candidate<'a, G> = &'a mut dyn FnMut(&G) -> Result<<G as Game>::Move>;

pub trait Subject: Game<Move: Send + Sync> + Clone + Default + Send + Sync {
    const KIND: Kind;
    /// Longer games are drawn.
    const MAX_PLIES: usize;
    /// For so many plies, self-play picks moves in proportion to their visits.
    const VARIED_PLIES: usize;
    /// Self-play begins with up to so many random plies, lest a small game's rare lines be forgotten.
    const RANDOM_PLIES: usize;
    /// Arena games begin with so many random plies.
    const OPENING_PLIES: usize;

    fn view(&self, moves: &[Self::Move]) -> View;

    fn random_move(&self, random: &mut Random) -> Result<Self::Move> {
        random.choose(&self.legal_moves()).copied().context("there is no legal move")
    }

    /// A game that is not over.
    fn after_random_plies(plies: usize, random: &mut Random) -> Result<Self> {
        let mut game = Self::default();
        for _ in 0..plies {
            game.play(game.random_move(random)?);
            if game.outcome().is_some() {
                return Self::after_random_plies(plies, random);
            }
        }
        Ok(game)
    }

    /// For a solved game: in how many of all its possible games against perfect play `candidate` loses.
    fn losses_to_perfect_play(_candidate: Candidate<Self>) -> Result<Option<usize>> {
        Ok(None)
    }
}
