//! One engine worker, and the messages of engine-wasm/js/worker.js. Its errors are reasons in words,
//! since most come from JavaScript.

use futures::StreamExt;
use futures::channel::mpsc;
use futures::future::{Either, FutureExt, select};
use gloo_timers::future::TimeoutFuture;
use js_sys::{Array, Atomics, Function, Int32Array, Reflect};
use serde::{Deserialize, Serialize};
use std::pin::pin;
use wasm_bindgen::prelude::*;
use web_sys::{Blob, MessageEvent, Url, WorkerOptions, WorkerType};
use whiteout_protocol::{Request, Update};

/// A busy worker reports every second, so this much silence means that it is dead or stuck.
const SILENT_SECONDS: u32 = 6;
/// A download that stands still for this long is given up.
const STALLED_SECONDS: u32 = 20;
/// Several times what the page's requests need, and little enough for a phone to reserve.
const MAX_MEGABYTES: u32 = 256;

/// The ways to run the engine, from the one that asks the least of a browser.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mode {
    /// The build without shared memory.
    Plain,
    /// The threaded build without its helpers, which saves a second download.
    OneThread,
    Threads,
}

impl Mode {
    pub fn simpler(self) -> Self {
        if self == Self::Threads { Self::OneThread } else { Self::Plain }
    }
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
enum Build {
    St,
    Mt,
}

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
enum Message<'a> {
    Start {
        threads: usize,
        build: Build,
        max_megabytes: u32,
        progress: bool,
        #[serde(with = "serde_wasm_bindgen::preserve")]
        stop_flag: JsValue,
    },
    Ask {
        id: i32,
        request: &'a Request,
        stop_url: Option<&'a str>,
    },
}

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "camelCase")]
enum Event {
    Progress { loaded: f64, total: f64 },
    Ready { threads: usize, build: Build },
    Update { update: Update },
    Alive,
    Done,
    Error { message: String },
}

pub struct Worker {
    /// As it turned out, which may be less than was asked for.
    pub mode: Mode,
    pub threads: usize,
    worker: web_sys::Worker,
    events: mpsc::UnboundedReceiver<Event>,
    last_id: i32,
    /// Shared memory that holds the last request to stop, where the page may have it.
    stop_flag: Option<Int32Array>,
    /// Otherwise, the URL whose revoking stops the running request.
    stop_url: Option<String>,
    _listener: Closure<dyn Fn(JsValue)>,
}

fn describe(error: JsValue) -> String {
    error.dyn_ref::<js_sys::Error>().map_or("the browser refused it".into(), |error| error.message().into())
}

/// `None` where there is no shared memory. Isolation alone does not tell: WebKitGTK has none either way.
fn shared_flag() -> Option<Int32Array> {
    let global = |name: &str| Reflect::get(&js_sys::global(), &name.into()).ok().filter(JsValue::is_truthy);
    let constructor: Function = global("crossOriginIsolated").and(global("SharedArrayBuffer"))?.into();
    Some(Int32Array::new(&Reflect::construct(&constructor, &Array::of1(&4.into())).ok()?))
}

impl Worker {
    /// `on_progress` is told the percentage downloaded, and `None` after the download.
    pub async fn start(mode: Mode, threads: usize, on_progress: impl Fn(Option<u8>)) -> Result<Self, String> {
        let mut worker = Self::spawn(mode).map_err(describe)?;
        worker.post(&Message::Start {
            threads,
            build: if worker.stop_flag.is_some() { Build::Mt } else { Build::St },
            max_megabytes: MAX_MEGABYTES,
            progress: true,
            stop_flag: worker.stop_flag.clone().map_or(JsValue::UNDEFINED, JsValue::from),
        })?;
        let mut patience = STALLED_SECONDS;
        loop {
            match worker.next(patience).await? {
                Event::Progress { loaded, total } => {
                    patience = if loaded < total { STALLED_SECONDS } else { SILENT_SECONDS };
                    on_progress((loaded < total).then(|| (100.0 * loaded / total) as u8));
                }
                Event::Ready { threads: granted, build } => {
                    worker.threads = granted;
                    worker.mode = match build {
                        Build::St => Mode::Plain,
                        Build::Mt if granted < threads => Mode::OneThread,
                        Build::Mt => mode,
                    };
                    return Ok(worker);
                }
                _ => {}
            }
        }
    }

    fn spawn(mode: Mode) -> Result<Self, JsValue> {
        let options = WorkerOptions::new();
        options.set_type(WorkerType::Module);
        let worker =
            web_sys::Worker::new_with_options(&crate::browser::site_file("engine/worker.js"), &options)?;
        let (sender, events) = mpsc::unbounded();
        let listener = Closure::<dyn Fn(JsValue)>::new(move |event: JsValue| {
            let fault = |message: &str| Event::Error { message: message.into() };
            drop(
                sender.unbounded_send(match event.dyn_ref::<MessageEvent>() {
                    Some(message) => serde_wasm_bindgen::from_value(message.data())
                        .unwrap_or_else(|_| fault("its answer could not be read")),
                    None => fault("its worker crashed or could not be loaded"),
                }),
            );
        });
        worker.set_onmessage(Some(listener.as_ref().unchecked_ref()));
        worker.set_onerror(Some(listener.as_ref().unchecked_ref()));
        let stop_flag = if mode == Mode::Plain { None } else { shared_flag() };
        Ok(Self {
            mode,
            threads: 1,
            worker,
            events,
            last_id: 0,
            stop_flag,
            stop_url: None,
            _listener: listener,
        })
    }

    /// Returns when the worker is free again. A search is stopped once `cancelled` is ready.
    pub async fn ask(
        &mut self,
        request: &Request,
        on_update: impl Fn(Update),
        cancelled: impl Future<Output = ()>,
    ) -> Result<(), String> {
        self.last_id += 1;
        if self.stop_flag.is_none() {
            let blob = Blob::new_with_str_sequence(&Array::of1(&"running".into())).map_err(describe)?;
            self.stop_url = Some(Url::create_object_url_with_blob(&blob).map_err(describe)?);
        }
        self.post(&Message::Ask { id: self.last_id, request, stop_url: self.stop_url.as_deref() })?;
        let mut cancelled = pin!(cancelled.fuse());
        loop {
            let event = match select(&mut cancelled, pin!(self.next(SILENT_SECONDS))).await {
                Either::Left(_) => None,
                Either::Right((event, _)) => Some(event?),
            };
            match event {
                None => self.stop(),
                Some(Event::Update { update }) => on_update(update),
                Some(Event::Done) => {
                    self.stop();
                    return Ok(());
                }
                Some(_) => {}
            }
        }
    }

    /// Counts ticks, not time, so that a sleeping laptop is not mistaken for a dead worker.
    async fn next(&mut self, patience_seconds: u32) -> Result<Event, String> {
        for _ in 0..patience_seconds {
            match select(self.events.next(), TimeoutFuture::new(1000)).await {
                Either::Left((Some(Event::Error { message }), _)) => return Err(message),
                Either::Left((Some(event), _)) => return Ok(event),
                _ => {}
            }
        }
        Err("it stopped answering".into())
    }

    fn post(&self, message: &Message) -> Result<(), String> {
        let message = serde_wasm_bindgen::to_value(message).map_err(|error| error.to_string())?;
        self.worker.post_message(&message).map_err(describe)
    }

    fn stop(&mut self) {
        // Neither can fail: the URL is ours, and the index is inside the array.
        if let Some(url) = self.stop_url.take() {
            _ = Url::revoke_object_url(&url);
        }
        if let Some(flag) = &self.stop_flag {
            _ = Atomics::store(flag, 0, self.last_id);
        }
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        // Chromium lets a terminated worker compute for two more seconds.
        self.stop();
        self.worker.set_onmessage(None);
        self.worker.set_onerror(None);
        self.worker.terminate();
    }
}
