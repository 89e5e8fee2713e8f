//! The library's store, in IndexedDB.

use futures::channel::{mpsc, oneshot};
use futures::{FutureExt, StreamExt};
use gloo_timers::future::TimeoutFuture;
use idb::{
    DatabaseEvent, Error, Factory, KeyRange, ObjectStoreParams, Request, Transaction, TransactionMode,
};
use leptos::prelude::window;
use std::collections::BTreeSet;
use std::rc::Rc;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{BroadcastChannel, DomException, MessageEvent};
use whiteout_library::store::{Cell, Commit, Key, Page, Reply, Store, StoreError, Table};

const NAME: &str = "whiteout";
const VERSION: u32 = 2;
/// WebKit drops its database process when a page is in the background, and needs a moment to start another.
const RETRY_MS: [u32; 2] = [100, 1000];

pub struct Database {
    tabs: Option<BroadcastChannel>,
    on_change: Rc<dyn Fn(Vec<Key>)>,
}

impl Database {
    /// `on_change` is told of the writes that no caller in this tab has seen succeed: those of other
    /// tabs, and those whose future was dropped.
    pub fn new(on_change: impl Fn(Vec<Key>) + 'static) -> Self {
        let (tabs, on_change) = (BroadcastChannel::new(NAME).ok(), Rc::new(on_change));
        let heard = on_change.clone();
        let listener = Closure::<dyn Fn(MessageEvent)>::new(move |event: MessageEvent| {
            if let Some(keys) = event.data().as_string().and_then(|text| serde_json::from_str(&text).ok()) {
                heard(keys);
            }
        });
        if let Some(tabs) = &tabs {
            tabs.set_onmessage(Some(listener.into_js_value().unchecked_ref()));
        }
        Self { tabs, on_change }
    }
}

impl Store for Database {
    fn get<'a>(&'a self, keys: &'a [Key]) -> Reply<'a, Vec<Option<String>>> {
        let keys = keys.to_vec();
        let work = async move || {
            if keys.is_empty() {
                return Ok(Vec::new());
            }
            read(&begin(keys.iter().map(|key| key.table), TransactionMode::ReadOnly).await?, keys.iter())
                .await
        };
        run(work, drop)
    }

    fn scan<'a>(&'a self, page: Page<'a>) -> Reply<'a, Vec<(String, String)>> {
        let (table, limit) = (page.table, Some(page.limit as u32));
        let (after, end) = (JsValue::from(page.after), JsValue::from(format!("{}\u{ffff}", page.prefix)));
        let work = async move || {
            let store = begin([table], TransactionMode::ReadOnly).await?.object_store(table.name())?;
            let range = || KeyRange::bound(&after, &end, Some(true), None).map(|range| Some(range.into()));
            let keys = store.get_all_keys(range()?, limit)?.await?;
            let values = store.get_all(range()?, limit)?.await?;
            let text = |value: JsValue| value.as_string().unwrap_or_default();
            Ok(keys.into_iter().map(text).zip(values.into_iter().map(text)).collect())
        };
        run(work, drop)
    }

    fn commit<'a>(&'a self, expected: &'a [Cell], writes: &'a [Cell]) -> Reply<'a, Commit> {
        let (expected, writes) = (expected.to_vec(), writes.to_vec());
        let keys: Vec<Key> = writes.iter().map(|(key, _)| key.clone()).collect();
        let news = serde_json::to_string(&keys).ok().filter(|_| !keys.is_empty());
        let (tabs, on_change) = (self.tabs.clone(), self.on_change.clone());
        let work = async move || {
            let commit = commit(&expected, &writes).await?;
            if let (Commit::Done, Some(tabs), Some(news)) = (commit, &tabs, &news) {
                _ = tabs.post_message(&news.into());
            }
            Ok(commit)
        };
        run(work, move |_| on_change(keys))
    }
}

/// Runs `work` to its end, and again if the connection has failed. `unclaimed` gets a result that
/// nobody waits for any more.
fn run<T: 'static>(
    work: impl AsyncFn() -> Result<T, Error> + 'static,
    unclaimed: impl FnOnce(T) + 'static,
) -> Reply<'static, T> {
    let (sender, reply) = oneshot::channel();
    spawn_local(async move {
        let mut result = work().await.map_err(classify);
        for pause in RETRY_MS {
            if matches!(result, Err(StoreError::Unavailable)) {
                TimeoutFuture::new(pause).await;
                result = work().await.map_err(classify);
            }
        }
        if let Err(Ok(value)) = sender.send(result) {
            unclaimed(value);
        }
    });
    reply.map(|result| result.unwrap_or(Err(StoreError::Unavailable))).boxed_local()
}

fn classify(error: Error) -> StoreError {
    let exception = match error {
        Error::DomException(exception) => Some(exception),
        Error::UpdateFailed(thrown) | Error::AddFailed(thrown) => thrown.dyn_into::<DomException>().ok(),
        _ => None,
    };
    match exception.map(|exception| exception.name()).as_deref() {
        Some("QuotaExceededError") => StoreError::Full,
        Some("VersionError") => StoreError::Newer,
        _ => StoreError::Unavailable,
    }
}

/// Each transaction has a connection of its own. So none goes stale, and no open tab blocks an upgrade.
async fn begin(tables: impl IntoIterator<Item = Table>, mode: TransactionMode) -> Result<Transaction, Error> {
    let mut request = Factory::new()?.open(NAME, Some(VERSION))?;
    // An upgrade only adds tables. Records are migrated as they are read.
    request.on_upgrade_needed(|event| {
        let Ok(database) = event.database() else { return };
        let known = database.store_names();
        for table in Table::ALL.iter().filter(|table| !known.iter().any(|name| name == table.name())) {
            _ = database.create_object_store(table.name(), ObjectStoreParams::new());
        }
    });
    let database = request.await?;
    let names: BTreeSet<&str> = tables.into_iter().map(Table::name).collect();
    let transaction = database.transaction(&Vec::from_iter(names), mode);
    database.close();
    transaction
}

async fn read(
    transaction: &Transaction,
    keys: impl Iterator<Item = &Key>,
) -> Result<Vec<Option<String>>, Error> {
    let ask = |key: &Key| transaction.object_store(key.table.name())?.get(JsValue::from(&key.name));
    let mut requests = keys.map(ask).collect::<Result<Vec<_>, _>>()?;
    // Requests end in order, so only the last needs a listener.
    let Some(last) = requests.pop() else { return Ok(Vec::new()) };
    let last = last.await?.and_then(|value| value.as_string());
    requests.iter().map(|request| Ok(request.result()?.as_string())).chain([Ok(last)]).collect()
}

async fn commit(expected: &[Cell], writes: &[Cell]) -> Result<Commit, Error> {
    let mode = if writes.is_empty() { TransactionMode::ReadOnly } else { TransactionMode::ReadWrite };
    let mut transaction = begin(expected.iter().chain(writes).map(|(key, _)| key.table), mode).await?;
    let found = read(&transaction, expected.iter().map(|(key, _)| key)).await?;
    if !found.iter().eq(expected.iter().map(|(_, value)| value)) {
        return Ok(Commit::Conflict);
    }
    let write = |(key, value): &Cell| {
        let (store, name) = (transaction.object_store(key.table.name())?, JsValue::from(&key.name));
        match value {
            Some(value) => store.put(&value.into(), Some(&name)).map(drop),
            None => store.delete(name).map(drop),
        }
    };
    if let Err(error) = writes.iter().try_for_each(write) {
        _ = transaction.abort();
        return Err(error);
    }
    // Awaiting the transaction itself would lose the reason for an abort.
    let (completed, mut end) = mpsc::unbounded();
    let aborted = completed.clone();
    transaction.on_complete(move |_| _ = completed.unbounded_send(true));
    transaction.on_abort(move |_| _ = aborted.unbounded_send(false));
    match end.next().await {
        Some(true) => Ok(Commit::Done),
        _ => Err(transaction.error().map_or(Error::DomExceptionNotFound, Error::DomException)),
    }
}

/// Asks the browser not to clear the site's data when it runs short of space. Whether it agrees.
pub async fn persist() -> bool {
    let manager = window().navigator().storage();
    let Some(answer) = (!manager.is_undefined()).then(|| manager.persist().ok()).flatten() else {
        return false;
    };
    JsFuture::from(answer).await.is_ok_and(|granted| granted.is_truthy())
}
