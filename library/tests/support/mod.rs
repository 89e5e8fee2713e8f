//! Tabs on a store in memory, and small games to keep in it.

#![allow(dead_code, reason = "each test file uses a part")]

use futures::executor::block_on;
use std::cell::Cell;
use std::rc::Rc;
use whiteout_core::{Random, Score};
use whiteout_game::import::Site;
use whiteout_game::pgn;
use whiteout_game::review::{Effort, Finding, Review, Search};
use whiteout_game::tree::Game;
use whiteout_library::backup::{Backup, Restored};
use whiteout_library::store::MemoryStore;
use whiteout_library::{Account, Added, GameId, Library, Local, ProfileId, Result, Row};

pub const DAY_MS: u64 = 86_400_000;
/// Black's last move allows mate.
pub const MOVES: &str = "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0";

thread_local! {
    static TABS: Cell<u64> = const { Cell::new(0) };
}

/// A browser's storage and clock. The clock ticks whenever it is read.
#[derive(Clone)]
pub struct Device {
    pub store: MemoryStore,
    pub clock: Rc<Cell<u64>>,
}

impl Default for Device {
    fn default() -> Self {
        Self { store: MemoryStore::default(), clock: Rc::new(Cell::new(20_000 * DAY_MS)) }
    }
}

impl Device {
    pub fn tab(&self) -> Library {
        self.tab_with(&Local::new())
    }

    pub fn tab_with(&self, local: &Local) -> Library {
        let (clock, seed) = (self.clock.clone(), TABS.replace(TABS.get() + 1) + 1);
        let library =
            Library::new(self.store.clone(), move || clock.replace(clock.get() + 1), Random::new(seed));
        block_on(library.open(local)).unwrap();
        library
    }

    pub fn wait_days(&self, days: u64) {
        self.clock.set(self.clock.get() + days * DAY_MS);
    }
}

/// The only tab of a new device.
pub fn library() -> Library {
    Device::default().tab()
}

pub fn me() -> ProfileId {
    ProfileId::first()
}

pub fn game(text: &str) -> Game {
    pgn::Reader::new(text).next().unwrap().game.unwrap()
}

/// A game from lichess that White has won.
pub fn lichess_game(number: usize, white: &str, black: &str) -> Game {
    game(&format!(
        "[Site \"https://lichess.org/{number:08}\"]\n[Date \"{}.01.01\"]\n[White \"{white}\"]\n[Black \"{black}\"]\n{MOVES}",
        2000 + number
    ))
}

pub fn lichess(name: &str) -> Account {
    Account::new(Site::Lichess, name).unwrap()
}

pub fn add(library: &Library, profile: &ProfileId, game: &Game) -> (GameId, Added) {
    block_on(library.add_games(profile, std::slice::from_ref(game))).unwrap().remove(0)
}

pub fn rows(library: &Library, profile: &ProfileId) -> Vec<Row> {
    let catalog = block_on(library.catalog()).unwrap();
    catalog.games(&catalog.profile(profile))
}

pub fn text(library: &Library, id: &GameId) -> String {
    pgn::write(&block_on(library.game(id)).unwrap())
}

/// Adds `words` to the comment on the move at `ply`, from 1.
pub async fn comment(library: &Library, id: &GameId, ply: usize, words: &str) -> Result<()> {
    let edit = |game: &mut Game| {
        let node = game.main_line().nth(ply - 1).unwrap();
        let comment = &mut game.notes_mut(node).comment;
        *comment = format!("{comment} {words}").trim().into();
    };
    library.edit_game(id, edit).await
}

/// An engine that sees mate in one, and takes all else for level.
pub fn search(search: &Search) -> Finding {
    let position = *search.line.position();
    let mut moves: Vec<_> = position.legal_moves().into_iter().collect();
    moves.retain(|mv| search.moves.is_empty() || search.moves.contains(mv));
    let mates = |position: &whiteout_core::Position, mv| position.after(mv).is_checkmate();
    let is_safe = |mv| {
        let after = position.after(mv);
        !after.legal_moves().into_iter().any(|reply| mates(&after, reply))
    };
    search.foregone().unwrap_or_else(|| match moves.iter().find(|&&mv| mates(&position, mv)) {
        Some(&mate) => Finding::new(search, Score::Mate(1), &[mate]),
        None => {
            let mv = moves.iter().copied().find(|&mv| is_safe(mv)).unwrap_or(moves[0]);
            Finding::new(search, Score::Centipawns(0), &[mv])
        }
    })
}

pub fn reviewed(game: &Game, effort: Effort) -> Review {
    let mut review = Review::new(game.clone(), effort, Default::default());
    review.complete(search);
    review
}

/// Whether the review was kept.
pub fn review(library: &Library, id: &GameId, effort: Effort) -> bool {
    let review = reviewed(&block_on(library.game(id)).unwrap(), effort);
    block_on(library.record_review(id, &review)).unwrap()
}

pub async fn back_up(library: &Library) -> Result<String> {
    let mut file = String::new();
    library.back_up(&Local::new(), |piece| file += piece).await?;
    Ok(file)
}

pub async fn restore(library: &Library, file: &str) -> Result<Restored> {
    let backup = Backup::check(file.as_bytes()).await?;
    library.restore(&backup, file.as_bytes(), &me(), |_| ()).await
}

/// Restores a backup of `from` into `to`.
pub fn carry(from: &Library, to: &Library) -> Restored {
    block_on(async { restore(to, &back_up(from).await?).await }).unwrap()
}
