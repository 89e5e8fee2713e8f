//! Local storage, which may be blocked or full.

use std::collections::BTreeMap;
use whiteout_game::import::{Site, is_name};

const PREFIX: &str = "whiteout.";

fn storage() -> Option<web_sys::Storage> {
    web_sys::window()?.local_storage().ok()?
}

pub fn load(key: &str) -> Option<String> {
    storage()?.get_item(&format!("{PREFIX}{key}")).ok()?
}

/// Whether it worked.
pub fn save(key: &str, value: &str) -> bool {
    storage().is_some_and(|storage| storage.set_item(&format!("{PREFIX}{key}"), value).is_ok())
}

/// Reads a stored value. One that cannot be read is copied aside, so that a later save does not destroy it.
pub fn read<T, E>(key: &str, parse: impl Fn(&str) -> Result<T, E>) -> Result<Option<T>, E> {
    load(key)
        .map(|text| parse(&text).inspect_err(|_| _ = save(&format!("{key}.unreadable"), &text)))
        .transpose()
}

/// Calls `act` whenever another tab changes `key`.
pub fn on_change(key: &'static str, act: impl Fn() + 'static) {
    leptos::prelude::window_event_listener(leptos::ev::storage, move |event| {
        if event.key().is_some_and(|changed| changed.strip_prefix(PREFIX) == Some(key)) {
            act();
        }
    });
}

/// All keys and values.
pub fn all() -> BTreeMap<String, String> {
    let count = storage().and_then(|storage| storage.length().ok()).unwrap_or(0);
    let key = |index| Some(storage()?.key(index).ok()??.strip_prefix(PREFIX)?.to_string());
    (0..count)
        .filter_map(key)
        .filter_map(|key| Some((load(&key)?, key)))
        .map(|(value, key)| (key, value))
        .collect()
}

pub fn remembered_name(site: Site) -> Option<String> {
    load(&format!("name.{}", site.name())).filter(|name| is_name(name))
}

/// An empty name forgets it.
pub fn remember_name(site: Site, name: &str) {
    save(&format!("name.{}", site.name()), name);
}
