//! Where the library is kept: tables of text, changed all at once or not at all.

mod memory;
mod transaction;

pub use memory::MemoryStore;
pub(crate) use transaction::{Record, Transaction};

use futures::future::LocalBoxFuture;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Table {
    Profiles,
    Entries,
    Games,
    Reviews,
    /// The ids of games whose fingerprint is not their id.
    Aliases,
    Cards,
    Puzzles,
    Queues,
    Sync,
    Analyses,
    Collections,
    /// What searches need of each game. It follows from the game, so backups leave it out.
    Index,
}

impl Table {
    pub const ALL: [Self; 12] = [
        Self::Profiles,
        Self::Entries,
        Self::Games,
        Self::Reviews,
        Self::Aliases,
        Self::Cards,
        Self::Puzzles,
        Self::Queues,
        Self::Sync,
        Self::Analyses,
        Self::Collections,
        Self::Index,
    ];

    /// In the database and in backups.
    pub fn name(self) -> &'static str {
        match self {
            Self::Profiles => "profiles",
            Self::Entries => "entries",
            Self::Games => "games",
            Self::Reviews => "reviews",
            Self::Aliases => "aliases",
            Self::Cards => "cards",
            Self::Puzzles => "puzzles",
            Self::Queues => "queues",
            Self::Sync => "sync",
            Self::Analyses => "analyses",
            Self::Collections => "collections",
            Self::Index => "index",
        }
    }

    pub fn key(self, name: impl ToString) -> Key {
        Key { table: self, name: name.to_string() }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Key {
    pub table: Table,
    pub name: String,
}

/// A key with its value, or with none if it is absent.
pub type Cell = (Key, Option<String>);

/// A page of a table: the first `limit` keys that start with `prefix` and come after `after`.
#[derive(Clone, Copy, Debug)]
pub struct Page<'a> {
    pub table: Table,
    pub prefix: &'a str,
    pub after: &'a str,
    pub limit: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Commit {
    Done,
    /// Somebody else has changed what was read. Nothing was written.
    Conflict,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum StoreError {
    #[error(
        "The browser's storage is full, so this was not saved. What was saved before is safe. Free some space, and try again."
    )]
    Full,
    #[error("A newer version of this site has opened your library. Reload to use it.")]
    Newer,
    #[error(
        "The browser does not let this site use its storage, so games and progress cannot be kept. Allow site data, or leave private browsing."
    )]
    Unavailable,
}

pub type Reply<'a, T> = LocalBoxFuture<'a, Result<T, StoreError>>;

/// Each call is atomic. No lock is held between calls, so a future may be dropped at any point.
pub trait Store {
    /// The value of each key.
    fn get<'a>(&'a self, keys: &'a [Key]) -> Reply<'a, Vec<Option<String>>>;

    /// Keys and values, in the order of the keys.
    fn scan<'a>(&'a self, page: Page<'a>) -> Reply<'a, Vec<(String, String)>>;

    /// Makes all `writes`, if every one of `expected` is still as it was read.
    fn commit<'a>(&'a self, expected: &'a [Cell], writes: &'a [Cell]) -> Reply<'a, Commit>;
}

/// Goes through a table a page at a time.
pub(crate) struct Scan<'a> {
    store: &'a dyn Store,
    table: Table,
    prefix: &'a str,
    /// `None` after the last page.
    after: Option<String>,
}

impl<'a> Scan<'a> {
    const PAGE: usize = 500;

    pub fn new(store: &'a dyn Store, table: Table, prefix: &'a str) -> Self {
        Self { store, table, prefix, after: Some(prefix.into()) }
    }

    pub async fn next(&mut self) -> Result<Option<Vec<(String, String)>>, StoreError> {
        let Some(after) = self.after.take() else { return Ok(None) };
        let page = Page { table: self.table, prefix: self.prefix, after: &after, limit: Self::PAGE };
        let rows = self.store.scan(page).await?;
        self.after = rows.get(Self::PAGE - 1).map(|(key, _)| key.clone());
        Ok(Some(rows))
    }

    pub async fn all(mut self) -> Result<Vec<(String, String)>, StoreError> {
        let mut all = Vec::new();
        while let Some(rows) = self.next().await? {
            all.extend(rows);
        }
        Ok(all)
    }
}
