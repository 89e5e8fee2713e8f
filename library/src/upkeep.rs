//! Opening a library: its first profile, what an older version has left, and old deletions.

use crate::cards::DAY_MS;
use crate::collections::{Collection, Item};
use crate::entry::Summary;
use crate::games::BATCH;
use crate::store::{Table, Transaction};
use crate::{Account, Analysis, Catalog, Entry, GameId, Library, Profile, ProfileId, Result};
use serde_json::Value;
use std::collections::{BTreeMap, BTreeSet};
use whiteout_game::import::Site;

/// How long a deleted game, analysis or collection, or a removed profile, can be brought back.
pub const DAYS_TO_UNDO: u64 = 30;

/// The keys and values of the browser's local storage, without the site's prefix.
pub type Local = BTreeMap<String, String>;

/// The accounts of the owner from before there were profiles.
///
/// The remembered name of a site was whoever had last been looked up. Only a name that has been
/// synced was given as the player's own.
pub(crate) fn first_profile(local: &Local, now: u64) -> Profile {
    let mut profile = Profile::new(ProfileId::first(), now);
    for site in Site::ALL {
        let prefix = format!("synced.{}.", site.name());
        let synced: Vec<&str> = local.keys().filter_map(|key| key.strip_prefix(&prefix)).collect();
        let name = match (local.get(&format!("name.{}", site.name())), &synced[..]) {
            (Some(name), _) if synced.contains(&name.to_lowercase().as_str()) => name,
            // An empty name is one that the player has cleared.
            (Some(name), [only]) if !name.is_empty() => *only,
            _ => continue,
        };
        if let Ok(account) = Account::new(site, name) {
            profile.link(&account).set(true, 0);
        }
    }
    profile
}

fn is_final(deleted_at: Option<u64>, now: u64) -> bool {
    deleted_at.is_some_and(|at| now.saturating_sub(at) > DAYS_TO_UNDO * DAY_MS)
}

impl Entry {
    /// Whether every profile that has saved it has let it go for good.
    fn is_abandoned(&self, profiles: &[Profile], now: u64) -> bool {
        let is_erased = |id: &ProfileId| profiles.iter().any(|profile| profile.id == *id && profile.erased);
        self.claims.iter().all(|(id, claim)| is_final(claim.deleted_at, now) || is_erased(id))
    }

    fn needs_upkeep(&self, profiles: &[Profile], now: u64) -> bool {
        !self.erased && (self.summary.edition < Summary::EDITION || self.is_abandoned(profiles, now))
    }
}

impl Library {
    /// Makes the first profile if there is none. Any number of tabs may do so at once.
    pub async fn open(&self, local: &Local) -> Result<()> {
        let (id, origin) = (ProfileId::first(), self.unique_name());
        let is_new = self
            .transaction(async |tx| {
                let is_new = tx.text(Table::Profiles.key(&id)).await?.is_none();
                if is_new {
                    let mut profile = first_profile(local, tx.now);
                    profile.origins.insert(origin.clone());
                    tx.put(id.as_str(), &profile);
                }
                Ok(is_new)
            })
            .await?;
        // Version 1 kept its queue in local storage, and reviewed every game.
        let queue = local.get("queue").and_then(|text| serde_json::from_str::<Value>(text).ok());
        if let Some(queue) = queue.filter(|queue| is_new && queue["total"].as_u64() > Some(0)) {
            self.tidy(&self.catalog().await?).await?;
            self.queue_latest(&id, usize::MAX).await?;
            self.pause_queue(&id, queue["paused"] == true).await?;
        }
        Ok(())
    }

    /// Brings old summaries up to date, and erases what was deleted too long ago to be brought back.
    /// `catalog` only says where to look. Stopping halfway does no harm.
    pub async fn tidy(&self, catalog: &Catalog) -> Result<()> {
        let mut profiles: Vec<Profile> = catalog.profiles.values().cloned().collect();
        for profile in &mut profiles {
            if !profile.erased && is_final(profile.removed_at, self.now()) {
                profile.erased = self.transaction(async |tx| tx.erase_profile(&profile.id).await).await?;
            }
        }
        let due = catalog.entries.values().filter(|entry| entry.needs_upkeep(&profiles, self.now()));
        for batch in due.map(|entry| &entry.id).collect::<Vec<_>>().chunks(BATCH) {
            self.transaction(async |tx| {
                let profiles = tx.profiles().await?;
                let keys = batch.iter().flat_map(|id| [Table::Entries.key(id), Table::Games.key(id)]);
                tx.prefetch(keys.collect()).await?;
                for id in batch {
                    tx.tidy_game(id, &profiles).await?;
                }
                Ok(())
            })
            .await?;
        }
        let analyses = catalog.analyses.values().map(|analysis| analysis.deleted_at);
        let mut deletions =
            analyses.chain(catalog.collections.values().map(|collection| collection.deleted_at));
        if deletions.any(|deleted_at| is_final(deleted_at, self.now())) {
            self.transaction(async |tx| tx.erase_studies().await).await?;
        }
        Ok(())
    }
}

impl Transaction {
    /// An analysis goes with the last collection that held it.
    async fn erase_studies(&mut self) -> Result<()> {
        let (mut orphans, mut held) = (BTreeSet::new(), BTreeSet::new());
        for key in self.names(Table::Collections, "").await? {
            let Ok(Some(collection)) = self.get::<Collection>(&key).await else { continue };
            let (profile, is_erased) = (ProfileId::split(&key).0, is_final(collection.deleted_at, self.now));
            for item in &collection.items {
                if let Item::Analysis(id) = item {
                    if is_erased { &mut orphans } else { &mut held }.insert(profile.study_key(id));
                }
            }
            if is_erased {
                self.set_text(Table::Collections.key(key), None);
            }
        }
        for key in self.names(Table::Analyses, "").await? {
            let Ok(Some(analysis)) = self.get::<Analysis>(&key).await else { continue };
            if is_final(analysis.deleted_at, self.now) || (orphans.contains(&key) && !held.contains(&key)) {
                self.set_text(Table::Analyses.key(key), None);
            }
        }
        Ok(())
    }

    async fn tidy_game(&mut self, id: &GameId, profiles: &[Profile]) -> Result<()> {
        let Ok(mut entry) = self.entry(id).await else { return Ok(()) };
        if entry.summary.edition < Summary::EDITION {
            match self.game(id).await {
                Ok(game) => entry.describe(&game),
                Err(_) => entry.summary.edition = Summary::EDITION,
            }
        }
        if entry.is_abandoned(profiles, self.now) {
            let players =
                profiles.iter().filter(|profile| !profile.erased && entry.is_in_library_of(profile));
            let players: Vec<&Profile> = players.collect();
            for profile in &players {
                entry.claim(&profile.id);
            }
            if players.is_empty() {
                self.forget_cards(id, 0).await?;
                self.set_text(Table::Games.key(id), None);
                self.set_text(Table::Reviews.key(id), None);
                self.set_text(Table::Index.key(id), None);
                // The claims stay, so that a sync does not bring the game back.
                entry = Entry {
                    claims: entry.claims,
                    aliases: entry.aliases,
                    erased: true,
                    ..Entry::new(entry.id)
                };
            }
        }
        self.put(id.as_str(), &entry);
        Ok(())
    }

    /// Whether the profile is erased.
    async fn erase_profile(&mut self, id: &ProfileId) -> Result<bool> {
        let profile = self.get::<Profile>(id.as_str()).await?;
        let Some(profile) = profile.filter(|profile| is_final(profile.removed_at, self.now)) else {
            return Ok(false);
        };
        for table in
            [Table::Cards, Table::Puzzles, Table::Queues, Table::Sync, Table::Analyses, Table::Collections]
        {
            for name in self.names(table, &id.key("")).await? {
                if ProfileId::split(&name).0 == *id {
                    self.set_text(table.key(name), None);
                }
            }
        }
        let mut erased = Profile::new(id.clone(), 0);
        (erased.removed_at, erased.erased) = (profile.removed_at, true);
        self.put(id.as_str(), &erased);
        Ok(true)
    }
}
