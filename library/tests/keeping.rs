//! Nothing is lost to an import, a review, another tab or a deletion.

mod support;

use futures::executor::block_on;
use futures::future::join;
use std::cell::RefCell;
use std::rc::Rc;
use support::*;
use whiteout_game::review::{Effort, Review};
use whiteout_library::store::{MemoryStore, StoreError, Table};
use whiteout_library::{Added, Catalog, DAYS_TO_UNDO, Error};

#[test]
fn importing_an_annotated_copy_merges_its_notes_in() {
    let library = library();
    let (id, _) = add(&library, &me(), &game(MOVES));
    block_on(comment(&library, &id, 1, "Mine.")).unwrap();
    let copy = game("[Coach \"Kim\"]\n1. e4 {Theirs.} e5 $2 (1... c5) 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0");
    assert_eq!(add(&library, &me(), &copy), (id.clone(), Added::Merged));
    assert_eq!(add(&library, &me(), &copy), (id.clone(), Added::Known));
    let text = text(&library, &id);
    assert!(["Mine. Theirs.", "c5", "Kim"].iter().all(|part| text.contains(part)), "{text}");
}

#[test]
fn importing_our_own_export_adds_none_of_the_review_to_the_game() {
    let library = library();
    let (id, _) = add(&library, &me(), &game(MOVES));
    let (before, export) = (text(&library, &id), reviewed(&game(MOVES), Effort::Standard).annotated());
    assert_eq!(add(&library, &me(), &game(&whiteout_game::pgn::write(&export))), (id.clone(), Added::Known));
    assert_eq!(text(&library, &id), before);
}

#[test]
fn a_game_keeps_its_id_when_its_tags_are_edited() {
    let library = library();
    let (id, _) = add(&library, &me(), &game(MOVES));
    block_on(library.edit_game(&id, |game| game.set_tag("White", "Ann"))).unwrap();
    for copy in [game(MOVES), game(&text(&library, &id))] {
        assert_eq!(add(&library, &me(), &copy), (id.clone(), Added::Known));
    }
}

#[test]
fn a_shallower_review_never_replaces_a_deeper_one() {
    let library = library();
    let (id, _) = add(&library, &me(), &game(MOVES));
    let kept = [Effort::Quick, Effort::Deep, Effort::Standard].map(|effort| review(&library, &id, effort));
    assert_eq!(kept, [true, true, false]);
    let saved = block_on(library.saved_review(&id)).unwrap().unwrap();
    assert_eq!(Review::saved_effort(&saved), Some(Effort::Deep));
}

#[test]
fn two_tabs_that_write_at_once_both_keep_their_change() {
    let device = Device::default();
    let (one, other) = (device.tab(), device.tab());
    let (id, _) = add(&one, &me(), &game(MOVES));
    let edits = block_on(join(comment(&one, &id, 1, "First."), comment(&other, &id, 1, "Second.")));
    assert_eq!(edits, (Ok(()), Ok(())));
    assert!(text(&one, &id).contains("First. Second."));
    let tries =
        block_on(join(one.record_attempt(&me(), &id, 6, true), other.record_attempt(&me(), &id, 6, false)));
    assert!(tries.0.is_ok() && tries.1.is_ok());
    assert_eq!(block_on(one.catalog()).unwrap().history(&me(), &id, 6).unwrap().attempts(), 2);
}

#[test]
fn a_late_review_or_note_does_not_revive_a_deleted_game_but_undoing_does() {
    let device = Device::default();
    let (one, other) = (device.tab(), device.tab());
    let ids = [add(&one, &me(), &game(MOVES)).0];
    block_on(one.delete_games(&me(), &ids)).unwrap();
    review(&other, &ids[0], Effort::Standard);
    block_on(comment(&other, &ids[0], 1, "Late.")).unwrap();
    assert!(rows(&one, &me()).is_empty());

    device.wait_days(DAYS_TO_UNDO - 1);
    block_on(async { one.tidy(&one.catalog().await?).await }).unwrap();
    block_on(one.bring_back_games(&me(), &ids)).unwrap();
    assert!(rows(&one, &me())[0].entry.review.is_some() && text(&one, &ids[0]).contains("Late."));
}

#[test]
fn what_was_deleted_long_ago_is_erased() {
    let device = Device::default();
    let library = device.tab();
    let guest = block_on(library.add_profile("Guest")).unwrap();
    let kept = add(&library, &me(), &lichess_game(1, "ann", "bob")).0;
    let gone = [add(&library, &me(), &game(MOVES)).0, add(&library, &guest, &lichess_game(2, "cy", "di")).0];
    block_on(library.record_attempt(&guest, &gone[1], 6, true)).unwrap();
    block_on(library.delete_games(&me(), &gone[..1])).unwrap();
    block_on(library.remove_profile(&guest)).unwrap();
    device.wait_days(DAYS_TO_UNDO + 1);
    block_on(async { library.tidy(&library.catalog().await?).await }).unwrap();
    let keys = device.store.contents().into_keys();
    let left: Vec<_> = keys.filter(|key| [Table::Games, Table::Cards].contains(&key.table)).collect();
    assert_eq!(left, [Table::Games.key(kept)]);
    assert_eq!(add(&library, &me(), &game(MOVES)).1, Added::New);
}

#[test]
fn a_full_store_is_reported_and_nothing_unsaved_is_shown() {
    let device = Device::default();
    let (library, shown) = (device.tab(), Rc::new(RefCell::new(Catalog::default())));
    let watched = shown.clone();
    library.watch(move |cells| watched.borrow_mut().apply(cells));
    block_on(library.load()).unwrap();
    device.store.fill_after(Some(1));
    add(&library, &me(), &game(MOVES));
    let refused = block_on(library.add_games(&me(), &[lichess_game(1, "ann", "bob")]));
    assert_eq!(refused, Err(Error::Store(StoreError::Full)));
    assert_eq!((rows(&library, &me()).len(), &*shown.borrow()), (1, &block_on(library.catalog()).unwrap()));
}

#[test]
fn an_unreadable_record_is_counted_kept_and_backed_up() {
    let record = (Table::Entries.key("abc"), r#"{"version":99}"#.to_string());
    let device = Device { store: MemoryStore::with([record.clone()]), ..Device::default() };
    let library = device.tab();
    let catalog = block_on(library.catalog()).unwrap();
    block_on(library.tidy(&catalog)).unwrap();
    assert_eq!((catalog.unreadable(), device.store.contents().get(&record.0)), (1, Some(&record.1)));
    assert!(block_on(back_up(&library)).unwrap().contains(r#"\"version\":99"#));
}
