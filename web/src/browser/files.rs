//! Files in and out, and the clipboard.

use futures::{Stream, StreamExt};
use gloo_file::{Blob, ObjectUrl};
use gloo_timers::callback::Timeout;
use js_sys::Uint8Array;
use leptos::prelude::{document, window};
use std::io;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::JsFuture;
use web_sys::{File, HtmlAnchorElement, ReadableStream};

/// iOS asks whether to save a download, and reads its address only after the answer.
const DOWNLOAD_LIFE_MS: u32 = 10 * 60_000;

/// The bytes of a file, piece by piece.
pub fn chunks(file: &File) -> impl Stream<Item = io::Result<Vec<u8>>> + Unpin + use<> {
    bytes_of(file.stream()).map(|chunk| chunk.ok_or(io::Error::other("the browser could not open it")))
}

/// The pieces of a stream of bytes, with `None` for an error.
pub(super) fn bytes_of(stream: ReadableStream) -> impl Stream<Item = Option<Vec<u8>>> + Unpin {
    let chunks = wasm_streams::ReadableStream::from_raw(stream).into_stream();
    chunks.map(|chunk| Some(chunk.ok()?.unchecked_into::<Uint8Array>().to_vec()))
}

/// `extension` is "pgn" or "txt".
pub fn download(name: &str, extension: &str, text: &str) -> Result<(), &'static str> {
    download_blob(name, extension, Blob::new(text).as_ref())
}

pub fn download_blob(name: &str, extension: &str, blob: &web_sys::Blob) -> Result<(), &'static str> {
    let mime = if extension == "pgn" { "application/x-chess-pgn" } else { "text/plain" };
    let url = ObjectUrl::from(Blob::new_with_options(Blob::from(blob.clone()), Some(mime)));
    let link = document().create_element("a").or(Err("The browser did not allow the download."))?;
    let link: HtmlAnchorElement = link.unchecked_into();
    link.set_href(&url);
    link.set_download(&format!(
        "{}.{extension}",
        name.replace(|letter: char| !letter.is_alphanumeric(), "-")
    ));
    link.click();
    Timeout::new(DOWNLOAD_LIFE_MS, move || drop(url)).forget();
    Ok(())
}

/// Whether it worked: pages without HTTPS have no clipboard.
pub async fn copy(text: &str) -> bool {
    let clipboard = window().navigator().clipboard();
    !clipboard.is_undefined() && JsFuture::from(clipboard.write_text(text)).await.is_ok()
}

/// `None` if the browser or the player does not allow it.
pub async fn paste() -> Option<String> {
    let clipboard = Some(window().navigator().clipboard()).filter(|clipboard| !clipboard.is_undefined())?;
    JsFuture::from(clipboard.read_text()).await.ok()?.as_string()
}
