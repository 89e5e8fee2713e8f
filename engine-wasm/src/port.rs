//! A UCI conversation carried by JavaScript.

use wasm_bindgen::prelude::*;
use whiteout_core::Host;
use whiteout_core::uci::{Input, Message, Port};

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
}
