//! One engine worker, and the messages of engine-wasm/js/worker.js.

use js_sys::{Array, Atomics, Int32Array, Reflect, SharedArrayBuffer};
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;
use web_sys::{Blob, MessageEvent, Url, WorkerOptions, WorkerType};

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
enum Order<'a> {
    Start {
        threads: usize,
        #[serde(with = "serde_wasm_bindgen::preserve")]
        stop_flag: JsValue,
    },
    Run {
        id: i32,
        lines: &'a [String],
        stop_url: Option<&'a str>,
    },
}

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum Event {
    Ready { threads: usize },
    Line { id: i32, line: String },
    Alive,
    Done { id: i32 },
    Error { message: String },
}

pub struct Worker {
    worker: web_sys::Worker,
    /// Shared memory that holds the last request to stop, where the page may have it.
    stop_flag: Option<Int32Array>,
    /// Otherwise, the URL whose revoking stops the running request.
    stop_url: Option<String>,
    _listener: Closure<dyn Fn(JsValue)>,
}

impl Worker {
    pub fn start(threads: usize, on_event: impl Fn(Event) + 'static) -> Result<Self, JsValue> {
        let options = WorkerOptions::new();
        options.set_type(WorkerType::Module);
        let worker = web_sys::Worker::new_with_options("engine/worker.js", &options)?;
        let listener = Closure::<dyn Fn(JsValue)>::new(move |event: JsValue| {
            let message = event
                .dyn_ref::<MessageEvent>()
                .and_then(|message| serde_wasm_bindgen::from_value(message.data()).ok());
            on_event(message.unwrap_or_else(|| Event::Error {
                message: "its worker crashed or could not be loaded".into(),
            }));
        });
        worker.set_onmessage(Some(listener.as_ref().unchecked_ref()));
        worker.set_onerror(Some(listener.as_ref().unchecked_ref()));

        let isolated = Reflect::get(&js_sys::global(), &"crossOriginIsolated".into())?.is_truthy();
        let stop_flag = isolated.then(|| Int32Array::new(&SharedArrayBuffer::new(4)));
        let start =
            Order::Start { threads, stop_flag: stop_flag.clone().map_or(JsValue::UNDEFINED, JsValue::from) };
        worker.post_message(&serde_wasm_bindgen::to_value(&start)?)?;
        Ok(Self { worker, stop_flag, stop_url: None, _listener: listener })
    }

    pub fn run(&mut self, id: i32, lines: &[String]) -> Result<(), JsValue> {
        self.revoke();
        if self.stop_flag.is_none() {
            self.stop_url = Some(Url::create_object_url_with_blob(&Blob::new_with_str_sequence(
                &Array::of1(&"running".into()),
            )?)?);
        }
        self.worker.post_message(&serde_wasm_bindgen::to_value(&Order::Run {
            id,
            lines,
            stop_url: self.stop_url.as_deref(),
        })?)
    }

    /// Stops every request up to `id`.
    pub fn stop(&mut self, id: i32) {
        self.revoke();
        if let Some(flag) = &self.stop_flag {
            // This fails only for an index outside the array.
            let _ = Atomics::store(flag, 0, id);
        }
    }

    fn revoke(&mut self) {
        self.stop_url.take().map(|url| Url::revoke_object_url(&url));
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.stop(i32::MAX);
        self.worker.set_onmessage(None);
        self.worker.set_onerror(None);
        self.worker.terminate();
    }
}
