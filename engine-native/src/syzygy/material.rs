//! Which pieces a table is about.

use whiteout_core::{Color, PieceKind, Position};

pub const MAX_PIECES: usize = 7;

/// How many of each kind White and Black have.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Material([[u8; 6]; 2]);

impl Material {
    pub fn of(position: &Position) -> Self {
        Self(Color::ALL.map(|color| PieceKind::ALL.map(|kind| position.pieces(color, kind).len() as u8)))
    }

    /// Reads a table's name, such as `KRPvKR`.
    pub fn parse(name: &str) -> Option<Self> {
        let (white, black) = name.split_once('v').filter(|_| (4..=MAX_PIECES + 1).contains(&name.len()))?;
        let mut counts = [[0; 6]; 2];
        for (side, letters) in counts.iter_mut().zip([white, black]) {
            for letter in letters.chars() {
                side[PieceKind::from_letter(letter)?.index()] += 1;
            }
        }
        counts.iter().all(|side| side[PieceKind::King.index()] == 1).then_some(Self(counts))
    }

    pub fn swapped(self) -> Self {
        Self([self.0[1], self.0[0]])
    }

    pub fn pieces(self) -> usize {
        self.0.as_flattened().iter().copied().map(usize::from).sum()
    }

    /// How many of the two sides have pawns.
    pub fn sides_with_pawns(self) -> usize {
        self.0.iter().filter(|side| side[PieceKind::Pawn.index()] > 0).count()
    }

    /// Whether some piece besides the kings is the only one of its kind and colour.
    pub fn has_single_man(self) -> bool {
        self.0.iter().any(|side| side[..PieceKind::King.index()].contains(&1))
    }
}
