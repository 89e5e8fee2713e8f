//! Hands out moves best first, and generates each kind only when it is needed.

use super::history::{History, Recent};
use super::ordering::{self, PRIOR_ONE, features::LastMoves};
use super::params;
use crate::board::{Bitboard, Move, MoveList, NOISY, PieceKind, Position, QUIET, attacks};
use crate::eval::nnue::Kernel;

const INDEX_BITS: u32 = 9;
const INDEX_MASK: i32 = (1 << INDEX_BITS) - 1;

/// Room for the moves of one ply, kept between nodes so that it is never cleared.
#[derive(Clone, Copy)]
pub(super) struct MoveBuffer {
    moves: [Move; 1 << INDEX_BITS],
    /// Each score above its own index, so that one maximum finds the best move.
    ranks: [i32; 1 << INDEX_BITS],
    /// What the ordering net makes of each quiet move.
    priors: [i32; 1 << INDEX_BITS],
}

const _: () = assert!(MoveList::CAPACITY <= 1 << INDEX_BITS);

impl MoveBuffer {
    pub const EMPTY: Self = Self { moves: [Move::FILLER; _], ranks: [0; _], priors: [0; _] };
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    TtMove,
    GenerateNoisy,
    GoodNoisy,
    Killer,
    GenerateQuiet,
    Quiet,
    BadNoisy,
}

pub(super) struct Picker {
    stage: Stage,
    tt_move: Option<Move>,
    killer: Option<Move>,
    recent: Recent,
    /// With a threshold, only captures that gain at least so much are wanted.
    threshold: Option<i32>,
    skip_quiets: bool,
    /// What the ordering net needs, if it is to be asked.
    guide: Option<(Kernel, LastMoves)>,
    prior: i32,
    /// The moves still to hand out are at `next..end`; put-off captures are at `0..bad_end`.
    next: usize,
    end: usize,
    bad_end: usize,
}

impl Picker {
    /// All moves. `tt_move` must be legal; `killer` need not be.
    #[inline]
    pub fn all(tt_move: Option<Move>, killer: Option<Move>, recent: Recent) -> Self {
        let killer = killer.filter(|&mv| Some(mv) != tt_move);
        Self {
            stage: Stage::TtMove,
            tt_move,
            killer,
            recent,
            threshold: None,
            skip_quiets: false,
            guide: None,
            prior: 0,
            next: 0,
            end: 0,
            bad_end: 0,
        }
    }

    /// `tt_move` if it is noisy, then the noisy moves whose exchange gains at least `threshold`.
    #[inline]
    pub fn noisy(tt_move: Option<Move>, threshold: i32, recent: Recent) -> Self {
        Self { threshold: Some(threshold), ..Self::all(tt_move.filter(|mv| mv.is_noisy()), None, recent) }
    }

    /// Has the ordering net rate the quiet moves.
    #[inline]
    pub fn use_priors(&mut self, kernel: Kernel, last: LastMoves) {
        self.guide = Some((kernel, last));
    }

    /// How much likelier than a middling one the last quiet move is to be best; 0 if it was not rated.
    #[inline]
    pub fn prior(&self) -> i32 {
        self.prior
    }

    #[inline]
    pub fn skip_quiets(&mut self) {
        self.skip_quiets = true;
    }

    #[inline]
    pub fn is_at_killer(&self) -> bool {
        self.stage == Stage::GenerateQuiet
    }

    /// Whether the last move was a capture that seems to lose material.
    #[inline]
    pub fn is_at_bad_noisy(&self) -> bool {
        self.stage == Stage::BadNoisy
    }

    #[inline(always)]
    pub fn next(&mut self, position: &Position, history: &History, buffer: &mut MoveBuffer) -> Option<Move> {
        if self.stage == Stage::TtMove {
            self.stage = Stage::GenerateNoisy;
            if self.tt_move.is_some() {
                return self.tt_move;
            }
        }
        if self.stage == Stage::GenerateNoisy {
            self.stage = Stage::GoodNoisy;
            self.generate_noisy(position, history, buffer);
        }
        if self.stage == Stage::GoodNoisy {
            while let Some(mv) = self.take_best(buffer) {
                let threshold = self.threshold.unwrap_or_else(|| {
                    -history.noisy_score(position, mv) / 64 - params::good_capture_margin()
                });
                if mv.promotion().is_none_or(|kind| kind == PieceKind::Queen) && position.see(mv, threshold) {
                    return Some(mv);
                }
                buffer.moves[self.bad_end] = mv;
                self.bad_end += 1;
            }
            if self.threshold.is_some() {
                return None;
            }
            self.stage = Stage::Killer;
        }
        if self.stage == Stage::Killer {
            self.stage = Stage::GenerateQuiet;
            if !self.skip_quiets && self.killer.is_some_and(|mv| position.is_legal(mv)) {
                return self.killer;
            }
        }
        if self.stage == Stage::GenerateQuiet {
            self.stage = Stage::Quiet;
            if !self.skip_quiets {
                self.generate_quiet(position, history, buffer);
            }
        }
        if self.stage == Stage::Quiet {
            if !self.skip_quiets && self.next < self.end {
                return self.take_best(buffer);
            }
            self.stage = Stage::BadNoisy;
            self.prior = 0;
            self.next = 0;
        }
        self.next += 1;
        (self.next <= self.bad_end).then(|| buffer.moves[self.next - 1])
    }

    fn generate_noisy(&mut self, position: &Position, history: &History, buffer: &mut MoveBuffer) {
        self.collect::<NOISY>(position, buffer, |mv| {
            let gain = position.captured(mv).map_or(0, PieceKind::points)
                + mv.promotion().map_or(0, PieceKind::points);
            gain * params::capture_order() + history.noisy_score(position, mv)
        });
    }

    fn generate_quiet(&mut self, position: &Position, history: &History, buffer: &mut MoveBuffer) {
        let (recent, counter) = (self.recent, history.counter(self.recent[0]));
        let checks = checking_squares(position);
        let dangers = PieceKind::ALL.map(|kind| position.lesser_threats(kind));
        self.collect::<QUIET>(position, buffer, |mv| {
            let kind = position.mover(mv).kind().index();
            let escape =
                i32::from(dangers[kind].contains(mv.from())) - i32::from(dangers[kind].contains(mv.to()));
            history.quiet_score(position, mv, recent)
                + escape * params::escape_bonus()
                + i32::from(checks[kind].contains(mv.to())) * params::check_bonus()
                + i32::from(Some(mv) == counter) * params::counter_bonus()
        });
        if let Some((kernel, last)) = self.guide {
            let range = self.next..self.end;
            let priors = &mut buffer.priors[range.clone()];
            ordering::priors(kernel, position, last, &buffer.moves[range.clone()], priors);
            for (prior, rank) in priors.iter_mut().zip(&mut buffer.ranks[range]) {
                *prior = (*prior + params::prior_centre()).max(-params::prior_floor());
                *rank += (*prior * params::prior_order() / PRIOR_ONE) << INDEX_BITS;
            }
        }
    }

    #[inline(always)]
    fn collect<const KINDS: u8>(
        &mut self,
        position: &Position,
        buffer: &mut MoveBuffer,
        score: impl Fn(Move) -> i32,
    ) {
        let (start, mut end) = (self.end, self.end);
        let (tt_move, killer) = (self.tt_move, self.killer);
        position.generate::<KINDS>(&mut |mv| {
            buffer.moves[end & INDEX_MASK as usize] = mv;
            end += usize::from((Some(mv) != tt_move) & (Some(mv) != killer));
        });
        for index in start..end {
            let slot = index & INDEX_MASK as usize;
            buffer.ranks[slot] = score(buffer.moves[slot]) << INDEX_BITS | index as i32;
        }
        self.end = end;
    }

    #[inline]
    fn take_best(&mut self, buffer: &mut MoveBuffer) -> Option<Move> {
        let best =
            (buffer.ranks[self.next..self.end].iter().copied().reduce(i32::max)? & INDEX_MASK) as usize;
        let (mv, first) = (buffer.moves[best], self.next & INDEX_MASK as usize);
        buffer.moves[best] = buffer.moves[first];
        if self.stage == Stage::Quiet && self.guide.is_some() {
            self.prior = buffer.priors[best];
            buffer.priors[best] = buffer.priors[first];
        }
        buffer.ranks[best] = buffer.ranks[first] & !INDEX_MASK | best as i32;
        self.next += 1;
        Some(mv)
    }
}

/// For each kind, the unattacked squares from which it would give check.
#[inline]
fn checking_squares(position: &Position) -> [Bitboard; 6] {
    let them = !position.side_to_move();
    let (king, occupied) = (position.king(them), position.occupied());
    let (diagonal, straight) = (attacks::bishop(king, occupied), attacks::rook(king, occupied));
    [
        attacks::pawns(them, king.bit()),
        attacks::knight(king),
        diagonal,
        straight,
        diagonal | straight,
        Bitboard::EMPTY,
    ]
    .map(|squares| squares & !position.threats())
}
