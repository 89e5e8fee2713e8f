//! Listing the games of a file or text as it is read.

use super::error::ImportError;
use super::importer::Importer;
use crate::browser::{breathe, files, uptime_ms};
use crate::model::games::GameList;
use crate::model::text;
use futures::{Stream, StreamExt, stream};
use leptos::prelude::*;
use std::io;
use std::sync::Arc;
use whiteout_game::import::{Listing, View};
use whiteout_game::pgn;

/// The longest that the page goes without drawing.
const BREATH_MS: u64 = 50;
/// How much memory a list may hold: about 200,000 games with clocks.
const MOST_BYTES: usize = 512 << 20;

pub(super) struct Input {
    /// What messages call it.
    name: String,
    bytes: f64,
    chunks: Box<dyn Stream<Item = io::Result<Vec<u8>>> + Unpin>,
}

impl Input {
    pub fn file(file: &web_sys::File) -> Self {
        Self { name: file.name(), bytes: file.size(), chunks: Box::new(files::chunks(file)) }
    }

    /// A file that the browser would not open.
    pub fn unopened(name: String) -> Self {
        Self { name, bytes: 0.0, chunks: Box::new(stream::iter([Err(io::ErrorKind::NotFound.into())])) }
    }

    pub fn text(name: &str, text: String) -> Self {
        Self {
            name: name.into(),
            bytes: text.len() as f64,
            chunks: Box::new(stream::iter([Ok(text.into())])),
        }
    }
}

/// How far the reading of all inputs has come.
struct Tally {
    total_bytes: f64,
    /// Of the inputs before the current one.
    done_bytes: f64,
    held_bytes: usize,
}

impl Importer {
    /// Lists the games that `keep` passes, or opens the only one. An input that fails spoils no other.
    pub(super) async fn read(
        self,
        inputs: Vec<Input>,
        view: View,
        keep: impl Fn(&mut Listing) -> bool,
    ) -> Result<(), ImportError> {
        let title = match &inputs[..] {
            [only] => format!("Games in {}", only.name),
            many => format!("Games in {}", text::count(many.len(), "file")),
        };
        self.list.set(Some(GameList { title, is_partial: true, ..GameList::default() }));
        let total_bytes = inputs.iter().map(|input| input.bytes).sum();
        let mut tally = Tally { total_bytes, done_bytes: 0.0, held_bytes: 0 };
        for mut input in inputs {
            let before = self.game_count();
            match self.read_input(&mut input, &mut tally, &keep).await {
                Ok(()) if self.game_count() == before => self.report(ImportError::NoGames(input.name)),
                Ok(()) => {}
                Err(error) => self.report(error),
            }
            tally.done_bytes += input.bytes;
        }
        if self.game_count() == 1 && self.problems.read_untracked().is_empty() {
            let only = self.list.write().take().and_then(|mut list| list.rows.pop());
            return only.map_or(Ok(()), |only| super::importer::open(&only, view));
        }
        self.change_list(|list| list.is_partial = tally.held_bytes > MOST_BYTES);
        Ok(())
    }

    async fn read_input(
        self,
        input: &mut Input,
        tally: &mut Tally,
        keep: &impl Fn(&mut Listing) -> bool,
    ) -> Result<(), ImportError> {
        let (mut games, mut last_breath) = (pgn::Stream::new(), uptime_ms());
        while !games.is_done() {
            if tally.held_bytes > MOST_BYTES {
                return Err(ImportError::ListFull(input.name.clone()));
            } else if let Some(entry) = games.next_game() {
                let mut row = Listing::of_entry(games.text(), entry);
                if keep(&mut row) {
                    tally.held_bytes += row.bytes();
                    // The list is drawn once, when the reading ends or is cancelled.
                    if let Some(list) = &mut *self.list.write_untracked() {
                        list.rows.push(Arc::new(row));
                    }
                }
            } else {
                let taken = match input.chunks.next().await {
                    Some(chunk) => games.push(&chunk.map_err(|_| ImportError::Unopened(input.name.clone()))?),
                    None => games.finish(),
                };
                taken.map_err(|error| ImportError::Unreadable(input.name.clone(), error))?;
            }
            if uptime_ms() > last_breath + BREATH_MS {
                let share = (tally.done_bytes + games.bytes_read() as f64) / tally.total_bytes.max(1.0);
                let so_far = text::count(self.game_count(), "game");
                self.show_progress(format!("Reading {}: {so_far} so far…", input.name), Some(share));
                breathe().await;
                last_breath = uptime_ms();
            }
        }
        Ok(())
    }
}
