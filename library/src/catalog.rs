//! The library in memory, without the games' texts. It follows the store, so it never shows what was not saved.

use crate::cards::History;
use crate::collections::Collection;
use crate::digest::Digest;
use crate::puzzles::{self, Solver};
use crate::queue::Queue;
use crate::store::{Cell, Key, Table};
use crate::versioned::{self, Versioned};
use crate::{Analysis, Entry, GameId, Profile, ProfileId, StudyId};
use std::cmp::Ordering;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use whiteout_core::Color;
use whiteout_game::tree::Outcome;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Catalog {
    pub(crate) profiles: BTreeMap<String, Profile>,
    pub(crate) entries: BTreeMap<String, Arc<Entry>>,
    pub(crate) cards: BTreeMap<String, History>,
    pub(crate) solvers: BTreeMap<String, Solver>,
    pub(crate) queues: BTreeMap<String, Queue>,
    pub(crate) analyses: BTreeMap<String, Arc<Analysis>>,
    pub(crate) collections: BTreeMap<String, Collection>,
    unreadable: BTreeSet<Key>,
}

/// A game as one profile sees it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Row {
    pub entry: Arc<Entry>,
    /// `None` in other people's games.
    pub side: Option<Color>,
    pub deleted: bool,
}

impl Catalog {
    pub(crate) const TABLES: [Table; 7] = [
        Table::Profiles,
        Table::Entries,
        Table::Cards,
        Table::Puzzles,
        Table::Queues,
        Table::Analyses,
        Table::Collections,
    ];

    /// Takes in what [`crate::Library::watch`] reports.
    pub fn apply(&mut self, cells: &[Cell]) {
        for (key, text) in cells {
            let (name, text) = (key.name.as_str(), text.as_deref());
            let is_readable = match key.table {
                Table::Profiles => update(&mut self.profiles, name, text, |profile| profile),
                Table::Entries => update(&mut self.entries, name, text, Arc::new),
                Table::Cards => update(&mut self.cards, name, text, |history| history),
                Table::Puzzles => update(&mut self.solvers, name, text, |solver| solver),
                Table::Queues => update(&mut self.queues, name, text, |queue| queue),
                Table::Analyses => update(&mut self.analyses, name, text, Arc::new),
                Table::Collections => update(&mut self.collections, name, text, |collection| collection),
                Table::Games | Table::Reviews | Table::Aliases | Table::Sync | Table::Index => continue,
            };
            if is_readable {
                self.unreadable.remove(key);
            } else {
                self.unreadable.insert(key.clone());
            }
        }
    }

    /// How many stored records are left out because they cannot be read.
    pub fn unreadable(&self) -> usize {
        self.unreadable.len()
    }

    /// Oldest first, with those whose removal can still be undone.
    pub fn profiles(&self) -> Vec<&Profile> {
        let mut profiles: Vec<_> = self.profiles.values().filter(|profile| !profile.erased).collect();
        profiles.sort_by_key(|profile| (profile.id != ProfileId::first(), profile.created_at));
        profiles
    }

    /// The profile `wanted`, or the oldest if that one is gone. A library that has not been read has a blank one.
    pub fn profile(&self, wanted: &ProfileId) -> Profile {
        let is_live = |profile: &&Profile| !profile.is_removed();
        let found = self.profiles.get(wanted.as_str()).filter(is_live);
        let found = found.or_else(|| self.profiles().into_iter().find(is_live));
        found.cloned().unwrap_or_else(|| Profile::new(ProfileId::first(), 0))
    }

    pub fn entry(&self, id: &GameId) -> Option<&Arc<Entry>> {
        self.entries.get(id.as_str()).filter(|entry| !entry.erased)
    }

    /// The game, if `profile` has it or can still bring it back.
    pub fn row(&self, profile: &Profile, id: &GameId) -> Option<Row> {
        Row::new(self.entry(id)?, profile)
    }

    /// The profile's library, newest first.
    pub fn games(&self, profile: &Profile) -> Vec<Row> {
        self.rows(profile, false)
    }

    /// The games that the profile can bring back, newest first.
    pub fn deleted_games(&self, profile: &Profile) -> Vec<Row> {
        self.rows(profile, true)
    }

    fn rows(&self, profile: &Profile, deleted: bool) -> Vec<Row> {
        let rows = self.entries.values().filter_map(|entry| Row::new(entry, profile));
        let mut rows: Vec<Row> = rows.filter(|row| row.deleted == deleted).collect();
        rows.sort_by(Row::newest_first);
        rows
    }

    pub fn solver(&self, profile: &ProfileId) -> Solver {
        self.solvers.get(&profile.key(puzzles::KEY)).cloned().unwrap_or_default()
    }
}

/// The records of `profile` in a table of studies.
pub(crate) fn studies<'a, R>(
    table: &'a BTreeMap<String, R>,
    profile: &'a ProfileId,
) -> impl Iterator<Item = (StudyId, &'a R)> {
    table.iter().filter_map(move |(key, record)| {
        let (owner, name) = ProfileId::split(key);
        Some((StudyId::parse(name).filter(|_| owner == *profile)?, record))
    })
}

/// Whether `text` could be read.
fn update<R: Versioned, V>(
    map: &mut BTreeMap<String, V>,
    name: &str,
    text: Option<&str>,
    wrap: fn(R) -> V,
) -> bool {
    let record = text.and_then(|text| versioned::read(text).ok());
    let is_readable = record.is_some() == text.is_some();
    match record {
        Some(record) => map.insert(name.into(), wrap(record)),
        None => map.remove(name),
    };
    is_readable
}

impl Row {
    fn new(entry: &Arc<Entry>, profile: &Profile) -> Option<Self> {
        entry.belongs_to(profile).then(|| Self {
            entry: entry.clone(),
            side: entry.side(profile),
            deleted: entry.is_deleted_by(&profile.id),
        })
    }

    pub(crate) fn newest_first(&self, other: &Self) -> Ordering {
        let (ours, theirs) = (&self.entry.summary, &other.entry.summary);
        (&theirs.date, &theirs.time).cmp(&(&ours.date, &ours.time))
    }

    /// Whether the game counts in the profile's insights, cards and review queue.
    pub fn counts(&self) -> bool {
        self.side.is_some() && !self.deleted && !self.entry.summary.practice
    }

    /// The profile's play, once a game that counts has been reviewed.
    pub fn own(&self) -> Option<&Digest> {
        Some(&self.entry.review.as_ref().filter(|_| self.counts())?[self.side?.index()])
    }

    pub fn opponent(&self) -> Option<&str> {
        Some(&self.entry.summary.players[(!self.side?).index()])
    }

    pub fn is_won(&self) -> bool {
        self.side.is_some_and(|side| self.entry.summary.outcome == Outcome::Win(side))
    }
}
