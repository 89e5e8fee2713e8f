//! Files in and out, and the clipboard.

use js_sys::{Array, Uint8Array};
use leptos::prelude::{document, window};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, BlobPropertyBag, File, HtmlAnchorElement, Url};
use whiteout_game::pgn;

pub async fn read_text(file: &File) -> Result<String, String> {
    let refusal = |reason: &dyn std::fmt::Display| format!("{} cannot be read: {reason}.", file.name());
    if file.size() > pgn::MAX_BYTES as f64 {
        return Err(refusal(&pgn::InputError::TooLarge));
    }
    let buffer =
        JsFuture::from(file.array_buffer()).await.map_err(|_| refusal(&"the browser could not open it"))?;
    pgn::decode(&Uint8Array::new(&buffer).to_vec()).map_err(|error| refusal(&error))
}

pub fn download_pgn(name: &str, text: &str) -> Result<(), JsValue> {
    let options = BlobPropertyBag::new();
    options.set_type("application/x-chess-pgn");
    let url = Url::create_object_url_with_blob(&Blob::new_with_str_sequence_and_options(
        &Array::of1(&text.into()),
        &options,
    )?)?;
    let link: HtmlAnchorElement = document().create_element("a")?.unchecked_into();
    link.set_href(&url);
    link.set_download(&format!("{}.pgn", name.replace(|letter: char| !letter.is_alphanumeric(), "-")));
    link.click();
    Url::revoke_object_url(&url)
}

/// Whether it worked: pages without HTTPS have no clipboard.
pub async fn copy(text: &str) -> bool {
    let clipboard = window().navigator().clipboard();
    !clipboard.is_undefined() && JsFuture::from(clipboard.write_text(text)).await.is_ok()
}
