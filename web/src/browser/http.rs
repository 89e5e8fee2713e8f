//! Fetching, with bodies read as they arrive. Dropping a request aborts it.

use futures::future::{Either, select};
use gloo_timers::future::TimeoutFuture;
use js_sys::{Promise, Reflect, Uint8Array};
use leptos::prelude::window;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{AbortController, Headers, ReadableStreamDefaultReader, RequestInit, Response};
use whiteout_game::pgn::MAX_BYTES;

/// A connection that is silent for this long is given up.
const SILENCE_MS: u32 = 30_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Failure {
    Status(u16),
    Network,
    TooLarge,
}

impl From<JsValue> for Failure {
    fn from(_: JsValue) -> Self {
        Self::Network
    }
}

struct AbortOnDrop(AbortController);

impl Drop for AbortOnDrop {
    fn drop(&mut self) {
        self.0.abort();
    }
}

async fn in_time(promise: Promise) -> Result<JsValue, Failure> {
    match select(JsFuture::from(promise), TimeoutFuture::new(SILENCE_MS)).await {
        Either::Left((result, _)) => Ok(result?),
        Either::Right(_) => Err(Failure::Network),
    }
}

/// Fetches `url`. `on_progress` is shown all of the body so far, and may take from it; the rest is returned.
pub async fn stream(
    url: &str,
    accept: &str,
    mut on_progress: impl FnMut(&mut Vec<u8>),
) -> Result<Vec<u8>, Failure> {
    let (abort, init, headers) = (AbortOnDrop(AbortController::new()?), RequestInit::new(), Headers::new()?);
    headers.set("Accept", accept)?;
    init.set_headers(&headers);
    init.set_signal(Some(&abort.0.signal()));
    let response: Response = in_time(window().fetch_with_str_and_init(url, &init)).await?.unchecked_into();
    if !response.ok() {
        // Reading it to its end keeps the next request from overlapping with this one.
        in_time(response.text()?).await?;
        return Err(Failure::Status(response.status()));
    }
    let (mut body, mut total) = (Vec::new(), 0);
    let Some(reader) =
        response.body().map(|body| body.get_reader().unchecked_into::<ReadableStreamDefaultReader>())
    else {
        return Ok(body);
    };
    while let Ok(chunk) =
        Reflect::get(&in_time(reader.read()).await?, &"value".into())?.dyn_into::<Uint8Array>()
    {
        total += chunk.length() as usize;
        if total > MAX_BYTES {
            return Err(Failure::TooLarge);
        }
        body.extend(chunk.to_vec());
        on_progress(&mut body);
    }
    Ok(body)
}

pub async fn bytes(url: &str, accept: &str) -> Result<Vec<u8>, Failure> {
    stream(url, accept, |_| ()).await
}
