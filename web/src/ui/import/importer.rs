//! Turning whatever the player gives into games.

use crate::browser::sites::{self, Problem};
use crate::browser::storage::{remember_name, remembered_name};
use crate::browser::{breathe, files};
use crate::model::games::{Cursor, GameList};
use crate::model::route::Route;
use futures::future::{AbortHandle, Abortable};
use leptos::prelude::*;
use leptos::task::spawn_local;
use whiteout_core::Color;
use whiteout_game::import::chesscom::GameRef;
use whiteout_game::import::{Listing, Ply, Site, Source, is_name};
use whiteout_game::pgn;

/// Chess.com's months are fetched until a list has grown by this much.
const LEAST_NEW_GAMES: usize = 10;

/// What the player must answer before the import can go on.
#[derive(Clone, PartialEq)]
pub enum Question {
    WhichSite { name: String },
    WhoPlayed { game: GameRef },
}

#[derive(Clone, Copy)]
pub struct Importer {
    pub input: RwSignal<String>,
    pub progress: RwSignal<Option<String>>,
    pub problem: RwSignal<Option<String>>,
    pub question: RwSignal<Option<Question>>,
    pub list: RwSignal<Option<GameList>>,
    running: StoredValue<Option<AbortHandle>>,
}

impl Importer {
    pub fn new() -> Self {
        let (input, progress, problem, question, list, running) = Default::default();
        Self { input, progress, problem, question, list, running }
    }

    pub fn report(self, problem: String) {
        self.problem.set(Some(problem));
    }

    pub fn cancel(self) {
        self.running.write_value().take().inspect(AbortHandle::abort);
        self.progress.set(None);
    }

    /// Replaces any import that is running, which keeps requests to one at a time.
    fn start(self, progress: String, work: impl Future<Output = Result<(), Problem>> + 'static) {
        self.cancel();
        self.progress.set(Some(progress));
        self.problem.set(None);
        self.question.set(None);
        let (handle, registration) = AbortHandle::new_pair();
        self.running.set_value(Some(handle));
        spawn_local(async move {
            if let Ok(result) = Abortable::new(work, registration).await {
                self.progress.set(None);
                self.problem.set(result.err().map(|problem| problem.text));
            }
        });
    }

    pub fn submit(self) {
        let text = self.input.get_untracked();
        self.list.set(None);
        self.start("Loading…".into(), async move {
            match Source::of(&text).map_err(|error| error.to_string())? {
                Source::Text => self.read_games(&[("the text".into(), decode(&text)?)], |_| true).await,
                Source::Inline { pgn, .. } => self.read_games(&[("the link".into(), pgn)], |_| true).await,
                Source::LichessGame { id, view } => {
                    open(&sites::lichess_game(&id).await?, view.bottom, view.ply)
                }
                Source::Study { path, .. } => {
                    let text = decode(&sites::lichess_pgn(&path).await?)?;
                    self.read_games(&[("the study".into(), text)], |_| true).await
                }
                Source::Broadcast { path, board, .. } => {
                    let text = decode(&sites::lichess_pgn(&path).await?)?;
                    let keep = |row: &mut Listing| {
                        row.require_finished();
                        board.as_ref().is_none_or(|id| row.link.ends_with(id))
                    };
                    self.read_games(&[("the broadcast".into(), text)], keep).await
                }
                Source::ChessComGame { game, names, .. } => {
                    self.search_archives(names.into_iter().next().or(remembered_name(Site::ChessCom)), game)
                        .await
                }
                Source::Player { site: Some(site), name } => self.list_player(site, name).await,
                Source::Player { site: None, name } => {
                    self.question.set(Some(Question::WhichSite { name }));
                    Ok(())
                }
            }
        });
    }

    pub fn read_files(self, chosen: Option<web_sys::FileList>) {
        let chosen: Vec<_> =
            chosen.iter().flat_map(|list| (0..list.length()).filter_map(|index| list.get(index))).collect();
        if chosen.is_empty() {
            return;
        }
        self.list.set(None);
        self.start("Reading…".into(), async move {
            let mut texts = Vec::new();
            for file in chosen {
                texts.push((file.name(), files::read_text(&file).await?));
            }
            self.read_games(&texts, |_| true).await
        });
    }

    pub fn show_player(self, site: Site, name: String) {
        self.list.set(None);
        self.start("Loading…".into(), self.list_player(site, name));
    }

    pub fn find_game(self, name: &str, game: GameRef) {
        let name = name.trim().trim_start_matches('@');
        if !is_name(name) {
            return self.report("A chess.com name has only letters, digits, - and _.".into());
        }
        self.start("Loading…".into(), self.search_archives(Some(name.into()), game));
    }

    pub fn load_older(self) {
        let place = self
            .list
            .with_untracked(|list| list.as_ref().and_then(|list| list.owner.clone().zip(list.older.clone())));
        if let Some(((_, name), cursor)) = place {
            self.start("Loading…".into(), async move { self.fetch_games(&name, cursor).await });
        }
    }

    async fn read_games(
        self,
        texts: &[(String, String)],
        keep: impl Fn(&mut Listing) -> bool,
    ) -> Result<(), Problem> {
        let (mut rows, mut last_breath) = (Vec::new(), js_sys::Date::now());
        for (source, text) in texts {
            let before = rows.len();
            for entry in pgn::Reader::new(text) {
                let (percent, mut row) =
                    (100.0 * entry.span.end as f64 / text.len() as f64, Listing::of_entry(text, entry));
                rows.extend(keep(&mut row).then_some(row));
                if js_sys::Date::now() - last_breath > 40.0 {
                    self.progress
                        .set(Some(format!("Reading {source}: {percent:.0}%, {} games…", rows.len())));
                    breathe().await;
                    last_breath = js_sys::Date::now();
                }
            }
            if rows.len() == before {
                return Err(format!("No game was found in {source}. Give a link, a user name, a FEN, or moves such as 1. e4 e5.").into());
            }
        }
        if let [only] = &rows[..] {
            return open(only, None, None);
        }
        let sources: Vec<&str> = texts.iter().map(|(source, _)| source.as_str()).collect();
        self.list.set(Some(GameList {
            title: format!("Games in {}", sources.join(", ")),
            rows,
            ..GameList::default()
        }));
        Ok(())
    }

    async fn list_player(self, site: Site, name: String) -> Result<(), Problem> {
        let cursor = sites::first_cursor(site, &name).await?;
        let (title, owner) = (format!("{name} on {}", site.name()), Some((site, name.clone())));
        self.list.set(Some(GameList { title, owner, rows: Vec::new(), older: Some(cursor.clone()) }));
        self.fetch_games(&name, cursor).await?;
        remember_name(site, &name);
        if self.game_count() == 0 {
            Err(format!("{name} has no finished games on {}.", site.name()).into())
        } else {
            Ok(())
        }
    }

    async fn fetch_games(self, name: &str, first: Cursor) -> Result<(), Problem> {
        let (enough, mut cursor) = (self.game_count() + LEAST_NEW_GAMES, Some(first));
        let change = |change: &dyn Fn(&mut GameList)| self.list.write().iter_mut().for_each(change);
        while let Some(now) = cursor.filter(|_| self.game_count() < enough) {
            let add = |row: Listing| {
                change(&|list| list.add(row.clone()));
                self.progress.set(Some(format!("Loading… {} games so far", self.game_count())));
            };
            let before = self.game_count();
            let is_lichess = matches!(now, Cursor::Lichess { .. });
            // A page of nothing but repeats would be asked for again without end.
            cursor = sites::page(name, now, add).await?.filter(|_| !is_lichess || self.game_count() > before);
            change(&|list| list.older.clone_from(&cursor));
        }
        Ok(())
    }

    async fn search_archives(self, name: Option<String>, game: GameRef) -> Result<(), Problem> {
        let question = Some(Question::WhoPlayed { game: game.clone() });
        let Some(name) = name else {
            self.question.set(question);
            return Ok(());
        };
        self.question.set(question);
        let Some(row) = sites::chess_com_game(&name, &game, |text| self.progress.set(Some(text))).await?
        else {
            let advice = "Games can take some hours to appear there, and running games never do. Try either player's name, or paste the PGN.";
            return Err(format!("That game is not in {name}'s archives. {advice}").into());
        };
        self.question.set(None);
        if remembered_name(Site::ChessCom).is_none() {
            remember_name(Site::ChessCom, &name);
        }
        open(&row, row.side_of(&name), None)
    }

    fn game_count(self) -> usize {
        self.list.read_untracked().as_ref().map_or(0, |list| list.rows.len())
    }
}

fn decode(text: &str) -> Result<String, String> {
    pgn::decode(text.as_bytes()).map_err(|error| format!("The text cannot be read: {error}."))
}

/// Goes to the review of `row`, seen from `side`, or else from that of a remembered name.
pub fn open(row: &Listing, side: Option<Color>, ply: Option<Ply>) -> Result<(), Problem> {
    let game = row.game().map_err(|reason| format!("This game cannot be reviewed: {reason}."))?;
    let remembered = || Site::ALL.into_iter().find_map(|site| row.side_of(&remembered_name(site)?));
    let to_move = game[whiteout_game::tree::Game::ROOT].position.side_to_move();
    let fragment = Route::of_game(
        &game,
        side.or_else(remembered).unwrap_or(to_move),
        ply.map(|ply| ply.moves_in(&game)),
    )
    .fragment();
    window()
        .location()
        .set_hash(&fragment)
        .map_err(|_| "This game is too long for the browser's address bar.".to_string().into())
}
