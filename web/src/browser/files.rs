//! Files in and out, and the clipboard.

use js_sys::{Array, Uint8Array};
use leptos::prelude::{document, window};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, BlobPropertyBag, File, HtmlAnchorElement, Url};
use whiteout_game::pgn;

/// The text of a file in any common encoding.
pub async fn read_text(file: &File) -> Result<String, String> {
    pgn::decode(&read(file).await?).map_err(|error| refusal(file, &error))
}

/// The text of a file that this site wrote, with nothing tidied.
pub async fn read_exact_text(file: &File) -> Result<String, String> {
    Ok(String::from_utf8_lossy(&read(file).await?).into())
}

async fn read(file: &File) -> Result<Vec<u8>, String> {
    if file.size() > pgn::MAX_BYTES as f64 {
        return Err(refusal(file, &pgn::InputError::TooLarge));
    }
    let buffer = JsFuture::from(file.array_buffer())
        .await
        .map_err(|_| refusal(file, &"the browser could not open it"))?;
    Ok(Uint8Array::new(&buffer).to_vec())
}

fn refusal(file: &File, reason: &dyn std::fmt::Display) -> String {
    format!("{} cannot be read: {reason}.", file.name())
}

/// `extension` is "pgn" or "txt".
pub fn download(name: &str, extension: &str, text: &str) -> Result<(), &'static str> {
    offer(name, extension, text).map_err(|_| "The browser did not allow the download.")
}

fn offer(name: &str, extension: &str, text: &str) -> Result<(), JsValue> {
    let options = BlobPropertyBag::new();
    options.set_type(if extension == "pgn" { "application/x-chess-pgn" } else { "text/plain" });
    let url = Url::create_object_url_with_blob(&Blob::new_with_str_sequence_and_options(
        &Array::of1(&text.into()),
        &options,
    )?)?;
    let link: HtmlAnchorElement = document().create_element("a")?.unchecked_into();
    link.set_href(&url);
    link.set_download(&format!(
        "{}.{extension}",
        name.replace(|letter: char| !letter.is_alphanumeric(), "-")
    ));
    link.click();
    Url::revoke_object_url(&url)
}

/// Whether it worked: pages without HTTPS have no clipboard.
pub async fn copy(text: &str) -> bool {
    let clipboard = window().navigator().clipboard();
    !clipboard.is_undefined() && JsFuture::from(clipboard.write_text(text)).await.is_ok()
}
