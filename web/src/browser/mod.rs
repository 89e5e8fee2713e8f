//! The browser's services, wrapped for the screens.

pub mod attention;
pub mod backup;
pub mod database;
pub mod engine;
pub mod files;
pub mod http;
pub mod launch;
pub mod lock;
pub mod reviewer;
pub mod sites;
pub mod sound;
pub mod stockfish;
pub mod storage;

/// Lets the browser draw and handle input in the middle of long work.
pub async fn breathe() {
    gloo_timers::future::TimeoutFuture::new(0).await;
}

/// Milliseconds since 1970.
pub fn now_ms() -> u64 {
    js_sys::Date::now() as u64
}

/// When today began here, in milliseconds since 1970.
pub fn dawn_ms() -> u64 {
    let now = js_sys::Date::new_0();
    js_sys::Date::new_with_year_month_day(now.get_full_year(), now.get_month() as i32, now.get_date() as i32)
        .get_time() as u64
}

/// The local date at `ms`, such as 2026-12-30.
pub fn date_of(ms: u64) -> String {
    let date = js_sys::Date::new(&(ms as f64).into());
    format!("{}-{:02}-{:02}", date.get_full_year(), date.get_month() + 1, date.get_date())
}

/// Milliseconds since the page opened. Setting the device's clock does not move it.
pub fn uptime_ms() -> u64 {
    leptos::prelude::window().performance().map_or(0.0, |performance| performance.now()) as u64
}

pub fn fresh_random() -> whiteout_core::Random {
    whiteout_core::Random::new(js_sys::Math::random().to_bits())
}

/// The `content` of one of the page's `meta` elements.
fn meta(name: &str) -> Option<String> {
    leptos::prelude::document().query_selector(&format!("meta[name={name}]")).ok()??.get_attribute("content")
}

/// The address of one of the site's files, in this page's version even after an update.
pub fn site_file(path: &str) -> String {
    let version = meta("build").filter(|version| version != "unstamped");
    version.map_or_else(|| path.into(), |version| format!("{path}?v={version}"))
}

/// Waits until register.js knows that it will not reload the page.
async fn isolation_settled() {
    let settled = js_sys::Reflect::get(&js_sys::global(), &"isolationSettled".into()).unwrap_or_default();
    // It never rejects.
    _ = wasm_bindgen_futures::JsFuture::from(js_sys::Promise::resolve(&settled)).await;
}
