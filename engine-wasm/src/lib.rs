//! The UCI session for JavaScript hosts: `js/worker.js` in a browser, `js/whiteout-uci.mjs` in Node.

#![cfg(target_arch = "wasm32")]

use wasm_bindgen::prelude::*;
use whiteout_core::Host;
use whiteout_core::uci::{Input, Message, Port, Session};

#[cfg(feature = "threads")]
pub use wasm_bindgen_rayon::init_thread_pool;

#[wasm_bindgen]
extern "C" {
    /// The JavaScript object that carries the lines.
    pub type JsPort;

    #[wasm_bindgen(method)]
    fn now(this: &JsPort) -> f64;

    /// A line; `null` if there is none yet; `undefined` at the end of the input.
    #[wasm_bindgen(method, js_name = receive)]
    fn receive_value(this: &JsPort, wait: bool) -> JsValue;

    #[wasm_bindgen(method, js_name = send)]
    fn send_line(this: &JsPort, line: &str);

    #[wasm_bindgen(method, catch, js_name = readFile)]
    fn read_bytes(this: &JsPort, path: &str) -> Result<Vec<u8>, js_sys::Error>;
}

impl Host for JsPort {
    fn now_ms(&self) -> u64 {
        self.now() as u64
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

impl Port for JsPort {
    fn receive(&self, wait: bool) -> Input {
        match self.receive_value(wait) {
            value if value.is_null() => Input::Pending,
            value => value.as_string().map_or(Input::Closed, Input::Line),
        }
    }

    fn send(&self, message: &Message) {
        self.send_line(&message.to_string());
    }

    fn read_file(&self, path: &str) -> Result<Vec<u8>, String> {
        self.read_bytes(path).map_err(|error| error.message().into())
    }

    #[cfg(feature = "threads")]
    fn max_threads(&self) -> usize {
        rayon::current_num_threads() + 1
    }
}

/// One UCI session.
#[wasm_bindgen]
pub struct Engine(Session);

#[wasm_bindgen]
impl Engine {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Result<Self, JsError> {
        console_error_panic_hook::set_once();
        let session = Session::new(whiteout_nets::EVALUATION, js_sys::Math::random().to_bits())?;
        Ok(Self(session.with_policy(whiteout_nets::POLICY).with_book(whiteout_book::MASTERS)))
    }

    /// Serves `port` until `quit` or the end of its input. The state lasts to the next call.
    pub fn run(&mut self, port: &JsPort) {
        self.0.run(port);
    }
}
