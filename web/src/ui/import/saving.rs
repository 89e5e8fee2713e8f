//! Adding a list's games to the library.

use super::importer::Progress;
use crate::model::games::{Additions, main_player};
use crate::model::text;
use crate::ui::context;
use leptos::prelude::*;
use std::sync::Arc;
use whiteout_game::import::Listing;
use whiteout_library::{Added, GameId, Library, ProfileId, Result, SideChoice};

/// How many games go into one transaction. The page draws between two.
const BATCH: usize = 200;

/// It goes on while other screens are used.
#[derive(Clone, Copy, Default)]
pub struct Saver {
    pub progress: RwSignal<Option<Progress>>,
    pub outcome: RwSignal<String>,
    /// A player who is in most of the added games, and those of them that are nobody's.
    pub candidate: RwSignal<Option<(String, Vec<GameId>)>>,
    /// Whether the import screen is open.
    pub is_shown: StoredValue<bool>,
    is_cancelled: StoredValue<bool>,
    /// Whether the list that it was started from is gone.
    is_orphan: StoredValue<bool>,
}

impl Saver {
    /// For when another list takes the place of this one.
    pub fn forget(self) {
        self.outcome.set(String::new());
        self.candidate.set(None);
        self.is_orphan.set_value(true);
    }

    /// What has been added stays.
    pub fn cancel(self) {
        self.is_cancelled.set_value(true);
    }

    /// With `may_be_own`, the player is asked afterwards whether the games are theirs.
    pub fn start(self, rows: Vec<Arc<Listing>>, may_be_own: bool) {
        if self.progress.read_untracked().is_some() {
            return;
        }
        self.forget();
        self.is_orphan.set_value(false);
        self.is_cancelled.set_value(false);
        self.progress.set(Some(Progress { text: "Adding…".into(), share: Some(0.0) }));
        leptos::task::spawn_local(async move {
            let (context, mut additions, mut ids) = (context::library(), Additions::default(), Vec::new());
            let add = async {
                let (library, profile) = context.ready().await?;
                self.add(&library, &profile, &rows, &mut additions, &mut ids).await
            };
            let is_stored = context::notices().check(add.await).is_some();
            self.progress.set(None);
            let outcome = additions.sentences(rows.len());
            if self.is_orphan.get_value() || !self.is_shown.get_value() {
                context::notices().info(&outcome);
            }
            if !self.is_orphan.get_value() {
                self.outcome.set(outcome);
                untrack(|| ids.retain(|id| context.row(id).is_some_and(|row| row.side.is_none())));
                let player = main_player(&rows).filter(|_| may_be_own && is_stored && !ids.is_empty());
                self.candidate.set(player.map(|name| (name.into(), ids)));
            }
        });
    }

    async fn add(
        self,
        library: &Library,
        profile: &ProfileId,
        rows: &[Arc<Listing>],
        additions: &mut Additions,
        ids: &mut Vec<GameId>,
    ) -> Result<()> {
        for batch in rows.chunks(BATCH).take_while(|_| !self.is_cancelled.get_value()) {
            let games: Vec<_> = batch.iter().filter_map(|row| row.game().ok()).collect();
            let results = library.add_games(profile, &games).await?;
            additions.refused += batch.len() - games.len();
            for (id, added) in results {
                additions.count(added);
                ids.extend((added != Added::Empty).then_some(id));
            }
            let text = format!("Adding: {} of {}…", additions.total(), text::count(rows.len(), "game"));
            self.progress
                .set(Some(Progress { text, share: Some(additions.total() as f64 / rows.len() as f64) }));
        }
        Ok(())
    }

    /// The player's word that they are the [`Self::candidate`].
    pub fn claim(self) {
        let Some((name, ids)) = self.candidate.write().take() else { return };
        let context = context::library();
        context.run(async move |library, profile| {
            let before = library.set_sides(&profile, &ids, &SideChoice::Player(name)).await?;
            let text = format!("Marked as yours: {}.", text::count(before.len(), "game"));
            context::notices().undoable(text, move || {
                let (profile, before) = (profile.clone(), before.clone());
                context.run(async move |library, _| library.undo_sides(&profile, &before).await);
            });
            Ok(())
        });
    }
}
