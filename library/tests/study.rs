//! Analyses, collections, the index of positions, the opening report and the repertoire's cards.

mod support;

use futures::executor::block_on;
use support::*;
use whiteout_core::{Book, Color, Position, Random};
use whiteout_game::explorer::Key;
use whiteout_game::openings::{self, Openings};
use whiteout_game::review::Effort;
use whiteout_game::tree::Game;
use whiteout_game::{pgn, san};
use whiteout_library::collections::{Change, Content, Item};
use whiteout_library::drill::{self, Standing};
use whiteout_library::openings::{Report, propose};
use whiteout_library::store::{Store, Table};
use whiteout_library::{DAYS_TO_UNDO, Error, Index, Library, StudyId};

fn after(moves: &str) -> Position {
    let game = game(moves);
    game[game.end()].position
}

fn movetext(text: &str) -> String {
    text.split("\n\n").nth(1).unwrap().replace('\n', " ")
}

fn add_lines(library: &Library, id: &StudyId, text: &str) {
    let blank = Game::new(Position::default());
    block_on(library.edit_analysis(&me(), id, &blank, |tree| tree.merge_lines(&game(text))))
        .unwrap()
        .unwrap();
}

fn lines(library: &Library, id: &StudyId) -> Option<String> {
    block_on(library.catalog()).unwrap().analysis(&me(), id).map(|analysis| movetext(&analysis.pgn))
}

fn contents(library: &Library, id: &StudyId) -> Vec<(Item, Content)> {
    let catalog = block_on(library.catalog()).unwrap();
    catalog.contents(&catalog.profile(&me()), catalog.collection(&me(), id).unwrap())
}

fn exported(library: &Library, id: &StudyId) -> Vec<String> {
    let mut text = String::new();
    block_on(library.export_contents(&contents(library, id), |piece| text += piece)).unwrap();
    pgn::Reader::new(&text).map(|entry| movetext(&pgn::write(&entry.game.unwrap()))).collect()
}

const LESSON: [&str; 3] = [
    "1. d4 { Solid } 1... d5 (1... Nf6) *",
    "[White \"A\"]\n1. e4 e5 { Even } 1/2-1/2",
    "[FEN \"4k3/8/8/8/8/8/8/R3K3 w - - 0 1\"]\n{ Mate him } *",
];

fn lesson(library: &Library) -> StudyId {
    let id = block_on(library.add_collection(&me(), " Lesson  one ")).unwrap();
    block_on(library.fill_collection(&me(), &id, &LESSON.map(game))).unwrap();
    id
}

fn index(library: &Library) -> Index {
    Index(block_on(library.read_index(&rows(library, &me()))).unwrap().into_iter().collect())
}

/// Games of the profile with White, the first the oldest.
fn play(library: &Library, texts: &[&str]) {
    for (year, text) in (2000..).zip(texts) {
        let played = game(&format!("[Date \"{year}.01.01\"]\n{text}"));
        block_on(library.save_game(&me(), &played, Some(Color::White))).unwrap();
    }
}

#[test]
fn two_tabs_and_two_devices_add_to_one_analysis() {
    let (device, elsewhere, id) = (Device::default(), library(), StudyId::new(&mut Random::new(1)));
    let (first, second) = (device.tab(), device.tab());
    add_lines(&first, &id, "1. e4 {Mine.}");
    add_lines(&second, &id, "1. e4 e5");
    carry(&first, &elsewhere);
    add_lines(&elsewhere, &id, "1. e4 e5 2. Nf3");
    add_lines(&first, &id, "1. e4 c5");
    for _ in 0..2 {
        carry(&elsewhere, &first);
        assert_eq!(lines(&second, &id).unwrap(), "1. e4 { Mine. } 1... e5 (1... c5) 2. Nf3 *");
    }
    let other = block_on(first.add_profile("Mia")).unwrap();
    assert_eq!(block_on(first.catalog()).unwrap().loose_analyses(&other), []);
}

#[test]
fn a_collection_keeps_its_order_through_export_and_backup() {
    let (library, elsewhere) = (library(), library());
    let id = lesson(&library);
    block_on(library.fill_collection(&me(), &id, &LESSON.map(game))).unwrap();
    let items: Vec<Item> = contents(&library, &id).into_iter().map(|entry| entry.0).collect();
    let to_front = Change::Place { item: items[2].clone(), before: Some(items[0].clone()) };
    block_on(library.change_collection(&me(), &id, &to_front)).unwrap();
    let expected = ["{ Mate him } *", LESSON[0], "1. e4 e5 { Even } 1/2-1/2"];
    assert_eq!(exported(&library, &id), expected);
    assert_eq!(rows(&library, &me()).len(), 1);
    for _ in 0..2 {
        carry(&library, &elsewhere);
        assert_eq!(exported(&elsewhere, &id), expected);
    }
    assert_eq!(block_on(elsewhere.catalog()).unwrap().collections(&me())[0].1.name(), "Lesson one");
    assert_eq!(block_on(library.add_collection(&me(), "  ")), Err(Error::BadCollectionName));
}

#[test]
fn a_deleted_collection_takes_only_its_own_analyses_with_it_and_only_in_the_end() {
    let device = Device::default();
    let library = device.tab();
    let (id, other) = (lesson(&library), block_on(library.add_collection(&me(), "Other")).unwrap());
    let items: Vec<Item> = contents(&library, &id).into_iter().map(|entry| entry.0).collect();
    block_on(library.change_collection(&me(), &other, &Change::Add(items[..1].to_vec()))).unwrap();
    block_on(library.change_collection(&me(), &id, &Change::Delete)).unwrap();
    let tidy_after = |days| {
        device.wait_days(days);
        block_on(async { library.tidy(&library.catalog().await?).await }).unwrap();
    };
    tidy_after(DAYS_TO_UNDO - 1);
    assert_eq!(contents(&library, &id).len(), 3);
    tidy_after(2);
    let catalog = block_on(library.catalog()).unwrap();
    assert_eq!((catalog.collections(&me()).len(), catalog.loose_analyses(&me()).len()), (1, 0));
    assert_eq!((exported(&library, &other), rows(&library, &me()).len()), (vec![LESSON[0].to_string()], 1));
}

#[test]
fn games_are_found_by_position_and_by_their_notes_also_if_an_older_version_stored_them() {
    let device = Device::default();
    let library = device.tab();
    play(&library, &["1. d4 Nf6 2. c4 e6 3. Nc3 1-0", "1. c4 e6 2. d4 Nf6 3. Nf3 0-1", "1. e4 1-0"]);
    let all = rows(&library, &me());
    block_on(device.store.commit(&[], &[(Table::Index.key(&all[1].entry.id), None)])).unwrap();
    let (found, position) = (index(&library), after("1. d4 e6 2. c4 Nf6"));
    assert_eq!(
        all.iter().map(|row| found.find(row, Key::of(&position))).collect::<Vec<_>>(),
        [None, Some(4), Some(4)]
    );
    let moves =
        found.moves(&all, &position).into_iter().map(|(mv, results)| (san::write(&position, mv), results.0));
    assert_eq!(moves.collect::<Vec<_>>(), [("Nc3".into(), [1, 0, 0]), ("Nf3".into(), [0, 0, 1])]);

    block_on(comment(&library, &all[0].entry.id, 1, "Ask Bo [%cal Gd2d4]")).unwrap();
    let all = rows(&library, &me());
    assert_eq!((found.stale(&all), index(&library).notes(&all[0])), (all[..1].to_vec(), "Ask Bo"));
}

#[test]
fn the_report_and_the_proposal_follow_habits_but_not_faulted_ones() {
    let library = library();
    let fool = "1. f3 e5 2. g4 Qh4# 0-1";
    play(&library, &[fool, fool, fool, "1. e4 e5 2. Nf3 1-0", "1. e4 e5 2. Bc4 1/2-1/2"]);
    rows(&library, &me()).iter().for_each(|row| _ = review(&library, &row.entry.id, Effort::Standard));
    let (mut book, start) = (Book::default(), Position::default());
    book.insert(&start, san::read(&start, "e4").unwrap(), 9);
    let names = format!("{}\tB00\tKing's Pawn: Main Line", openings::key(&after("1. e4")));
    let (all, index) = (rows(&library, &me()), index(&library));
    let report = Report::of(&all, &index, Color::White, &Openings::new(&book.to_bytes(), &names).unwrap());

    let row = |at: usize| {
        let opening = &report.openings[at];
        let exit = opening.exit.as_ref().map(|exit| (san::write_line(&start, exit.line.moves()), exit.times));
        (opening.name.as_str(), opening.games, opening.results.score(Color::White), exit)
    };
    assert_eq!(
        [row(0), row(1)],
        [("Other openings", 3, 0.0, Some(("1. f3".into(), 3))), ("King's Pawn", 2, 75.0, None)]
    );
    let repeated =
        report.repeated_errors.iter().map(|habit| (san::write_line(&start, habit.line.moves()), habit.times));
    assert_eq!(repeated.collect::<Vec<_>>(), [("1. f3 e5 2. g4".into(), 3)]);
    assert_eq!(movetext(&pgn::write(&propose(&all, &index, Color::White))), "1. f3 *");
    assert_eq!(Report::of(&all, &index, Color::Black, &Openings::default()), Report::default());
}

#[test]
fn a_lapse_in_a_game_makes_its_card_due_once() {
    let (device, elsewhere) = (Device::default(), library());
    let (library, position) = (device.tab(), after("1. e4 e5"));
    add_lines(&library, &StudyId::repertoire(Color::White), "1. e4 e5 2. Nf3");
    let standing =
        |library: &Library| block_on(library.catalog()).unwrap().standing(&me(), &position, library.now());
    assert_eq!(standing(&library), Standing::New);
    block_on(library.record_drill(&me(), &position, true)).unwrap();
    assert!(!standing(&library).needs_work());

    play(&library, &["1. e4 e5 2. Bc4 1-0"]);
    let repertoire = block_on(library.catalog()).unwrap().repertoire(&me(), Color::White).unwrap();
    let (row, left) = drill::departures(&repertoire, &rows(&library, &me()), &index(&library)).remove(0);
    assert!(left.is_lapse_of(Color::White) && left.position == position);
    block_on(library.record_lapse(&me(), &position, &row.entry.id)).unwrap();
    carry(&library, &elsewhere);
    assert_eq!([standing(&library), standing(&elsewhere)], [Standing::Due; 2]);

    let schedule = block_on(library.record_drill(&me(), &position, true)).unwrap();
    block_on(library.record_lapse(&me(), &position, &row.entry.id)).unwrap();
    assert_eq!(standing(&library), Standing::Resting(schedule.due));
    device.wait_days(schedule.days_from(library.now()) as u64);
    assert_eq!(standing(&library), Standing::Due);
}
