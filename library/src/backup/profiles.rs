//! Which profile here each profile of a backup is.

use crate::store::Transaction;
use crate::{Library, Profile, ProfileId, Result};
use std::collections::BTreeMap;

/// From a profile's id in the backup to its id here.
pub type ProfileMap = BTreeMap<ProfileId, ProfileId>;

/// Whether a profile here is the same person as one of the backup.
type Test<'a> = &'a dyn Fn(&Profile, &Profile) -> bool;

impl Profile {
    fn has_origin_of(&self, other: &Self) -> bool {
        !self.origins.is_disjoint(&other.origins)
    }

    /// Whether both have a name, and it is the same.
    fn is_namesake(&self, other: &Self) -> Option<bool> {
        let [ours, theirs] = [self, other].map(|profile| profile.name.value.to_lowercase());
        (!ours.is_empty() && !theirs.is_empty()).then_some(ours == theirs)
    }

    fn looks_like(&self, other: &Self) -> bool {
        let shares_account = || self.accounts().any(|account| other.has_account(account.site, &account.name));
        self.is_namesake(other).unwrap_or_else(shares_account)
    }

    /// Whether nothing says that they are two people.
    fn could_be(&self, other: &Self) -> bool {
        let shares_site = self.accounts().any(|ours| other.accounts().any(|theirs| ours.site == theirs.site));
        self.is_namesake(other).is_none() && !shares_site
    }
}

impl Library {
    /// Merges each of `theirs` into the same person's profile, or else adds it. An unknown first profile
    /// is taken for ours unless its name or an account says otherwise; for `current` if it comes alone.
    /// Also returns how many were added.
    pub(super) async fn restore_profiles(
        &self,
        theirs: &[Profile],
        current: &ProfileId,
    ) -> Result<(ProfileMap, usize)> {
        let heir = if theirs.len() == 1 { current.clone() } else { ProfileId::first() };
        let is_heir = |ours: &Profile, theirs: &Profile| {
            theirs.id == ProfileId::first() && ours.id == heir && ours.could_be(theirs)
        };
        self.transaction(async |tx| {
            let (ours, mut map) = (tx.profiles().await?, ProfileMap::new());
            let tests: [Test; 3] = [
                &Profile::has_origin_of,
                &|ours, theirs| !ours.is_removed() && ours.looks_like(theirs),
                &|ours, theirs| !ours.is_removed() && is_heir(ours, theirs),
            ];
            for is_same in tests {
                for profile in theirs {
                    let is_free = |ours: &&Profile| map.values().all(|taken| *taken != ours.id);
                    let found = ours.iter().filter(is_free).find(|ours| is_same(ours, profile));
                    if let Some(found) = found.filter(|_| !map.contains_key(&profile.id)) {
                        merge(tx, found.clone(), profile);
                        map.insert(profile.id.clone(), found.id.clone());
                    }
                }
            }
            let added = theirs.len() - map.len();
            for profile in theirs {
                map.entry(profile.id.clone()).or_insert_with(|| {
                    let id = ProfileId::from(self.unique_name().as_str());
                    let mut new = Profile::new(id.clone(), tx.now);
                    new.origins.insert(id.to_string());
                    new.removed_at = profile.removed_at;
                    merge(tx, new, profile);
                    id
                });
            }
            Ok((map, added))
        })
        .await
    }
}

/// A profile that either side still has is kept.
fn merge(tx: &mut Transaction, mut ours: Profile, theirs: &Profile) {
    ours.merge(theirs);
    ours.removed_at = theirs.removed_at.and(ours.removed_at);
    tx.put(ours.id.as_str(), &ours);
}
