//! Backups and exports as files, a piece at a time.

use super::{files, storage};
use futures::{AsyncBufRead, TryStreamExt};
use gloo_file::Blob;
use web_sys::File;
use whiteout_library::collections::{Content, Item};
use whiteout_library::{GameId, Library};

/// The keys of local storage that are the player's, rather than this browser's.
const LOCAL: [&str; 2] = ["play", "settings"];

#[derive(Debug, thiserror::Error)]
pub enum TransferError {
    #[error(transparent)]
    Library(#[from] whiteout_library::Error),
    #[error("The browser did not allow the download.")]
    Refused,
}

/// A file being written. The browser holds its pieces, and may move them to disk.
#[derive(Default)]
struct Download(js_sys::Array);

impl Download {
    fn push(&self, piece: &str) {
        self.0.push(Blob::new(piece).as_ref());
    }

    fn offer(self, name: &str, extension: &str) -> Result<(), TransferError> {
        let blob = web_sys::Blob::new_with_blob_sequence(&self.0).or(Err(TransferError::Refused))?;
        files::download_blob(name, extension, &blob).or(Err(TransferError::Refused))
    }
}

pub fn is_backed_up(key: &str) -> bool {
    LOCAL.contains(&key.trim_end_matches(".unreadable"))
}

pub async fn download(library: &Library) -> Result<(), TransferError> {
    let today = js_sys::Date::new_0().to_iso_string().slice(0, 10);
    let (file, mut local) = (Download::default(), storage::all());
    local.retain(|key, _| is_backed_up(key));
    library.back_up(&local, |piece| file.push(piece)).await?;
    file.offer(&format!("whiteout backup {today}"), "txt")
}

pub async fn export(library: &Library, ids: &[GameId]) -> Result<(), TransferError> {
    let file = Download::default();
    library.export_games(ids, |piece| file.push(piece)).await?;
    file.offer("whiteout library", "pgn")
}

pub async fn export_collection(
    library: &Library,
    name: &str,
    contents: &[(Item, Content)],
) -> Result<(), TransferError> {
    let file = Download::default();
    library.export_contents(contents, |piece| file.push(piece)).await?;
    file.offer(name, "pgn")
}

pub fn open(file: &File) -> impl AsyncBufRead + Unpin + use<> {
    files::chunks(file).into_async_read()
}
