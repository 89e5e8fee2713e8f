//! Legal move generation.

use super::{Bitboard, Move, MoveList, PieceKind, Position, Square, attacks};

/// Selects captures and promotions.
pub(crate) const NOISY: u8 = 1;
/// Selects all other moves.
pub(crate) const QUIET: u8 = 2;

impl Position {
    /// Every legal move.
    pub fn legal_moves(&self) -> MoveList {
        let mut moves = MoveList::new();
        self.generate::<{ NOISY | QUIET }>(&mut |mv| moves.push(mv));
        moves
    }

    /// Counts the move sequences of `depth` plies.
    pub fn perft(&self, depth: u32) -> u64 {
        let mut count = 0;
        match depth {
            0 => count = 1,
            1 => self.generate::<{ NOISY | QUIET }>(&mut |_| count += 1),
            _ => self.generate::<{ NOISY | QUIET }>(&mut |mv| count += self.after(mv).perft(depth - 1)),
        }
        count
    }

    /// Whether `mv`, which may come from any position, is legal in this one.
    #[inline]
    pub fn is_legal(&self, mv: Move) -> bool {
        let (us, from, to) = (self.side, mv.from(), mv.to());
        let Some(piece) = self.piece_at(from).filter(|piece| piece.color() == us) else {
            return false;
        };
        let kind = piece.kind();
        match mv.flags() {
            Move::CASTLE => return kind == PieceKind::King && self.can_castle_with(to),
            Move::EN_PASSANT => {
                return self.en_passant == Some(to)
                    && self.en_passant_candidates(to).contains(from)
                    && self.en_passant_is_safe(from, to);
            }
            Move::PLAIN | Move::CAPTURE | Move::PROMOTION.. => {}
            _ => return false,
        }
        let targets = if mv.is_capture() { self.of_color(!us) } else { !self.occupied() };
        let promotes = kind == PieceKind::Pawn && Bitboard::rank(us, 7).contains(to);
        let reach = if kind == PieceKind::Pawn && !mv.is_capture() {
            let (single, double) = self.pawn_pushes(from.bit());
            single | double
        } else {
            attacks::of(piece, from, self.occupied())
        };
        let safe =
            if kind == PieceKind::King { !self.threats } else { self.check_mask() & self.pin_mask(from) };
        promotes == mv.promotion().is_some() && (reach & targets & safe).contains(to)
    }

    /// Calls `emit` with each legal move of the `KINDS` asked for.
    #[inline]
    pub(crate) fn generate<const KINDS: u8>(&self, emit: &mut impl FnMut(Move)) {
        let (us, king, occupied) = (self.side, self.king(self.side), self.occupied());
        let (own, enemies) = (self.of_color(us), self.of_color(!us));
        let allowed = self.check_mask();
        self.pawn_moves::<KINDS>(allowed, emit);

        let mut spread = |from: Square, reach: Bitboard| {
            if KINDS & NOISY != 0 {
                (reach & enemies).for_each(|to| emit(Move::new(from, to, Move::CAPTURE)));
            }
            if KINDS & QUIET != 0 {
                (reach & !occupied).for_each(|to| emit(Move::new(from, to, Move::PLAIN)));
            }
        };
        for from in self.of_kind(PieceKind::Knight) & own & !self.pinned {
            spread(from, attacks::knight(from) & allowed);
        }
        for from in self.diagonal_sliders() & own {
            spread(from, attacks::bishop(from, occupied) & allowed & self.pin_mask(from));
        }
        for from in self.straight_sliders() & own {
            spread(from, attacks::rook(from, occupied) & allowed & self.pin_mask(from));
        }
        spread(king, attacks::king(king) & !self.threats);

        if KINDS & QUIET != 0 {
            for rook in (self.castling & own).filter(|&rook| self.can_castle_with(rook)) {
                emit(Move::new(king, rook, Move::CASTLE));
            }
        }
    }

    #[inline]
    fn pawn_moves<const KINDS: u8>(&self, allowed: Bitboard, emit: &mut impl FnMut(Move)) {
        let us = self.side;
        let pawns = self.pieces(us, PieceKind::Pawn);
        let last_rank = Bitboard::rank(us, 7);
        let (single, double) =
            self.pawn_pushes(pawns & (!self.pinned | Bitboard::file(self.king(us).file())));
        if KINDS & NOISY != 0 {
            let victims = self.of_color(!us) & allowed;
            for from in pawns & attacks::pawns(!us, victims) {
                for to in attacks::pawns(us, from.bit()) & victims & self.pin_mask(from) {
                    if last_rank.contains(to) {
                        emit_promotions(from, to, Move::CAPTURE, emit);
                    } else {
                        emit(Move::new(from, to, Move::CAPTURE));
                    }
                }
            }
            for to in single & allowed & last_rank {
                emit_promotions(to.ahead(!us), to, Move::PLAIN, emit);
            }
            if let Some(to) = self.en_passant {
                for from in self.en_passant_candidates(to).filter(|&from| self.en_passant_is_safe(from, to)) {
                    emit(Move::new(from, to, Move::EN_PASSANT));
                }
            }
        }
        if KINDS & QUIET != 0 {
            (single & allowed & !last_rank).for_each(|to| emit(Move::new(to.ahead(!us), to, Move::PLAIN)));
            (double & allowed).for_each(|to| emit(Move::new(to.ahead(!us).ahead(!us), to, Move::PLAIN)));
        }
    }

    /// Where `pawns` arrive by one step and by two.
    #[inline]
    fn pawn_pushes(&self, pawns: Bitboard) -> (Bitboard, Bitboard) {
        let single = pawns.forward(self.side) & !self.occupied();
        (single, (single & Bitboard::rank(self.side, 2)).forward(self.side) & !self.occupied())
    }

    /// Where a piece other than the king must go to answer any check.
    #[inline]
    fn check_mask(&self) -> Bitboard {
        match self.checkers.first() {
            None => Bitboard::FULL,
            Some(_) if self.checkers.is_several() => Bitboard::EMPTY,
            Some(checker) => attacks::between(self.king(self.side), checker) | self.checkers,
        }
    }

    #[inline]
    fn pin_mask(&self, from: Square) -> Bitboard {
        if self.pinned.contains(from) { attacks::line(self.king(self.side), from) } else { Bitboard::FULL }
    }

    fn can_castle_with(&self, rook: Square) -> bool {
        let king = self.king(self.side);
        let Some(wing) = Move::new(king, rook, Move::CASTLE).castling_wing() else { return false };
        let (king_target, rook_target) = (wing.king_target(king.rank()), wing.rook_target(king.rank()));
        let king_path = attacks::between(king, king_target) | king_target.bit() | king.bit();
        let rook_path = attacks::between(rook, rook_target) | rook_target.bit();
        // In Chess960 the rook itself can be all that shields the king along the back rank.
        (self.castling & self.of_color(self.side) & !self.pinned).contains(rook)
            && ((king_path | rook_path) & (self.occupied() ^ king.bit() ^ rook.bit())).is_empty()
            && (king_path & self.threats).is_empty()
    }

    #[inline]
    pub(super) fn en_passant_candidates(&self, target: Square) -> Bitboard {
        attacks::pawns(!self.side, target.bit()) & self.pieces(self.side, PieceKind::Pawn)
    }

    /// Two pawns leave their squares at once, which pins do not account for.
    pub(super) fn en_passant_is_safe(&self, from: Square, target: Square) -> bool {
        let occupied = self.occupied() ^ from.bit() ^ target.bit() ^ target.ahead(!self.side).bit();
        (self.attackers(self.king(self.side), occupied) & self.of_color(!self.side) & occupied).is_empty()
    }
}

#[inline]
fn emit_promotions(from: Square, to: Square, flags: u16, emit: &mut impl FnMut(Move)) {
    (0..4).rev().for_each(|kind| emit(Move::new(from, to, flags | Move::PROMOTION | kind)));
}
