//! Games from files or from a lichess study, for screens that store them without listing them first.

use super::context;
use crate::browser::{breathe, files};
use crate::model::text;
use futures::{StreamExt, stream, stream::LocalBoxStream};
use leptos::prelude::*;
use std::io;
use whiteout_game::import::Source;
use whiteout_game::{pgn, tree::Game};

/// How many games are handed over at a time.
const BATCH: usize = 100;

pub struct PgnInput {
    pub name: String,
    chunks: LocalBoxStream<'static, io::Result<Vec<u8>>>,
}

impl PgnInput {
    pub fn file(file: &web_sys::File) -> Self {
        Self { name: file.name(), chunks: files::chunks(file).boxed_local() }
    }

    /// Fetches the study at `link`.
    pub async fn study(link: &str) -> Result<Self, String> {
        let Ok(Source::Study { path, .. }) = Source::of(link) else {
            return Err(
                "That is not a link to a lichess study. They look like lichess.org/study/abcd1234.".into()
            );
        };
        let pgn =
            context::sites(RwSignal::new(None)).study(&path).await.map_err(|problem| problem.to_string())?;
        Ok(Self { name: "The study".into(), chunks: stream::iter([Ok(pgn.into_bytes())]).boxed_local() })
    }

    /// Gives `take` every game that can be read, and returns how many there were. What could not be read is reported.
    pub async fn read<E>(
        mut self,
        mut take: impl AsyncFnMut(Vec<Game>) -> Result<(), E>,
    ) -> Result<usize, E> {
        let (mut stream, mut batch, mut count) = (pgn::Stream::new(), Vec::new(), 0);
        let (mut refused, mut first_refusal, mut failure) = (0, None, None);
        let mut warnings = Vec::new();
        while !stream.is_done() && failure.is_none() {
            let entry = stream.next_game();
            warnings.extend(entry.iter().filter_map(|entry| entry.warnings.first().cloned()));
            match entry.map(|entry| entry.game) {
                Some(Ok(game)) => batch.push(game),
                Some(Err(error)) => (refused, first_refusal) = (refused + 1, first_refusal.or(Some(error))),
                None => {
                    failure = match self.chunks.next().await {
                        Some(Ok(chunk)) => stream.push(&chunk).err().map(|error| error.to_string()),
                        Some(Err(error)) => Some(error.to_string()),
                        None => stream.finish().err().map(|error| error.to_string()),
                    }
                }
            }
            if batch.len() == BATCH || (!batch.is_empty() && (stream.is_done() || failure.is_some())) {
                count += batch.len();
                take(std::mem::take(&mut batch)).await?;
                breathe().await;
            }
        }
        if let Some(first) = warnings.first() {
            let games = text::count(warnings.len(), "game");
            context::notices()
                .info(format!("{}: {games} came with a warning. The first: {first}.", self.name));
        }
        match (failure, first_refusal) {
            (Some(failure), _) => context::report(format!("{} cannot be read: {failure}.", self.name)),
            (_, Some(error)) => context::report(format!(
                "{}: {} could not be read. The first: {error}.",
                self.name,
                text::count(refused, "game")
            )),
            _ if count == 0 => context::report(format!("{} holds no game.", self.name)),
            _ => {}
        }
        Ok(count)
    }
}
