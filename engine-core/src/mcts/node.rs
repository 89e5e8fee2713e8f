//! One node of the tree. Its figures are for the side that made its move.

use std::ops::Range;

/// A result that no further search can change, with the plies from the move to the end, itself included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Proof {
    Open,
    Win(u8),
    Loss(u8),
    Draw,
}

impl Proof {
    pub fn q(self) -> Option<f64> {
        match self {
            Self::Open => None,
            Self::Win(_) => Some(1.0),
            Self::Loss(_) => Some(-1.0),
            Self::Draw => Some(0.0),
        }
    }

    /// Fast wins first, then all that is neither won nor lost, then slow losses.
    pub fn rank(self) -> i32 {
        match self {
            Self::Win(plies) => 1000 - i32::from(plies),
            Self::Loss(plies) => i32::from(plies) - 1000,
            Self::Open | Self::Draw => 0,
        }
    }

    /// What the proofs of all replies show of the move before them.
    pub fn before(replies: impl Iterator<Item = Self> + Clone) -> Self {
        let is_open = replies.clone().any(|reply| reply == Self::Open);
        match replies.max_by_key(|reply| reply.rank()) {
            Some(Self::Win(plies)) => Self::Loss(plies.saturating_add(1)),
            Some(Self::Loss(plies)) => Self::Win(plies.saturating_add(1)),
            Some(Self::Draw) if !is_open => Self::Draw,
            _ => Self::Open,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Node<M> {
    /// Only the root has none.
    pub mv: Option<M>,
    pub prior: f32,
    pub visits: u32,
    /// The sum of the visits' Q values.
    pub total: f64,
    pub proof: Proof,
    /// Simulations through here that wait for the predictor.
    pub waiting: u16,
    /// The children lie side by side, always after their parent.
    pub first_child: u32,
    pub child_count: u8,
}

impl<M> Node<M> {
    pub fn new(mv: Option<M>, prior: f32) -> Self {
        Self {
            mv,
            prior,
            visits: 0,
            total: 0.0,
            proof: Proof::Open,
            waiting: 0,
            first_child: 0,
            child_count: 0,
        }
    }

    pub fn children(&self) -> Range<usize> {
        self.first_child as usize..self.first_child as usize + usize::from(self.child_count)
    }

    /// `None` if nothing is known yet.
    pub fn q(&self) -> Option<f64> {
        self.proof.q().or_else(|| (self.visits > 0).then(|| self.total / f64::from(self.visits)))
    }
}
