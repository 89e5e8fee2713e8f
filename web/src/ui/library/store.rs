//! The library in memory. It changes only after the database has, so it never shows what was not saved.

use super::queue::Queue;
use crate::browser::database::{self, Change};
use crate::browser::{breathe, now_ms, storage};
use crate::model::backup::{CARDS, ENTRIES, GAMES, REVIEWS};
use crate::model::cards::{Schedule, Schedules};
use crate::model::entry::{Entry, id_of};
use crate::model::{text, versioned};
use crate::ui::services::report;
use gloo_timers::future::TimeoutFuture;
use leptos::{prelude::*, task::spawn_local};
use whiteout_game::import::{Listing, Site};
use whiteout_game::{pgn, review::Review, tree::Game};

const BATCH: usize = 50;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Access {
    #[default]
    Opening,
    Open,
    Refused(&'static str),
}

/// Its methods report their own failures to the player.
#[derive(Clone, Copy, Default)]
pub struct Library {
    pub access: RwSignal<Access>,
    /// Newest first.
    pub entries: RwSignal<Vec<Entry>>,
    pub schedules: RwSignal<Schedules>,
    pub queue: Queue,
}

impl Library {
    /// Reads the library, and reviews its games in the background while `is_idle`.
    pub fn open(self, is_idle: Signal<bool>) {
        self.reload();
        self.queue.serve(self, is_idle);
    }

    pub fn reload(self) {
        self.queue.load();
        spawn_local(async move {
            self.access
                .set(self.read().await.map_or_else(|fault| Access::Refused(fault.0), |()| Access::Open))
        });
    }

    pub(super) async fn read(self) -> Result<(), database::Fault> {
        let (stored, cards) = (database::all(ENTRIES).await?, database::all(CARDS).await?);
        let mut entries: Vec<Entry> =
            stored.iter().filter_map(|(_, text)| versioned::read(text).ok()).collect();
        let schedules: Schedules =
            cards.iter().filter_map(|(key, text)| Some((key.clone(), versioned::read(text).ok()?))).collect();
        let unreadable = stored.len() + cards.len() - entries.len() - schedules.len();
        if unreadable > 0 {
            report(format!(
                "{} of your library could not be read. They stay stored, and go into backups.",
                text::count(unreadable, "record")
            ));
        }
        sort(&mut entries);
        self.entries.set(entries);
        self.schedules.set(schedules);
        Ok(())
    }

    pub fn entry(self, id: &str) -> Option<Entry> {
        self.entries.read_untracked().iter().find(|entry| entry.id == id).cloned()
    }

    pub async fn game(self, id: &str) -> Result<Game, String> {
        let text = database::get(GAMES, id)
            .await
            .map_err(|fault| fault.0)?
            .ok_or("This game is not in this browser's library.")?;
        let entry = pgn::Reader::new(&text).next().ok_or("This stored game is empty.")?;
        entry.game.map_err(|error| format!("This stored game is damaged: {error}."))
    }

    pub async fn stored_review(self, game: &Game) -> Option<String> {
        database::get(REVIEWS, &id_of(game)).await.ok()?
    }

    /// Returns how many of `games` were new.
    pub async fn add(self, games: &[Game]) -> Option<usize> {
        while self.access.get_untracked() == Access::Opening {
            TimeoutFuture::new(20).await;
        }
        let names: Vec<String> =
            Site::ALL.into_iter().filter_map(storage::remembered_name).chain(["You".into()]).collect();
        let (mut new, mut changes) = (Vec::<Entry>::new(), Vec::new());
        for game in games.iter().filter(|game| game.end() != Game::ROOT) {
            let entry = Entry::new(game, &names);
            if !self.entries.read_untracked().iter().chain(&new).any(|known| known.id == entry.id) {
                changes.extend([record(&entry), (GAMES, entry.id.clone(), Some(pgn::write(game)))]);
                new.push(entry);
            }
        }
        write(&changes).await?;
        let count = new.len();
        self.entries.update(|entries| {
            new.retain(|entry| entries.iter().all(|known| known.id != entry.id));
            entries.append(&mut new);
            sort(entries);
        });
        Some(count)
    }

    /// Adds those of `rows` that can be reviewed.
    pub async fn add_listed(self, rows: &[Listing]) -> Option<usize> {
        let mut count = 0;
        for batch in rows.chunks(BATCH) {
            count += self.add(&batch.iter().filter_map(|row| row.game().ok()).collect::<Vec<_>>()).await?;
            breathe().await;
        }
        database::ask_to_persist();
        Some(count)
    }

    pub async fn record_review(self, review: &Review) -> Option<()> {
        self.add(std::slice::from_ref(&review.game)).await?;
        self.record_review_of(&id_of(&review.game), review).await
    }

    /// Does nothing if the game has been deleted meanwhile.
    pub(super) async fn record_review_of(self, id: &str, review: &Review) -> Option<()> {
        let Some(mut entry) = self.entry(id) else { return Some(()) };
        entry.digest(review);
        write(&[record(&entry), (REVIEWS, id.into(), Some(review.save()))]).await?;
        self.replace(entry);
        Some(())
    }

    /// Says which side the owner played.
    pub async fn set_side(self, id: &str, white: Option<bool>) -> Option<()> {
        let entry = Entry { white, ..self.entry(id)? };
        write(&[record(&entry)]).await?;
        self.replace(entry);
        Some(())
    }

    pub async fn delete(self, id: &str) -> Option<()> {
        let cards: Vec<String> =
            self.schedules.read_untracked().keys().filter(|key| key.starts_with(id)).cloned().collect();
        let game = [ENTRIES, GAMES, REVIEWS].map(|store| (store, id.to_string(), None));
        write(&game.into_iter().chain(cards.into_iter().map(|key| (CARDS, key, None))).collect::<Vec<_>>())
            .await?;
        self.entries.write().retain(|entry| entry.id != id);
        self.schedules.write().retain(|key, _| !key.starts_with(id));
        Some(())
    }

    /// Records an attempt at a card, and returns when it is due again.
    pub async fn record_attempt(self, key: String, solved: bool) -> Option<Schedule> {
        let schedule = Schedule::after(self.schedules.read_untracked().get(&key).copied(), solved, now_ms());
        write(&[(CARDS, key.clone(), Some(versioned::write(&schedule)))]).await?;
        self.schedules.write().insert(key, schedule);
        Some(schedule)
    }

    fn replace(self, entry: Entry) {
        if let Some(known) = self.entries.write().iter_mut().find(|known| known.id == entry.id) {
            *known = entry;
        }
    }
}

fn record(entry: &Entry) -> Change {
    (ENTRIES, entry.id.clone(), Some(versioned::write(entry)))
}

async fn write(changes: &[Change]) -> Option<()> {
    database::write(changes).await.map_err(|fault| report(fault.0)).ok()
}

fn sort(entries: &mut [Entry]) {
    entries.sort_by(|a, b| (&b.date, &b.time).cmp(&(&a.date, &a.time)));
}
