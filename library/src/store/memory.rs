//! A store in memory, for tests.

use super::{Cell, Commit, Key, Page, Reply, Store, StoreError};
use futures::FutureExt;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ops::Bound;
use std::rc::Rc;
use std::task::Poll;

/// Clones share their data, as tabs share a database. Every call yields once before it acts, so
/// that futures which are polled side by side interleave as tabs do.
#[derive(Clone, Default)]
pub struct MemoryStore(Rc<RefCell<State>>);

#[derive(Default)]
struct State {
    values: BTreeMap<Key, String>,
    /// How many more writing commits succeed.
    room: Option<usize>,
}

impl MemoryStore {
    pub fn with(values: impl IntoIterator<Item = (Key, String)>) -> Self {
        Self(Rc::new(RefCell::new(State { values: values.into_iter().collect(), room: None })))
    }

    pub fn contents(&self) -> BTreeMap<Key, String> {
        self.0.borrow().values.clone()
    }

    /// Makes the store full after so many more writing commits; `None` makes room again.
    pub fn fill_after(&self, commits: Option<usize>) {
        self.0.borrow_mut().room = commits;
    }

    fn later<'a, T>(&'a self, act: impl FnOnce(&mut State) -> Result<T, StoreError> + 'a) -> Reply<'a, T> {
        let mut has_yielded = false;
        let pause = std::future::poll_fn(move |context| {
            if std::mem::replace(&mut has_yielded, true) {
                return Poll::Ready(());
            }
            context.waker().wake_by_ref();
            Poll::Pending
        });
        pause.map(move |()| act(&mut self.0.borrow_mut())).boxed_local()
    }
}

impl Store for MemoryStore {
    fn get<'a>(&'a self, keys: &'a [Key]) -> Reply<'a, Vec<Option<String>>> {
        self.later(move |state| Ok(keys.iter().map(|key| state.values.get(key).cloned()).collect()))
    }

    fn scan<'a>(&'a self, page: Page<'a>) -> Reply<'a, Vec<(String, String)>> {
        self.later(move |state| {
            let later = state.values.range((Bound::Excluded(page.table.key(page.after)), Bound::Unbounded));
            let rows =
                later.take_while(|(key, _)| key.table == page.table && key.name.starts_with(page.prefix));
            Ok(rows.take(page.limit).map(|(key, value)| (key.name.clone(), value.clone())).collect())
        })
    }

    fn commit<'a>(&'a self, expected: &'a [Cell], writes: &'a [Cell]) -> Reply<'a, Commit> {
        self.later(move |state| {
            if expected.iter().any(|(key, value)| state.values.get(key) != value.as_ref()) {
                return Ok(Commit::Conflict);
            }
            if let Some(room) = state.room.as_mut().filter(|_| !writes.is_empty()) {
                *room = room.checked_sub(1).ok_or(StoreError::Full)?;
            }
            for (key, value) in writes {
                match value {
                    Some(value) => state.values.insert(key.clone(), value.clone()),
                    None => state.values.remove(key),
                };
            }
            Ok(Commit::Done)
        })
    }
}
