//! What one side attacks, and what it threatens.

use crate::board::{Bitboard, Color, Piece, PieceKind, Position, Square, attacks};
use PieceKind::{Bishop, King, Knight, Pawn, Queen, Rook};

/// The squares that one side attacks.
pub(super) struct Reach {
    color: Color,
    by_kind: [Bitboard; 6],
    pub all: Bitboard,
    pub twice: Bitboard,
}

impl Reach {
    pub fn of(position: &Position, color: Color) -> Self {
        let pawns = attacks::pawns(color, position.pieces(color, Pawn));
        let mut reach = Self { color, by_kind: [Bitboard::EMPTY; 6], all: pawns, twice: Bitboard::EMPTY };
        reach.by_kind[Pawn.index()] = pawns;
        for kind in [Knight, Bishop, Rook, Queen, King] {
            for square in position.pieces(color, kind) {
                let sight = attacks::of(Piece::new(color, kind), square, position.occupied());
                reach.by_kind[kind.index()] |= sight;
                reach.twice |= reach.all & sight;
                reach.all |= sight;
            }
        }
        reach
    }

    pub fn by(&self, kind: PieceKind) -> Bitboard {
        self.by_kind[kind.index()]
    }

    pub fn cheaper_than(&self, kind: PieceKind) -> Bitboard {
        match kind {
            Knight | Bishop => self.by(Pawn),
            Rook => self.by(Pawn) | self.by(Knight) | self.by(Bishop),
            Queen => self.by(Pawn) | self.by(Knight) | self.by(Bishop) | self.by(Rook),
            Pawn | King => Bitboard::EMPTY,
        }
    }

    /// The best piece that this side seems to win: none, a pawn, a minor piece, a rook or a queen.
    pub fn prize(&self, position: &Position, defence: &Self) -> usize {
        let is_won = |kind| {
            (position.pieces(!self.color, kind) & (self.all & !defence.all | self.cheaper_than(kind)))
                .is_any()
        };
        [(Queen, 4), (Rook, 3), (Bishop, 2), (Knight, 2), (Pawn, 1)]
            .into_iter()
            .find(|&(kind, _)| is_won(kind))
            .map_or(0, |prize| prize.1)
    }
}

/// What one side could do if it were to move. Pins are ignored.
pub(super) struct Threats {
    /// The points that its best and its second best capture win.
    pub gains: [i32; 2],
    pub target: Option<Square>,
    pub safe_checks: usize,
    pub is_mate: bool,
    /// The other king's free squares.
    pub flights: usize,
}

impl Threats {
    pub fn of(position: &Position, own: &Reach, defence: &Reach) -> Self {
        let (color, occupied) = (own.color, position.occupied());
        let king = position.king(!color);
        let (mut gains, mut target) = ([0; 2], None);
        for square in own.all & position.of_color(!color) & !king.bit() {
            let gain = exchange(position, square, color);
            if gain > gains[0] {
                (gains, target) = ([gain, gains[0]], Some(square));
            } else {
                gains[1] = gains[1].max(gain);
            }
        }

        let flights = attacks::king(king) & !position.of_color(!color) & !own.all;
        let guarded = defence.cheaper_than(Queen) | defence.by(Queen);
        let safe = !position.of_color(color) & !guarded & (!attacks::king(king) | own.twice);
        let (mut safe_checks, mut is_mate) = (0, false);
        for kind in [Knight, Bishop, Rook, Queen] {
            let piece = Piece::new(color, kind);
            for square in own.by(kind) & safe & attacks::of(piece, king, occupied) {
                safe_checks += 1;
                is_mate |= (flights & !attacks::of(piece, square, occupied ^ king.bit())).is_empty()
                    && (attacks::between(square, king) & guarded).is_empty();
            }
        }
        Self { gains, target, safe_checks, is_mate, flights: flights.len() }
    }
}

/// The points that `color` wins by taking on `square`; 0 if it had better not.
pub(super) fn exchange(position: &Position, square: Square, color: Color) -> i32 {
    fn take(position: &Position, square: Square, color: Color, victim: PieceKind, occupied: Bitboard) -> i32 {
        const KING_POINTS: i32 = 100;
        let attackers = position.attackers(square, occupied) & occupied & position.of_color(color);
        let cheapest = |kind| Some((kind, (attackers & position.of_kind(kind)).first()?));
        let Some((kind, from)) = PieceKind::ALL.into_iter().find_map(cheapest) else { return 0 };
        let points = if victim == King { KING_POINTS } else { victim.points() };
        (points - take(position, square, !color, kind, occupied ^ from.bit())).max(0)
    }
    position
        .piece_at(square)
        .map_or(0, |piece| take(position, square, color, piece.kind(), position.occupied()))
}
