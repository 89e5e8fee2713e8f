//! A position and what can be read from it.

use super::{Bitboard, Color, Move, Piece, PieceKind, Square, attacks};

/// The side of the board on which a king castles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wing {
    /// Towards the h-file.
    King,
    /// Towards the a-file.
    Queen,
}

impl Wing {
    #[inline]
    pub(crate) fn king_target(self, rank: u8) -> Square {
        Square::new(if self == Self::King { 6 } else { 2 }, rank)
    }

    #[inline]
    pub(crate) fn rook_target(self, rank: u8) -> Square {
        Square::new(if self == Self::King { 5 } else { 3 }, rank)
    }
}

/// A valid position of chess or Chess960, without its history.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Position {
    pub(super) by_kind: [Bitboard; 6],
    pub(super) by_color: [Bitboard; 2],
    pub(super) squares: [Option<Piece>; 64],
    /// The rooks that may still castle.
    pub(super) castling: Bitboard,
    pub(super) checkers: Bitboard,
    pub(super) pinned: Bitboard,
    /// What the waiting side attacks, looking through the mover's king.
    pub(super) threats: Bitboard,
    /// What it attacks with pawns, and with pawns or minor pieces.
    pub(super) cheap_threats: [Bitboard; 2],
    pub(super) key: u64,
    /// Keys of White's pieces, Black's pieces and all pawns.
    pub(super) part_keys: [u64; 3],
    pub(super) side: Color,
    /// Set only if the capture is legal, so that equal positions have equal keys.
    pub(super) en_passant: Option<Square>,
    pub(super) skipped: Skipped,
    pub(super) halfmove_clock: u16,
    pub(super) fullmove_number: u16,
}

/// The square that a pawn has just skipped, even if it cannot be taken there. Only Polyglot books
/// care, so it never makes two positions differ.
#[derive(Clone, Copy, Eq)]
pub(super) struct Skipped(#[cfg_attr(not(feature = "search"), expect(dead_code))] pub Option<Square>);

impl PartialEq for Skipped {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Position {
    /// Whose turn it is.
    #[inline]
    pub fn side_to_move(&self) -> Color {
        self.side
    }

    /// The piece on `square`.
    #[inline]
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        self.squares[square.index()]
    }

    /// Every piece with its square, from a1 to h8.
    pub fn placement(&self) -> impl Iterator<Item = (Square, Piece)> + '_ {
        self.occupied().filter_map(|square| Some((square, self.piece_at(square)?)))
    }

    /// All occupied squares.
    #[inline]
    pub fn occupied(&self) -> Bitboard {
        self.by_color[0] | self.by_color[1]
    }

    /// The squares of one side's pieces.
    #[inline]
    pub fn of_color(&self, color: Color) -> Bitboard {
        self.by_color[color.index()]
    }

    /// The squares of both sides' pieces of one kind.
    #[inline]
    pub fn of_kind(&self, kind: PieceKind) -> Bitboard {
        self.by_kind[kind.index()]
    }

    /// The squares of one side's pieces of one kind.
    #[inline]
    pub fn pieces(&self, color: Color, kind: PieceKind) -> Bitboard {
        self.of_color(color) & self.of_kind(kind)
    }

    /// Where a king stands.
    #[inline]
    pub fn king(&self, color: Color) -> Square {
        self.pieces(color, PieceKind::King).lowest()
    }

    /// The rooks of both sides that may still castle.
    #[inline]
    pub fn castling_rooks(&self) -> Bitboard {
        self.castling
    }

    /// The square on which the mover can legally take en passant.
    #[inline]
    pub fn en_passant(&self) -> Option<Square> {
        self.en_passant
    }

    /// Plies since the last capture or pawn move.
    #[inline]
    pub fn halfmove_clock(&self) -> u32 {
        self.halfmove_clock.into()
    }

    /// The number of the move, from 1.
    #[inline]
    pub fn fullmove_number(&self) -> u32 {
        self.fullmove_number.into()
    }

    /// A hash of all that counts for repetition. Its values may change between releases.
    #[inline]
    pub fn key(&self) -> u64 {
        self.key
    }

    /// Whether the mover is in check.
    #[inline]
    pub fn in_check(&self) -> bool {
        self.checkers.is_any()
    }

    /// Whether the mover is checkmated.
    pub fn is_checkmate(&self) -> bool {
        self.in_check() && self.legal_moves().is_empty()
    }

    /// The pieces of both sides that attack `square` when just `occupied` block the way.
    #[inline(always)]
    pub fn attackers(&self, square: Square, occupied: Bitboard) -> Bitboard {
        let pawns = |color: Color| attacks::pawns(!color, square.bit()) & self.pieces(color, PieceKind::Pawn);
        pawns(Color::White)
            | pawns(Color::Black)
            | attacks::knight(square) & self.of_kind(PieceKind::Knight)
            | attacks::king(square) & self.of_kind(PieceKind::King)
            | attacks::bishop(square, occupied) & self.diagonal_sliders()
            | attacks::rook(square, occupied) & self.straight_sliders()
    }

    /// What `mv` takes.
    #[inline]
    pub fn captured(&self, mv: Move) -> Option<PieceKind> {
        if mv.is_capture() { self.piece_at(mv.victim_square()).map(Piece::kind) } else { None }
    }

    /// One side's material at 1, 3, 3, 5 and 9 points.
    pub fn material(&self, color: Color) -> i32 {
        PieceKind::ALL.iter().map(|&kind| kind.points() * self.pieces(color, kind).len() as i32).sum()
    }

    /// Whether the material rules out mate for both sides.
    #[inline]
    pub fn is_insufficient_material(&self) -> bool {
        if (self.of_kind(PieceKind::Pawn) | self.straight_sliders()).is_any() {
            return false;
        }
        let (knights, bishops) = (self.of_kind(PieceKind::Knight), self.of_kind(PieceKind::Bishop));
        let one_colour = (bishops & Bitboard::DARK).is_empty() || (bishops & !Bitboard::DARK).is_empty();
        !(knights | bishops).is_several() || (knights.is_empty() && one_colour)
    }

    /// The piece that `mv` moves. The move must be legal here.
    #[inline]
    pub(crate) fn mover(&self, mv: Move) -> Piece {
        self.piece_at(mv.from()).unwrap_or(Piece::new(Color::White, PieceKind::Pawn))
    }

    #[inline]
    pub(crate) fn diagonal_sliders(&self) -> Bitboard {
        self.of_kind(PieceKind::Bishop) | self.of_kind(PieceKind::Queen)
    }

    #[inline]
    pub(crate) fn straight_sliders(&self) -> Bitboard {
        self.of_kind(PieceKind::Rook) | self.of_kind(PieceKind::Queen)
    }
}

#[cfg(feature = "search")]
impl Position {
    #[inline]
    pub(crate) fn squares(&self) -> &[Option<Piece>; 64] {
        &self.squares
    }

    #[inline]
    pub(crate) fn threats(&self) -> Bitboard {
        self.threats
    }

    /// The squares on which the mover's `kind` is attacked by something cheaper.
    #[inline]
    pub(crate) fn lesser_threats(&self, kind: PieceKind) -> Bitboard {
        match kind {
            PieceKind::Knight | PieceKind::Bishop => self.cheap_threats[0],
            PieceKind::Rook | PieceKind::Queen => self.cheap_threats[1],
            PieceKind::Pawn | PieceKind::King => Bitboard::EMPTY,
        }
    }

    /// Whether the piece that `mv` moves attacks the enemy king from its new square.
    #[inline]
    pub(crate) fn checks_directly(&self, mv: Move) -> bool {
        attacks::of(self.mover(mv), mv.to(), self.occupied()).contains(self.king(!self.side))
    }

    /// Whether `mv` can give check. It is true of some moves that do not, and never false of one that does.
    #[inline]
    pub(crate) fn may_check(&self, mv: Move) -> bool {
        let king = self.king(!self.side);
        let sliders = (self.diagonal_sliders() | self.straight_sliders()) & self.of_color(self.side);
        !matches!(mv.flags(), Move::PLAIN | Move::CAPTURE)
            || self.checks_directly(mv)
            || (attacks::line(king, mv.from()) & sliders & !mv.from().bit()).is_any()
    }

    /// Whether the mover's king and pawns cannot move, so that losing the other pieces means stalemate.
    #[inline]
    pub(crate) fn is_boxed_in(&self) -> bool {
        (attacks::king(self.king(self.side)) & !self.of_color(self.side) & !self.threats).is_empty()
            && self.has_blocked_pawns_only()
    }

    /// Whether none of the mover's pawns can advance.
    #[inline]
    pub(crate) fn has_blocked_pawns_only(&self) -> bool {
        (self.pieces(self.side, PieceKind::Pawn).forward(self.side) & !self.occupied()).is_empty()
    }

    /// How many pieces `color` has besides king and pawns.
    #[inline]
    pub(crate) fn piece_count(&self, color: Color) -> usize {
        (self.of_color(color) & !self.of_kind(PieceKind::Pawn)).len() - 1
    }

    #[inline]
    pub(crate) fn pawn_key(&self) -> u64 {
        self.part_keys[2]
    }

    #[inline]
    pub(crate) fn piece_key(&self, color: Color) -> u64 {
        self.part_keys[color.index()]
    }

    /// Whether `color` has anything besides king and pawns.
    #[inline]
    pub(crate) fn has_pieces(&self, color: Color) -> bool {
        (self.of_color(color) & !self.of_kind(PieceKind::Pawn)).is_several()
    }
}

impl std::fmt::Debug for Position {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.fen())
    }
}
