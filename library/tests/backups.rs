//! Backups, and merging them.

mod support;

use futures::executor::block_on;
use support::*;
use whiteout_core::Color::{Black, White};
use whiteout_game::puzzle::Puzzle;
use whiteout_game::review::{Effort, Review};
use whiteout_library::backup::{BackupError, Restored};
use whiteout_library::store::StoreError;
use whiteout_library::{Error, Library, SideChoice};

fn puzzle(index: usize) -> Puzzle {
    Puzzle::new(&format!("3r2k1/5ppp/8/8/8/8/5PPP/4R1K1 b - - {index} 9"), "d8d2 e1e8", 600, "backRankMate")
        .unwrap()
}

fn titles(library: &Library) -> Vec<String> {
    block_on(library.catalog()).unwrap().profiles().iter().map(|profile| profile.title().into()).collect()
}

#[test]
fn restoring_merges_field_by_field_and_keeps_both_devices_training() {
    let (phone, laptop) = (Device::default(), Device::default());
    laptop.wait_days(1);
    let (phone, laptop) = (phone.tab(), laptop.tab());
    let [id, _] = [&phone, &laptop].map(|library| add(library, &me(), &game(MOVES)).0);
    for (index, (library, words, effort)) in
        [(&phone, "Phone.", Effort::Deep), (&laptop, "Laptop.", Effort::Standard)].into_iter().enumerate()
    {
        block_on(comment(library, &id, 1, words)).unwrap();
        review(library, &id, effort);
        block_on(library.record_attempt(&me(), &id, 6, true)).unwrap();
        block_on(library.record_puzzle(&me(), &puzzle(index), true)).unwrap();
    }
    block_on(laptop.set_sides(&me(), std::slice::from_ref(&id), &SideChoice::Side(Black.into()))).unwrap();

    assert_eq!(carry(&phone, &laptop), Restored { merged_games: 1, ..Restored::default() });
    assert_eq!(carry(&laptop, &phone).merged_games, 1);
    assert_eq!(carry(&phone, &laptop), Restored::default());
    for library in [&phone, &laptop] {
        let (catalog, text) = (block_on(library.catalog()).unwrap(), text(library, &id));
        assert_eq!(["Phone.", "Laptop."].map(|words| text.matches(words).count()), [1, 1]);
        let saved = block_on(library.saved_review(&id)).unwrap().unwrap();
        assert_eq!(
            (Review::saved_effort(&saved), rows(library, &me())[0].side),
            (Some(Effort::Deep), Some(Black))
        );
        assert_eq!(catalog.history(&me(), &id, 6).unwrap().attempts(), 2);
        assert_eq!(catalog.solver(&me()).tried().count(), 2);
    }
}

#[test]
fn a_restore_brings_deleted_games_back_and_deletes_none() {
    let (here, there) = (library(), library());
    let ids = [1, 2].map(|number| add(&there, &me(), &lichess_game(number, "ann", "bob")).0);
    assert_eq!(carry(&there, &here).new_games, 2);
    block_on(here.delete_games(&me(), &ids[..1])).unwrap();
    block_on(there.delete_games(&me(), &ids[1..])).unwrap();
    assert_eq!((carry(&there, &here).new_games, rows(&here, &me()).len()), (1, 2));
}

#[test]
fn a_played_game_has_its_later_ending_on_both_devices() {
    let (here, there) = (library(), library());
    let id = block_on(here.keep_played(&me(), "key", &game(MOVES), White)).unwrap();
    review(&here, &id, Effort::Deep);
    carry(&here, &there);
    block_on(here.keep_played(&me(), "key", &game("1. e4 e5 2. Bc4 Nc6 3. d3 0-1"), White)).unwrap();
    carry(&there, &here);
    carry(&here, &there);
    for library in [&here, &there] {
        let rows = rows(library, &me());
        assert!(
            rows.len() == 1 && rows[0].entry.review.is_none() && text(library, &id).contains("3. d3 0-1")
        );
    }
}

#[test]
fn somebody_elses_backup_becomes_another_profile_once() {
    let (parent, child) = (library(), library());
    block_on(parent.link_account(&me(), &lichess("ann"))).unwrap();
    block_on(child.link_account(&me(), &lichess("bob"))).unwrap();
    let (id, _) = add(&child, &me(), &lichess_game(1, "cy", "bob"));
    block_on(child.record_attempt(&me(), &id, 6, false)).unwrap();
    carry(&child, &parent);
    block_on(child.rename_profile(&me(), "Bobby")).unwrap();
    carry(&child, &parent);
    assert_eq!(titles(&parent), ["ann", "Bobby"]);
    let catalog = block_on(parent.catalog()).unwrap();
    let bob = catalog.profiles()[1].id.clone();
    assert!(rows(&parent, &me()).is_empty() && catalog.history(&me(), &id, 6).is_none());
    assert!(rows(&parent, &bob)[0].side == Some(Black) && catalog.history(&bob, &id, 6).is_some());

    let new_device = library();
    carry(&parent, &new_device);
    assert_eq!(titles(&new_device), ["ann", "Bobby"]);
}

#[test]
fn a_large_backup_is_written_in_pieces_and_a_broken_off_restore_can_be_finished() {
    let (from, device) = (library(), Device::default());
    let games: Vec<_> = (0..1100).map(|number| lichess_game(number, "ann", "bob")).collect();
    block_on(from.add_games(&me(), &games)).unwrap();
    let mut pieces = Vec::<String>::new();
    block_on(from.back_up(&Default::default(), |piece| pieces.push(piece.into()))).unwrap();
    let (file, to) = (pieces.concat(), device.tab());
    assert!(pieces.iter().all(|piece| piece.len() < file.len() / 2));

    device.store.fill_after(Some(3));
    assert_eq!(block_on(restore(&to, &file)), Err(Error::Store(StoreError::Full)));
    let early = rows(&to, &me()).len();
    device.store.fill_after(None);
    assert!(early > 0 && block_on(restore(&to, &file)).unwrap().new_games == games.len() - early);
}

#[test]
fn a_file_that_is_damaged_newer_or_something_else_changes_nothing() {
    let (from, device) = (library(), Device::default());
    add(&from, &me(), &game(MOVES));
    let (file, to) = (block_on(back_up(&from)).unwrap(), device.tab());
    let before = device.store.contents();
    for (text, error) in [
        (&file[..file.len() - 30], BackupError::Damaged),
        (&file.replace("Qh5", "Qf3"), BackupError::Damaged),
        (&file.replace("backup 2", "backup 3"), BackupError::Newer),
        (MOVES, BackupError::NotABackup),
        ("", BackupError::NotABackup),
    ] {
        assert_eq!(block_on(restore(&to, text)), Err(Error::Backup(error)));
    }
    assert_eq!(device.store.contents(), before);
    let resaved = format!("\u{feff}{}", file.replace('\n', "\r\n"));
    assert_eq!(block_on(restore(&to, &resaved)).unwrap().new_games, 1);
}
