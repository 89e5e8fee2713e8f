//! A sync leaves no gaps, whatever the sites and the store do.

mod service;
mod support;

use futures::executor::block_on;
use futures::{FutureExt, join};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::json;
use service::{FAULTS, Fault, PLAYER, Service};
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;
use support::{Device, me, rows};
use whiteout_core::Random;
use whiteout_game::import::{Site, Speed};
use whiteout_library::store::{StoreError, Table};
use whiteout_library::sync::{AccountReport, Cursor, Failure, LATEST_GAMES, Problem, Reach, Skip};
use whiteout_library::{Account, Error, Library, Local};

const FOR_EVER: usize = usize::MAX;

struct World {
    device: Device,
    library: Library,
    sites: Service,
}

fn account(site: Site) -> Account {
    Account::new(site, PLAYER).unwrap()
}

fn status(code: u16) -> Fault {
    Fault::Fail(Failure::Status(code))
}

impl World {
    /// It is October 2024.
    fn new(linked: &[Site]) -> Self {
        let device = Device::default();
        let library = device.tab();
        for &site in linked {
            block_on(library.link_account(&me(), &account(site))).unwrap();
        }
        Self { device, library, sites: Service::default() }
    }

    fn lichess(games: usize) -> Self {
        let world = Self::new(&[Site::Lichess]);
        world.play(games);
        world
    }

    fn chess_com(months: &[&str]) -> Self {
        let world = Self::new(&[Site::ChessCom]);
        months.iter().for_each(|month| world.sites.play_chess_com(month));
        world
    }

    fn play(&self, games: usize) {
        (0..games).for_each(|_| _ = self.sites.play_lichess());
    }

    /// In a new tab, as after a reload.
    fn sync_to(&self, reach: Reach) -> AccountReport {
        block_on(self.device.tab().sync(&me(), &self.sites.client(), reach, |_| ()))
            .unwrap()
            .accounts
            .remove(0)
    }

    fn sync(&self) -> AccountReport {
        self.sync_to(Reach::All)
    }

    fn stored(&self) -> usize {
        rows(&self.library, &me()).len()
    }

    fn queued(&self) -> usize {
        let catalog = block_on(self.library.catalog()).unwrap();
        catalog.queue(&catalog.profile(&me())).waiting.len()
    }

    fn is_unfinished(&self, site: Site) -> bool {
        block_on(self.library.is_sync_unfinished(&me(), &account(site))).unwrap()
    }
}

#[test]
fn there_is_no_cap_on_the_first_sync_or_a_later_one() {
    let world = World::lichess(130);
    assert_eq!(world.sync().added, 130);
    world.play(2050);
    let report = world.sync();
    assert_eq!((report.added, report.skipped.len(), world.stored()), (2050, 0, 2180));
}

#[test]
fn a_sync_with_nothing_new_makes_one_request() {
    let world = World::lichess(120);
    world.sync();
    world.sites.take_asked();
    let report = world.sync();
    assert_eq!((report.added, report.skipped.len(), world.sites.take_asked().len()), (0, 0, 1));
    assert!(!world.is_unfinished(Site::Lichess));
}

#[test]
fn a_correspondence_game_that_ends_behind_newer_ones_is_fetched() {
    let world = World::lichess(3);
    let running = json!({ "status": "started", "speed": "correspondence" });
    let [ends, goes_on, vanishes] = [(); 3].map(|()| world.sites.play_lichess_with(running.clone()));
    world.play(120);
    assert_eq!(world.sync().skipped, BTreeMap::from([(Skip::Running, 3)]));

    world.sites.state().lichess[ends]["status"] = json!("mate");
    world.sites.state().lichess.remove(vanishes);
    let report = world.sync();
    assert_eq!((report.added, report.skipped), (1, BTreeMap::from([(Skip::Running, 1)])));

    world.sites.state().lichess[goes_on]["status"] = json!("resign");
    assert_eq!(world.sync().added, 1);
    let slow = rows(&world.library, &me())
        .into_iter()
        .filter(|row| row.entry.summary.speed == Some(Speed::Correspondence));
    assert_eq!(slow.count(), 2);
    world.sites.take_asked();
    world.sync();
    assert_eq!(world.sites.take_asked().len(), 1, "nothing is waited for any more");
}

#[test]
fn games_of_one_millisecond_are_not_lost_between_pages() {
    for has_open_limits in [false, true] {
        let world = World::lichess(0);
        world.sites.state().has_open_limits = has_open_limits;
        (0..140)
            .for_each(|index| _ = world.sites.play_lichess_with(json!({ "createdAt": 5000 + index / 7 })));
        let report = world.sync();
        assert_eq!((report.added, report.skipped.len()), (140, 0));
    }
}

#[test]
fn a_list_that_ends_early_is_not_taken_for_the_end_of_the_games() {
    for fault in
        [Fault::Short(0), Fault::Short(9), Fault::Torn, Fault::Html, Fault::Fail(Failure::Cut), status(502)]
    {
        let world = World::lichess(120);
        world.sites.fail("games/user", 1, 1, fault);
        let report = world.sync();
        assert_eq!((report.added, report.problem), (120, None), "{fault:?}");
    }
}

#[test]
fn a_sync_that_failed_goes_on_where_it_stopped() {
    let world = World::lichess(200);
    world.sites.fail("", 2, FOR_EVER, Fault::Fail(Failure::Offline));
    let report = world.sync();
    assert_eq!((report.added, report.problem), (99, Some(Problem::Unreachable(Site::Lichess))));
    assert!(world.is_unfinished(Site::Lichess));

    world.sites.mend();
    world.sites.take_asked();
    world.play(5);
    assert_eq!((world.sync().added, world.stored()), (106, 205));
    assert_eq!(world.sites.take_asked().len(), 5, "the 99 are not fetched again");
    assert!(!world.is_unfinished(Site::Lichess));
}

#[test]
fn progress_is_not_stored_without_its_games() {
    for commits in 0..4 {
        let world = World::lichess(170);
        world.device.store.fill_after(Some(commits));
        let result = block_on(world.library.sync(&me(), &world.sites.client(), Reach::All, |_| ()));
        assert_eq!(result, Err(Error::Store(StoreError::Full)));
        world.device.store.fill_after(None);
        world.sync();
        assert_eq!(world.stored(), 170);
    }
}

#[test]
fn a_mark_of_the_first_release_hides_nothing() {
    let mark = ("synced.lichess.owl".into(), "https://lichess.org/sync0059".into());
    let device = Device::default();
    let library = device.tab_with(&Local::from([mark, ("name.lichess".into(), PLAYER.into())]));
    let world = World { device, library, sites: Service::default() };
    world.play(60);
    support::add(&world.library, &me(), &support::lichess_game(1, PLAYER, "Fox"));
    assert_eq!(world.sync().added, 60);
}

#[test]
fn a_damaged_record_of_progress_only_costs_time() {
    let world = World::lichess(60);
    world.sync();
    let spoil = |(key, value): (whiteout_library::store::Key, String)| {
        let value = if key.table == Table::Sync { "{".into() } else { value };
        (key, value)
    };
    let store =
        whiteout_library::store::MemoryStore::with(world.device.store.contents().into_iter().map(spoil));
    let world = World { device: Device { store, ..world.device }, ..world };
    assert_eq!(world.sync().skipped, BTreeMap::from([(Skip::Known, 60)]));
}

#[test]
fn a_month_that_fails_once_is_asked_for_again_at_once() {
    for fault in [status(404), status(500), Fault::Fail(Failure::NoReply), Fault::Torn] {
        let world = World::chess_com(&["2024/01", "2024/02", "2024/03"]);
        world.sites.fail("2024/02", 0, 1, fault);
        let report = world.sync();
        assert_eq!((report.added, report.is_complete()), (3, true), "{fault:?}");
    }
}

#[test]
fn a_month_that_keeps_failing_is_named_and_comes_with_the_next_sync() {
    let world = World::chess_com(&["2024/01", "2024/02", "2024/03"]);
    world.sites.fail("2024/02", 0, FOR_EVER, status(404));
    let report = world.sync();
    assert_eq!((report.added, report.missed_months[0].to_string()), (2, "2024-02".into()));
    assert!(world.is_unfinished(Site::ChessCom));

    world.sites.mend();
    world.sites.take_asked();
    assert_eq!(world.sync().added, 1);
    assert!(!world.sites.take_asked().iter().any(|path| path.ends_with("2024/01")));
}

#[test]
fn a_month_is_asked_for_until_it_can_gain_no_more_games() {
    let world = World::chess_com(&["2024/09", "2024/10"]);
    world.device.clock.set(1_727_744_400_000); // An hour into October.
    world.sync();
    world.sites.play_chess_com("2024/09");
    assert_eq!(world.sync().added, 1, "a game may be published hours late");

    world.device.wait_days(400);
    world.sync();
    world.sites.play_chess_com("2024/10");
    world.sites.take_asked();
    let report = world.sync();
    assert_eq!((report.added, report.skipped.len()), (1, 0), "the device's clock may be ahead");
    assert_eq!(world.sites.take_asked().len(), 2);
}

#[test]
fn a_429_is_waited_out_with_a_countdown() {
    let world = World::lichess(120);
    world.sites.fail("games/user", 1, 2, status(429));
    let seconds = Rc::new(RefCell::new(Vec::new()));
    let seen = seconds.clone();
    let client =
        world.sites.client().watching(move |wait| seen.borrow_mut().push(wait.map(|wait| wait.seconds)));
    assert_eq!(
        block_on(world.library.sync(&me(), &client, Reach::All, |_| ())).unwrap().accounts[0].added,
        120
    );
    let countdown = |from| (1..=from).rev().map(Some).chain([None]);
    assert_eq!(*seconds.borrow(), countdown(60).chain(countdown(120)).collect::<Vec<_>>());
    let times: Vec<u64> = world.sites.state().asked.iter().map(|(time, _)| time / 1000).collect();
    assert_eq!(times[..5], [0, 0, 60, 180, 181]);
}

#[test]
fn a_429_that_cors_hides_is_waited_out_too() {
    for (part, count) in [("games/user", 1), ("", 2)] {
        let world = World::lichess(120);
        world.sites.fail(part, 1, count, Fault::Fail(Failure::NoReply));
        assert_eq!(world.sync().added, 120);
        assert!(world.sites.state().asked.last().unwrap().0 >= 60_000);
    }
}

#[test]
fn one_site_that_stays_busy_does_not_stop_the_other() {
    let world = World::new(&Site::ALL);
    world.sites.play_chess_com("2024/01");
    world.sites.fail("games/user", 0, FOR_EVER, status(429));
    assert_eq!((world.sync().problem, world.stored()), (Some(Problem::Busy(Site::Lichess)), 1));
}

#[test]
fn every_skipped_game_is_counted_once_with_its_reason() {
    let world = World::lichess(2);
    let (client, library) = (world.sites.client(), &world.library);
    let [_, deleted] = ["sync0000", "sync0001"].map(|id| {
        support::add(library, &me(), &block_on(client.lichess_game(id)).unwrap().game().unwrap()).0
    });
    block_on(library.delete_games(&me(), &[deleted])).unwrap();
    world.sites.play_lichess_with(json!({ "status": "aborted", "moves": "" }));
    world.sites.play_lichess_with(json!({ "players": 7 }));
    world.sites.play_lichess_with(json!({ "status": "started", "source": "import" }));
    (0..110).for_each(|_| _ = world.sites.play_lichess_with(json!({ "variant": "atomic" })));
    let report = world.sync();
    let once = [Skip::NoMoves, Skip::Unreadable, Skip::Deleted, Skip::Known].map(|skip| (skip, 1));
    assert_eq!(report.skipped, once.into_iter().chain([(Skip::Variant("atomic".into()), 110)]).collect());
    assert_eq!((report.added, world.sync().skipped.len()), (1, 0));
}

#[test]
fn only_the_latest_games_that_count_are_queued() {
    let world = World::new(&Site::ALL);
    world.play(100);
    (0..20).for_each(|_| world.sites.play_chess_com("2024/09"));
    world.sites.play_chess_com_with("2024/10", json!({ "event": "Play vs Coach", "time_class": "daily" }));
    let report = block_on(world.library.sync(&me(), &world.sites.client(), Reach::All, |_| ())).unwrap();
    assert_eq!((report.accounts[1].practice, world.stored(), world.queued()), (1, 121, LATEST_GAMES));
    let catalog = block_on(world.library.catalog()).unwrap();
    let latest = rows(&world.library, &me()).into_iter().skip(1).take(LATEST_GAMES);
    let latest: Vec<_> = latest.map(|row| row.entry.id.clone()).collect();
    assert_eq!(catalog.queue(&catalog.profile(&me())).waiting, latest);
}

#[test]
fn a_sync_of_new_games_gets_them_all_and_leaves_the_history() {
    let world = World::lichess(200);
    assert_eq!((world.sync_to(Reach::New).added, world.queued()), (50, LATEST_GAMES));
    block_on(world.library.clear_queue(&me())).unwrap();
    assert_eq!((world.sync_to(Reach::New).added, world.queued()), (0, 0));
    world.play(120);
    assert_eq!(world.sync_to(Reach::New).added, 120);
    assert!(world.is_unfinished(Site::Lichess));
    assert_eq!(world.sync().added, 150);

    let months = ["2024/01", "2024/02", "2024/03", "2024/04"];
    let world = World::chess_com(&months.repeat(20));
    assert_eq!(world.sync_to(Reach::New).added, 40);
    ["2024/04", "2024/05", "2024/06"]
        .repeat(40)
        .into_iter()
        .for_each(|month| world.sites.play_chess_com(month));
    assert_eq!(world.sync_to(Reach::New).added, 120);
    assert_eq!(world.sync().added, 40);
}

#[test]
fn each_profile_has_its_own_progress() {
    let world = World::lichess(5);
    world.sync();
    let other = block_on(world.library.add_profile("Coach")).unwrap();
    block_on(world.library.link_account(&other, &account(Site::Lichess))).unwrap();
    block_on(world.library.sync(&other, &world.sites.client(), Reach::All, |_| ())).unwrap();
    block_on(world.library.unlink_account(&other, &account(Site::Lichess))).unwrap();
    assert_eq!(rows(&world.library, &other).len(), 5);
}

#[test]
fn a_hidden_status_is_told_from_a_site_that_cannot_be_reached() {
    let sites = Service::default();
    let look_up =
        |site, name| block_on(sites.client().page(&Account::new(site, name).unwrap(), Cursor::NEWEST)).err();
    assert_eq!(block_on(sites.client().lichess_game("missing1")), Err(Problem::NoGame("missing1".into())));
    assert_eq!(look_up(Site::Lichess, "closed"), Some(Problem::Closed("closed".into())));
    for site in Site::ALL {
        sites.fail("nobody", 0, FOR_EVER, Fault::Fail(Failure::NoReply));
        assert_eq!(look_up(site, "nobody"), Some(Problem::NoPlayer(site, "nobody".into())));
        sites.fail("games", 0, FOR_EVER, status(404));
        assert_eq!(look_up(site, PLAYER), Some(Problem::Unlisted(site, PLAYER.into())));
        sites.fail("", 0, FOR_EVER, Fault::Fail(Failure::NoReply));
        assert_eq!(look_up(site, PLAYER), Some(Problem::Unreachable(site)));
    }
    sites.fail("broadcast", 0, FOR_EVER, Fault::Fail(Failure::NoReply));
    assert_eq!(
        block_on(sites.client().broadcast("/api/broadcast/round/roundAAA.pgn")),
        Err(Problem::NoBroadcast)
    );
}

#[test]
fn a_look_up_during_a_sync_takes_turns_with_it() {
    let world = World::lichess(120);
    let (client, profile, player) = (world.sites.client(), me(), account(Site::Lichess));
    let look_up = async {
        for _ in 0..20 {
            client.page(&player, Cursor::NEWEST).await.unwrap();
        }
    };
    block_on(async { join!(world.library.sync(&profile, &client, Reach::All, |_| ()), look_up) }).0.unwrap();
    assert_eq!(world.sites.state().most_at_once, 1);
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 24, rng_seed: RngSeed::Fixed(13), failure_persistence: None, ..ProptestConfig::default()
    })]

    /// Each round plays games, and lets two tabs sync through faults until they are closed.
    #[test]
    fn a_last_good_sync_fills_whatever_the_others_left(
        seed: u64,
        rounds in prop::collection::vec((0..90_usize, 0..150_usize), 1..5),
    ) {
        let (world, mut random) = (World::new(&Site::ALL), Random::new(seed));
        world.sites.state().has_open_limits = seed.is_multiple_of(2);
        world.sites.set_faults(move |_| FAULTS.get(random.next_u64() as usize % (4 * FAULTS.len())).copied());
        let (mut played, mut running) = (0, Vec::new());
        for (round, (games, polls)) in rounds.into_iter().enumerate() {
            running.push(world.sites.play_lichess_with(json!({ "status": "started" })));
            world.play(games);
            (0..games / 9).for_each(|game| world.sites.play_chess_com(&format!("202{round}/{:02}", 1 + game / 3)));
            played += 1 + games + games / 9;
            let (tabs, clients) = ([(); 2].map(|()| world.device.tab()), [(); 2].map(|()| world.sites.client()));
            let profile = me();
            let both = async { join!(tabs[0].sync(&profile, &clients[0], Reach::All, |_| ()), tabs[1].sync(&profile, &clients[1], Reach::All, |_| ())) };
            let mut both = both.boxed_local();
            (0..polls).find_map(|_| both.as_mut().now_or_never());
        }
        running.into_iter().for_each(|index| world.sites.state().lichess[index]["status"] = json!("mate"));
        world.sites.mend();
        world.sync();
        prop_assert_eq!(world.stored(), played);
    }
}
