//! A value with the time of its last change, so that two devices' copies can be merged.

use serde::{Deserialize, Serialize};

/// The derived order puts the later change last.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Stamped<T> {
    at: u64,
    pub value: T,
}

impl<T: Clone + Ord> Stamped<T> {
    /// The change counts as later than the last, even if the clock has been set back.
    pub fn set(&mut self, value: T, now: u64) {
        *self = Self { at: now.max(self.at.saturating_add(1)), value };
    }

    /// Keeps the later of the two.
    pub fn merge(&mut self, other: &Self) {
        if other > self {
            self.clone_from(other);
        }
    }
}
