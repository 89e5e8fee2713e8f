//! Games that other apps and other screens hand to the import screen.

use super::{Importer, reading::Input};
use crate::browser::launch;
use crate::model::route::Route;
use leptos::{prelude::*, task::spawn_local};
use web_sys::File;

pub(super) enum Incoming {
    Text(String),
    /// Each file, or the name of one that could not be opened.
    Files(Vec<Result<File, String>>),
}

impl Importer {
    pub fn receive_from_other_apps(self) {
        spawn_local(async move {
            if let Some(share) = launch::take_share().await {
                self.open_text(share);
            }
            launch::on_files(move |files| self.hand_over(Incoming::Files(files)));
        });
    }

    /// Goes to the import screen with `text` given.
    pub(super) fn open_text(self, text: String) {
        self.hand_over(Incoming::Text(text));
    }

    fn hand_over(self, incoming: Incoming) {
        _ = window().location().set_hash(&Route::Import.fragment());
        self.incoming.set(Some(incoming));
    }

    /// For the screen, which alone does the reading: that keeps the decoders out of the first download.
    pub(super) fn take_incoming(self) {
        Effect::new(move || {
            self.incoming.track();
            let incoming = self.incoming.write_untracked().take();
            untrack(|| match incoming {
                Some(Incoming::Text(text)) => {
                    self.input.set(text);
                    self.submit();
                }
                Some(Incoming::Files(files)) => {
                    let input =
                        |file: Result<_, _>| file.map_or_else(Input::unopened, |file| Input::file(&file));
                    self.read_inputs(files.into_iter().map(input).collect());
                }
                None => {}
            });
        });
    }
}
