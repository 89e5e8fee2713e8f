//! Which inputs of the net a position switches on, shared by the engine and the trainer.
//!
//! Besides its pieces, a net may see two kinds of relation between them: threats and pawn pairs.

use super::coverage::Coverage;
use crate::board::{Bitboard, Color, Piece, PieceKind, Position, Square};

/// Every piece but a king, on every square.
const VICTIMS: usize = 10 * 64;
/// By the attacker's kind, whether the victim is defended, and the victim.
const THREATS: usize = 6 * 2 * VICTIMS;
/// A pawn of either side on ranks 2 to 7.
const PAWNS: usize = 2 * 48;
const PAWN_RANKS: Bitboard = Bitboard::new(0x00FF_FFFF_FFFF_FF00);
/// The threats, then every two pawns. Only those on the same or neighbouring files are used.
pub const RELATIONS: usize = THREATS + PAWNS * (PAWNS - 1) / 2;

/// All that the net sees of a position. It does not depend on who is to move.
#[derive(Clone, Copy)]
pub struct Inputs {
    pub(super) by_kind: [Bitboard; 6],
    pub(super) by_color: [Bitboard; 2],
    squares: [Option<Piece>; 64],
    /// The pieces that an enemy attacks, by its kind.
    attacked: [Bitboard; 6],
    /// The pieces that a friend defends.
    defended: Bitboard,
}

impl Inputs {
    /// An empty board.
    pub const NONE: Self = Self {
        by_kind: [Bitboard::EMPTY; 6],
        by_color: [Bitboard::EMPTY; 2],
        squares: [None; 64],
        attacked: [Bitboard::EMPTY; 6],
        defended: Bitboard::EMPTY,
    };

    /// Takes the pieces of `position`. The threats are stale until [`Self::find_threats`].
    #[inline(always)]
    pub(super) fn set_pieces(&mut self, position: &Position) {
        self.by_kind = PieceKind::ALL.map(|kind| position.of_kind(kind));
        self.by_color = Color::ALL.map(|color| position.of_color(color));
        self.squares = *position.squares();
    }

    /// Puts `piece` on an empty square.
    #[cfg(feature = "internals")]
    #[inline]
    pub fn put(&mut self, square: Square, piece: Piece) {
        self.by_kind[piece.kind().index()] |= square.bit();
        self.by_color[piece.color().index()] |= square.bit();
        self.squares[square.index()] = Some(piece);
    }

    #[inline(always)]
    pub(super) fn king(&self, color: Color) -> Square {
        (self.by_kind[PieceKind::King.index()] & self.by_color[color.index()]).lowest()
    }

    /// Works out who attacks and defends whom, and leaves the attacks in `coverage`.
    #[inline(always)]
    pub fn find_threats(&mut self, coverage: &mut Coverage) {
        coverage.find(&self.by_kind, &self.by_color);
        let ([white, black], [white_men, black_men]) = (&coverage.sides, self.by_color);
        for (kind, attacked) in self.attacked.iter_mut().enumerate() {
            *attacked = ((white.by_kind[kind] & black_men) | (black.by_kind[kind] & white_men))
                & !self.by_kind[PieceKind::King.index()];
        }
        self.defended = (white.all & white_men) | (black.all & black_men);
    }

    /// The squares whose contents differ.
    #[inline(always)]
    pub fn changed_squares(&self, other: &Self) -> Bitboard {
        let mut changed = self.by_color[0] ^ other.by_color[0];
        for kind in 0..6 {
            changed |= self.by_kind[kind] ^ other.by_kind[kind];
        }
        changed
    }

    /// Visits the features of the pieces on `squares`.
    #[inline(always)]
    pub fn pieces(&self, squares: Bitboard, mut visit: impl FnMut(usize)) {
        for square in squares & (self.by_color[0] | self.by_color[1]) {
            visit(self.feature(square));
        }
    }

    /// Visits the relations that `other` lacks, numbered through each of two perspectives' `masks`.
    /// `changed` must be the [`Self::changed_squares`].
    #[inline(always)]
    pub fn relations(
        &self,
        other: &Self,
        changed: Bitboard,
        masks: [usize; 2],
        mut visit: impl FnMut([usize; 2]),
    ) {
        let same = !(changed | (self.defended ^ other.defended));
        let (mut news, mut kinds) = ([Bitboard::EMPTY; 6], 0u32);
        for (kind, new) in news.iter_mut().enumerate() {
            *new = self.attacked[kind] & !(other.attacked[kind] & same);
            kinds |= u32::from(new.is_any()) << kind;
        }
        // Most kinds have nothing new, and a test for each would often be mispredicted.
        while kinds != 0 {
            let kind = kinds.trailing_zeros() as usize;
            kinds &= kinds - 1;
            for square in news[kind] {
                let threat =
                    (2 * kind + usize::from(self.defended.contains(square))) * VICTIMS + self.feature(square);
                visit([threat ^ masks[0], threat ^ masks[1]]);
            }
        }

        let mut others = self.by_kind[PieceKind::Pawn.index()] & PAWN_RANKS;
        for pawn in others & changed {
            others ^= pawn.bit();
            let file = Bitboard::file(pawn.file());
            for neighbour in others & (file | file.beside()) {
                let (a, b) = (self.feature(pawn), self.feature(neighbour));
                visit([pawn_pair(a ^ masks[0], b ^ masks[0]), pawn_pair(a ^ masks[1], b ^ masks[1])]);
            }
        }
    }

    /// The feature of the piece on `square`, as White sees it unmirrored.
    #[inline(always)]
    pub fn feature(&self, square: Square) -> usize {
        self.squares[square.index()].map_or(0, Piece::index) * 64 + square.index()
    }
}

/// The relation of two pawns, from their features.
#[inline(always)]
fn pawn_pair(a: usize, b: usize) -> usize {
    let number = |feature: usize| feature - 8 - feature / 64 * 16;
    let (high, low) = (number(a.max(b)), number(a.min(b)));
    THREATS + high * (high - 1) / 2 + low
}
