//! Retrograde analysis of one slice: all positions with the same material and pawn squares.
//!
//! It finds where White wins. Black's wins are White's in the slice with the colours swapped.

use super::layout::Layout;
use super::placement::{Placement, SliceKey};
use crate::board::{Bitboard, Color, Square, attacks};
use std::collections::BTreeMap;

pub(super) type Slices = BTreeMap<SliceKey, Slice>;

/// Each word holds squares of the black king.
pub(super) struct Slice {
    layout: Layout,
    /// White to move: the legal positions that are not known to be won.
    unwon: Vec<Bitboard>,
    /// Black to move: the positions that are known to be lost.
    lost: Vec<Bitboard>,
    /// Plies to the next capture, pawn move or mate, by side to move. Empty unless asked for.
    distances: Vec<[[u8; 64]; 2]>,
    /// `None` once the slice is solved.
    work: Option<Work>,
}

struct Work {
    /// Black to move: not lost so far, and not saved by a capture, a pawn move or stalemate.
    undecided: Vec<Bitboard>,
    /// The losses found last, by index.
    frontier: Vec<(usize, Bitboard)>,
    /// Where `unwon` has changed since Black's moves were last tried.
    changed: Vec<bool>,
    plies: u8,
}

impl Slice {
    /// Finds the mates, and what captures and pawn moves decide. The error is a placement whose slice
    /// has to be solved first.
    pub fn new(example: Placement, with_distances: bool, solved: &Slices) -> Result<Self, Placement> {
        let layout = Layout::new(example);
        let len = layout.len();
        let mut slice = Self {
            layout,
            unwon: (0..len).map(|index| layout.placement(index).legal(Color::White)).collect(),
            lost: vec![Bitboard::EMPTY; len],
            distances: Vec::new(),
            work: None,
        };
        let mut work = Work {
            undecided: vec![Bitboard::EMPTY; len],
            frontier: Vec::new(),
            changed: vec![false; len],
            plies: 0,
        };
        let (mut wins, mut conversions) = (Vec::new(), Vec::new());
        let look_up = |placement: &Placement, mover| match solved.get(&placement.key()) {
            Some(slice) if slice.is_solved() => Ok(slice.won_by_white(placement, mover)),
            _ => Err(*placement),
        };
        for index in 0..len {
            let placement = layout.placement(index);
            let legal = placement.legal(Color::Black);
            if (legal | slice.unwon[index]).is_empty() {
                continue;
            }
            placement.conversions(Color::White, &mut conversions);
            for conversion in &conversions {
                let taken = conversion.en_passant.map(|after| look_up(&after, Color::White)).transpose()?;
                let won = look_up(&conversion.after, Color::Black)? & taken.unwrap_or(Bitboard::FULL);
                wins.push((index, won & conversion.unblocked));
            }

            let (mut can_convert, mut saved) = (Bitboard::EMPTY, Bitboard::EMPTY);
            placement.conversions(Color::Black, &mut conversions);
            for conversion in &conversions {
                let taken = conversion.en_passant.map(|after| look_up(&after, Color::Black)).transpose()?;
                let won = look_up(&conversion.after, Color::White)? | taken.unwrap_or(Bitboard::EMPTY);
                let possible = conversion.after.legal(Color::White) & conversion.unblocked;
                (can_convert, saved) = (can_convert | possible, saved | possible & !won);
            }
            for (victim, unit) in placement.units_of(Color::White) {
                let after = placement.without(victim);
                let won = look_up(&after, Color::White)?;
                if after.legal(Color::White).contains(unit.square) {
                    can_convert |= attacks::king(unit.square);
                    if !won.contains(unit.square) {
                        saved |= attacks::king(unit.square);
                    }
                }
            }
            let stuck = slice.without_escape(index, legal & !saved);
            let in_check = !slice.unwon[index];
            work.undecided[index] = legal & !saved & !stuck;
            slice.lost[index] = stuck & (in_check | can_convert);
        }

        if with_distances {
            slice.distances = vec![[[0; 64]; 2]; len];
        }
        work.frontier.extend(slice.lost.iter().copied().enumerate().filter(|(_, lost)| lost.is_any()));
        wins.into_iter().for_each(|(index, won)| slice.mark_won(&mut work, index, won));
        Ok(Self { work: Some(work), ..slice })
    }

    pub fn is_solved(&self) -> bool {
        self.work.is_none()
    }

    pub fn has_distances(&self) -> bool {
        !self.distances.is_empty()
    }

    pub fn bytes(&self) -> usize {
        2 * size_of_val(&self.unwon[..]) + size_of_val(&self.distances[..])
    }

    /// The black king's squares on which White wins, with `mover` to move.
    pub fn won_by_white(&self, placement: &Placement, mover: Color) -> Bitboard {
        let symmetry = self.layout.symmetry(placement.king);
        let index = self.layout.index(placement, symmetry);
        match mover {
            Color::White => placement.legal(mover) & !symmetry.undo(self.unwon[index]),
            Color::Black => symmetry.undo(self.lost[index]),
        }
    }

    /// The distance of a position that White wins.
    pub fn distance(&self, placement: &Placement, black_king: Square, mover: Color) -> Option<u8> {
        let symmetry = self.layout.symmetry(placement.king);
        let square = symmetry.apply(black_king.bit()).first()?;
        Some(self.distances.get(self.layout.index(placement, symmetry))?[mover.index()][square.index()])
    }

    /// Goes back one more move of each side.
    pub fn step(&mut self) {
        let Some(mut work) = self.work.take() else { return };
        for (index, lost) in std::mem::take(&mut work.frontier) {
            self.retract_white(&mut work, index, lost);
        }
        work.plies += 2;
        let mut affected = std::mem::replace(&mut work.changed, vec![false; self.unwon.len()]);
        let changed: Vec<usize> = (0..affected.len()).filter(|&index| affected[index]).collect();
        for index in changed {
            piece_moves(&self.layout, index, Color::Black, |origin, _| affected[origin] = true);
        }
        for index in (0..affected.len()).filter(|&index| affected[index]) {
            let lost = self.without_escape(index, work.undecided[index]);
            if lost.is_any() {
                work.undecided[index] ^= lost;
                self.lost[index] |= lost;
                self.record(index, lost, Color::Black, work.plies);
                work.frontier.push((index, lost));
            }
        }
        self.work = (!work.frontier.is_empty()).then_some(work);
    }

    /// Whatever White can move into a lost position from is won. Piece moves are their own reverse.
    fn retract_white(&mut self, work: &mut Work, index: usize, lost: Bitboard) {
        let layout = self.layout;
        let placement = layout.placement(index);
        for king in attacks::king(placement.king) & !placement.occupied() {
            for symmetry in std::iter::once(layout.symmetry(king)).chain(layout.second_symmetry(king)) {
                let origin = layout.index(&Placement { king, ..placement }, symmetry);
                self.mark_won(work, origin, symmetry.apply(lost));
            }
        }
        piece_moves(&layout, index, Color::White, |origin, unblocked| {
            self.mark_won(work, origin, lost & unblocked)
        });
    }

    #[inline]
    fn mark_won(&mut self, work: &mut Work, index: usize, squares: Bitboard) {
        let new = squares & self.unwon[index];
        if new.is_any() {
            self.unwon[index] ^= new;
            work.changed[index] = true;
            self.record(index, new, Color::White, work.plies + 1);
        }
    }

    #[inline]
    fn record(&mut self, index: usize, squares: Bitboard, mover: Color, plies: u8) {
        if let Some(distances) = self.distances.get_mut(index) {
            squares.for_each(|square| distances[mover.index()][square.index()] = plies);
        }
    }

    /// Those of the black king's `squares` on which no move within the slice avoids the known wins.
    #[inline]
    fn without_escape(&self, index: usize, squares: Bitboard) -> Bitboard {
        let targets = self.unwon[index];
        let row = targets | targets.beside();
        let mut left = squares & !(targets.beside() | row.forward(Color::White) | row.forward(Color::Black));
        if left.is_any() {
            piece_moves(&self.layout, index, Color::Black, |to, unblocked| {
                left &= !(self.unwon[to] & unblocked)
            });
        }
        left
    }
}

/// Visits the quiet moves of `color`'s pieces, kings and pawns aside: the index after each, and the
/// squares on which the black king is not in its way.
#[inline]
fn piece_moves(layout: &Layout, index: usize, color: Color, mut visit: impl FnMut(usize, Bitboard)) {
    let placement = layout.placement(index);
    let occupied = placement.occupied();
    for (slot, unit) in placement.units_of(color).filter(|(_, unit)| !unit.is_pawn()) {
        let stride = layout.strides[slot];
        let base = index - unit.square.index() * stride;
        for to in attacks::of(unit.piece, unit.square, occupied) & !occupied {
            visit(base + to.index() * stride, !attacks::between(unit.square, to));
        }
    }
}
