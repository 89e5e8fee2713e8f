//! IndexedDB as stores of text. Every write is one transaction, so it happens whole or not at all.

use crate::model::backup::STORES;
use js_sys::{Array, Promise};
use leptos::prelude::window;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{DomException, IdbDatabase, IdbRequest, IdbTransaction, IdbTransactionMode};

const NAME: &str = "whiteout";
const VERSION: u32 = 1;

/// A store, a key, and the new value; none deletes the key.
pub type Change = (&'static str, String, Option<String>);

/// A failure, in words for the player.
pub struct Fault(pub &'static str);

impl From<JsValue> for Fault {
    fn from(error: JsValue) -> Self {
        Self(match error.dyn_ref::<DomException>().map(DomException::name).as_deref() {
            Some("QuotaExceededError") => {
                "The browser's storage is full, so this was not saved. What was saved before is safe. Free some space, or delete games, and try again."
            }
            Some("VersionError") => {
                "A newer version of this site saved your library. Close its other tabs and reload."
            }
            _ => {
                "The browser does not let this site use its storage, so games and progress cannot be kept. Allow site data, or leave private browsing."
            }
        })
    }
}

pub async fn get(store: &str, key: &str) -> Result<Option<String>, Fault> {
    let request = begin(IdbTransactionMode::Readonly).await?.object_store(store)?.get(&key.into())?;
    Ok(finish(&request).await?.as_string())
}

/// The keys and values of a store.
pub async fn all(store: &str) -> Result<Vec<(String, String)>, Fault> {
    let store = begin(IdbTransactionMode::Readonly).await?.object_store(store)?;
    let (keys, values) = (finish(&store.get_all_keys()?), finish(&store.get_all()?));
    let texts = |array: JsValue| {
        array.unchecked_into::<Array>().into_iter().map(|text| text.as_string().unwrap_or_default())
    };
    Ok(texts(keys.await?).zip(texts(values.await?)).collect())
}

pub async fn write(changes: &[Change]) -> Result<(), Fault> {
    let transaction = begin(IdbTransactionMode::Readwrite).await?;
    let apply = |(store, key, value): &Change| {
        let (store, key) = (transaction.object_store(store)?, JsValue::from(key));
        value
            .as_ref()
            .map_or_else(|| store.delete(&key), |value| store.put_with_key(&value.into(), &key))
            .map(drop)
    };
    changes.iter().try_for_each(apply).inspect_err(|_| drop(transaction.abort()))?;
    let done = Promise::new(&mut |resolve, reject| {
        transaction.set_oncomplete(Some(&resolve));
        transaction.set_onabort(Some(&reject));
    });
    JsFuture::from(done)
        .await
        .map(drop)
        .map_err(|event| transaction.error().map_or(event, JsValue::from).into())
}

/// Asks the browser not to clear the site's data when it runs short of space. It may refuse.
pub fn ask_to_persist() {
    let manager = window().navigator().storage();
    if !manager.is_undefined() {
        drop(manager.persist());
    }
}

/// Each transaction has a connection of its own, so that an open tab never blocks an upgrade.
async fn begin(mode: IdbTransactionMode) -> Result<IdbTransaction, JsValue> {
    let request = window().indexed_db()?.ok_or(JsValue::NULL)?.open_with_u32(NAME, VERSION)?;
    let opening = request.clone();
    let create = Closure::<dyn Fn() -> Result<(), JsValue>>::new(move || {
        let database: IdbDatabase = opening.result()?.unchecked_into();
        STORES.iter().try_for_each(|store| database.create_object_store(store).map(drop))
    });
    request.set_onupgradeneeded(Some(create.as_ref().unchecked_ref()));
    let database: IdbDatabase = finish(&request).await?.unchecked_into();
    let transaction = database.transaction_with_str_sequence_and_mode(
        &STORES.into_iter().map(JsValue::from).collect::<Array>(),
        mode,
    );
    database.close();
    transaction
}

fn finish(request: &IdbRequest) -> impl Future<Output = Result<JsValue, JsValue>> + use<> {
    let request = request.clone();
    let done = JsFuture::from(Promise::new(&mut |resolve, reject| {
        request.set_onsuccess(Some(&resolve));
        request.set_onerror(Some(&reject));
    }));
    async move {
        done.await
            .map_err(|event| request.error().ok().flatten().map_or(event, JsValue::from))
            .and_then(|_| request.result())
    }
}
