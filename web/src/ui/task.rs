//! Asynchronous work that ends with its reason.

use futures::future::{AbortHandle, Abortable};
use leptos::prelude::*;
use leptos::task::spawn_local;

/// Runs the future that `make` returns. Whenever a signal that `make` read changes, or the screen
/// is left, the future is dropped; after a change a new one is made.
pub fn follow<F: Future<Output = ()> + 'static>(make: impl Fn() -> F + 'static) {
    Effect::new(move || {
        let (handle, registration) = AbortHandle::new_pair();
        let work = Abortable::new(make(), registration);
        spawn_local(async move { work.await.unwrap_or_default() });
        on_cleanup(move || handle.abort());
    });
}
