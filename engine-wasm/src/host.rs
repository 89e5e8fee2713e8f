//! The worker's clock, threads and stop check.

use wasm_bindgen::prelude::*;
use whiteout_core::{Host, Signal};

#[wasm_bindgen]
extern "C" {
    /// The JavaScript object that serves one request.
    pub type JsHost;

    #[wasm_bindgen(method)]
    fn now(this: &JsHost) -> f64;

    #[wasm_bindgen(method, js_name = isStopped)]
    fn is_stopped(this: &JsHost) -> bool;

    #[wasm_bindgen(method, js_name = sendLine)]
    pub fn send_line(this: &JsHost, line: &str);

    #[wasm_bindgen(method, js_name = sendUpdate)]
    pub fn send_update(this: &JsHost, update: JsValue);
}

impl Host for JsHost {
    fn now_ms(&self) -> u64 {
        self.now() as u64
    }

    fn poll(&self) -> Signal {
        if self.is_stopped() { Signal::Stop } else { Signal::Continue }
    }

    #[cfg(feature = "threads")]
    fn run_with_helpers(&self, main: &mut dyn FnMut(), helpers: Vec<whiteout_core::Job<'_>>) {
        if helpers.is_empty() {
            return main();
        }
        rayon::in_place_scope(|scope| {
            helpers.into_iter().for_each(|helper| scope.spawn(|_| helper()));
            main();
        });
    }
}
