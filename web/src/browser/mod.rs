//! The browser's services, wrapped for the screens.

pub mod engine;
pub mod files;
pub mod http;
pub mod reviewer;
pub mod sites;
pub mod storage;
mod worker;

/// Lets the browser draw and handle input in the middle of long work.
pub async fn breathe() {
    gloo_timers::future::TimeoutFuture::new(0).await;
}
