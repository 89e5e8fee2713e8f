//! Games that other apps hand to the installed site.

use super::{Importer, reading::Input};
use crate::browser::launch;
use crate::model::route::Route;
use leptos::{prelude::*, task::spawn_local};

impl Importer {
    pub fn receive_from_other_apps(self) {
        spawn_local(async move {
            if let Some(share) = launch::take_share().await {
                self.open_text(share);
            }
            launch::on_files(move |files| {
                _ = window().location().set_hash(&Route::Import.fragment());
                let input = |file: Result<_, _>| file.map_or_else(Input::unopened, |file| Input::file(&file));
                self.read_inputs(files.into_iter().map(input).collect());
            });
        });
    }
}
