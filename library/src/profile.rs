//! The people who share a library, and their accounts.

use crate::stamped::Stamped;
use crate::store::{Record, Table, Transaction};
use crate::versioned::Versioned;
use crate::{Error, Library, ProfileId, Result};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use whiteout_game::import::{Site, is_name};

pub(crate) const LONGEST_NAME: usize = 30;

/// A name on one site. It says nothing about the other site.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Account {
    pub site: Site,
    pub name: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Profile {
    pub id: ProfileId,
    /// Empty until the player gives one.
    pub(crate) name: Stamped<String>,
    /// Every account that has been linked, and whether it still is.
    links: Vec<(Account, Stamped<bool>)>,
    /// A unique name from each device that it was made on, by which backups recognise it.
    pub(crate) origins: BTreeSet<String>,
    pub(crate) created_at: u64,
    pub(crate) removed_at: Option<u64>,
    /// Whether it is too late to undo its removal.
    pub(crate) erased: bool,
}

impl Versioned for Profile {}

impl Record for Profile {
    const TABLE: Table = Table::Profiles;
}

impl Account {
    /// From a name as people type it.
    pub fn new(site: Site, name: &str) -> Result<Self> {
        let name = name.trim().trim_start_matches('@');
        if is_name(name) { Ok(Self { site, name: name.into() }) } else { Err(Error::BadAccountName(site)) }
    }

    /// Both sites ignore case.
    pub fn is(&self, site: Site, name: &str) -> bool {
        self.site == site && self.name.eq_ignore_ascii_case(name)
    }
}

impl Profile {
    pub(crate) fn new(id: ProfileId, now: u64) -> Self {
        Self {
            id,
            name: Stamped::default(),
            links: Vec::new(),
            origins: BTreeSet::new(),
            created_at: now,
            removed_at: None,
            erased: false,
        }
    }

    /// The name that it was given, or else its first account's.
    pub fn name(&self) -> Option<&str> {
        match self.name.value.as_str() {
            "" => self.accounts().next().map(|account| account.name.as_str()),
            name => Some(name),
        }
    }

    /// What to call it in a list.
    pub fn title(&self) -> &str {
        self.name().unwrap_or("Me")
    }

    pub fn accounts(&self) -> impl Iterator<Item = &Account> {
        self.links.iter().filter(|(_, linked)| linked.value).map(|(account, _)| account)
    }

    pub fn has_account(&self, site: Site, name: &str) -> bool {
        self.accounts().any(|account| account.is(site, name))
    }

    pub fn is_removed(&self) -> bool {
        self.removed_at.is_some()
    }

    pub(crate) fn link(&mut self, account: &Account) -> &mut Stamped<bool> {
        let known = self.links.iter().position(|(known, _)| known.is(account.site, &account.name));
        let index = known.unwrap_or_else(|| {
            self.links.push((account.clone(), Stamped::default()));
            self.links.len() - 1
        });
        &mut self.links[index].1
    }

    /// Takes the later name and the later word on each account from another device's copy.
    pub(crate) fn merge(&mut self, other: &Self) {
        self.name.merge(&other.name);
        self.origins.extend(other.origins.iter().cloned());
        for (account, linked) in &other.links {
            self.link(account).merge(linked);
        }
    }
}

impl Transaction {
    /// The readable profiles, removed ones too.
    pub(crate) async fn profiles(&mut self) -> Result<Vec<Profile>> {
        let mut profiles = Vec::new();
        for name in self.names(Table::Profiles, "").await? {
            profiles.extend(self.get::<Profile>(&name).await.ok().flatten());
        }
        Ok(profiles)
    }

    /// A profile that has not been removed.
    pub(crate) async fn profile(&mut self, id: &ProfileId) -> Result<Profile> {
        self.get::<Profile>(id.as_str())
            .await?
            .filter(|profile| !profile.is_removed())
            .ok_or(Error::NoSuchProfile)
    }

    async fn check_name(&mut self, id: &ProfileId, name: &str) -> Result<String> {
        let name = name.split_whitespace().collect::<Vec<_>>().join(" ");
        let has_it = |other: &Profile| {
            other.id != *id && !other.is_removed() && other.title().to_lowercase() == name.to_lowercase()
        };
        if !(1..=LONGEST_NAME).contains(&name.chars().count()) {
            Err(Error::BadProfileName)
        } else if self.profiles().await?.iter().any(has_it) {
            Err(Error::NameTaken(name))
        } else {
            Ok(name)
        }
    }
}

impl Library {
    pub async fn profile(&self, id: &ProfileId) -> Result<Profile> {
        self.transaction(async |tx| tx.profile(id).await).await
    }

    pub async fn add_profile(&self, name: &str) -> Result<ProfileId> {
        let id = ProfileId::from(self.unique_name().as_str());
        self.transaction(async |tx| {
            let mut profile = Profile::new(id.clone(), tx.now);
            profile.origins.insert(id.to_string());
            profile.name.set(tx.check_name(&id, name).await?, tx.now);
            tx.put(id.as_str(), &profile);
            Ok(id.clone())
        })
        .await
    }

    pub async fn rename_profile(&self, id: &ProfileId, name: &str) -> Result<()> {
        self.transaction(async |tx| {
            let mut profile = tx.profile(id).await?;
            profile.name.set(tx.check_name(id, name).await?, tx.now);
            tx.put(id.as_str(), &profile);
            Ok(())
        })
        .await
    }

    /// It can be undone for [`crate::DAYS_TO_UNDO`] days.
    pub async fn remove_profile(&self, id: &ProfileId) -> Result<()> {
        self.transaction(async |tx| {
            let profile = Profile { removed_at: Some(tx.now), ..tx.profile(id).await? };
            if tx.profiles().await?.iter().all(|other| other.id == *id || other.is_removed()) {
                return Err(Error::LastProfile);
            }
            tx.put(id.as_str(), &profile);
            Ok(())
        })
        .await
    }

    pub async fn bring_back_profile(&self, id: &ProfileId) -> Result<()> {
        self.transaction(async |tx| {
            let profile = tx.get::<Profile>(id.as_str()).await?.filter(|profile| !profile.erased);
            tx.put(id.as_str(), &Profile { removed_at: None, ..profile.ok_or(Error::NoSuchProfile)? });
            Ok(())
        })
        .await
    }

    /// Only for the player's own word that the account is theirs. Its games become the profile's,
    /// including those that are stored already.
    pub async fn link_account(&self, id: &ProfileId, account: &Account) -> Result<()> {
        self.set_link(id, account, true).await
    }

    /// The account's games stay stored, as other people's.
    pub async fn unlink_account(&self, id: &ProfileId, account: &Account) -> Result<()> {
        self.set_link(id, account, false).await
    }

    async fn set_link(&self, id: &ProfileId, account: &Account, linked: bool) -> Result<()> {
        self.transaction(async |tx| {
            let mut profile = tx.profile(id).await?;
            if profile.has_account(account.site, &account.name) != linked {
                profile.link(account).set(linked, tx.now);
                tx.put(id.as_str(), &profile);
            }
            Ok(())
        })
        .await
    }
}
