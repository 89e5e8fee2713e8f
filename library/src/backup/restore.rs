//! Merging a backup into the library. Nothing that is there is lost, and doing it twice adds nothing.

use super::file::{BackupError, Line, Reader};
use super::profiles::ProfileMap;
use crate::cards::{self, History};
use crate::collections::{Collection, Item};
use crate::games::{self, BATCH};
use crate::puzzles::Solver;
use crate::store::{Key, Record, Table, Transaction};
use crate::{
    Analysis, Entry, Error, GameId, Library, Local, Profile, ProfileId, Result, reviews, upkeep, versioned,
};
use futures::AsyncBufRead;
use std::collections::BTreeMap;
use std::ops::AddAssign;

/// What is known of a file once all of it has been checked: all but its games, reviews and training.
pub struct Backup {
    pub local: Local,
    profiles: Vec<Profile>,
    entries: BTreeMap<GameId, Entry>,
    lines: usize,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Restored {
    /// With those that had been deleted here.
    pub new_games: usize,
    /// Games that were here, and have gained notes or moves.
    pub merged_games: usize,
    pub new_profiles: usize,
    /// Records that could not be merged, since one of the two copies cannot be read.
    pub unreadable: usize,
}

impl AddAssign for Restored {
    fn add_assign(&mut self, other: Self) {
        self.new_games += other.new_games;
        self.merged_games += other.merged_games;
        self.new_profiles += other.new_profiles;
        self.unreadable += other.unreadable;
    }
}

/// Where a game of the backup has gone.
#[derive(Clone)]
struct Placed {
    id: GameId,
    /// How many of its first moves are those of the stored game, unless all are.
    shared_plies: Option<usize>,
}

impl Backup {
    /// Reads the whole file, and changes nothing.
    pub async fn check(file: impl AsyncBufRead + Unpin) -> Result<Self, BackupError> {
        let mut backup =
            Self { local: Local::new(), profiles: Vec::new(), entries: BTreeMap::new(), lines: 0 };
        let mut reader = Reader::new(file).await?;
        while let Some(Line { table, key, value }) = reader.next().await? {
            backup.lines += 1;
            match table {
                None => _ = backup.local.insert(key, value),
                Some(Table::Profiles) => {
                    backup
                        .profiles
                        .extend(versioned::read::<Profile>(&value).ok().filter(|read| !read.erased));
                }
                // An entry that cannot be read is made anew from its game.
                Some(Table::Entries) => {
                    backup
                        .entries
                        .extend(versioned::read(&value).ok().map(|entry| (key.as_str().into(), entry)));
                }
                Some(_) => {}
            }
        }
        if backup.profiles.is_empty() {
            backup.profiles.push(upkeep::first_profile(&backup.local, 0));
        }
        Ok(backup)
    }
}

impl Library {
    /// Merges in `file`, which `backup` has checked. `on_progress` is told the share that is done.
    /// Stopping halfway leaves a sound library, and restoring again finishes the work.
    pub async fn restore(
        &self,
        backup: &Backup,
        file: impl AsyncBufRead + Unpin,
        current: &ProfileId,
        on_progress: impl Fn(f64),
    ) -> Result<Restored> {
        let mut reader = Reader::new(file).await?;
        let (profiles, new_profiles) = self.restore_profiles(&backup.profiles, current).await?;
        let (mut placed, mut restored, mut done) =
            (BTreeMap::new(), Restored { new_profiles, ..Restored::default() }, 0);
        loop {
            let mut lines = Vec::new();
            while lines.len() < BATCH
                && let Some(line) = reader.next().await?
            {
                lines.push(line);
            }
            if lines.is_empty() {
                return Ok(restored);
            }
            let work = async |tx: &mut Transaction| {
                let (earlier, counts) = (&placed, Restored::default());
                let mut merger =
                    Merger { tx, backup, profiles: &profiles, earlier, placed: BTreeMap::new(), counts };
                merger.merge_all(&lines).await?;
                Ok((merger.placed, merger.counts))
            };
            let (more, counts) = self.transaction(work).await?;
            placed.extend(more);
            restored += counts;
            done += lines.len();
            on_progress(done as f64 / backup.lines as f64);
        }
    }
}

/// One transaction's share of a restore.
struct Merger<'a> {
    tx: &'a mut Transaction,
    backup: &'a Backup,
    profiles: &'a ProfileMap,
    /// By the game's id in the backup: from earlier transactions, and from this one.
    earlier: &'a BTreeMap<GameId, Placed>,
    placed: BTreeMap<GameId, Placed>,
    counts: Restored,
}

impl Merger<'_> {
    async fn merge_all(&mut self, lines: &[Line]) -> Result<()> {
        let likely_keys = |line: &Line| -> Vec<Key> {
            match line.table {
                Some(Table::Games) => vec![Table::Aliases, Table::Entries, Table::Games],
                Some(Table::Reviews) => vec![Table::Entries, Table::Reviews],
                table => table.into_iter().filter(|&table| table != Table::Entries).collect(),
            }
            .into_iter()
            .map(|table| table.key(&line.key))
            .collect()
        };
        self.tx.prefetch(lines.iter().flat_map(likely_keys).collect()).await?;
        for Line { table, key, value } in lines {
            let result = match table {
                Some(Table::Entries) => self.erased_game(&key.as_str().into()).await,
                Some(Table::Games) => self.game(&key.as_str().into(), value).await,
                Some(Table::Reviews) => self.review(&key.as_str().into(), value).await,
                Some(Table::Cards) => self.card(key, value).await,
                Some(Table::Puzzles) => self.merge_own(key, value, Solver::merge).await,
                Some(Table::Analyses) => self.analysis(key, value).await,
                Some(Table::Collections) => self.collection(key, value).await,
                _ => Ok(()),
            };
            match result {
                Err(Error::Unreadable(_) | Error::DamagedGame) => self.counts.unreadable += 1,
                Err(Error::NoSuchGame | Error::NoSuchProfile) => {}
                result => result?,
            }
        }
        Ok(())
    }

    fn place(&self, id: &GameId) -> Result<Placed> {
        self.placed.get(id).or(self.earlier.get(id)).cloned().ok_or(Error::NoSuchGame)
    }

    /// The stored entry of the same game, under any of its names.
    async fn counterpart(&mut self, theirs: &Entry) -> Result<Option<Entry>> {
        for name in std::iter::once(&theirs.id).chain(&theirs.aliases) {
            if let Some(id) = self.tx.resolve(name).await? {
                return self.tx.get(id.as_str()).await;
            }
        }
        Ok(None)
    }

    /// A game deleted for good stays known as such, so that a sync does not bring it back.
    async fn erased_game(&mut self, id: &GameId) -> Result<()> {
        if let Some(theirs) = self.backup.entries.get(id).filter(|entry| entry.erased)
            && self.counterpart(theirs).await?.is_none()
        {
            let mut entry = Entry { erased: true, ..Entry::new(id.clone()) };
            self.merge_claims(&mut entry, theirs);
            self.tx.put(id.as_str(), &entry);
        }
        Ok(())
    }

    async fn game(&mut self, id: &GameId, text: &str) -> Result<()> {
        let theirs = self.backup.entries.get(id).cloned().unwrap_or_else(|| {
            let mut entry = Entry::new(id.clone());
            entry.claim(&self.backup.profiles[0].id);
            entry
        });
        let blank = || Entry { erased: true, ..Entry::new(id.clone()) };
        let mut entry = self.counterpart(&theirs).await?.unwrap_or_else(blank);
        let (revision, was_erased) = (entry.revision, entry.erased);
        let shared_plies = self.merge_text(&mut entry, &theirs, text).await?;
        let is_changed = entry.revision != revision;
        entry.summary.site = entry.summary.site.or(theirs.summary.site);
        for name in std::iter::once(&theirs.id).chain(&theirs.aliases) {
            self.tx.add_alias(&mut entry, name.clone()).await?;
        }
        if self.merge_claims(&mut entry, &theirs) {
            self.counts.new_games += 1;
        } else if is_changed && !was_erased {
            self.counts.merged_games += 1;
        }
        self.tx.put(entry.id.as_str(), &entry);
        self.placed.insert(id.clone(), Placed { id: entry.id, shared_plies });
        Ok(())
    }

    /// Gives the stored game the notes of `text`, and its moves if they are the later ones.
    /// Returns [`Placed::shared_plies`].
    async fn merge_text(&mut self, entry: &mut Entry, theirs: &Entry, text: &str) -> Result<Option<usize>> {
        let stored = self.tx.text(Table::Games.key(&entry.id)).await?;
        if stored.as_deref() == Some(text) {
            return Ok(None);
        }
        let copy = match games::parse(text) {
            Err(_) if stored.is_none() => {
                self.counts.unreadable += 1;
                self.tx.set_text(Table::Games.key(&entry.id), Some(text.into()));
                (entry.summary, entry.erased) = (theirs.summary.clone(), false);
                return Ok(None);
            }
            copy => copy?,
        };
        let Some(ours) = stored.and_then(|stored| games::parse(&stored).ok()) else {
            self.tx.write_game(entry, &copy).await?;
            // An older version's text stays as it wrote it.
            self.tx.set_text(Table::Games.key(&entry.id), Some(text.into()));
            entry.moves_changed_at = theirs.moves_changed_at;
            return Ok(None);
        };
        let moves_changed_at = entry.moves_changed_at.max(theirs.moves_changed_at);
        let (mut merged, mut shared_plies) = (ours.clone(), None);
        if crate::id::moves(&ours) == crate::id::moves(&copy) {
            _ = merged.merge(&copy);
        } else if theirs.moves_changed_at > entry.moves_changed_at {
            merged = copy;
            games::carry_over(&ours, &mut merged);
        } else {
            games::carry_over(&copy, &mut merged);
            shared_plies = Some(games::shared_plies(&ours, &copy));
        }
        if merged != ours {
            self.tx.write_game(entry, &merged).await?;
        }
        entry.moves_changed_at = moves_changed_at;
        Ok(shared_plies)
    }

    /// The later word on the side wins, and a game that either side still has is kept.
    /// Returns whether it has come into anybody's library.
    fn merge_claims(&self, entry: &mut Entry, theirs: &Entry) -> bool {
        let mut has_arrived = false;
        for (profile, claim) in &theirs.claims {
            let Some(profile) = self.profiles.get(profile) else { continue };
            let deleted_here = entry.claims.get(profile).map(|ours| ours.deleted_at);
            has_arrived |= deleted_here != Some(None) && claim.deleted_at.is_none();
            let ours = entry.claim(profile);
            ours.side.merge(&claim.side);
            ours.deleted_at = claim.deleted_at.and(deleted_here.unwrap_or(claim.deleted_at));
        }
        has_arrived
    }

    async fn review(&mut self, id: &GameId, saved: &str) -> Result<()> {
        let place = self.place(id)?;
        let (mut entry, key) = (self.tx.entry(&place.id).await?, Table::Reviews.key(&place.id));
        let stored = self.tx.text(key.clone()).await?;
        if place.shared_plies.is_none()
            && stored.is_none_or(|stored| reviews::rank(saved) > reviews::rank(&stored))
        {
            let theirs = self.backup.entries.get(id);
            entry.review = theirs.and_then(|theirs| theirs.review.clone());
            entry.book_opening = theirs.and_then(|theirs| theirs.book_opening.clone());
            self.tx.put(place.id.as_str(), &entry);
            self.tx.set_text(key, Some(saved.into()));
        }
        Ok(())
    }

    async fn card(&mut self, key: &str, text: &str) -> Result<()> {
        let (profile, name) = ProfileId::split(key);
        // A repertoire's cards belong to no game.
        let Some((game, ply)) = name.split_once(':') else {
            return self.merge_own(key, text, History::merge).await;
        };
        let (place, ply) = (self.place(&game.into())?, ply.parse::<u32>().map_err(|_| Error::NoSuchGame)?);
        match self.profiles.get(&profile) {
            Some(profile) if place.shared_plies.is_none_or(|shared| ply as usize <= shared) => {
                self.merge_record(&cards::key(profile, &place.id, ply), text, History::merge).await
            }
            _ => Ok(()),
        }
    }

    /// The key here of a record that belongs to a profile of the backup.
    fn own_key(&self, key: &str) -> Result<String> {
        let (profile, name) = ProfileId::split(key);
        Ok(self.profiles.get(&profile).ok_or(Error::NoSuchProfile)?.key(name))
    }

    async fn merge_own<R: Record>(&mut self, key: &str, text: &str, merge: fn(&mut R, R)) -> Result<()> {
        self.merge_record(&self.own_key(key)?, text, merge).await
    }

    async fn analysis(&mut self, key: &str, text: &str) -> Result<()> {
        let (key, mut analysis) = (self.own_key(key)?, versioned::read::<Analysis>(text)?);
        if let Some(mut ours) = self.tx.get::<Analysis>(&key).await?.filter(|ours| *ours != analysis) {
            ours.merge(analysis)?;
            analysis = ours;
        }
        self.tx.put(&key, &analysis);
        Ok(())
    }

    async fn collection(&mut self, key: &str, text: &str) -> Result<()> {
        let mut collection: Collection = versioned::read(text)?;
        for item in &mut collection.items {
            if let Item::Game(id) = item
                && let Ok(place) = self.place(id)
            {
                *id = place.id;
            }
        }
        self.merge_own(key, &versioned::write(&collection), Collection::merge).await
    }

    async fn merge_record<R: Record>(&mut self, name: &str, text: &str, merge: fn(&mut R, R)) -> Result<()> {
        match self.tx.get::<R>(name).await? {
            None => self.tx.set_text(R::TABLE.key(name), Some(text.into())),
            Some(mut ours) => {
                merge(&mut ours, versioned::read(text)?);
                self.tx.put(name, &ours);
            }
        }
        Ok(())
    }
}
