//! What is known about openings: what masters play, and what it is called.

use crate::tree::{Game, NodeId};
use std::collections::BTreeMap;
use whiteout_core::{Book, BookError, GameLine, Move, Position, Random};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Openings {
    book: Book,
    /// The ECO code and the name, by [`key`].
    names: BTreeMap<String, (String, String)>,
}

/// A position's FEN without the move counters.
pub fn key(position: &Position) -> String {
    position.fen().split(' ').take(4).collect::<Vec<_>>().join(" ")
}

impl Openings {
    /// Reads the two files of `book/`.
    pub fn new(book: &[u8], names: &str) -> Result<Self, BookError> {
        let entry = |line: &str| match line.split('\t').collect::<Vec<_>>()[..] {
            [position, eco, name] => Ok((position.into(), (eco.into(), name.into()))),
            _ => Err(BookError::Damaged),
        };
        Ok(Self { book: Book::from_bytes(book)?, names: names.lines().map(entry).collect::<Result<_, _>>()? })
    }

    /// In how many master games `mv` was played here.
    pub fn games(&self, position: &Position, mv: Move) -> Option<u16> {
        self.book.moves(position).iter().find(|entry| entry.0 == mv).map(|entry| entry.1)
    }

    /// Up to `plies` moves, each as likely as masters make it.
    pub fn random_line(&self, plies: usize, random: &mut Random) -> GameLine {
        let mut line = GameLine::default();
        for _ in 0..plies {
            let moves = self.book.moves(line.position());
            random
                .weighted(moves.iter().map(|entry| entry.1.into()))
                .inspect(|&index| line.push(moves[index].0));
        }
        line
    }

    /// The ECO code and name of this very position.
    pub fn name_of(&self, position: &Position) -> Option<(&str, &str)> {
        self.names.get(&key(position)).map(|(eco, name)| (eco.as_str(), name.as_str()))
    }

    /// The ECO code and name of the last named position on the way to `node`.
    pub fn name(&self, game: &Game, node: NodeId) -> Option<(&str, &str)> {
        // No named line is longer, and a long game would cost a FEN for every move.
        let mut early = game
            .ancestors(node)
            .map(|node| &game[node].position)
            .filter(|position| position.fullmove_number() <= 25);
        early.find_map(|position| self.name_of(position))
    }
}
