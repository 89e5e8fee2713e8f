//! The library, its copy in memory, and the profile in use.

use super::notices::{Notices, notices};
use crate::browser::database::{self, Database};
use crate::browser::{backup, dawn_ms, fresh_random, now_ms, storage};
use crate::model::text;
use futures::future::{FutureExt, LocalBoxFuture, Shared};
use futures::{StreamExt, channel::mpsc};
use leptos::{prelude::*, task::spawn_local};
use std::cell::Cell;
use whiteout_library::{Catalog, Error, GameId, Library, Profile, ProfileId, Result, Row};
use whiteout_library::{plan::Step, store::Table};

const PROFILE_KEY: &str = "profile";
/// Set once the player has been told that the browser may clear the library.
const WARNED_KEY: &str = "warned";

#[derive(Clone, Debug, PartialEq)]
pub enum Access {
    Opening,
    Open,
    Refused(Error),
}

type Opening = Shared<LocalBoxFuture<'static, Result<Library>>>;

#[derive(Clone, Copy)]
pub struct LibraryContext {
    pub access: ReadSignal<Access>,
    /// It follows every tab's changes.
    pub catalog: ReadSignal<Catalog>,
    pub profile: Memo<Profile>,
    /// The profile's games, newest first.
    pub games: Memo<Vec<Row>>,
    /// Each tab keeps its own, and a new tab starts with the last one chosen.
    chosen: RwSignal<ProfileId>,
    /// Whether the player is still to be told that the browser may clear the library.
    needs_warning: RwSignal<bool>,
    opening: StoredValue<Opening, LocalStorage>,
    notices: Notices,
}

pub(super) fn provide() {
    let (news, mut changes) = mpsc::unbounded();
    let library =
        Library::new(Database::new(move |keys| _ = news.unbounded_send(keys)), now_ms, fresh_random());
    let ((access, set_access), (catalog, set_catalog)) =
        (signal(Access::Opening), signal(Catalog::default()));
    library.watch(move |cells| set_catalog.write().apply(cells));
    let opening = async move {
        let opened = async {
            library.open(&storage::all()).await?;
            library.load().await
        };
        let opened = opened.await;
        set_access.set(opened.clone().map_or_else(Access::Refused, |()| Access::Open));
        opened.map(|()| library)
    };
    let chosen =
        RwSignal::new(storage::load(PROFILE_KEY).as_deref().map_or(ProfileId::first(), ProfileId::from));
    let profile = Memo::new(move |_| catalog.read().profile(&chosen.read()));
    let context = LibraryContext {
        access,
        catalog,
        profile,
        games: Memo::new(move |_| catalog.read().games(&profile.read())),
        chosen,
        needs_warning: RwSignal::new(false),
        opening: StoredValue::new_local(opening.boxed_local().shared()),
        notices: notices(),
    };
    provide_context(context);
    spawn_local(async move {
        // A screen that needs the library says why it cannot be had.
        let Ok((library, _)) = context.ready().await else { return };
        context.guard_against_clearing(&library);
        context.report_unreadable();
        context.run(async move |library, _| library.tidy(&catalog.get_untracked()).await);
        while let Some(keys) = changes.next().await {
            context.notices.check(library.reload(keys).await);
        }
    });
}

pub fn library() -> LibraryContext {
    expect_context()
}

impl LibraryContext {
    /// The library and the profile in use, once it has been read.
    pub async fn ready(self) -> Result<(Library, ProfileId)> {
        let library = self.opening.get_value().await?;
        Ok((library, self.profile.read_untracked().id.clone()))
    }

    /// Runs `work` to its end, even if the screen is left, and reports its failure.
    pub fn run(self, work: impl AsyncFnOnce(Library, ProfileId) -> Result<()> + 'static) {
        spawn_local(async move {
            if let Some((library, profile)) = self.notices.check(self.ready().await) {
                self.notices.check(work(library, profile).await);
            }
        });
    }

    /// The game as the profile sees it, if it has it or can still bring it back.
    pub fn row(self, id: &GameId) -> Option<Row> {
        self.catalog.read().row(&self.profile.read(), id)
    }

    /// Today's session, at the length that has been chosen.
    pub fn plan(self) -> Vec<Step> {
        self.catalog.read().plan(&self.profile.read(), super::settings().read().minutes.into(), dawn_ms())
    }

    pub fn switch_to(self, profile: ProfileId) {
        storage::save(PROFILE_KEY, profile.as_str());
        self.chosen.set(profile);
    }

    fn report_unreadable(self) {
        let count = self.catalog.read_untracked().unreadable();
        if count > 0 {
            let records = text::count(count, "record");
            self.notices.error(format!(
                "{records} of your library could not be read. They stay stored, and go into backups."
            ));
        }
    }

    /// Asks for persistent storage with the first thing worth keeping.
    fn guard_against_clearing(self, library: &Library) {
        let has_asked = Cell::new(false);
        library.watch(move |cells| {
            let is_worth_keeping =
                |table| [Table::Games, Table::Cards, Table::Puzzles, Table::Analyses].contains(&table);
            if cells.iter().any(|(key, _)| is_worth_keeping(key.table)) && !has_asked.replace(true) {
                spawn_local(self.ask_to_persist());
            }
        });
    }

    async fn ask_to_persist(self) {
        self.needs_warning.set(!database::persist().await && storage::load(WARNED_KEY).is_none());
    }

    /// Says once that the browser may clear the library, at a moment when that takes no room from a board.
    pub fn warn_of_clearing(self, has_room: Signal<bool>) {
        let is_due = Memo::new(move |_| self.needs_warning.get() && has_room.get());
        Effect::new(move |shown: Option<Option<usize>>| {
            if let Some(id) = shown.flatten() {
                self.notices.dismiss(id);
                self.needs_warning.set(false);
            }
            is_due.get().then(|| {
                storage::save(WARNED_KEY, "1");
                let advice = "This browser may clear your library when it is short of space, or if you stay away for long.";
                self.notices.offer(advice, "Save a backup", move || {
                    self.run(async move |library, _| {
                        self.notices.check(backup::download(&library).await);
                        Ok(())
                    });
                })
            })
        });
    }
}
