//! The sync of this tab. It goes on while other screens are used.

use crate::browser::{lock::Lock, now_ms};
use crate::model::route::Route;
use crate::ui::context;
use futures::future::{AbortHandle, Abortable, Either, select};
use gloo_timers::future::TimeoutFuture;
use leptos::{prelude::*, task::spawn_local};
use std::pin::pin;
use whiteout_game::import::Site;
use whiteout_library::sync::{Problem, Reach, Report, Wait};
use whiteout_library::{Account, Error, ProfileId};

/// How long after a sync no other starts by itself.
const FRESH_MS: u64 = 10 * 60_000;
/// A lock that takes longer than this is held by another tab.
const LOCK_MS: u32 = 1000;

#[derive(Clone, Copy)]
pub struct Syncer {
    running: RwSignal<Option<AbortHandle>>,
    pub(super) report: RwSignal<Report>,
    pub(super) wait: RwSignal<Option<Wait>>,
    pub(super) is_behind_other_tab: RwSignal<bool>,
    /// Those that are not in the report.
    pub(super) problems: RwSignal<Vec<Trouble>>,
    /// Names that are not linked yet, by site.
    pub(super) names: [RwSignal<String>; 2],
    last_active: StoredValue<Option<u64>>,
}

#[derive(Clone, Debug, thiserror::Error)]
pub(super) enum Trouble {
    #[error("Give your name on lichess, on chess.com or on both.")]
    NoName,
    #[error("There is no finished game to review yet. Play one there, or here.")]
    NoGames,
    #[error(transparent)]
    Site(#[from] Problem),
    #[error(transparent)]
    Library(#[from] Error),
}

impl Syncer {
    pub fn new() -> Self {
        let (running, report, wait, is_behind_other_tab, problems, names, last_active) = Default::default();
        let syncer = Self { running, report, wait, is_behind_other_tab, problems, names, last_active };
        let profile = context::library().profile;
        // A sync ends with its profile, or with one of its accounts.
        Effect::new(move |before: Option<ProfileId>| {
            let profile = profile.get();
            let is_linked = |Account { site, name }: &Account| profile.has_account(*site, name);
            let is_current = syncer.report.read_untracked().accounts.iter().all(|of| is_linked(&of.account));
            if !is_current || before.is_some_and(|before| before != profile.id) {
                syncer.stop();
                syncer.clear();
                syncer.last_active.set_value(None);
                syncer.names.iter().for_each(|name| name.set(String::new()));
            }
            profile.id
        });
        syncer
    }

    pub fn is_running(self) -> bool {
        self.running.read().is_some()
    }

    pub fn clear(self) {
        self.report.set(Report::default());
        self.problems.set(Vec::new());
    }

    /// Replaces any sync that is running.
    fn start(self, work: impl Future<Output = Result<(), Trouble>> + 'static) {
        self.stop();
        self.clear();
        let (handle, registration) = AbortHandle::new_pair();
        self.running.set(Some(handle));
        spawn_local(async move {
            if let Ok(result) = Abortable::new(work, registration).await {
                self.problems.write().extend(result.err());
                self.stop();
            }
        });
    }

    pub(super) fn stop(self) {
        self.running.write().take().inspect(AbortHandle::abort);
        self.report.write().current = None;
        self.wait.set(None);
        self.is_behind_other_tab.set(false);
        self.last_active.set_value(Some(now_ms()));
    }

    /// Links the [`Self::names`], and fetches every game.
    pub(super) fn fetch_all(self) {
        self.start(async move {
            self.link_names().await?;
            self.fetch(Reach::All, |_| ()).await?;
            let is_idle = self.report.read_untracked().accounts.is_empty();
            if is_idle && self.problems.read_untracked().is_empty() { Err(Trouble::NoName) } else { Ok(()) }
        });
    }

    /// Fetches the new games, unless that has just been done or cannot be.
    pub(super) fn refresh(self) {
        let is_fresh = self.last_active.get_value().is_some_and(|at| at.abs_diff(now_ms()) < FRESH_MS);
        if !is_fresh && self.running.read_untracked().is_none() && window().navigator().on_line() {
            self.start(self.fetch(Reach::New, |_| ()));
        }
    }

    /// Links `accounts` on the player's word, and opens their latest game as soon as it is known.
    pub fn review_latest(self, accounts: Vec<Account>) {
        let asked_at = window().location().hash();
        self.start(async move {
            link(accounts).await?;
            // It does not open on a player who has gone elsewhere, nor a second time.
            let has_opened = std::cell::Cell::new(false);
            let open = || {
                let Some(latest) = latest_game() else { return };
                if !has_opened.replace(true) && window().location().hash() == asked_at {
                    _ = window().location().set_hash(&latest.fragment());
                }
            };
            let open_early = |report: &Report| {
                if report.accounts.iter().all(|of| of.added > 0) {
                    open();
                }
            };
            self.fetch(Reach::New, open_early).await?;
            open();
            let is_complete = self.report.read_untracked().accounts.iter().all(|of| of.is_complete());
            if is_complete && !has_opened.get() { Err(Trouble::NoGames) } else { Ok(()) }
        });
    }

    /// Typing a name is the player's word that it is theirs, but a misspelt one is not linked.
    async fn link_names(self) -> Result<(), Trouble> {
        let (client, (library, profile)) = (context::sites(self.wait), context::library().ready().await?);
        for (site, name) in Site::ALL.into_iter().zip(self.names) {
            let typed = name.get_untracked();
            let link = async {
                let account = Account::new(site, &typed)?;
                client.check_account(&account).await?;
                Ok(library.link_account(&profile, &account).await?)
            };
            if !typed.trim().is_empty() {
                match link.await {
                    Ok(()) => name.set(String::new()),
                    Err(trouble) => self.problems.write().push(trouble),
                }
            }
        }
        Ok(())
    }

    async fn fetch(self, reach: Reach, watch: impl Fn(&Report)) -> Result<(), Trouble> {
        let (client, (library, profile)) = (context::sites(self.wait), context::library().ready().await?);
        let _only_tab = self.take_turn().await;
        let show = |report: &Report| {
            self.report.set(report.clone());
            watch(report);
        };
        self.report.set(library.sync(&profile, &client, reach, show).await?);
        Ok(())
    }

    /// The sites answer two tabs that ask at once with 429.
    async fn take_turn(self) -> Lock {
        match select(pin!(Lock::take("sync")), TimeoutFuture::new(LOCK_MS)).await {
            Either::Left((lock, _)) => lock,
            Either::Right(((), waiting)) => {
                self.is_behind_other_tab.set(true);
                let lock = waiting.await;
                self.is_behind_other_tab.set(false);
                lock
            }
        }
    }
}

/// Links `accounts` on the player's word, and offers to undo it.
pub async fn link(accounts: Vec<Account>) -> Result<(), Error> {
    let context = context::library();
    let (library, profile) = context.ready().await?;
    for account in accounts {
        library.link_account(&profile, &account).await?;
        let (text, profile) =
            (format!("{} is now your account on {}.", account.name, account.site), profile.clone());
        context::notices().undoable(text, move || {
            let (profile, account) = (profile.clone(), account.clone());
            context.run(async move |library, _| library.unlink_account(&profile, &account).await);
        });
    }
    Ok(())
}

/// The review of the player's latest game on either site.
fn latest_game() -> Option<Route> {
    let games = context::library().games.read_untracked();
    let latest = games.iter().find(|row| row.counts() && row.entry.summary.site.is_some())?;
    Some(Route::Stored { id: latest.entry.id.clone(), ply: None })
}
