//! Fetching. Dropping a request aborts it.

use super::files::bytes_of;
use futures::StreamExt;
use futures::future::{Either, select};
use gloo_net::http::Request;
use gloo_timers::future::TimeoutFuture;
use leptos::prelude::window;
use std::pin::pin;
use web_sys::AbortController;
use whiteout_game::pgn::MAX_BYTES;
use whiteout_library::sync::Failure;

/// A connection that is silent for this long is given up.
const SILENCE_MS: u32 = 30_000;

struct AbortOnDrop(AbortController);

impl Drop for AbortOnDrop {
    fn drop(&mut self) {
        self.0.abort();
    }
}

async fn in_time<T>(future: impl Future<Output = T>) -> Option<T> {
    match select(pin!(future), TimeoutFuture::new(SILENCE_MS)).await {
        Either::Left((result, _)) => Some(result),
        Either::Right(_) => None,
    }
}

pub async fn bytes(url: &str, accept: &str) -> Result<Vec<u8>, Failure> {
    let no_reply = || if window().navigator().on_line() { Failure::NoReply } else { Failure::Offline };
    let abort = AbortOnDrop(AbortController::new().or(Err(Failure::NoReply))?);
    let request = Request::get(url).header("Accept", accept).abort_signal(Some(&abort.0.signal()));
    let response = in_time(request.send()).await.and_then(Result::ok).ok_or_else(no_reply)?;
    if !response.ok() {
        // Reading it to its end keeps the next request from overlapping with this one.
        in_time(response.binary()).await;
        return Err(Failure::Status(response.status()));
    }
    let Some(mut chunks) = response.body().map(bytes_of) else { return Ok(Vec::new()) };
    let mut body = Vec::new();
    while let Some(chunk) = in_time(chunks.next()).await.ok_or(Failure::Cut)? {
        body.extend(chunk.ok_or(Failure::Cut)?);
        if body.len() > MAX_BYTES {
            return Err(Failure::TooLarge);
        }
    }
    Ok(body)
}
