//! Turning whatever the player gives into games to look at. Nothing here stores one.

use super::error::ImportError;
use super::incoming::Incoming;
use super::reading::Input;
use super::saving::Saver;
use crate::browser::files;
use crate::browser::storage::{remember_name, remembered_name};
use crate::model::games::{Filter, GameList};
use crate::model::route::Route;
use crate::ui::context;
use futures::future::{AbortHandle, Abortable};
use leptos::prelude::*;
use leptos::task::spawn_local;
use whiteout_core::Color;
use whiteout_game::import::chesscom::GameRef;
use whiteout_game::import::{Listing, Site, Source, View};
use whiteout_game::tree::Game;
use whiteout_library::Account;
use whiteout_library::sync::{Client, Cursor, Problem, Wait};

/// A player's games are fetched until the list has grown by this much.
const LEAST_NEW_GAMES: usize = 10;

/// What the player must answer before the import can go on.
#[derive(Clone, PartialEq)]
pub enum Question {
    WhichSite { name: String },
    WhoPlayed { game: GameRef, view: View },
}

#[derive(Clone, PartialEq)]
pub struct Progress {
    pub text: String,
    /// From 0 to 1, if the end is known.
    pub share: Option<f64>,
}

#[derive(Clone, Copy)]
pub struct Importer {
    pub(super) input: RwSignal<String>,
    pub(super) progress: RwSignal<Option<Progress>>,
    pub(super) wait: RwSignal<Option<Wait>>,
    pub(super) problems: RwSignal<Vec<ImportError>>,
    pub(super) question: RwSignal<Option<Question>>,
    pub(super) list: RwSignal<Option<GameList>>,
    /// Like the list, these two are as they were after a look at one of its games.
    pub(super) filter: RwSignal<Filter>,
    pub(super) more_pages: RwSignal<usize>,
    pub(super) saver: Saver,
    pub(super) incoming: RwSignal<Option<Incoming>, LocalStorage>,
    running: StoredValue<Option<AbortHandle>>,
}

impl Importer {
    pub fn new() -> Self {
        let (input, progress, wait, problems, question, list, filter, more_pages, saver, running) =
            Default::default();
        let incoming = RwSignal::new_local(None);
        Self { incoming, input, progress, wait, problems, question, list, filter, more_pages, saver, running }
    }

    pub fn report_broken_link(self, reason: impl ToString) {
        self.problems.set(vec![ImportError::BrokenLink(reason.to_string())]);
    }

    pub(super) fn report(self, problem: ImportError) {
        self.problems.write().push(problem);
    }

    pub(super) fn show_progress(self, text: String, share: Option<f64>) {
        self.progress.set(Some(Progress { text, share }));
    }

    /// The games found so far stay listed.
    pub(super) fn cancel(self) {
        self.running.write_value().take().inspect(AbortHandle::abort);
        self.progress.set(None);
        self.wait.set(None);
        self.list.notify();
    }

    /// Replaces any import that is running.
    fn start(self, work: impl Future<Output = Result<(), ImportError>> + 'static) {
        self.cancel();
        self.show_progress("Loading…".into(), None);
        self.problems.set(Vec::new());
        self.question.set(None);
        let (handle, registration) = AbortHandle::new_pair();
        self.running.set_value(Some(handle));
        spawn_local(async move {
            if let Ok(result) = Abortable::new(work, registration).await {
                self.progress.set(None);
                self.problems.write().extend(result.err());
            }
        });
    }

    fn start_anew(self, work: impl Future<Output = Result<(), ImportError>> + 'static) {
        self.list.set(None);
        self.filter.set(Filter::default());
        self.more_pages.set(0);
        self.saver.forget();
        self.start(work);
    }

    fn client(self) -> Client {
        context::sites(self.wait)
    }

    pub(super) fn submit(self) {
        self.start_anew(self.load(self.input.get_untracked()));
    }

    pub(super) fn paste(self) {
        spawn_local(async move {
            match files::paste().await {
                Some(text) => self.open_text(text),
                None => self.problems.set(vec![ImportError::NoClipboard]),
            }
        });
    }

    async fn load(self, text: String) -> Result<(), ImportError> {
        let read = async |name, text, view| self.read(vec![Input::text(name, text)], view, |_| true).await;
        match Source::of(&text)? {
            Source::Text => read("the text", text, View::default()).await,
            Source::Inline { pgn, view } => read("the link", pgn, view).await,
            Source::LichessGame { id, view } => open(&self.client().lichess_game(&id).await?, view),
            Source::Study { path, view } => read("the study", self.client().study(&path).await?, view).await,
            Source::Broadcast { path, board, view } => {
                let input = Input::text("the broadcast", self.client().broadcast(&path).await?);
                let keep = |row: &mut Listing| {
                    row.require_finished();
                    board.as_ref().is_none_or(|id| row.link.ends_with(id))
                };
                self.read(vec![input], view, keep).await
            }
            Source::ChessComGame { game, names, view } => self.search_archives(names, game, view).await,
            Source::Player { site: Some(site), name } => self.list_player(Account { site, name }).await,
            Source::Player { site: None, name } => {
                self.question.set(Some(Question::WhichSite { name }));
                Ok(())
            }
        }
    }

    pub(super) fn read_files(self, chosen: Option<web_sys::FileList>) {
        let files = chosen.iter().flat_map(|list| (0..list.length()).filter_map(|index| list.get(index)));
        self.read_inputs(files.map(|file| Input::file(&file)).collect());
    }

    pub(super) fn read_inputs(self, inputs: Vec<Input>) {
        if !inputs.is_empty() {
            self.start_anew(self.read(inputs, View::default(), |_| true));
        }
    }

    pub(super) fn show_player(self, account: Account) {
        self.start_anew(self.list_player(account));
    }

    /// Goes on with the player's answer to [`Question::WhoPlayed`].
    pub(super) fn find_game(self, name: &str, game: GameRef, view: View) {
        match Account::new(Site::ChessCom, name) {
            Ok(account) => self.start(async move {
                self.search_archives(vec![account.name.clone()], game, view).await?;
                remember_name(account.site, &account.name);
                Ok(())
            }),
            Err(error) => self.problems.set(vec![error.into()]),
        }
    }

    pub(super) fn load_older(self) {
        let place = |list: &Option<GameList>| {
            list.as_ref().and_then(|list| list.owner.clone().zip(list.older.clone()))
        };
        if let Some((account, cursor)) = self.list.with_untracked(place) {
            self.start(async move { self.fetch_games(&account, cursor).await });
        }
    }

    async fn list_player(self, account: Account) -> Result<(), ImportError> {
        let (title, owner) = (format!("{} on {}", account.name, account.site), Some(account.clone()));
        self.list.set(Some(GameList { title, owner, older: Some(Cursor::NEWEST), ..GameList::default() }));
        self.fetch_games(&account, Cursor::NEWEST).await?;
        remember_name(account.site, &account.name);
        if self.game_count() == 0 { Err(ImportError::NoFinishedGames(account)) } else { Ok(()) }
    }

    async fn fetch_games(self, account: &Account, first: Cursor) -> Result<(), ImportError> {
        let (enough, mut cursor) = (self.game_count() + LEAST_NEW_GAMES, Some(first));
        while let Some(now) = cursor.filter(|_| self.game_count() < enough) {
            let rows;
            (rows, cursor) = self.client().page(account, now).await?;
            self.change_list(|list| list.add_page(rows, cursor.clone()));
        }
        Ok(())
    }

    /// Looks in the archives of the `named` players, or else in those of the likely ones.
    async fn search_archives(
        self,
        mut named: Vec<String>,
        game: GameRef,
        view: View,
    ) -> Result<(), ImportError> {
        // It shows if the search fails or is cancelled.
        self.question.set(Some(Question::WhoPlayed { game: game.clone(), view }));
        let is_guess = named.is_empty();
        if is_guess {
            // The profile is known once the library is open; without one there is still the last name.
            drop(context::library().ready().await);
            named = known_accounts()
                .into_iter()
                .filter(|it| it.site == Site::ChessCom)
                .map(|it| it.name)
                .collect();
        }
        let mut outcome = Ok(());
        for name in named {
            let account = Account { site: Site::ChessCom, name };
            let on_month = |month, number, all| {
                let text = format!("Searching {}'s games of {month}, month {number} of {all}…", account.name);
                self.show_progress(text, None);
            };
            match self.client().find_in_archives(&account, &game, on_month).await {
                Ok(Some(row)) => {
                    self.question.set(None);
                    return open_for(&row, view, row.side_of(&account.name));
                }
                // What one player's archives lack, so do the opponent's.
                Ok(None) if !is_guess => return Err(ImportError::NotInArchives(account.name)),
                Ok(None) => outcome = Err(ImportError::NotInArchives(account.name)),
                Err(gone @ (Problem::NoPlayer(..) | Problem::Gone(_))) => outcome = Err(gone.into()),
                Err(problem) => return Err(problem.into()),
            }
        }
        outcome
    }

    pub(super) fn change_list(self, change: impl FnOnce(&mut GameList)) {
        self.list.write().as_mut().map(change);
    }

    pub(super) fn game_count(self) -> usize {
        self.list.read_untracked().as_ref().map_or(0, |list| list.rows.len())
    }
}

/// The profile's accounts, then the last player who was looked up on each site.
pub(super) fn known_accounts() -> Vec<Account> {
    let profile = context::library().profile.get_untracked();
    let recent =
        Site::ALL.into_iter().filter_map(|site| Some(Account { site, name: remembered_name(site)? }));
    let others = recent.filter(|account| !profile.has_account(account.site, &account.name));
    profile.accounts().cloned().chain(others).collect()
}

/// Goes to the review of `row`.
pub(super) fn open(row: &Listing, view: View) -> Result<(), ImportError> {
    open_for(row, view, None)
}

/// It is seen from the side that the link names, or else the profile's own, or else `likely`.
fn open_for(row: &Listing, view: View, likely: Option<Color>) -> Result<(), ImportError> {
    let (game, profile) = (row.game()?, context::library().profile.get_untracked());
    let is_own =
        |color: &Color| Site::of(&game).is_some_and(|site| profile.has_account(site, game.player(*color)));
    let bottom = view.bottom.or(Color::ALL.into_iter().find(is_own)).or(likely);
    let bottom = bottom.unwrap_or(game[Game::ROOT].position.side_to_move());
    let route = Route::of_game(&game, bottom, view.ply.map(|ply| ply.moves_in(&game)));
    window().location().set_hash(&route.fragment()).or(Err(ImportError::TooLong))?;
    for warning in &row.warnings {
        context::notices().info(format!("About this game: {warning}."));
    }
    Ok(())
}
