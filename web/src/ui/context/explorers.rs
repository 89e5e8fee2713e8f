//! The opening explorer's files, each fetched when it is first wanted.

use crate::browser::{http, site_file};
use leptos::prelude::*;
use std::sync::Arc;
use whiteout_game::explorer::Explorer;

type Loaded = StoredValue<Vec<(&'static str, Arc<Explorer>)>>;

pub(super) fn provide() {
    provide_context(Loaded::default());
}

/// `None` if it cannot be had now.
pub async fn explorer(name: &'static str) -> Option<Arc<Explorer>> {
    let loaded = expect_context::<Loaded>();
    if let Some((_, explorer)) = loaded.read_value().iter().find(|known| known.0 == name) {
        return Some(explorer.clone());
    }
    let bytes = http::bytes(&site_file(&format!("book/explorer/{name}.explorer")), "*/*").await.ok()?;
    let explorer = Arc::new(Explorer::from_bytes(&bytes).ok()?);
    loaded.write_value().push((name, explorer.clone()));
    Some(explorer)
}
