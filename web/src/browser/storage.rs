//! Local storage, which may be blocked or full.

fn storage() -> Option<web_sys::Storage> {
    web_sys::window()?.local_storage().ok()?
}

pub fn load(key: &str) -> Option<String> {
    storage()?.get_item(&format!("whiteout.{key}")).ok()?
}

/// Whether it worked.
pub fn save(key: &str, value: &str) -> bool {
    storage().is_some_and(|storage| storage.set_item(&format!("whiteout.{key}"), value).is_ok())
}
