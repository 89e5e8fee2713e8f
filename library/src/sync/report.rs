//! What a sync has done so far.

use super::Problem;
use crate::Account;
use std::collections::BTreeMap;
use whiteout_game::import::Refusal;
use whiteout_game::import::chesscom::Month;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Report {
    pub accounts: Vec<AccountReport>,
    /// The index of the account that is being fetched.
    pub current: Option<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AccountReport {
    pub account: Account,
    pub added: usize,
    /// Those of the added games that were against a coaching bot, and so do not count.
    pub practice: usize,
    /// An earlier sync's are not counted again, but for those still running.
    pub skipped: BTreeMap<Skip, usize>,
    /// Listed by chess.com, but not sent. The next sync asks for them again.
    pub missed_months: Vec<Month>,
    /// What stopped it. The next sync goes on from there.
    pub problem: Option<Problem>,
}

/// Why a game was not added.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Skip {
    /// It is fetched once it has ended.
    Running,
    Variant(String),
    NoMoves,
    Unreadable,
    Deleted,
    /// It is in the library already.
    Known,
}

impl From<&Refusal> for Skip {
    fn from(refusal: &Refusal) -> Self {
        match refusal {
            Refusal::Running => Self::Running,
            Refusal::NoMoves => Self::NoMoves,
            Refusal::Variant(name) => Self::Variant(name.clone()),
            Refusal::Malformed | Refusal::Pgn(_) => Self::Unreadable,
        }
    }
}

impl AccountReport {
    pub(super) fn new(account: Account) -> Self {
        Self {
            account,
            added: 0,
            practice: 0,
            skipped: BTreeMap::new(),
            missed_months: Vec::new(),
            problem: None,
        }
    }

    /// Whether every finished game that the site has was seen, once the sync has ended.
    pub fn is_complete(&self) -> bool {
        self.problem.is_none() && self.missed_months.is_empty()
    }
}
