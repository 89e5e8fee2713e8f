//! What the site was started with, by the manifest's `share_target` and `file_handlers`.

use futures::future::join_all;
use leptos::{prelude::window, task::spawn_local};
use wasm_bindgen::prelude::*;
use web_sys::File;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(catch, js_namespace = launchQueue, js_name = setConsumer)]
    fn set_consumer(consumer: &JsValue) -> Result<(), JsValue>;

    type LaunchParams;
    #[wasm_bindgen(method, getter)]
    fn files(this: &LaunchParams) -> Vec<FileHandle>;

    type FileHandle;
    #[wasm_bindgen(method, getter)]
    fn name(this: &FileHandle) -> String;
    #[wasm_bindgen(method, catch, js_name = getFile)]
    async fn get_file(this: &FileHandle) -> Result<JsValue, JsValue>;
}

/// The shared text or link. It is taken out of the address, so that a reload does not open it again.
pub async fn take_share() -> Option<String> {
    // A reload that is still to come must find it there.
    super::isolation_settled().await;
    let (location, query) = (window().location(), window().location().search().ok()?);
    let field = |name: &str| {
        let mut fields = form_urlencoded::parse(query.trim_start_matches('?').as_bytes());
        fields.find(|(key, value)| key == name && !value.is_empty()).map(|(_, value)| value.into_owned())
    };
    // Apps differ in where they put a link. Beside PGN it only says where that came from.
    let share = match (field("text"), field("url")) {
        (Some(text), Some(url)) if !text.contains('[') => format!("{text} {url}"),
        (text, url) => text.or(url).or_else(|| field("title"))?,
    };
    let address = location.pathname().ok()? + &location.hash().ok()?;
    window().history().ok()?.replace_state_with_url(&JsValue::NULL, "", Some(&address)).ok()?;
    Some(share)
}

/// Gives `open` the files of each launch that has some. One that cannot be had comes as its name.
pub fn on_files(open: impl Fn(Vec<Result<File, String>>) + Copy + 'static) {
    let consumer = Closure::<dyn Fn(LaunchParams)>::new(move |launch: LaunchParams| {
        let get =
            async |handle: FileHandle| handle.get_file().await.map(File::from).map_err(|_| handle.name());
        let handles = launch.files();
        if !handles.is_empty() {
            spawn_local(async move { open(join_all(handles.into_iter().map(get)).await) });
        }
    });
    // Only Chromium has the queue.
    _ = set_consumer(&consumer.into_js_value());
}
