//! Games and analyses in an order, under a name.

use crate::catalog::studies;
use crate::games::Origin;
use crate::stamped::Stamped;
use crate::store::{Record, Table, Transaction};
use crate::versioned::Versioned;
use crate::{Analysis, Catalog, Error, GameId, Library, Profile, ProfileId, Result, Row, StudyId};
use serde::{Deserialize, Serialize};
use std::sync::Arc;
use whiteout_game::tree::{Game, Outcome};

pub const LONGEST_NAME: usize = 80;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Item {
    Game(GameId),
    Analysis(StudyId),
}

/// What an [`Item`] stands for.
#[derive(Clone, Debug, PartialEq)]
pub enum Content {
    Game(Row),
    Analysis(Arc<Analysis>),
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Collection {
    name: Stamped<String>,
    /// With those that have been deleted, which may come back.
    pub(crate) items: Vec<Item>,
    changed_at: u64,
    pub deleted_at: Option<u64>,
}

impl Versioned for Collection {}

impl Record for Collection {
    const TABLE: Table = Table::Collections;
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Change {
    Rename(String),
    /// At the end, unless they are there already.
    Add(Vec<Item>),
    /// The game stays in the library, and the analysis among the profile's.
    Remove(Item),
    /// Adds or moves the item so that it stands before another, or last.
    Place {
        item: Item,
        before: Option<Item>,
    },
    /// It can be undone for [`crate::DAYS_TO_UNDO`] days. Its analyses go with it, and its games stay.
    Delete,
    BringBack,
}

impl Collection {
    pub fn name(&self) -> &str {
        &self.name.value
    }

    pub fn holds(&self, item: &Item) -> bool {
        self.items.contains(item)
    }

    fn add(&mut self, items: impl IntoIterator<Item = Item>) {
        let mut known: std::collections::BTreeSet<Item> = self.items.iter().cloned().collect();
        self.items.extend(items.into_iter().filter(|item| known.insert(item.clone())));
    }

    fn apply(&mut self, change: &Change, now: u64) -> Result<()> {
        match change {
            Change::Rename(name) => {
                let name = name.split_whitespace().collect::<Vec<_>>().join(" ");
                if !(1..=LONGEST_NAME).contains(&name.chars().count()) {
                    return Err(Error::BadCollectionName);
                }
                self.name.set(name, now);
            }
            Change::Add(items) => self.add(items.iter().cloned()),
            Change::Remove(item) => self.items.retain(|other| other != item),
            Change::Place { item, before } => {
                self.items.retain(|other| other != item);
                let place = self.items.iter().position(|other| Some(other) == before.as_ref());
                self.items.insert(place.unwrap_or(self.items.len()), item.clone());
            }
            Change::Delete => self.deleted_at = Some(now),
            Change::BringBack => self.deleted_at = None,
        }
        self.changed_at = now;
        Ok(())
    }

    /// Keeps the items of both copies, in the order of the later one. One that either still has is kept.
    pub(crate) fn merge(&mut self, mut other: Self) {
        if other.changed_at > self.changed_at {
            std::mem::swap(self, &mut other);
        }
        self.name.merge(&other.name);
        self.deleted_at = other.deleted_at.and(self.deleted_at);
        self.add(other.items);
    }
}

impl Catalog {
    /// By name. With the deleted ones.
    pub fn collections(&self, profile: &ProfileId) -> Vec<(StudyId, Collection)> {
        let mut all: Vec<_> =
            studies(&self.collections, profile).map(|(id, found)| (id, found.clone())).collect();
        all.sort_by_key(|(_, collection)| collection.name().to_lowercase());
        all
    }

    /// Deleted or not.
    pub fn collection(&self, profile: &ProfileId, id: &StudyId) -> Option<&Collection> {
        self.collections.get(&profile.study_key(id))
    }

    /// The items of `collection` that have not been deleted.
    pub fn contents(&self, profile: &Profile, collection: &Collection) -> Vec<(Item, Content)> {
        let content = |item: &Item| match item {
            Item::Game(id) => self.row(profile, id).filter(|row| !row.deleted).map(Content::Game),
            Item::Analysis(id) => {
                let analysis =
                    self.analysis(&profile.id, id).filter(|analysis| analysis.deleted_at.is_none());
                analysis.cloned().map(Content::Analysis)
            }
        };
        collection.items.iter().filter_map(|item| Some((item.clone(), content(item)?))).collect()
    }
}

impl Transaction {
    async fn change_collection(&mut self, profile: &ProfileId, id: &StudyId, change: &Change) -> Result<()> {
        let key = profile.study_key(id);
        let mut collection = self.get::<Collection>(&key).await?.ok_or(Error::NoSuchCollection)?;
        collection.apply(change, self.now)?;
        self.put(&key, &collection);
        Ok(())
    }
}

impl Library {
    pub async fn add_collection(&self, profile: &ProfileId, name: &str) -> Result<StudyId> {
        let id = StudyId::of_text(&self.unique_name());
        self.transaction(async |tx| {
            let mut collection = Collection::default();
            collection.apply(&Change::Rename(name.into()), tx.now)?;
            tx.put(&profile.study_key(&id), &collection);
            Ok(id.clone())
        })
        .await
    }

    pub async fn change_collection(&self, profile: &ProfileId, id: &StudyId, change: &Change) -> Result<()> {
        self.transaction(async |tx| tx.change_collection(profile, id, change).await).await
    }

    /// Adds `games` in one transaction. Those that were played to a result join the library's games, and the
    /// others become analyses. Doing it again adds nothing.
    pub async fn fill_collection(&self, profile: &ProfileId, id: &StudyId, games: &[Game]) -> Result<()> {
        let is_played = |game: &Game| game.outcome != Outcome::Unknown && game.end() != Game::ROOT;
        let played: Vec<Game> = games.iter().filter(|game| is_played(game)).cloned().collect();
        self.transaction(async |tx| {
            let (mut added, mut items) =
                (tx.add_games(profile, &played, Origin::Import).await?.into_iter(), Vec::new());
            for game in games {
                if is_played(game) {
                    items.extend(added.next().map(|(id, _)| Item::Game(id)));
                    continue;
                }
                let mut game = game.clone();
                game.remove_review();
                let analysis = Analysis::new(&game, tx.now);
                let name = StudyId::of_text(&format!("{id} {}", analysis.pgn));
                let key = profile.study_key(&name);
                let known = tx.get::<Analysis>(&key).await?;
                tx.put(&key, &Analysis { deleted_at: None, ..known.unwrap_or(analysis) });
                items.push(Item::Analysis(name));
            }
            tx.change_collection(profile, id, &Change::Add(items)).await
        })
        .await
    }

    /// Gives `write` the PGN of `contents`, piece by piece.
    pub async fn export_contents(
        &self,
        contents: &[(Item, Content)],
        mut write: impl FnMut(&str),
    ) -> Result<()> {
        let is_game = |entry: &(Item, Content)| matches!(entry.0, Item::Game(_));
        for run in contents.chunk_by(|a, b| is_game(a) && is_game(b)) {
            let mut ids = Vec::new();
            for (_, content) in run {
                match content {
                    Content::Game(row) => ids.push(row.entry.id.clone()),
                    Content::Analysis(analysis) => write(&analysis.pgn),
                }
            }
            self.export_games(&ids, &mut write).await?;
        }
        Ok(())
    }
}
