//! Opening books: moves that were played, and how often, by position.

use crate::board::{Move, Position};
use std::collections::{BTreeMap, BTreeSet};

const MAGIC: &[u8; 8] = b"WOUTBOOK";
const VERSION: u8 = 1;
/// No line of a book is longer, which bounds the recursion.
const MAX_PLIES: usize = 100;

/// Why bytes are not a usable book.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum BookError {
    #[error("it is not a Whiteout book")]
    NotABook,
    #[error("it has format version {0}, and this program reads version {VERSION}")]
    Version(u8),
    #[error("it is damaged or cut short")]
    Damaged,
}

/// An opening book. Positions are found by their key, so transpositions work.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Book {
    positions: BTreeMap<u64, Vec<(Move, u16)>>,
}

impl Book {
    /// Reads a book file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, BookError> {
        let (&version, mut rest) =
            bytes.strip_prefix(MAGIC).and_then(<[u8]>::split_first).ok_or(BookError::NotABook)?;
        if version != VERSION {
            return Err(BookError::Version(version));
        }
        let mut book = Self::default();
        book.read(&Position::default(), &mut rest, 0)
            .filter(|()| rest.is_empty())
            .ok_or(BookError::Damaged)?;
        Ok(book)
    }

    /// Writes all that can be reached from the start position. The file holds moves, not keys, so
    /// it outlives a change of hashing.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = [&MAGIC[..], &[VERSION]].concat();
        self.write(&Position::default(), &mut BTreeSet::new(), &mut bytes, 0);
        bytes
    }

    /// Records that the legal move `mv` was played in `games` games.
    pub fn insert(&mut self, position: &Position, mv: Move, games: u16) {
        let moves = self.positions.entry(position.key()).or_default();
        moves.retain(|entry| entry.0 != mv);
        moves.push((mv, games));
        moves.sort_by_key(|&(mv, games)| (u16::MAX - games, mv.bits()));
    }

    /// The moves of `position` with their numbers of games, the most played first.
    pub fn moves(&self, position: &Position) -> &[(Move, u16)] {
        self.positions.get(&position.key()).map_or(&[], Vec::as_slice)
    }

    /// How many positions have a move.
    pub fn positions(&self) -> usize {
        self.positions.len()
    }

    fn read(&mut self, position: &Position, bytes: &mut &[u8], ply: usize) -> Option<()> {
        for _ in 0..*bytes.split_off_first()? {
            let [bits, games] = [bytes.split_off(..2)?, bytes.split_off(..2)?]
                .map(|pair| u16::from_le_bytes([pair[0], pair[1]]));
            let mv = Move::from_bits(bits).filter(|&mv| position.is_legal(mv) && ply < MAX_PLIES)?;
            self.insert(position, mv, games);
            self.read(&position.after(mv), bytes, ply + 1)?;
        }
        Some(())
    }

    fn write(&self, position: &Position, written: &mut BTreeSet<u64>, bytes: &mut Vec<u8>, ply: usize) {
        let moves =
            if ply < MAX_PLIES && written.insert(position.key()) { self.moves(position) } else { &[] };
        bytes.push(moves.len() as u8);
        for &(mv, games) in moves {
            bytes.extend([mv.bits(), games].into_iter().flat_map(u16::to_le_bytes));
            self.write(&position.after(mv), written, bytes, ply + 1);
        }
    }
}
