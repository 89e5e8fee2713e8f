//! The positions and notes of the profile's games, read when a screen first wants them.

use super::{library, notices};
use crate::ui::task;
use leptos::prelude::*;
use whiteout_library::Index;

/// How many games are read in one transaction. The page draws between two.
const BATCH: usize = 500;

#[derive(Clone, Copy)]
pub struct IndexContext {
    pub index: RwSignal<Index>,
    /// The share that has been read, until it is all. Later changes are taken in without a word.
    pub reading: RwSignal<Option<f64>>,
}

pub(super) fn provide() {
    provide_context(RwSignal::new(Index::default()));
}

/// Keeps the index up to date for the calling screen, while `is_wanted`.
pub fn index(is_wanted: Signal<bool>) -> IndexContext {
    let (index, reading, context) =
        (expect_context::<RwSignal<Index>>(), RwSignal::new(Some(0.0)), library());
    let is_wanted = Memo::new(move |_| is_wanted.get());
    task::follow(move || {
        let stale = is_wanted.get().then(|| index.read_untracked().stale(&context.games.read()));
        async move {
            let (Some(stale), Ok((library, _))) = (stale, context.ready().await) else { return };
            for (done, batch) in (1..).zip(stale.chunks(BATCH)) {
                let Some(games) = notices().check(library.read_index(batch).await) else { break };
                index.write_untracked().0.extend(games);
                reading.maybe_update(|share| {
                    share.as_mut().map(|share| *share = (done * BATCH) as f64 / stale.len() as f64).is_some()
                });
            }
            index.notify();
            reading.maybe_update(|share| share.take().is_some());
        }
    });
    IndexContext { index, reading }
}
