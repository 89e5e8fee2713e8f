//! The coach's follow-up questions.
//!
//! Asking never waits. A question without an answer is noted, and the coach goes on without it; the
//! review has it searched, and runs the coach again.

use super::{Answer, Finding};
use std::cell::RefCell;
use whiteout_core::{Move, Square};

/// What is asked about a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Want {
    Best,
    /// The best move but this one.
    Without(Move),
    /// The best capture on this square.
    CaptureOn(Square),
    /// What people play.
    People,
}

/// A question about the position that some moves lead to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Question {
    steps: [Option<Move>; Self::MAX_STEPS],
    len: u8,
    pub want: Want,
    /// The size of the search, in sixths of a first look.
    pub sixths: u8,
}

impl Question {
    const MAX_STEPS: usize = 14;

    /// A step of `None` passes the move. `None` if there are too many steps.
    pub(crate) fn new(path: &[Option<Move>], want: Want, sixths: u8) -> Option<Self> {
        let mut steps = [None; Self::MAX_STEPS];
        steps.get_mut(..path.len())?.copy_from_slice(path);
        Some(Self { steps, len: path.len() as u8, want, sixths })
    }

    /// About the position itself.
    pub(crate) fn here(want: Want, sixths: u8) -> Self {
        Self { steps: [None; Self::MAX_STEPS], len: 0, want, sixths }
    }

    pub(crate) fn path(&self) -> &[Option<Move>] {
        &self.steps[..self.len.into()]
    }

    /// The same question asked after `mv`, if its path begins so.
    pub(crate) fn after(&self, mv: Move) -> Option<Self> {
        Self::new(self.path().strip_prefix(&[Some(mv)])?, self.want, self.sixths)
    }
}

/// Answers questions whose paths start in one position, and keeps a list of those that it cannot.
pub(crate) struct Oracle<'a> {
    lookup: Box<dyn Fn(Question) -> Option<&'a Answer> + 'a>,
    open: RefCell<Vec<Question>>,
}

impl<'a> Oracle<'a> {
    pub fn new(lookup: impl Fn(Question) -> Option<&'a Answer> + 'a) -> Self {
        Self { lookup: Box::new(lookup), open: RefCell::default() }
    }

    pub fn open_questions(&self) -> Vec<Question> {
        self.open.borrow().clone()
    }

    /// The play after `moves`.
    pub fn search(&self, moves: &[Move], want: Want, sixths: u8) -> Option<&'a Finding> {
        self.ask(&steps(moves), want, sixths)?.finding()
    }

    /// The play if the side to move after `moves`, which must not be in check, passes.
    pub fn threat(&self, moves: &[Move]) -> Option<&'a Finding> {
        self.ask(&[steps(moves), vec![None]].concat(), Want::Best, 1)?.finding()
    }

    /// What people play after `moves`, likeliest first, in percent.
    pub fn people(&self, moves: &[Move]) -> Option<&'a [(Move, u8)]> {
        match self.ask(&steps(moves), Want::People, 0)? {
            Answer::People(shares) if !shares.is_empty() => Some(shares),
            _ => None,
        }
    }

    fn ask(&self, path: &[Option<Move>], want: Want, sixths: u8) -> Option<&'a Answer> {
        let question = Question::new(path, want, sixths)?;
        let answer = (self.lookup)(question);
        if answer.is_none() {
            self.open.borrow_mut().push(question);
        }
        answer
    }
}

fn steps(moves: &[Move]) -> Vec<Option<Move>> {
    moves.iter().copied().map(Some).collect()
}
