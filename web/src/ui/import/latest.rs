//! From a newcomer's name to the review of their latest game.

use super::{Importer, error::ImportError};
use crate::ui::sync::{SyncStatus, Syncer};
use crate::ui::{context, countdown::Countdown, task};
use futures::future::join_all;
use leptos::{ev, prelude::*};
use whiteout_game::import::{Site, Source};
use whiteout_library::Account;
use whiteout_library::sync::{Client, Problem};

/// What the sites say of one name.
#[derive(Clone, Default)]
struct Search {
    found: Vec<Account>,
    /// Why a site could not say.
    problem: Option<ImportError>,
}

impl Search {
    async fn run(client: &Client, accounts: Vec<Account>) -> Self {
        let replies = join_all(accounts.iter().map(|account| client.check_account(account))).await;
        let mut search = Self::default();
        for (account, reply) in accounts.iter().zip(replies) {
            match reply {
                Ok(()) => search.found.push(account.clone()),
                Err(Problem::NoPlayer(..) | Problem::Closed(_) | Problem::Gone(_)) if accounts.len() > 1 => {}
                Err(problem) => search.problem = Some(problem.into()),
            }
        }
        if let (Some(account), [], None) = (accounts.first(), &search.found[..], &search.problem) {
            search.problem = Some(ImportError::NoPlayer(account.name.clone()));
        }
        search
    }
}

/// It asks for the player's own name, so the account that has it is linked. Anything else is imported.
#[component]
pub fn LatestGame() -> impl IntoView {
    let (syncer, importer) = (expect_context::<Syncer>(), expect_context::<Importer>());
    let (typed, wait) = (RwSignal::new(String::new()), RwSignal::new(None));
    let (wanted, search) = (RwSignal::new(Vec::<Account>::new()), RwSignal::new(Search::default()));
    let choose = move |accounts| {
        search.set(Search::default());
        syncer.review_latest(accounts);
    };
    task::follow(move || {
        let accounts = wanted.get();
        async move {
            if !accounts.is_empty() {
                match Search::run(&context::sites(wait), accounts).await {
                    Search { found, problem: None } if found.len() == 1 => choose(found),
                    unsure => search.set(unsure),
                }
                wanted.set(Vec::new());
            }
        }
    });
    let submit = move |event: ev::SubmitEvent| {
        event.prevent_default();
        search.set(Search::default());
        wait.set(None);
        syncer.clear();
        let text = typed.get();
        match Source::of(&text) {
            Ok(Source::Player { site, name }) => {
                let sites = Site::ALL.into_iter().filter(|&each| site.is_none_or(|site| site == each));
                wanted.set(sites.map(|site| Account { site, name: name.clone() }).collect());
            }
            _ if text.contains(['/', '[']) => importer.open_text(text),
            _ => search.write().problem = Some(ImportError::NotAName),
        }
    };
    let question = move || {
        let found = search.read().found.clone();
        let choice = |label: &'static str, accounts: Vec<Account>| view! { <button type="button" on:click=move |_| choose(accounts.clone())>{label}</button> };
        let name = found.first()?.name.clone();
        let single = found.iter().map(|account| choice(account.site.name(), vec![account.clone()]));
        let choices: Vec<_> =
            single.chain((found.len() > 1).then(|| choice("Both", found.clone()))).collect();
        Some(view! { <p>{format!("Where are you {name}?")}</p><div class="actions">{choices}</div> })
    };
    let is_searching = move || !wanted.read().is_empty();
    let has_account = move || context::library().profile.read().accounts().next().is_some();
    view! {
        <form class="latest-game" on:submit=submit>
            <label for="own-name">"Your lichess or chess.com name"</label>
            <div class="row">
                <input id="own-name" type="text" required autocapitalize="off" autocomplete="off" spellcheck="false" enterkeyhint="go" bind:value=typed />
                <button class="primary" type="submit" disabled=move || is_searching() || syncer.is_running()>"Review my last game"</button>
            </div>
            <div class="row working" hidden=move || !is_searching()><span class="spinner"></span><p>"Looking for you…"</p></div>
            <Countdown wait />
            <div class="choice" role="status">{question}</div>
            <p class="notice" role="alert">{move || search.read().problem.as_ref().map(ToString::to_string)}</p>
            // Once there is an account, `NewGames` tells of its sync.
            <Show when=move || !has_account()><SyncStatus /></Show>
        </form>
    }
}
