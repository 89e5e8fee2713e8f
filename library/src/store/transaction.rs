//! Optimistic transactions: read, work out the writes, and commit them if nothing read has changed.

use super::{Cell, Key, Scan, Store, Table};
use crate::Result;
use crate::versioned::{self, Versioned};
use std::collections::BTreeMap;
use std::rc::Rc;

/// What a table of JSON holds.
pub(crate) trait Record: Versioned {
    const TABLE: Table;
}

/// It sees its own writes.
pub(crate) struct Transaction {
    store: Rc<dyn Store>,
    read: BTreeMap<Key, Option<String>>,
    written: BTreeMap<Key, Option<String>>,
    /// Milliseconds since 1970.
    pub now: u64,
}

impl Transaction {
    pub fn new(store: Rc<dyn Store>, now: u64) -> Self {
        Self { store, read: BTreeMap::new(), written: BTreeMap::new(), now }
    }

    /// Reads many keys in one call to the store, so that getting them afterwards costs none.
    pub async fn prefetch(&mut self, mut keys: Vec<Key>) -> Result<()> {
        keys.retain(|key| !self.read.contains_key(key) && !self.written.contains_key(key));
        if !keys.is_empty() {
            let values = self.store.get(&keys).await?;
            self.read.extend(keys.into_iter().zip(values));
        }
        Ok(())
    }

    pub async fn text(&mut self, key: Key) -> Result<Option<String>> {
        self.prefetch(vec![key.clone()]).await?;
        Ok(self.written.get(&key).or(self.read.get(&key)).cloned().flatten())
    }

    /// `None` deletes the key.
    pub fn set_text(&mut self, key: Key, value: Option<String>) {
        self.written.insert(key, value);
    }

    pub async fn get<R: Record>(&mut self, name: &str) -> Result<Option<R>> {
        Ok(self.text(R::TABLE.key(name)).await?.as_deref().map(versioned::read).transpose()?)
    }

    pub fn put<R: Record>(&mut self, name: &str, record: &R) {
        self.set_text(R::TABLE.key(name), Some(versioned::write(record)));
    }

    /// The stored keys that start with `prefix`. One that is added meanwhile is no conflict.
    pub async fn names(&mut self, table: Table, prefix: &str) -> Result<Vec<String>> {
        let rows = Scan::new(&*self.store, table, prefix).all().await?;
        let keep = |(name, value): (String, String)| {
            self.read.entry(table.key(&name)).or_insert(Some(value));
            name
        };
        Ok(rows.into_iter().map(keep).collect())
    }

    /// What was read, and the writes that change anything.
    pub fn finish(mut self) -> (Vec<Cell>, Vec<Cell>) {
        self.written.retain(|key, value| self.read.get(key) != Some(value));
        (self.read.into_iter().collect(), self.written.into_iter().collect())
    }
}
