//! Simple questions about a position, shared by the detectors.

use whiteout_core::{Bitboard, Color, Move, Piece, PieceKind, PieceKind::*, Position, Square, attacks};

pub(super) fn kind_at(position: &Position, square: Square) -> Option<PieceKind> {
    position.piece_at(square).map(Piece::kind)
}

/// In pawns. A king outranks everything.
pub(super) fn value_at(position: &Position, square: Square) -> i32 {
    kind_at(position, square).map_or(0, |kind| if kind == King { 100 } else { kind.points() })
}

pub(super) fn set_of(squares: impl Iterator<Item = Square>) -> Bitboard {
    squares.fold(Bitboard::EMPTY, |all, square| all | square.bit())
}

/// The squares that the piece on `square` attacks.
pub(super) fn reach(position: &Position, square: Square) -> Bitboard {
    position.piece_at(square).map_or(Bitboard::EMPTY, |piece| attacks::of(piece, square, position.occupied()))
}

pub(super) fn attackers(position: &Position, square: Square, color: Color) -> Bitboard {
    position.attackers(square, position.occupied()) & position.of_color(color)
}

/// [`attackers`], with those that stand behind others on the same line.
pub(super) fn battery(position: &Position, square: Square, color: Color) -> Bitboard {
    (0..3).fold(Bitboard::EMPTY, |found, _| {
        found | position.attackers(square, position.occupied() & !found) & position.of_color(color)
    })
}

pub(super) fn is_slider(position: &Position, square: Square) -> bool {
    matches!(kind_at(position, square), Some(Bishop | Rook | Queen))
}

pub(super) fn minors(position: &Position, color: Color) -> Bitboard {
    position.pieces(color, Knight) | position.pieces(color, Bishop)
}

/// Knights, bishops, rooks and queens.
pub(super) fn officers(position: &Position, color: Color) -> Bitboard {
    position.of_color(color) & !position.of_kind(Pawn) & !position.of_kind(King)
}

/// How far `color` is ahead in material, in pawns.
pub(crate) fn lead(position: &Position, color: Color) -> i32 {
    position.material(color) - position.material(!color)
}

/// Whether the piece on `square` would have a defender left after being taken from `from`.
pub(super) fn is_defended(position: &Position, square: Square, from: Square) -> bool {
    let own = position.piece_at(square).map_or(Bitboard::EMPTY, |piece| position.of_color(piece.color()));
    (position.attackers(square, position.occupied() & !from.bit()) & own).is_any()
}

/// Whether the piece on `from` would gain by taking the one on `target`, or gives it check.
pub(super) fn menaces(position: &Position, from: Square, target: Square) -> bool {
    value_at(position, target) > value_at(position, from) || !is_defended(position, target, from)
}

/// Whether an enemy piece would gain by taking the one on `square`.
pub(super) fn in_danger(position: &Position, square: Square) -> bool {
    position.piece_at(square).is_some_and(|piece| {
        attackers(position, square, !piece.color()).any(|from| menaces(position, from, square))
    })
}

/// The squares on which the side to move gains by a capture.
fn loose_targets(position: &Position) -> Bitboard {
    let gains = |mv: &Move| mv.is_capture() && !mv.is_en_passant() && position.see(*mv, 1);
    set_of(position.legal_moves().into_iter().filter(gains).map(Move::to))
}

/// Two things that are under attack after `mv`, the dearer first, of which at least one was not before.
pub(super) fn double_attack(before: &Position, mv: Move) -> Option<[Square; 2]> {
    let (after, old) = (before.after(mv), loose_targets(before));
    let hit = reach(&after, mv.to()) & after.of_color(after.side_to_move());
    let targets = match after.after_pass() {
        Some(again) => loose_targets(&again),
        None => set_of(hit.filter(|&target| menaces(&after, mv.to(), target))) & !old,
    };
    let mut squares: Vec<Square> = targets.collect();
    squares.sort_by_key(|&square| -value_at(&after, square));
    let pair = *squares.first_chunk::<2>()?;
    (!mv.is_capture() && pair.iter().any(|&square| !old.contains(square))).then_some(pair)
}

pub(super) fn mate_in_one(position: &Position) -> Option<Move> {
    position.legal_moves().into_iter().find(|&mv| position.after(mv).is_checkmate())
}

pub(super) fn passed_pawns(position: &Position, color: Color) -> Bitboard {
    let guarded = position.pieces(!color, Pawn).forward(!color).fill_forward(!color);
    position.pieces(color, Pawn) & !(guarded | guarded.beside())
}

/// The squares that the piece on `square` can go to without being taken by a pawn.
pub(super) fn mobility(position: &Position, square: Square) -> i32 {
    position.piece_at(square).map_or(0, |piece| {
        let (own, enemy) = (piece.color(), !piece.color());
        let barred = position.of_color(own) | attacks::pawns(enemy, position.pieces(enemy, Pawn));
        (reach(position, square) & !barred).len() as i32
    })
}

/// 0 on the four central squares, and 3 on the edge.
pub(super) fn off_centre(square: Square) -> u8 {
    (2 * square.file()).abs_diff(7).max((2 * square.rank()).abs_diff(7)) / 2
}

/// Whether so little is left that kings should come out.
pub(super) fn is_ending(position: &Position) -> bool {
    position.of_kind(Queen).is_empty()
        && Color::ALL
            .iter()
            .all(|&color| position.material(color) - position.pieces(color, Pawn).len() as i32 <= 13)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Pin {
    pub pinner: Square,
    pub pinned: Square,
    pub behind: Square,
}

/// The pins that `color` holds against a dearer piece than the pinner.
pub(super) fn pins(position: &Position, color: Color) -> Vec<Pin> {
    let enemies = position.of_color(!color);
    let mut pins = Vec::new();
    for (pinner, piece) in position.placement().filter(|(_, piece)| piece.color() == color) {
        for behind in attacks::of(piece, pinner, Bitboard::EMPTY) & enemies {
            let shields = attacks::between(pinner, behind) & position.occupied();
            if let Some(pinned) = (shields & enemies).first().filter(|_| !shields.is_several())
                && value_at(position, behind) > value_at(position, pinner).max(value_at(position, pinned))
            {
                pins.push(Pin { pinner, pinned, behind });
            }
        }
    }
    pins
}

/// From 0 on `color`'s back rank to 7.
pub(super) fn rank_for(square: Square, color: Color) -> u8 {
    square.relative_to(color).rank()
}

/// The squares that `color`'s pawns attack, or could by advancing.
pub(super) fn pawn_span(position: &Position, color: Color) -> Bitboard {
    attacks::pawns(color, position.pieces(color, Pawn)).fill_forward(color)
}
