//! The engine for JavaScript hosts: `js/worker.js` in a browser, `js/whiteout-uci.mjs` in Node.

#![cfg(target_arch = "wasm32")]

mod host;
mod port;

use host::JsHost;
use port::JsPort;
use wasm_bindgen::prelude::*;
use whiteout_core::uci::{Message, Session};
use whiteout_protocol::Update;

#[cfg(feature = "threads")]
pub use wasm_bindgen_rayon::init_thread_pool;

/// One engine. Its state lasts from call to call.
#[wasm_bindgen]
pub struct Engine {
    session: Session,
    threads: usize,
}

#[wasm_bindgen]
impl Engine {
    /// `threads` counts the caller's and those of the pool, which must have been started.
    #[wasm_bindgen(constructor)]
    pub fn new(threads: Option<usize>) -> Result<Self, JsError> {
        console_error_panic_hook::set_once();
        let session = Session::new(whiteout_nets::EVALUATION, js_sys::Math::random().to_bits())?;
        let session = session.with_policy(whiteout_nets::POLICY).with_book(whiteout_book::MASTERS);
        Ok(Self { session, threads: threads.unwrap_or(1) })
    }

    /// Speaks UCI with `port`, on one thread, until `quit` or the end of its input.
    pub fn run(&mut self, port: &JsPort) {
        self.session.run(port);
    }

    #[wasm_bindgen(js_name = warmUp)]
    pub fn warm_up(&mut self, host: &JsHost) {
        whiteout_protocol::warm_up(self.session.engine(), host, self.threads);
    }

    /// Runs UCI lines one after the other.
    #[wasm_bindgen(js_name = runLines)]
    pub fn run_lines(&mut self, lines: Vec<String>, host: &JsHost) {
        let send = |message: &Message| host.send_line(&message.to_string());
        whiteout_protocol::run_script(&mut self.session, lines, host, self.threads, &send);
    }

    /// Answers a typed request.
    pub fn ask(&mut self, request: JsValue, host: &JsHost) {
        let send =
            &mut |update: Update| host.send_update(serde_wasm_bindgen::to_value(&update).unwrap_throw());
        match serde_wasm_bindgen::from_value(request) {
            Ok(request) => {
                whiteout_protocol::serve(self.session.engine(), &request, host, self.threads, send)
            }
            Err(error) => send(Update::Refused(error.to_string())),
        }
    }
}
