//! Freeing parts of the tree, in place.

use super::node::{Node, Proof};
use std::{cmp::Reverse, collections::BinaryHeap};

/// Makes `root` the first node, and keeps of its tree only the children of nodes with `least_visits`.
/// A node that loses its children keeps its figures, and is expanded again when it is next reached.
pub fn compact<M: Copy>(nodes: &mut Vec<Node<M>>, root: usize, least_visits: u32) {
    nodes[0] = nodes[root];
    // Families are moved in the order in which they lie, so none is overwritten before its turn.
    let (mut families, mut end) = (BinaryHeap::from([Reverse((nodes[0].first_child, 0))]), 1);
    while let Some(Reverse((_, parent))) = families.pop() {
        let (start, family) = (end, nodes[parent].children());
        end += family.len();
        nodes.copy_within(family, start);
        nodes[parent].first_child = start as u32;
        // The way to a proven win is kept, because a new search might find a longer one for ever.
        let is_forced = nodes[parent].proof.rank() != 0 && least_visits < u32::MAX;
        for (index, child) in (start..).zip(&mut nodes[start..end]) {
            let is_needed = is_forced && matches!(child.proof, Proof::Win(_) | Proof::Loss(_));
            if child.child_count > 0 && (child.visits >= least_visits || is_needed) {
                families.push(Reverse((child.first_child, index)));
            } else {
                (child.first_child, child.child_count) = (0, 0);
            }
        }
    }
    nodes.truncate(end);
}

/// Drops the least visited branches until there are at most `target` nodes, or only the first moves.
pub fn shrink<M: Copy>(nodes: &mut Vec<Node<M>>, target: usize) {
    for least_visits in (1..32).map(|power| 1 << power).chain([u32::MAX]) {
        if nodes.len() <= target {
            return;
        }
        compact(nodes, 0, least_visits);
    }
}
