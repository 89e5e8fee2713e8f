//! The browser's services, wrapped for the screens.

pub mod database;
pub mod engine;
pub mod files;
pub mod http;
pub mod reviewer;
pub mod sites;
pub mod sound;
pub mod stockfish;
pub mod storage;
mod worker;

/// Lets the browser draw and handle input in the middle of long work.
pub async fn breathe() {
    gloo_timers::future::TimeoutFuture::new(0).await;
}

/// Milliseconds since 1970.
pub fn now_ms() -> u64 {
    js_sys::Date::now() as u64
}

/// Milliseconds since the page opened. Setting the device's clock does not move it.
pub fn uptime_ms() -> u64 {
    leptos::prelude::window().performance().map_or(0.0, |performance| performance.now()) as u64
}

pub fn fresh_random() -> whiteout_core::Random {
    whiteout_core::Random::new(js_sys::Math::random().to_bits())
}
