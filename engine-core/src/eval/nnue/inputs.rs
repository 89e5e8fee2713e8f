//! Which inputs of the net a position switches on, shared by the engine and the trainer.
//!
//! Besides its pieces, a net may see two kinds of relation between them: threats and pawn pairs.

use crate::board::{Bitboard, Color, Piece, PieceKind, Position, Square, attacks};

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
    by_kind: [Bitboard; 6],
    by_color: [Bitboard; 2],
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

    /// Works out who attacks and defends whom. Pins are ignored.
    #[inline(always)]
    pub fn find_threats(&mut self) {
        let occupied = self.by_color[0] | self.by_color[1];
        let victims = occupied ^ self.by_kind[PieceKind::King.index()];
        let (mut attacked, mut defended) = ([Bitboard::EMPTY; 6], Bitboard::EMPTY);
        for color in Color::ALL {
            let own = self.by_color[color.index()];
            let [pawns, knights, bishops, rooks, queens, kings] = self.by_kind;
            let reaches = [
                attacks::pawns(color, pawns & own),
                reach(knights & own, attacks::knight),
                reach(bishops & own, |from| attacks::bishop(from, occupied)),
                reach(rooks & own, |from| attacks::rook(from, occupied)),
                reach(queens & own, |from| attacks::bishop(from, occupied) | attacks::rook(from, occupied)),
                reach(kings & own, attacks::king),
            ];
            for (attacked, reach) in attacked.iter_mut().zip(reaches) {
                *attacked |= reach & victims & !own;
                defended |= reach & own;
            }
        }
        (self.attacked, self.defended) = (attacked, defended);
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

#[inline(always)]
fn reach(pieces: Bitboard, attacks: impl Fn(Square) -> Bitboard) -> Bitboard {
    let mut all = Bitboard::EMPTY;
    for from in pieces {
        all |= attacks(from);
    }
    all
}

/// The relation of two pawns, from their features.
#[inline(always)]
fn pawn_pair(a: usize, b: usize) -> usize {
    let number = |feature: usize| feature - 8 - feature / 64 * 16;
    let (high, low) = (number(a.max(b)), number(a.min(b)));
    THREATS + high * (high - 1) / 2 + low
}
