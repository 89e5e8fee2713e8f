//! What the search has learned about which moves tend to be good.

use super::params;
use crate::board::{Move, Piece, Position, Square};

const LIMIT: i32 = 16_384;

/// A piece and where it went: the index of the continuation histories.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct PieceTo(u16);

impl PieceTo {
    /// A power of two above the 769 in use, which spares the bounds checks.
    pub const COUNT: usize = 1024;
    /// A passed turn, or the time before the root.
    pub const NONE: Self = Self(768);

    #[inline]
    pub fn of(position: &Position, mv: Move) -> Self {
        Self::new(position.mover(mv), mv.to())
    }

    #[inline]
    pub fn new(piece: Piece, to: Square) -> Self {
        Self((piece.index() * 64 + to.index()) as u16)
    }

    #[inline]
    pub fn index(self) -> usize {
        usize::from(self.0) % Self::COUNT
    }
}

/// The moves made 1, 2 and 4 plies earlier.
pub(super) type Recent = [PieceTo; 3];

/// A zeroed table, built on the heap.
pub(super) fn zeroed<T: Copy, const LEN: usize>(zero: T) -> Box<[T; LEN]> {
    vec![zero; LEN].into_boxed_slice().try_into().unwrap_or_else(|_| unreachable!("the length is LEN"))
}

/// Moves `entry` by `bonus`, and less the nearer it already is to `limit`.
#[inline]
pub(super) fn apply_gravity(entry: &mut i16, bonus: i32, limit: i32) {
    let old = i32::from(*entry);
    *entry = (old + bonus - old * bonus.abs() / limit) as i16;
}

/// The reward for a move that caused a cutoff at `depth`.
pub(super) fn bonus(depth: i32) -> i32 {
    (params::bonus_per_depth() * (2 * depth - 1) / 2).min(params::bonus_limit())
}

/// The penalty for a move that was tried in vain before it.
pub(super) fn malus(depth: i32) -> i32 {
    -(params::malus_per_depth() * (2 * depth - 1) / 2).min(params::malus_limit())
}

/// The reward for a quiet move that has raised the evaluation by `gain`.
#[inline]
pub(super) fn by_eval_gain(gain: i32) -> i32 {
    ((gain + 30).clamp(-100, 120) * params::eval_gain_bonus()) / 8
}

/// `bonus`, made larger for a move that the ordering net thought unlikely: the histories are to learn what
/// the net does not know.
#[inline]
pub(super) fn by_surprise(bonus: i32, prior: i32, weight: i32) -> i32 {
    bonus - bonus * prior * weight / 32_768
}

pub(super) struct History {
    /// By side and squares, then by whether each of the squares is attacked.
    quiet: Box<[[i16; 4]; 2 * 4096]>,
    /// By piece and target square, then by victim and whether it is defended.
    noisy: Box<[[i16; 12]; PieceTo::COUNT]>,
    /// By an earlier move, then by this one.
    continuation: Box<[[i16; PieceTo::COUNT]; PieceTo::COUNT]>,
    /// The last quiet move to refute each move.
    counters: Box<[Option<Move>; PieceTo::COUNT]>,
}

impl History {
    pub fn new() -> Self {
        Self {
            quiet: zeroed([0; 4]),
            noisy: zeroed([0; 12]),
            continuation: zeroed([0; _]),
            counters: zeroed(None),
        }
    }

    #[inline]
    pub fn quiet_score(&self, position: &Position, mv: Move, recent: Recent) -> i32 {
        let (row, column) = quiet_slot(position, mv);
        let piece_to = PieceTo::of(position, mv).index();
        let after = |earlier: PieceTo| i32::from(self.continuation[earlier.index()][piece_to]);
        after(recent[0])
            + (i32::from(self.quiet[row][column]) * params::history_plain()
                + after(recent[1]) * params::history_two_back()
                + after(recent[2]) * params::history_four_back())
                / 64
    }

    #[inline]
    pub fn noisy_score(&self, position: &Position, mv: Move) -> i32 {
        let (row, column) = noisy_slot(position, mv);
        self.noisy[row][column].into()
    }

    #[inline]
    pub fn counter(&self, previous: PieceTo) -> Option<Move> {
        self.counters[previous.index()]
    }

    /// Fades the quiet history, which suits the last search's position better than the next one's.
    pub fn age(&mut self) {
        self.quiet.as_flattened_mut().iter_mut().for_each(|entry| *entry -= *entry / 4);
    }

    pub fn set_counter(&mut self, previous: PieceTo, mv: Move) {
        self.counters[previous.index()] = Some(mv);
    }

    /// Rewards or penalises `mv` in the tables of its kind.
    #[inline]
    pub fn update(&mut self, position: &Position, mv: Move, recent: Recent, bonus: i32) {
        if mv.is_noisy() {
            self.update_noisy(noisy_slot(position, mv), bonus);
        } else {
            self.update_quiet(quiet_slot(position, mv), bonus);
            self.update_continuations(PieceTo::of(position, mv), recent, bonus);
        }
    }

    #[inline]
    pub fn update_noisy(&mut self, (row, column): (usize, usize), bonus: i32) {
        apply_gravity(&mut self.noisy[row][column], bonus, LIMIT);
    }

    #[inline]
    pub fn update_quiet(&mut self, (row, column): (usize, usize), bonus: i32) {
        apply_gravity(&mut self.quiet[row][column], bonus, LIMIT);
    }

    #[inline]
    pub fn update_continuations(&mut self, piece_to: PieceTo, recent: Recent, bonus: i32) {
        let bonus = bonus * params::continuation_bonus() / 16;
        for earlier in recent.into_iter().filter(|&earlier| earlier != PieceTo::NONE) {
            apply_gravity(&mut self.continuation[earlier.index()][piece_to.index()], bonus, LIMIT);
        }
    }
}

#[inline]
pub(super) fn quiet_slot(position: &Position, mv: Move) -> (usize, usize) {
    let attacked = |square| usize::from(position.threats().contains(square));
    (position.side_to_move().index() * 4096 + mv.squares(), 2 * attacked(mv.from()) + attacked(mv.to()))
}

#[inline]
pub(super) fn noisy_slot(position: &Position, mv: Move) -> (usize, usize) {
    let victim = position.captured(mv).map_or(5, |kind| kind.index());
    (PieceTo::of(position, mv).index(), 2 * victim + usize::from(position.threats().contains(mv.to())))
}
