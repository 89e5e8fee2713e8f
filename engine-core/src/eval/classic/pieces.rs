//! Piece placement, mobility and threats.

use super::{Tally, terms::*};
use crate::board::{Bitboard, Color, Piece, PieceKind, PieceKind::*, Position, Square, attacks};

/// What one side attacks.
#[derive(Default)]
pub(super) struct Reach {
    pub by_kind: [Bitboard; 6],
    pub all: Bitboard,
    pub twice: Bitboard,
    /// Pieces that bear on the squares around the enemy king.
    pub king_attackers: usize,
}

impl Reach {
    fn include(&mut self, kind: PieceKind, squares: Bitboard) {
        self.by_kind[kind.index()] |= squares;
        self.twice |= self.all & squares;
        self.all |= squares;
    }
}

pub(super) fn edge_distance(square: Square) -> usize {
    square.file().min(7 - square.file()).into()
}

/// Tallies one piece's material and square.
pub(super) fn tally_man(color: Color, kind: PieceKind, square: Square, tally: &mut impl Tally) {
    let rank = usize::from(square.relative_to(color).rank());
    tally.add(color, MATERIAL + kind.index(), 1);
    tally.add(color, PLACEMENT + kind.index() * 32 + rank * 4 + edge_distance(square), 1);
}

/// Tallies each of `color`'s pieces and returns what the side attacks.
pub(super) fn activity(position: &Position, color: Color, tally: &mut impl Tally) -> Reach {
    let (pawns, enemy_pawns) = (position.pieces(color, Pawn), position.pieces(!color, Pawn));
    let (king, enemy_pawn_attacks) = (position.king(color), attacks::pawns(!color, enemy_pawns));
    let blocked_pawns = pawns & position.occupied().forward(!color);
    let roomy = !(enemy_pawn_attacks | blocked_pawns | king.bit());
    let king_zone = attacks::king(position.king(!color));
    let outposts = attacks::pawns(color, pawns)
        & !enemy_pawn_attacks.fill_forward(!color)
        & Bitboard::rank(color, 3).fill_forward(color);

    let mut reach = Reach::default();
    reach.include(Pawn, attacks::pawns(color, pawns));
    reach.include(King, attacks::king(king));
    tally_man(color, King, king, tally);
    tally.add(color, BISHOP_PAIR, position.pieces(color, Bishop).is_several().into());

    let mobility = [
        (Knight, KNIGHT_MOBILITY),
        (Bishop, BISHOP_MOBILITY),
        (Rook, ROOK_MOBILITY),
        (Queen, QUEEN_MOBILITY),
    ];
    for (kind, mobility) in mobility {
        // A piece behind its own queen, or a rook behind a rook, still bears on the line.
        let battery = position.pieces(color, Queen)
            | if kind == Rook { position.pieces(color, Rook) } else { Bitboard::EMPTY };
        for square in position.pieces(color, kind) {
            let squares = attacks::of(Piece::new(color, kind), square, position.occupied() ^ battery);
            reach.include(kind, squares);
            reach.king_attackers += usize::from((squares & king_zone).is_any());
            tally_man(color, kind, square, tally);
            tally.add(color, mobility + (squares & roomy).len(), 1);
            tally.add(color, KING_ZONE_ATTACK + kind.index() - 1, (squares & king_zone).len());
            if matches!(kind, Knight | Bishop) {
                tally.add(color, OUTPOST + kind.index() - 1, outposts.contains(square).into());
                tally.add(
                    color,
                    MINOR_BEHIND_PAWN,
                    position.of_kind(Pawn).forward(!color).contains(square).into(),
                );
            }
            if kind == Bishop {
                let own_colour =
                    if Bitboard::DARK.contains(square) { Bitboard::DARK } else { !Bitboard::DARK };
                tally.add(color, BISHOP_PAWNS, (pawns & own_colour).len());
            }
            let file = Bitboard::file(square.file());
            if kind == Rook && (file & pawns).is_empty() {
                tally.add(color, ROOK_FILE + usize::from((file & enemy_pawns).is_empty()), 1);
            }
        }
    }
    reach
}

/// Tallies the enemy pieces that `color` attacks.
pub(super) fn threats(position: &Position, color: Color, own: &Reach, enemy: &Reach, tally: &mut impl Tally) {
    let to_move = position.side_to_move() == color;
    let group = if to_move { THREAT_TO_MAKE } else { THREAT_TO_MEET };
    let victims = position.of_color(!color) & !position.of_kind(King);
    for attacker in [Pawn, Knight, Bishop, Rook] {
        let attacked = own.by_kind[attacker.index()] & victims;
        for victim in attacked.filter_map(|square| position.piece_at(square)) {
            tally.add(color, group + attacker.index() * 5 + victim.kind().index(), 1);
        }
    }
    tally.add(color, HANGING + usize::from(to_move), (victims & own.all & !enemy.all).len());

    let safe = !enemy.by_kind[Pawn.index()] & (own.all | !enemy.all) & !position.occupied();
    let pushes = position.pieces(color, Pawn).forward(color) & safe;
    tally.add(
        color,
        PAWN_PUSH_THREAT,
        (attacks::pawns(color, pushes) & victims & !position.of_kind(Pawn)).len(),
    );
}
