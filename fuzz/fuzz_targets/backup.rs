//! Any text as a backup, with its checksum put right. What is restored must be fit to show and to back up.

#![cfg_attr(fuzzing, no_main)]

use futures::executor::block_on;
use whiteout_core::Random;
use whiteout_library::backup::Backup;
use whiteout_library::insights::Insights;
use whiteout_library::store::MemoryStore;
use whiteout_library::{Library, Local, ProfileId, Result};

whiteout_fuzz::target!(check);

const NOW_MS: u64 = 1_800_000_000_000;

fn check(data: &[u8]) {
    _ = block_on(Backup::check(data));
    let file = with_checksum(&String::from_utf8_lossy(data));
    if let Ok(backup) = block_on(Backup::check(file.as_bytes())) {
        block_on(restore_and_use(&backup, &file)).expect("a backup that was checked can be restored");
    }
}

fn with_checksum(text: &str) -> String {
    let lines = text.lines().take_while(|line| !line.starts_with("end "));
    let body: String = lines.flat_map(|line| [line.trim_end(), "\n"]).collect();
    let fnv = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01B3);
    format!("{body}end {:016x}\n", body.bytes().fold(0xCBF2_9CE4_8422_2325, fnv))
}

async fn restore_and_use(backup: &Backup, file: &str) -> Result<()> {
    let library = Library::new(MemoryStore::default(), || NOW_MS, Random::new(1));
    library.open(&Local::new()).await?;
    // The second time, every record is merged with itself.
    for _ in 0..2 {
        library.restore(backup, file.as_bytes(), &ProfileId::first(), |_| ()).await?;
    }
    let catalog = library.catalog().await?;
    for profile in catalog.profiles() {
        let rows = catalog.games(profile);
        _ = (Insights::of(&rows), catalog.deck(profile, None, NOW_MS), catalog.solver(&profile.id).rating());
        for row in rows {
            _ = library.resume_review(&row.entry.id, Default::default()).await.map(|review| review.summary());
        }
    }
    library.tidy(&catalog).await?;
    let mut copy = String::new();
    library.back_up(&backup.local, |piece| copy += piece).await?;
    assert!(Backup::check(copy.as_bytes()).await.is_ok());
    Ok(())
}
