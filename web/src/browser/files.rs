//! Files in and out, and the clipboard.

use futures::{Stream, StreamExt};
use gloo_file::{Blob, ObjectUrl};
use gloo_timers::callback::Timeout;
use js_sys::Uint8Array;
use leptos::prelude::{document, window};
use std::io;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{
    CanvasRenderingContext2d, File, HtmlAnchorElement, HtmlCanvasElement, HtmlImageElement, ReadableStream,
};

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

/// `extension` is "pgn", "svg" or "txt".
pub fn download(name: &str, extension: &str, text: &str) -> Result<(), &'static str> {
    download_blob(name, extension, Blob::new(text).as_ref())
}

pub fn download_blob(name: &str, extension: &str, blob: &web_sys::Blob) -> Result<(), &'static str> {
    let url = object_url(extension, blob);
    download_address(name, extension, &url)?;
    Timeout::new(DOWNLOAD_LIFE_MS, move || drop(url)).forget();
    Ok(())
}

/// Saves `svg` as a square PNG.
pub async fn download_png(name: &str, svg: &str, pixels: u32) -> Result<(), &'static str> {
    let draw = async {
        let (url, image) = (object_url("svg", Blob::new(svg).as_ref()), HtmlImageElement::new()?);
        image.set_src(&url);
        JsFuture::from(image.decode()).await?;
        let canvas: HtmlCanvasElement = document().create_element("canvas")?.unchecked_into();
        canvas.set_width(pixels);
        canvas.set_height(pixels);
        let pen: CanvasRenderingContext2d = canvas.get_context("2d")?.ok_or(JsValue::NULL)?.unchecked_into();
        pen.draw_image_with_html_image_element(&image, 0.0, 0.0)?;
        canvas.to_data_url()
    };
    download_address(name, "png", &draw.await.or(Err("The browser could not draw the picture."))?)
}

fn object_url(extension: &str, blob: &web_sys::Blob) -> ObjectUrl {
    let mime = match extension {
        "pgn" => "application/x-chess-pgn",
        "svg" => "image/svg+xml",
        _ => "text/plain",
    };
    Blob::new_with_options(Blob::from(blob.clone()), Some(mime)).into()
}

fn download_address(name: &str, extension: &str, address: &str) -> Result<(), &'static str> {
    let link = document().create_element("a").or(Err("The browser did not allow the download."))?;
    let link: HtmlAnchorElement = link.unchecked_into();
    link.set_href(address);
    link.set_download(&format!(
        "{}.{extension}",
        name.replace(|letter: char| !letter.is_alphanumeric(), "-")
    ));
    link.click();
    Ok(())
}

/// The files of a picker that has just changed. It is emptied, so that the same ones can be picked again.
pub fn picked(event: &web_sys::Event) -> Vec<File> {
    let picker = leptos::prelude::event_target::<web_sys::HtmlInputElement>(event);
    let files = picker
        .files()
        .iter()
        .flat_map(|list| (0..list.length()).filter_map(|index| list.get(index)))
        .collect();
    picker.set_value("");
    files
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
