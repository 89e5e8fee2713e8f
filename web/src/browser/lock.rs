//! Web Locks: work that only one tab should do at a time.

use futures::channel::oneshot;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, future_to_promise};

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(catch, js_namespace = ["navigator", "locks"])]
    fn request(name: &str, on_granted: &JsValue) -> Result<js_sys::Promise, JsValue>;
}

/// Held until it is dropped, or its tab closes.
pub struct Lock {
    _release: oneshot::Sender<()>,
}

impl Lock {
    /// Waits until no other tab holds `name`. A page without HTTPS has no locks, and does not wait.
    pub async fn take(name: &str) -> Self {
        let ((grant, granted), (release, released)) = (oneshot::channel(), oneshot::channel());
        let on_granted = Closure::once_into_js(move || {
            _ = grant.send(());
            future_to_promise(async move {
                _ = released.await;
                Ok(JsValue::UNDEFINED)
            })
        });
        if let Ok(outcome) = request(&format!("whiteout.{name}"), &on_granted) {
            // The request ends early only if it is refused.
            futures::future::select(granted, JsFuture::from(outcome)).await;
        }
        Self { _release: release }
    }
}
