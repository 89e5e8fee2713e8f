//! Whose game is it.

mod support;

use futures::executor::block_on;
use support::*;
use whiteout_core::Color::{Black, White};
use whiteout_game::import::Site;
use whiteout_game::review::Effort;
use whiteout_library::insights::Insights;
use whiteout_library::{Account, Error, Library, ProfileId, Side, SideChoice};

fn sides(library: &Library, profile: &ProfileId) -> Vec<Option<whiteout_core::Color>> {
    rows(library, profile).iter().map(|row| row.side).collect()
}

/// Games in the insights, new cards, and games waiting for a review.
fn counted(library: &Library, profile: &ProfileId) -> [usize; 3] {
    block_on(library.queue_latest(profile, usize::MAX)).unwrap();
    let catalog = block_on(library.catalog()).unwrap();
    let profile = catalog.profile(profile);
    [
        Insights::of(&catalog.games(&profile)).history.len(),
        catalog.deck(&profile, None, library.now()).new,
        catalog.queue(&profile).waiting.len(),
    ]
}

#[test]
fn other_peoples_games_count_nowhere_until_their_account_is_linked() {
    let library = library();
    let (id, _) = add(&library, &me(), &lichess_game(1, "ann", "Bob"));
    add(&library, &me(), &lichess_game(2, "bob", "ann"));
    assert!(review(&library, &id, Effort::Standard));
    assert_eq!((sides(&library, &me()), counted(&library, &me())), (vec![None, None], [0, 0, 0]));

    block_on(library.link_account(&me(), &lichess("BOB"))).unwrap();
    assert_eq!(
        (sides(&library, &me()), counted(&library, &me())),
        (vec![Some(White), Some(Black)], [1, 1, 1])
    );

    block_on(library.unlink_account(&me(), &lichess("bob"))).unwrap();
    assert_eq!((sides(&library, &me()), counted(&library, &me())), (vec![None, None], [0, 0, 0]));
}

#[test]
fn a_name_on_one_site_says_nothing_about_the_other() {
    let library = library();
    block_on(library.link_account(&me(), &Account::new(Site::ChessCom, " @bob ").unwrap())).unwrap();
    add(&library, &me(), &lichess_game(1, "ann", "bob"));
    assert_eq!(sides(&library, &me()), [None]);
}

#[test]
fn a_player_called_you_is_not_the_owner() {
    let library = library();
    add(&library, &me(), &game(&format!("[White \"You\"]\n{MOVES}")));
    assert_eq!(sides(&library, &me()), [None]);
}

#[test]
fn a_game_against_a_coach_bot_is_kept_but_not_counted() {
    let (library, mut game) = (library(), lichess_game(1, "coach", "bob"));
    game.set_tag("Event", "Play vs Coach");
    let id = block_on(library.save_game(&me(), &game, Some(Black))).unwrap();
    review(&library, &id, Effort::Standard);
    assert_eq!((sides(&library, &me()), counted(&library, &me())), (vec![Some(Black)], [0, 0, 0]));
}

#[test]
fn looking_for_a_game_does_not_store_it() {
    let (library, game) = (library(), lichess_game(1, "ann", "bob"));
    assert_eq!(block_on(library.find_game(&me(), &game)), Ok(None));
    assert!(rows(&library, &me()).is_empty());
    let id = block_on(library.save_game(&me(), &game, None)).unwrap();
    assert_eq!(block_on(library.find_game(&me(), &game)), Ok(Some(id)));
}

#[test]
fn two_profiles_share_a_game_but_not_its_side_its_cards_or_its_deletion() {
    let library = library();
    let child = block_on(library.add_profile("Bob")).unwrap();
    block_on(library.link_account(&me(), &lichess("ann"))).unwrap();
    let (id, _) = add(&library, &me(), &lichess_game(1, "ann", "bob"));
    review(&library, &id, Effort::Standard);
    assert!(rows(&library, &child).is_empty());

    block_on(library.link_account(&child, &lichess("bob"))).unwrap();
    assert_eq!([counted(&library, &me()), counted(&library, &child)], [[1, 0, 0], [1, 1, 0]]);
    block_on(library.record_attempt(&child, &id, 6, true)).unwrap();
    assert!(block_on(library.catalog()).unwrap().history(&me(), &id, 6).is_none());
    block_on(library.delete_games(&me(), &[id])).unwrap();
    assert_eq!([sides(&library, &me()), sides(&library, &child)], [vec![], vec![Some(Black)]]);
}

#[test]
fn sides_are_corrected_for_many_games_at_once_and_that_can_be_undone() {
    let library = library();
    let games =
        [lichess_game(3, "Lee, K", "ann"), lichess_game(2, "ann", "lee, k"), lichess_game(1, "ann", "bob")];
    let ids = games.map(|game| add(&library, &me(), &game).0);
    block_on(library.link_account(&me(), &lichess("bob"))).unwrap();
    let before = block_on(library.set_sides(&me(), &ids, &SideChoice::Player("Lee, K".into()))).unwrap();
    assert_eq!((before.len(), sides(&library, &me())), (2, vec![Some(White), Some(Black), Some(Black)]));
    block_on(library.undo_sides(&me(), &before)).unwrap();
    assert_eq!(sides(&library, &me()), [None, None, Some(Black)]);
    block_on(library.set_sides(&me(), &ids, &SideChoice::Side(Side::Neither))).unwrap();
    assert_eq!(sides(&library, &me()), [None; 3]);
}

#[test]
fn a_played_game_that_was_stored_without_a_key_takes_one() {
    let library = library();
    let played = |date: &str, moves: &str| game(&format!("[Date \"{date}\"]\n[Black \"You\"]\n{moves}"));
    let id = block_on(library.save_game(&me(), &played("2026.01.01", MOVES), Some(Black))).unwrap();
    let other_ending = played("2026.01.02", "1. e4 e5 2. Bc4 0-1");
    assert_eq!(block_on(library.find_played(&me(), "key", &other_ending)).unwrap(), None);
    assert_eq!(
        block_on(library.find_played(&me(), "key", &played("2026.01.02", MOVES))).unwrap(),
        Some(id.clone())
    );
    assert_eq!(block_on(library.keep_played(&me(), "key", &other_ending, Black)).unwrap(), id);
}

#[test]
fn a_played_game_is_stored_once_whatever_the_day_and_whatever_is_taken_back() {
    let library = library();
    let played = |date: &str, moves: &str| game(&format!("[Date \"{date}\"]\n[Black \"You\"]\n{moves}"));
    let keep =
        |key, date, moves| block_on(library.keep_played(&me(), key, &played(date, moves), Black)).unwrap();
    let id = keep("one", "2026.01.01", MOVES);
    review(&library, &id, Effort::Standard);
    assert_eq!(keep("one", "2026.01.02", MOVES), id);
    assert_eq!(counted(&library, &me()), [1, 1, 0]);

    let export = game(&text(&library, &id));
    block_on(comment(&library, &id, 2, "Solid.")).unwrap();
    assert_eq!(keep("one", "2026.01.03", "1. e4 e5 2. Bc4 Nc6 3. Qh5 g6 4. Qxg6 0-1"), id);
    assert_eq!(add(&library, &me(), &export).0, id);
    let text = text(&library, &id);
    assert!(
        ["2026.01.01", "Solid.", "Qxg6", "[Result \"0-1\"]"].iter().all(|part| text.contains(part)),
        "{text}"
    );
    assert_eq!((rows(&library, &me()).len(), counted(&library, &me())), (1, [0, 0, 1]));

    assert_ne!(keep("two", "2026.01.01", MOVES), id, "the same moves, played again, are another game");
}

#[test]
fn the_queue_takes_only_the_latest_games() {
    let library = library();
    block_on(library.link_account(&me(), &lichess("bob"))).unwrap();
    let ids = [1, 2, 3].map(|number| add(&library, &me(), &lichess_game(number, "ann", "bob")).0);
    assert_eq!(block_on(library.queue_latest(&me(), 2)), Ok(2));
    review(&library, &ids[2], Effort::Standard);
    let catalog = block_on(library.catalog()).unwrap();
    let queue = catalog.queue(&catalog.profile(&me()));
    assert_eq!((queue.waiting, queue.done), (vec![ids[1].clone()], 1));
}

#[test]
fn profiles_have_distinct_names_and_one_always_stays() {
    let library = library();
    assert_eq!(block_on(library.remove_profile(&me())), Err(Error::LastProfile));
    assert_eq!(block_on(library.add_profile("  ")), Err(Error::BadProfileName));
    let zoe = block_on(library.add_profile(" Zoë ")).unwrap();
    assert_eq!(block_on(library.rename_profile(&me(), "ZOË")), Err(Error::NameTaken("ZOË".into())));
    add(&library, &zoe, &lichess_game(1, "ann", "bob"));
    block_on(library.remove_profile(&zoe)).unwrap();
    assert_eq!(block_on(library.catalog()).unwrap().profile(&zoe).id, me());
    block_on(library.bring_back_profile(&zoe)).unwrap();
    assert_eq!(rows(&library, &zoe).len(), 1);
}
