//! Playing moves.

use super::position::Skipped;
use super::{Bitboard, Color, Move, Piece, PieceKind, Position, Square, attacks, zobrist};

impl Position {
    /// The position after `mv`, which must be one of this position's legal moves.
    #[inline(always)]
    #[must_use]
    pub fn after(&self, mv: Move) -> Self {
        debug_assert!(self.is_legal(mv), "{mv:?} is not legal in {self:?}");
        let mut next = *self;
        next.apply(mv);
        next
    }

    fn apply(&mut self, mv: Move) {
        self.move_pieces(mv);
        self.find_attacks();
    }

    /// The first half of playing `mv`, after which the keys are right. [`Self::find_attacks`] must follow.
    #[inline(always)]
    pub(crate) fn move_pieces(&mut self, mv: Move) {
        let (us, from, to) = (self.side, mv.from(), mv.to());
        let piece = self.mover(mv);
        self.pass_turn();
        self.lift(piece, from);
        if let Some(wing) = mv.castling_wing() {
            let rook = Piece::new(us, PieceKind::Rook);
            self.lift(rook, to);
            self.put(rook, wing.rook_target(from.rank()));
            self.put(piece, wing.king_target(from.rank()));
        } else {
            if let Some(victim) = self.piece_at(mv.victim_square()) {
                self.lift(victim, mv.victim_square());
                self.halfmove_clock = 0;
            }
            self.put(mv.promotion().map_or(piece, |kind| Piece::new(us, kind)), to);
        }
        if self.castling.is_any() {
            let home = if piece.kind() == PieceKind::King { Bitboard::rank(us, 0) } else { from.bit() };
            for rook in self.castling & (home | to.bit()) {
                self.toggle_castling(rook);
            }
        }
        if piece.kind() == PieceKind::Pawn {
            self.halfmove_clock = 0;
            if from.index() ^ to.index() == 16 {
                self.offer_en_passant(from.ahead(us));
            }
        }
    }

    /// The position with the turn handed over, unless the mover is in check.
    #[inline]
    pub fn after_pass(&self) -> Option<Self> {
        if self.in_check() {
            return None;
        }
        let mut next = *self;
        next.pass_turn();
        next.find_attacks();
        Some(next)
    }

    #[inline]
    fn pass_turn(&mut self) {
        if let Some(square) = self.en_passant.take() {
            self.key ^= zobrist::right(square);
        }
        self.skipped = Skipped(None);
        self.halfmove_clock = self.halfmove_clock.saturating_add(1);
        self.fullmove_number = self.fullmove_number.saturating_add(u16::from(self.side == Color::Black));
        self.side = !self.side;
        self.key ^= zobrist::BLACK_TO_MOVE;
    }

    #[inline]
    pub(super) fn put(&mut self, piece: Piece, square: Square) {
        self.squares[square.index()] = Some(piece);
        self.toggle(piece, square);
    }

    #[inline]
    fn lift(&mut self, piece: Piece, square: Square) {
        self.squares[square.index()] = None;
        self.toggle(piece, square);
    }

    #[inline]
    fn toggle(&mut self, piece: Piece, square: Square) {
        self.by_kind[piece.kind().index()] ^= square.bit();
        self.by_color[piece.color().index()] ^= square.bit();
        let key = zobrist::piece(piece, square);
        self.key ^= key;
        self.part_keys[if piece.kind() == PieceKind::Pawn { 2 } else { piece.color().index() }] ^= key;
    }

    pub(super) fn toggle_castling(&mut self, rook: Square) {
        self.castling ^= rook.bit();
        self.key ^= zobrist::right(rook);
    }

    /// Records the square that a pawn has just skipped, and whether the mover can take there.
    #[inline]
    pub(super) fn offer_en_passant(&mut self, target: Square) {
        self.skipped = Skipped(Some(target));
        if self.en_passant_candidates(target).any(|from| self.en_passant_is_safe(from, target)) {
            self.en_passant = Some(target);
            self.key ^= zobrist::right(target);
        }
    }

    /// Works out the checks, pins and threats that the mover faces.
    #[inline(always)]
    pub(crate) fn find_attacks(&mut self) {
        let (us, king) = (self.side, self.king(self.side));
        let (enemies, occupied) = (self.of_color(!us), self.occupied());
        let (diagonal, straight) = (self.diagonal_sliders() & enemies, self.straight_sliders() & enemies);
        let (pawns, knights) = (self.pieces(!us, PieceKind::Pawn), self.pieces(!us, PieceKind::Knight));

        self.checkers = attacks::pawns(us, king.bit()) & pawns | attacks::knight(king) & knights;
        self.pinned = Bitboard::EMPTY;
        for slider in attacks::bishop(king, enemies) & diagonal | attacks::rook(king, enemies) & straight {
            let shields = attacks::between(king, slider) & occupied;
            if shields.is_empty() {
                self.checkers |= slider.bit();
            } else if !shields.is_several() {
                self.pinned |= shields;
            }
        }

        let blockers = occupied ^ king.bit();
        let by_pawns = attacks::pawns(!us, pawns);
        let mut threats = knights.fold(by_pawns, |all, square| all | attacks::knight(square));
        threats = (diagonal & !straight).fold(threats, |all, square| all | attacks::bishop(square, blockers));
        self.cheap_threats = [by_pawns, threats];
        threats = (diagonal & straight).fold(threats, |all, square| all | attacks::bishop(square, blockers));
        threats = straight.fold(threats, |all, square| all | attacks::rook(square, blockers));
        self.threats = threats | attacks::king(self.king(!us));
    }
}
