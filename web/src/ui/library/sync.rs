//! Fetching the profile's games.

use crate::model::sync as wording;
use crate::ui::{context, countdown::Countdown, task};
use futures::future::{AbortHandle, Abortable};
use leptos::{ev, prelude::*, task::spawn_local};
use whiteout_game::import::Site;
use whiteout_library::sync::{LATEST_GAMES, Problem, Report, Wait};
use whiteout_library::{Account, Error, ProfileId};

/// The sync of this tab. It goes on while other screens are used.
#[derive(Clone, Copy)]
pub struct Syncer {
    running: RwSignal<Option<AbortHandle>>,
    report: RwSignal<Report>,
    wait: RwSignal<Option<Wait>>,
    /// Those that are not in the report.
    problems: RwSignal<Vec<Trouble>>,
    /// Names that are not linked yet, by site.
    names: [RwSignal<String>; 2],
}

#[derive(Clone, Debug, thiserror::Error)]
enum Trouble {
    #[error("Give your name on lichess, on chess.com or on both.")]
    NoName,
    #[error(transparent)]
    Site(#[from] Problem),
    #[error(transparent)]
    Library(#[from] Error),
}

impl Syncer {
    pub fn new() -> Self {
        let (running, report, wait, problems, names) = Default::default();
        let syncer = Self { running, report, wait, problems, names };
        let profile = context::library().profile;
        // A sync ends with its profile, or with one of its accounts.
        Effect::new(move |before: Option<ProfileId>| {
            let profile = profile.get();
            let is_linked = |Account { site, name }: &Account| profile.has_account(*site, name);
            let is_current = syncer.report.read_untracked().accounts.iter().all(|of| is_linked(&of.account));
            if !is_current || before.is_some_and(|before| before != profile.id) {
                syncer.stop();
                syncer.clear();
                syncer.names.iter().for_each(|name| name.set(String::new()));
            }
            profile.id
        });
        syncer
    }

    fn clear(self) {
        self.report.set(Report::default());
        self.problems.set(Vec::new());
    }

    fn start(self) {
        if self.running.read_untracked().is_some() {
            return;
        }
        self.clear();
        let (handle, registration) = AbortHandle::new_pair();
        self.running.set(Some(handle));
        spawn_local(async move {
            if let Ok(result) = Abortable::new(self.run(), registration).await {
                self.problems.write().extend(result.err());
                self.stop();
            }
        });
    }

    fn stop(self) {
        self.running.write().take().inspect(AbortHandle::abort);
        self.report.write().current = None;
        self.wait.set(None);
    }

    async fn run(self) -> Result<(), Trouble> {
        let (client, (library, profile)) = (context::sites(self.wait), context::library().ready().await?);
        for (site, name) in Site::ALL.into_iter().zip(self.names) {
            let typed = name.get_untracked();
            // Typing it here is the player's word that it is theirs, but a misspelt one is not linked.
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
        let report = library.sync(&profile, &client, |report| self.report.set(report.clone())).await?;
        let had_nothing_to_do = report.accounts.is_empty() && self.problems.read_untracked().is_empty();
        self.report.set(report);
        if had_nothing_to_do { Err(Trouble::NoName) } else { Ok(()) }
    }
}

#[component]
pub fn SyncForm() -> impl IntoView {
    let (syncer, library) = (expect_context::<Syncer>(), context::library());
    let is_running = Memo::new(move |_| syncer.running.read().is_some());
    let is_unfinished = RwSignal::new(false);
    task::follow(move || {
        let (profile, is_running) = (library.profile.get(), is_running.get());
        async move {
            is_unfinished.set(false);
            let Ok((library, _)) = library.ready().await else { return };
            for account in profile.accounts().filter(|_| !is_running) {
                if library.is_sync_unfinished(&profile.id, account).await == Ok(true) {
                    is_unfinished.set(true);
                }
            }
        }
    });
    // Enter in a field presses the button too.
    let press = move |event: ev::MouseEvent| {
        event.prevent_default();
        let is_double_click = event.detail() > 1;
        match (is_double_click, is_running.get()) {
            (true, _) => {}
            (false, true) => syncer.stop(),
            (false, false) => syncer.start(),
        }
    };
    let field = move |site: Site| {
        let linked = Memo::new(move |_| {
            let profile = library.profile.read();
            let names = profile.accounts().filter(|account| account.site == site);
            names.map(|account| account.name.as_str()).collect::<Vec<_>>().join(", ")
        });
        let name = syncer.names[site as usize];
        move || {
            match linked.get() {
            names if names.is_empty() => view! {
                <label class="field">
                    {format!("Your {site} name")}
                    <input type="text" autocapitalize="off" autocomplete="off" spellcheck="false" bind:value=name />
                </label>
            }
            .into_any(),
            names => view! {
                <div class="field">{format!("You on {site}")}<a class="linked" href="#/profiles" title="Change accounts">{names}</a></div>
            }
            .into_any(),
        }
        }
    };
    let status = move || match wording::headline(&syncer.report.read()) {
        headline if !headline.is_empty() => headline,
        _ if is_running.get() => "Looking for your games…".into(),
        _ => String::new(),
    };
    let hint = move || match is_unfinished.get() {
        true => "Some games are still to be fetched. Sync goes on from where it stopped.".into(),
        false => format!("Sync fetches all your games, newest first, and reviews the latest {LATEST_GAMES}."),
    };
    let remarks = Memo::new(move |_| wording::remarks(&syncer.report.read()));
    let problems = Memo::new(move |_| {
        let own: Vec<String> = syncer.problems.read().iter().map(ToString::to_string).collect();
        [own, wording::problems(&syncer.report.read())].concat().join(" ")
    });
    view! {
        <form class="card sync" aria-label="Sync">
            <div class="row names">
                {Site::ALL.map(field)}
                <button class="primary" type="submit" on:click=press>{move || if is_running.get() { "Stop" } else { "Sync" }}</button>
            </div>
            <div class="row working" class:idle=move || !is_running.get()>
                <span class="spinner" hidden=move || !is_running.get()></span>
                <p role="status">{status}</p>
            </div>
            <Countdown wait=syncer.wait />
            <ul class="remarks quiet">{move || remarks.get().into_iter().map(|line| view! { <li>{line}</li> }).collect_view()}</ul>
            <p class="notice" role="alert">{problems}</p>
            <p class="quiet">{hint}</p>
        </form>
    }
}
