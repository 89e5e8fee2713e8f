//! What can go wrong, in words for the player.

use crate::backup::BackupError;
use crate::store::StoreError;
use crate::versioned::Unreadable;
use whiteout_game::import::Site;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Store(#[from] StoreError),
    #[error("A record of your library cannot be read: {0}. It stays stored, and goes into backups.")]
    Unreadable(#[from] Unreadable),
    #[error("This file cannot be restored: {0}.")]
    Backup(#[from] BackupError),
    #[error("This game is not in this browser's library.")]
    NoSuchGame,
    #[error("This stored game is damaged. It stays stored, and goes into backups.")]
    DamagedGame,
    #[error("There are no moves to save yet.")]
    NoMoves,
    #[error("This collection is not in this profile's library.")]
    NoSuchCollection,
    #[error("This analysis is not in this profile's library.")]
    NoSuchAnalysis,
    #[error("A collection needs a name of at most {} letters.", crate::collections::LONGEST_NAME)]
    BadCollectionName,
    #[error("This profile has been removed.")]
    NoSuchProfile,
    #[error("The only profile cannot be removed.")]
    LastProfile,
    #[error("A profile needs a name of at most {} letters.", crate::profile::LONGEST_NAME)]
    BadProfileName,
    #[error("Another profile is called {0} already.")]
    NameTaken(String),
    #[error("A {} name has only letters, digits, - and _.", .0.name())]
    BadAccountName(Site),
}
