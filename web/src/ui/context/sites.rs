//! The one client of lichess and chess.com, so that a look-up and a sync take turns.

use crate::browser::sites::Sites;
use leptos::prelude::*;
use whiteout_library::sync::{Client, Wait};

type Shared = StoredValue<Client, LocalStorage>;

pub(super) fn provide() {
    provide_context(Shared::new_local(Client::new(Sites)));
}

/// A client that counts its waits down in `wait`.
pub fn sites(wait: RwSignal<Option<Wait>>) -> Client {
    expect_context::<Shared>().read_value().watching(move |now| wait.set(now))
}
