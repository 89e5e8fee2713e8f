//! The work that a host does for the coach, and its results.

use whiteout_core::{Ending, GameLine, Move, Score};

/// One search, for a cleared engine with one thread.
#[derive(Clone, Debug)]
pub struct Search {
    pub line: GameLine,
    /// If not empty, only these first moves.
    pub moves: Vec<Move>,
    pub nodes: u64,
    /// If set, nothing is searched: the host answers with [`Answer::people`] for players of this rating.
    pub rating: Option<u32>,
}

impl Search {
    /// A search of all moves at the end of `line`.
    pub fn new(line: GameLine, nodes: u64) -> Self {
        Self { line, moves: Vec::new(), nodes, rating: None }
    }

    /// The result that needs no engine, if the game is over.
    pub fn foregone(&self) -> Option<Finding> {
        let score = match self.line.ending()? {
            Ending::Checkmate(_) => Score::Mate(0),
            Ending::Stalemate => Score::Centipawns(0),
            // The other draws may go unclaimed, and then the next move needs a best move too.
            _ => return None,
        };
        Some(Finding { score, moves: Vec::new() })
    }
}

/// The result of a search.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    /// For the side to move.
    pub score: Score,
    pub moves: Vec<Move>,
}

impl Finding {
    /// How much of a line is kept: further on it is mostly guesswork.
    pub(crate) const PLIES: usize = 16;

    /// The result of `search`, with its line cut where the rules end the game, as UCI does.
    pub fn new(search: &Search, score: Score, moves: &[Move]) -> Self {
        let (mut line, mut kept) = (search.line.clone(), Vec::new());
        for &mv in moves.iter().take(Self::PLIES) {
            line.push(mv);
            kept.push(mv);
            if line.ending().is_some() {
                break;
            }
        }
        Self { score, moves: kept }
    }

    /// The first move, and the play after it.
    pub(crate) fn split_first(&self) -> Option<(Move, Self)> {
        let (&first, rest) = self.moves.split_first()?;
        let score = match self.score {
            Score::Mate(moves @ 1..) => Score::Mate(1 - moves),
            other => -other,
        };
        Some((first, Self { score, moves: rest.to_vec() }))
    }

    /// The same play seen one ply earlier, where `mv` leads to it.
    pub(crate) fn preceded_by(&self, mv: Move) -> Self {
        let score = match self.score {
            Score::Mate(moves @ ..=0) => Score::Mate(1 - moves),
            other => -other,
        };
        Self { score, moves: std::iter::once(mv).chain(self.moves.iter().copied()).collect() }
    }
}

/// What a host gives back for a [`Search`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    Line(Finding),
    /// The moves that people play, likeliest first, in percent. Rarer ones are left out.
    People(Vec<(Move, u8)>),
}

impl Answer {
    /// From the policy net's chances, in any unit.
    pub fn people(chances: &[(Move, u32)]) -> Self {
        let total = chances.iter().map(|entry| u64::from(entry.1)).sum::<u64>().max(1);
        let percent = |&(mv, chance): &(Move, u32)| (mv, (100 * u64::from(chance) / total) as u8);
        Self::People(chances.iter().map(percent).filter(|entry| entry.1 >= 2).collect())
    }

    pub fn finding(&self) -> Option<&Finding> {
        match self {
            Self::Line(finding) => Some(finding),
            Self::People(_) => None,
        }
    }
}

impl From<Finding> for Answer {
    fn from(finding: Finding) -> Self {
        Self::Line(finding)
    }
}
