//! Stockfish 19's features of two pieces: one attacking another, and pawns near each other.

use std::sync::LazyLock;
use whiteout_core::PieceKind::{Bishop, King, Knight, Pawn, Queen, Rook};
use whiteout_core::{Bitboard, Color, Piece, PieceKind, Position, Square, attacks};

pub const THREATS: usize = 59_808;
pub const PAWN_PAIRS: usize = 4_560;

fn targets(attacker: PieceKind) -> &'static [PieceKind] {
    match attacker {
        Pawn => &[Knight, Rook],
        Knight | Queen => &[Pawn, Knight, Bishop, Rook, Queen],
        Bishop | Rook => &[Pawn, Knight, Bishop, Rook],
        King => &[],
    }
}

/// The numbers of one attacker's threats. White stands for the perspective's own side.
struct Numbering {
    /// By the target's colour and kind.
    first: [[Option<u32>; 6]; 2],
    /// By the two squares.
    pairs: [[u16; 64]; 64],
}

/// By the attacker's colour, then its kind.
static NUMBERINGS: LazyLock<Vec<Numbering>> = LazyLock::new(|| {
    let mut next = 0;
    let mut number = |piece: Piece| {
        let mut numbering = Numbering { first: [[None; 6]; 2], pairs: [[0; 64]; 64] };
        let mut count = 0;
        for from in Bitboard::FULL.filter(|from| piece.kind() != Pawn || (1..7).contains(&from.rank())) {
            for to in attacks::of(piece, from, Bitboard::EMPTY) {
                numbering.pairs[from.index()][to.index()] = count;
                count += 1;
            }
        }
        for first in &mut numbering.first {
            for target in targets(piece.kind()) {
                first[target.index()] = Some(next);
                next += u32::from(count);
            }
        }
        numbering
    };
    let pieces = Color::ALL.into_iter().flat_map(|color| PieceKind::ALL.map(|kind| Piece::new(color, kind)));
    pieces.map(&mut number).collect()
});

/// Whether `side` sees the board mirrored.
pub fn is_mirrored(position: &Position, side: Color) -> bool {
    position.king(side).file() >= 4
}

/// Lists the active features of `side`'s perspective. Pawn pairs are numbered after the threats.
#[inline(always)]
pub fn list(position: &Position, side: Color, features: &mut Vec<u32>) {
    let flip = 56 * side.index() + 7 * usize::from(is_mirrored(position, side));
    let seen = |square: Square| square.index() ^ flip;
    let (occupied, numberings) = (position.occupied(), &*NUMBERINGS);
    features.clear();
    for (from, attacker) in position.placement().filter(|(_, piece)| piece.kind() != King) {
        let numbering = &numberings[6 * usize::from(attacker.color() != side) + attacker.kind().index()];
        for to in attacks::of(attacker, from, occupied) & occupied {
            // Two pieces of one kind attack each other, and that counts once.
            if let Some(target) = position.piece_at(to)
                && let Some(first) =
                    numbering.first[usize::from(target.color() != side)][target.kind().index()]
                && (target.kind() != attacker.kind() || seen(from) > seen(to))
            {
                features.push(first + u32::from(numbering.pairs[seen(from)][seen(to)]));
            }
        }
    }
    let number = |pawn: Square| seen(pawn) - 8 + 48 * usize::from(!position.of_color(side).contains(pawn));
    let mut pawns = position.of_kind(Pawn);
    while let Some(pawn) = pawns.next() {
        let file = Bitboard::file(pawn.file());
        for other in pawns & (file | file.beside()) {
            let (high, low) = (number(pawn).max(number(other)), number(pawn).min(number(other)));
            features.push((THREATS + high * (high - 1) / 2 + low) as u32);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_features_have_the_counts_and_sums_that_stockfish_gives() {
        for (fen, threats, pairs) in [
            ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w - -", (28, 715_304), (36, 121_246)),
            ("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w - -", (38, 906_567), (36, 106_782)),
            ("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 b - -", (3, 92_921), (5, 14_661)),
        ] {
            let (position, mut features) = (Position::from_epd(fen).unwrap(), Vec::new());
            list(&position, position.side_to_move(), &mut features);
            let (first, second) =
                features.split_at(features.partition_point(|&number| number < THREATS as u32));
            assert_eq!((first.len(), first.iter().sum()), threats, "{fen}");
            assert_eq!(
                (second.len(), second.iter().map(|number| number - THREATS as u32).sum()),
                pairs,
                "{fen}"
            );
        }
    }
}
