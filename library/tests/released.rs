//! What the first release stored opens whole. Its site made the files in `cases`.

mod support;

use futures::executor::block_on;
use support::*;
use whiteout_core::Color::{Black, White};
use whiteout_game::import::Site;
use whiteout_game::review::{Effort, Review};
use whiteout_library::store::{MemoryStore, Table};
use whiteout_library::{Added, Cause, GameId, Library, Local};

/// A backup of version 1, which is also every record of the database and of local storage as it was.
const PROFILE: &str = include_str!("cases/profile-1.txt");
const ANNOTATED: &str = "83518ee67322b7be";

fn records() -> impl Iterator<Item = [String; 3]> {
    PROFILE.lines().filter_map(|line| serde_json::from_str(line).ok())
}

fn upgraded(change_local: impl Fn(&mut Local)) -> Library {
    let table = |name: &str| Table::ALL.into_iter().find(|table| table.name() == name);
    let store =
        MemoryStore::with(records().filter_map(|[name, key, value]| Some((table(&name)?.key(key), value))));
    let mut local =
        records().filter(|record| record[0] == "local").map(|[_, key, value]| (key, value)).collect();
    change_local(&mut local);
    let library = Device { store, ..Device::default() }.tab_with(&local);
    block_on(async { library.tidy(&library.catalog().await?).await }).unwrap();
    library
}

fn assert_whole(library: &Library) {
    let (catalog, id) = (block_on(library.catalog()).unwrap(), GameId::from(ANNOTATED));
    let profile = catalog.profile(&me());
    assert_eq!((catalog.unreadable(), catalog.profiles().len()), (0, 1));
    assert!(profile.has_account(Site::ChessCom, "Frost-Bite") && profile.accounts().count() == 1);

    let rows = catalog.games(&profile);
    let as_white = rows.iter().filter(|row| row.side == Some(White)).count();
    assert_eq!((rows.len(), as_white, rows.iter().filter_map(|row| row.own()).count()), (15, 14, 14));
    assert_eq!(catalog.row(&profile, &id).unwrap().side, Some(Black));
    assert_eq!(catalog.entry(&id).unwrap().opening(), "Bishop's Opening");
    for [table, key, value] in records() {
        let id = GameId::from(key.as_str());
        if table == "games" {
            assert_eq!(add(library, &me(), &game(&value)), (id, Added::Known));
        } else if table == "reviews" {
            assert_eq!(block_on(library.saved_review(&id)).unwrap(), Some(value));
        }
    }
    let text = text(library, &id);
    assert!(
        ["Zoë", "Kim", "Ge2e4", "My favourite.", "Sharper."].iter().all(|part| text.contains(part)),
        "{text}"
    );
    let review: Review = block_on(library.resume_review(&id, Default::default())).unwrap();
    assert!(
        review.effort == Effort::Deep
            && review.main_nodes().iter().all(|&node| review.finding(node).is_some())
    );

    assert_eq!(catalog.history(&me(), &id, 6).unwrap().schedule().unwrap().due, 1_798_558_469_874);
    assert_eq!(catalog.deck(&profile, None, 1_798_558_469_874).due, 1);
    assert_eq!((catalog.solver(&me()).rating().value(), catalog.solver(&me()).tried().count()), (928, 1));
}

#[test]
fn its_database_opens_whole() {
    assert_whole(&upgraded(|_| ()));
}

#[test]
fn its_backup_restores_whole_also_over_its_own_database_and_through_a_new_backup() {
    let (fresh, old, third) = (library(), upgraded(|_| ()), library());
    assert_eq!(block_on(restore(&fresh, PROFILE)).unwrap().new_games, 15);
    assert_eq!(block_on(restore(&old, PROFILE)), Ok(Default::default()));
    carry(&old, &third);
    [fresh, old, third].iter().for_each(assert_whole);
}

#[test]
fn a_player_who_was_only_looked_up_is_not_linked() {
    let library = upgraded(|local| _ = local.insert("name.lichess".into(), "rival".into()));
    assert!(!block_on(library.profile(&me())).unwrap().has_account(Site::Lichess, "rival"));
}

#[test]
fn its_reviews_count_until_the_queue_has_upgraded_them() {
    let (library, id) = (upgraded(|_| ()), GameId::from(ANNOTATED));
    let state = || {
        let catalog = block_on(library.catalog()).unwrap();
        let profile = catalog.profile(&me());
        (catalog.row(&profile, &id).unwrap(), catalog.queue(&profile).waiting.contains(&id))
    };
    block_on(library.queue_unreviewed(&me(), usize::MAX)).unwrap();
    let (row, is_waiting) = state();
    assert!(
        is_waiting && row.own().is_some_and(|own| own.is_outdated() && own.mistakes[0].reason().is_none())
    );

    let mut review = block_on(library.resume_review(&id, Default::default())).unwrap();
    review.complete(search);
    assert_eq!(block_on(library.record_review(&id, &review)), Ok(true));
    // The old backup must not put its review back.
    block_on(restore(&library, PROFILE)).unwrap();
    let (row, is_waiting) = state();
    let cause = Cause::of(&row.own().unwrap().mistakes[0]);
    assert!(!is_waiting && matches!(cause, Cause::Reason(_)), "{cause:?}");
    let catalog = block_on(library.catalog()).unwrap();
    assert_eq!(catalog.deck(&catalog.profile(&me()), Some(cause), 1_798_558_469_874).due, 1);
}

#[test]
fn its_review_queue_goes_on() {
    let queue = r#"{"version":1,"total":1,"paused":true}"#;
    let catalog =
        block_on(upgraded(|local| _ = local.insert("queue".into(), queue.into())).catalog()).unwrap();
    let queue = catalog.queue(&catalog.profile(&me()));
    assert!(queue.paused && queue.waiting.contains(&"4424431cf2549fbb".into()));
}
