//! Proving short mates from the root without pruning.
//!
//! The main search reduces and prunes quiet moves that look pointless, so it can miss a mate in two
//! at depth 15. What is proven here goes into the table, where the main search then finds it.

use super::table::{Bound, TranspositionTable, TtEntry};
use super::{MAX_PLY, value};
use crate::board::{Move, Position};

/// One try at a mate.
#[derive(Clone, Copy)]
pub(super) struct Attempt {
    /// It waits until the main search has spent this much, so that it stays a small part of the work.
    pub after_nodes: u64,
    pub moves: usize,
    /// How many of the attacker's moves need not give check.
    quiet_moves: usize,
}

pub(super) const ATTEMPTS: [Attempt; 6] = [
    Attempt { after_nodes: 200, moves: 2, quiet_moves: 1 },
    Attempt { after_nodes: 2_000, moves: 3, quiet_moves: 1 },
    Attempt { after_nodes: 4_000, moves: 4, quiet_moves: 1 },
    Attempt { after_nodes: 12_000, moves: 3, quiet_moves: 2 },
    Attempt { after_nodes: 18_000, moves: 5, quiet_moves: 1 },
    Attempt { after_nodes: 200_000, moves: 4, quiet_moves: 2 },
];

impl Attempt {
    /// The first of `moves` that is proven to mate in time.
    pub fn run(
        self,
        table: &TranspositionTable,
        root: &Position,
        mut moves: impl Iterator<Item = Move>,
    ) -> Option<Move> {
        let mut prover = Prover { table, budget: 200 + self.after_nodes / 2, defences: [None; _] };
        moves.find(|&mv| prover.mates_with(root, mv, self.moves, self.quiet_moves))
    }
}

struct Prover<'a> {
    table: &'a TranspositionTable,
    /// How many more of the attacker's positions may be tried. Past it, nothing is proven.
    budget: u64,
    /// The last defence that held, by the moves that were left.
    defences: [Option<Move>; 6],
}

impl Prover<'_> {
    /// Whether `mv` mates within `moves`, counting itself.
    fn mates_with(&mut self, position: &Position, mv: Move, moves: usize, quiet_moves: usize) -> bool {
        let may_be_quiet = moves > 1 && quiet_moves > 0;
        if !may_be_quiet && !position.may_check(mv) {
            return false;
        }
        let child = position.after(mv);
        (child.in_check() || may_be_quiet)
            && self.is_mated(&child, moves - 1, quiet_moves - usize::from(!child.in_check()))
    }

    /// Whether every move of `position` is answered by a mate within `moves`.
    fn is_mated(&mut self, position: &Position, moves: usize, quiet_moves: usize) -> bool {
        let replies = position.legal_moves();
        if replies.is_empty() || moves == 0 {
            return replies.is_empty() && position.in_check();
        }
        let likely = self.defences[moves].filter(|&mv| position.is_legal(mv));
        let mut others = replies.iter().copied().filter(|&mv| Some(mv) != likely);
        let mut holds = |&mv: &Move| !self.mates(&position.after(mv), moves, quiet_moves);
        let defence = likely.filter(&mut holds).or_else(|| others.find(holds));
        match defence {
            Some(_) => self.defences[moves] = defence,
            None => self.store(position, None, value::mated_at(2 * moves), Bound::Upper),
        }
        defence.is_none()
    }

    fn mates(&mut self, position: &Position, moves: usize, quiet_moves: usize) -> bool {
        let Some(left) = self.budget.checked_sub(1) else { return false };
        self.budget = left;
        let mate =
            position.legal_moves().into_iter().find(|&mv| self.mates_with(position, mv, moves, quiet_moves));
        if mate.is_some() {
            self.store(position, mate, -value::mated_at(2 * moves - 1), Bound::Lower);
        }
        mate.is_some()
    }

    fn store(&self, position: &Position, mv: Option<Move>, value: i32, bound: Bound) {
        let entry = TtEntry { mv, value, bound, depth: MAX_PLY as i32 - 1, ..TtEntry::EMPTY };
        self.table.store(position.key(), 0, entry);
    }
}
