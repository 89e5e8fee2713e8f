//! Putting another move in place of one that was entered wrongly.

use super::{Change, Edit, Game, NodeId};
use crate::san;
use whiteout_core::Move;

pub struct Correction {
    pub change: Change,
    /// After the right move.
    pub node: NodeId,
    /// The first of the later moves that cannot be played any more. The old line then stays as a variation.
    pub misfit: Option<NodeId>,
}

impl Game {
    /// The change that plays `mv` in place of `wrong`'s move, with all the moves and notes that followed.
    /// `None` if `mv` is not another legal move there, or `wrong` cannot be changed.
    pub fn correction(&mut self, wrong: NodeId, mv: Move) -> Option<Correction> {
        let parent = self[wrong].parent.filter(|_| self.is_kept(wrong) && !self.is_sealed(wrong))?;
        let place = self[parent].children.iter().position(|&child| child == wrong)?;
        if self[wrong].mv == Some(mv) || !self[parent].position.is_legal(mv) {
            return None;
        }
        let node = self.explore(parent, mv);
        let (mut change, mut misfit) = (Change::new(), None);
        let mut waiting = vec![(wrong, Some(node))];
        while let Some((old, new)) = waiting.pop() {
            let Some(new) = new else {
                misfit = misfit.or(Some(old));
                continue;
            };
            change.push((new, Edit::Restore(self[old].notes.clone())));
            for child in self[old].children.clone().into_iter().rev() {
                waiting.push((child, self.replay(child, new)));
            }
        }
        change.push((node, Edit::Order(place)));
        change.extend(misfit.is_none().then_some((wrong, Edit::Delete)));
        Some(Correction { change, node, misfit })
    }

    /// The move of `old` made at `from`: as it is written, or else between the same squares.
    fn replay(&mut self, old: NodeId, from: NodeId) -> Option<NodeId> {
        let Some(mv) = self[old].mv else { return self.explore_pass(from) };
        let position = self[from].position;
        let is_alike = |other: &Move| {
            (other.from(), other.to(), other.promotion()) == (mv.from(), mv.to(), mv.promotion())
                && san::mover(&position, *other) == san::mover(self.before(old), mv)
        };
        let written = san::read(&position, &self.san(old)).ok();
        Some(self.explore(from, written.or_else(|| position.legal_moves().into_iter().find(is_alike))?))
    }
}
