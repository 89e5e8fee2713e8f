//! The files of puzzles, one for each band of ratings. book/README.md gives the format.

use super::{Puzzle, Theme};
use serde::{Deserialize, Serialize};
use std::ops::Range;
use whiteout_core::{Bitboard, GameLine, Move, Position, Square};

const HEADER: &[u8] = b"WOUTPUZL\x01";
const LETTERS: &[u8; 12] = b"PNBRQKpnbrqk";

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("it is damaged, or not a pack of puzzles")]
pub struct PackError;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Pack(pub Vec<Listed>);

/// A puzzle that can be chosen without being unpacked.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Listed {
    pub rating: u32,
    themes: u32,
    occupied: [u8; 8],
    /// Two to a byte.
    pieces: Vec<u8>,
    /// The FEN after its pieces.
    rest: String,
    /// Each by its place among the [`sorted_moves`].
    moves: Vec<u8>,
}

impl Pack {
    pub const RATINGS: Range<u32> = 600..2600;
    /// Each pack spans so many points.
    pub const BAND: u32 = 200;

    /// The lowest rating of each pack, which also names its file.
    pub fn bands() -> impl Iterator<Item = u32> {
        Self::RATINGS.step_by(Self::BAND as usize)
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, PackError> {
        postcard::from_bytes(bytes.strip_prefix(HEADER).ok_or(PackError)?).map(Self).or(Err(PackError))
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        postcard::to_extend(&self.0, HEADER.to_vec()).expect("a vector takes any number of bytes")
    }
}

/// An order that does not depend on the move generator.
fn sorted_moves(position: &Position) -> Vec<Move> {
    let mut moves = position.legal_moves().to_vec();
    moves.sort_by_key(|mv| (mv.from().index(), mv.to().index(), mv.promotion().map(|kind| kind.index())));
    moves
}

fn bit(theme: Theme) -> u32 {
    Theme::all().position(|other| other == theme).map_or(0, |index| 1 << index)
}

impl Listed {
    pub fn new(puzzle: &Puzzle) -> Self {
        let start = &puzzle.line.positions()[0];
        let code = |square| {
            start.piece_at(square).map_or(0, |piece| 6 * piece.color().index() + piece.kind().index())
        };
        let codes: Vec<u8> = start.occupied().map(|square| code(square) as u8).collect();
        let place = |(position, mv): (&Position, &Move)| {
            sorted_moves(position).iter().take_while(|&other| other != mv).count() as u8
        };
        Self {
            rating: puzzle.rating,
            themes: puzzle.themes.iter().fold(0, |bits, &theme| bits | bit(theme)),
            occupied: start.occupied().bits().to_le_bytes(),
            pieces: codes.chunks(2).map(|pair| pair[0] | pair.get(1).map_or(0, |code| code << 4)).collect(),
            rest: start.fen().split_once(' ').unwrap_or_default().1.into(),
            moves: puzzle.line.positions().iter().zip(puzzle.line.moves()).map(place).collect(),
        }
    }

    pub fn has(&self, theme: Theme) -> bool {
        self.themes & bit(theme) != 0
    }

    /// `None` if the pack is damaged.
    pub fn unpack(&self) -> Option<Puzzle> {
        let mut letters = [None; 64];
        let mut codes = self.pieces.iter().flat_map(|byte| [byte & 15, byte >> 4]);
        for square in Bitboard::new(u64::from_le_bytes(self.occupied)) {
            letters[square.index()] = Some(char::from(*LETTERS.get(usize::from(codes.next()?))?));
        }
        let rank = |rank| {
            let squares: Vec<_> = (0..8).map(|file| letters[Square::new(file, rank).index()]).collect();
            let runs = squares.chunk_by(|a, b| a.is_none() && b.is_none());
            runs.map(|run| run[0].unwrap_or(char::from(b'0' + run.len() as u8))).collect::<String>()
        };
        let board = (0..8).rev().map(rank).collect::<Vec<_>>().join("/");
        let mut line = GameLine::new(Position::from_fen(&format!("{board} {}", self.rest)).ok()?);
        for &place in &self.moves {
            line.push(*sorted_moves(line.position()).get(usize::from(place))?);
        }
        let themes = Theme::all().filter(|&theme| self.has(theme)).collect();
        let is_whole = !self.moves.is_empty() && self.moves.len().is_multiple_of(2);
        is_whole.then_some(Puzzle { line, rating: self.rating, themes })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_puzzle_comes_out_of_a_pack_as_it_went_in_and_a_cut_pack_is_refused() {
        let text = "r3k3/8/8/8/5p2/8/1p4P1/R3K2R w KQq - 3 40\tg2g4 f4g3 e1g1 b2a1n\t1234\tpromotion mateIn2";
        let bytes = Pack(vec![Listed::new(&Puzzle::parse(text).unwrap())]).to_bytes();
        assert_eq!(Pack::from_bytes(&bytes).unwrap().0[0].unpack().unwrap().to_string(), text);
        assert!((0..bytes.len()).all(|length| Pack::from_bytes(&bytes[..length]).is_err()));
    }
}
