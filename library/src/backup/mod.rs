//! All that is stored, as one file that is written and read a piece at a time.
//!
//! After its header each line is a JSON array of a table, a key and a value, and the last line is a
//! checksum of those before. docs/improve.md gives the format.

mod file;
mod profiles;
mod restore;

pub use file::BackupError;
pub use restore::{Backup, Restored};

use crate::store::{Key, Scan, Table};
use crate::{Library, Local, Result};
use file::Writer;

impl Library {
    /// Gives `write` a backup of every profile and of `local`, piece by piece.
    pub async fn back_up(&self, local: &Local, write: impl FnMut(&str)) -> Result<()> {
        let mut file = Writer::new(write);
        file.write(local.iter().map(|(key, value)| (file::LOCAL, key.as_str(), value.as_str())));
        let mut entries = Scan::new(self.store(), Table::Entries, "");
        while let Some(page) = entries.next().await? {
            // A game's three records are read at one moment, since another tab may be changing them.
            let keys = |table: Table| page.iter().map(move |(name, _)| table.key(name));
            let keys: Vec<Key> =
                [Table::Entries, Table::Games, Table::Reviews].into_iter().flat_map(keys).collect();
            let values = self.store().get(&keys).await?;
            let records = keys.iter().zip(&values);
            file.write(
                records.filter_map(|(key, value)| {
                    Some((key.table.name(), key.name.as_str(), value.as_deref()?))
                }),
            );
        }
        // Profiles come last, so that none is missing that the records before them name.
        for table in [Table::Cards, Table::Puzzles, Table::Analyses, Table::Collections, Table::Profiles] {
            let mut scan = Scan::new(self.store(), table, "");
            while let Some(page) = scan.next().await? {
                file.write(page.iter().map(|(name, value)| (table.name(), name.as_str(), value.as_str())));
            }
        }
        file.finish();
        Ok(())
    }
}
