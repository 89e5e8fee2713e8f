//! Two tabs and another device work at once, in any order, and lose or double nothing.

mod service;
mod support;

use futures::executor::block_on;
use futures::future::{join_all, select};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use service::{FAULTS, PLAYER, Service, yield_times};
use std::cell::{Cell, RefCell};
use std::pin::pin;
use support::*;
use whiteout_core::Random;
use whiteout_game::import::Site;
use whiteout_game::review::{Effort, Review};
use whiteout_game::tree::Game;
use whiteout_library::sync::Reach;
use whiteout_library::{Account, Error, GameId, Library};

const GAMES: usize = 4;
/// Deleted on both devices before the tabs start, and never asked for again.
const DELETED: usize = 0;

#[derive(Clone, Copy, Debug)]
enum Action {
    ImportAnnotated(usize),
    Comment(usize),
    Review(usize, Effort),
    Practise(usize),
    DeleteAndUndo(usize),
    BackUp,
    /// One of the backups so far, from either device.
    Restore(usize),
    /// So many games are played on each site. Then a sync meets failing replies, until its time is up.
    Sync {
        games: usize,
        reach: Reach,
        time: usize,
    },
}

fn action() -> impl Strategy<Value = Action> {
    let (any, wanted) = (0..GAMES, DELETED + 1..GAMES);
    prop_oneof![
        wanted.clone().prop_map(Action::ImportAnnotated),
        any.clone().prop_map(Action::Comment),
        (any.clone(), 0..3_usize).prop_map(|(game, effort)| Action::Review(game, Effort::ALL[effort])),
        any.prop_map(Action::Practise),
        wanted.prop_map(Action::DeleteAndUndo),
        Just(Action::BackUp),
        (0..8_usize).prop_map(Action::Restore),
        (0..4_usize, prop::sample::select(&[Reach::New, Reach::All]), 0..200_usize)
            .prop_map(|(games, reach, time)| Action::Sync { games, reach, time }),
    ]
}

/// What the library has said that it kept of one game.
#[derive(Default)]
struct Kept {
    notes: Vec<String>,
    attempts: usize,
    effort: Option<usize>,
}

struct World {
    games: Vec<(GameId, Game)>,
    kept: RefCell<[Kept; GAMES]>,
    backups: RefCell<Vec<String>>,
    sites: Service,
    /// How many games on the sites are to be in the library.
    played: Cell<usize>,
}

impl World {
    async fn act(&self, tab: &Library, action: Action, note: String) -> Result<(), Error> {
        match action {
            Action::ImportAnnotated(index) => {
                let mut copy = self.games[index].1.clone();
                let first = copy.main_line().next().unwrap();
                copy.notes_mut(first).comment.clone_from(&note);
                tab.add_games(&me(), &[copy]).await?;
                self.kept.borrow_mut()[index].notes.push(note);
            }
            Action::Comment(index) => {
                comment(tab, &self.games[index].0, 1, &note).await?;
                self.kept.borrow_mut()[index].notes.push(note);
            }
            Action::Review(index, effort) => {
                let (id, game) = &self.games[index];
                if tab.record_review(id, &reviewed(game, effort)).await? {
                    let deepest = &mut self.kept.borrow_mut()[index].effort;
                    *deepest = Some(effort as usize).max(*deepest);
                }
            }
            Action::Practise(index) => {
                tab.record_attempt(&me(), &self.games[index].0, 6, true).await?;
                self.kept.borrow_mut()[index].attempts += 1;
            }
            Action::DeleteAndUndo(index) => {
                let ids = [self.games[index].0.clone()];
                tab.delete_games(&me(), &ids).await?;
                tab.bring_back_games(&me(), &ids).await?;
            }
            Action::BackUp => {
                let file = back_up(tab).await?;
                self.backups.borrow_mut().push(file);
            }
            Action::Restore(index) => {
                let file = self.backups.borrow().iter().cycle().nth(index).cloned();
                if let Some(file) = file {
                    assert_eq!(restore(tab, &file).await?.unreadable, 0);
                }
            }
            Action::Sync { games, reach, time } => {
                for _ in 0..games {
                    let played = self.played.replace(self.played.get() + 2);
                    self.sites.play_lichess();
                    self.sites.play_chess_com(&format!("{}/01", 1990 + played / 4));
                }
                let (profile, client) = (me(), self.sites.client());
                let sync = async { _ = tab.sync(&profile, &client, reach, |_| ()).await.unwrap() };
                select(pin!(sync), pin!(yield_times(time))).await;
            }
        }
        Ok(())
    }

    fn assert_kept(&self, library: &Library) {
        let catalog = block_on(library.catalog()).unwrap();
        let profile = catalog.profile(&me());
        assert_eq!(
            (catalog.profiles().len(), catalog.games(&profile).len()),
            (1, GAMES - 1 + self.played.get())
        );
        for (index, ((id, _), kept)) in self.games.iter().zip(self.kept.borrow().iter()).enumerate() {
            assert_eq!(catalog.row(&profile, id).unwrap().deleted, index == DELETED);
            let game = block_on(library.game(id)).unwrap();
            let comment = &game[game.main_line().next().unwrap()].notes.comment;
            let (mut found, mut written) = (Vec::from_iter(comment.split_whitespace()), kept.notes.clone());
            found.sort();
            written.sort();
            assert_eq!(found, written);
            assert_eq!(catalog.history(&me(), id, 6).map_or(0, |history| history.attempts()), kept.attempts);
            let saved = block_on(library.saved_review(id)).unwrap();
            assert_eq!(
                saved.as_deref().and_then(Review::saved_effort).map(|effort| effort as usize),
                kept.effort
            );
        }
    }
}

proptest! {
    #![proptest_config(Config { cases: 200, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn nothing_is_lost_or_doubled(seed: u64, scripts in prop::array::uniform3(prop::collection::vec(action(), 0..10))) {
        let here = Device::default();
        let there = Device { clock: here.clock.clone(), ..Device::default() };
        let tabs = [here.tab(), here.tab(), there.tab()];
        let scratch = library();
        let games = (0..GAMES).map(|number| lichess_game(number, "ann", "bob"));
        let games: Vec<_> = games.map(|game| (add(&scratch, &me(), &game).0, game)).collect();
        // The first game on lichess has been deleted too, and no sync may bring it back.
        let (sites, mut random) = (Service::default(), Random::new(seed));
        sites.play_lichess();
        let unwanted = block_on(sites.client().lichess_game("sync0000")).unwrap().game().unwrap();
        for tab in &tabs[1..] {
            let deleted = [&games[DELETED].1, &unwanted].map(|game| add(tab, &me(), game).0);
            block_on(tab.delete_games(&me(), &deleted)).unwrap();
            for site in Site::ALL {
                block_on(tab.link_account(&me(), &Account::new(site, PLAYER).unwrap())).unwrap();
            }
        }
        sites.set_faults(move |_| FAULTS.get(random.next_u64() as usize % (3 * FAULTS.len())).copied());
        let (kept, backups, played) = Default::default();
        let world = World { games, kept, backups, sites, played };

        let play = async |(number, (tab, script)): (usize, (&Library, &Vec<Action>))| {
            for (step, &action) in script.iter().enumerate() {
                let result = world.act(tab, action, format!("Note{number}x{step}.")).await;
                // A game may not have reached this device yet.
                assert!(matches!(result, Ok(()) | Err(Error::NoSuchGame)), "{result:?}");
            }
        };
        block_on(join_all(tabs.iter().zip(&scripts).enumerate().map(play)));

        world.games[1..].iter().for_each(|(_, game)| _ = add(&tabs[0], &me(), game));
        world.sites.mend();
        block_on(tabs[0].sync(&me(), &world.sites.client(), Reach::All, |_| ())).unwrap();
        assert_eq!(rows(&tabs[0], &me()).len(), GAMES - 1 + world.played.get());
        carry(&tabs[2], &tabs[0]);
        carry(&tabs[1], &tabs[2]);
        tabs.iter().for_each(|tab| world.assert_kept(tab));
    }
}
