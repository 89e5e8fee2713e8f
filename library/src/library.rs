//! The handle through which everything is read and changed.

use crate::store::{Cell, Commit, Key, Scan, Store, Transaction};
use crate::{Catalog, Result};
use futures::channel::oneshot;
use std::cell::RefCell;
use std::rc::Rc;
use whiteout_core::Random;

type Watcher = Box<dyn Fn(&[Cell])>;

/// One tab's way into a store. Clones are cheap.
#[derive(Clone)]
pub struct Library(Rc<Shared>);

struct Shared {
    store: Rc<dyn Store>,
    clock: Box<dyn Fn() -> u64>,
    random: RefCell<Random>,
    watchers: RefCell<Vec<Watcher>>,
    /// Closes when the latest transaction has ended.
    latest: RefCell<Option<oneshot::Receiver<()>>>,
}

impl Library {
    /// `clock` gives milliseconds since 1970. Call [`Self::open`] next.
    pub fn new(store: impl Store + 'static, clock: impl Fn() -> u64 + 'static, random: Random) -> Self {
        Self(Rc::new(Shared {
            store: Rc::new(store),
            clock: Box::new(clock),
            random: RefCell::new(random),
            watchers: RefCell::default(),
            latest: RefCell::default(),
        }))
    }

    /// Tells `watcher` of each change, before the call that made it returns.
    pub fn watch(&self, watcher: impl Fn(&[Cell]) + 'static) {
        self.0.watchers.borrow_mut().push(Box::new(watcher));
    }

    /// Tells the watchers of all that a [`Catalog`] holds.
    pub async fn load(&self) -> Result<()> {
        self.each_catalog_page(|cells| self.announce(cells)).await
    }

    /// Tells the watchers of those of `keys` that a [`Catalog`] holds, after another tab has changed them.
    pub async fn reload(&self, mut keys: Vec<Key>) -> Result<()> {
        keys.retain(|key| Catalog::TABLES.contains(&key.table));
        let values = self.store().get(&keys).await?;
        self.announce(&keys.into_iter().zip(values).collect::<Vec<_>>());
        Ok(())
    }

    /// The catalog as it is stored now.
    pub async fn catalog(&self) -> Result<Catalog> {
        let mut catalog = Catalog::default();
        self.each_catalog_page(|cells| catalog.apply(cells)).await?;
        Ok(catalog)
    }

    async fn each_catalog_page(&self, mut take: impl FnMut(&[Cell])) -> Result<()> {
        for table in Catalog::TABLES {
            let mut scan = Scan::new(self.store(), table, "");
            while let Some(rows) = scan.next().await? {
                take(
                    &rows.into_iter().map(|(name, value)| (table.key(name), Some(value))).collect::<Vec<_>>(),
                );
            }
        }
        Ok(())
    }

    /// Runs `work` and commits its writes, unless it fails. If another tab has changed what it read,
    /// it runs again, so it must have no other effect. It must not start a transaction itself.
    ///
    /// One library's transactions take turns in the order in which they began.
    pub(crate) async fn transaction<T>(
        &self,
        mut work: impl AsyncFnMut(&mut Transaction) -> Result<T>,
    ) -> Result<T> {
        let _turn = self.take_turn().await;
        loop {
            let mut transaction = self.reader();
            let result = work(&mut transaction).await;
            if self.commit(transaction, result.is_ok()).await? == Commit::Done {
                return result;
            }
        }
    }

    /// The turn ends when the result is dropped.
    async fn take_turn(&self) -> oneshot::Sender<()> {
        let (turn, end) = oneshot::channel();
        if let Some(earlier) = self.0.latest.replace(Some(end)) {
            _ = earlier.await;
        }
        turn
    }

    /// A failure's reads are checked too, since it may have come from seeing half of a change.
    async fn commit(&self, transaction: Transaction, has_succeeded: bool) -> Result<Commit> {
        let (read, mut writes) = transaction.finish();
        writes.retain(|_| has_succeeded);
        if writes.is_empty() && read.len() <= 1 {
            return Ok(Commit::Done);
        }
        let commit = self.store().commit(&read, &writes).await?;
        if commit == Commit::Done && !writes.is_empty() {
            self.announce(&writes);
        }
        Ok(commit)
    }

    fn reader(&self) -> Transaction {
        Transaction::new(self.0.store.clone(), self.now())
    }

    fn announce(&self, cells: &[Cell]) {
        self.0.watchers.borrow().iter().for_each(|watcher| watcher(cells));
    }

    pub(crate) fn store(&self) -> &dyn Store {
        &*self.0.store
    }

    /// Milliseconds since 1970.
    pub fn now(&self) -> u64 {
        (self.0.clock)()
    }

    /// A name that no other device will make.
    pub(crate) fn unique_name(&self) -> String {
        format!("{:016x}", self.0.random.borrow_mut().next_u64())
    }
}
