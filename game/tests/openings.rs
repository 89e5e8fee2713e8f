//! The explorer and the repertoire.

use whiteout_core::{Color, GameLine, Position, Random};
use whiteout_game::explorer::{Counter, Damaged, Explorer, Key, Ply};
use whiteout_game::repertoire::Repertoire;
use whiteout_game::tree::Game;
use whiteout_game::{pgn, san};

fn read(text: &str) -> Game {
    pgn::Reader::new(text).next().unwrap().game.unwrap()
}

fn after(moves: &str) -> Position {
    let game = read(moves);
    game[game.end()].position
}

fn explorer(games: &[(usize, &str)], least_games: usize) -> Explorer {
    let mut counter = Counter::default();
    games.iter().for_each(|&(times, text)| (0..times).for_each(|_| counter.add(&read(text))));
    Explorer::from_bytes(&counter.finish(least_games).to_bytes()).unwrap()
}

#[test]
fn keys_stay_as_files_and_stored_records_have_them() {
    let keys =
        [Position::default(), after("1. e4 a6 2. e5 d5")].map(|position| Key::of(&position).to_string());
    assert_eq!(keys, ["9238c385da42", "4f88e02989c2"]);
    assert_eq!(Ply::all_of(&read("1. e4 *"))[0].0 as u16, 12 + 64 * 28);
}

#[test]
fn transpositions_add_up_and_a_repetition_counts_once() {
    let games = [
        (2, "1. d4 Nf6 2. c4 e6 3. Nc3 1-0"),
        (1, "1. c4 e6 2. d4 Nf6 3. Nf3 Ng8 4. Ng1 Nf6 5. Nf3 1/2-1/2"),
        (1, "1. c4 Nf6 2. d4 e6 3. Nc3 0-1"),
        (5, "1. c4 Nf6 2. d4 e6 3. g3 *"),
    ];
    let (explorer, position) = (explorer(&games, 3), after("1. d4 Nf6 2. c4 e6"));
    let found: Vec<_> = explorer
        .moves(&position)
        .iter()
        .map(|&(mv, results)| (san::write(&position, mv), results.0))
        .collect();
    assert_eq!(found, [("Nc3".into(), [2, 0, 1]), ("Nf3".into(), [0, 1, 0])]);
    assert_eq!(explorer.moves(&after("1. d4")), []);
    let bytes = explorer.to_bytes();
    assert!((0..bytes.len()).all(|end| Explorer::from_bytes(&bytes[..end]) == Err(Damaged)));
}

const PEOPLE: [(usize, &str); 4] = [
    (6, "1. e4 e5 2. Nf3 Nc6 1-0"),
    (2, "1. e4 e5 2. Nf3 d6 1-0"),
    (1, "1. e4 c5 2. c3 0-1"),
    (1, "1. e4 e6 0-1"),
];

fn white() -> Repertoire {
    Repertoire::new(&read("1. e4 e5 (1... c5 2. c3) 2. Nf3 Nc6 3. Bc4 Nf6 4. d3 *"), Color::White)
}

#[test]
fn gaps_are_the_unanswered_replies_by_how_often_they_come() {
    let gaps = white().gaps(&explorer(&PEOPLE, 1));
    let found: Vec<String> = gaps
        .iter()
        .map(|gap| format!("{} {:.2}", san::write_line(&Position::default(), &gap.moves), gap.share))
        .collect();
    assert_eq!(found, ["1. e4 e5 2. Nf3 d6 0.20", "1. e4 e6 0.10"]);
}

#[test]
fn a_drill_meets_replies_as_often_as_people_play_them_while_they_lead_to_work() {
    let (repertoire, people, position, mut random) =
        (white(), explorer(&PEOPLE, 1), after("1. e4"), Random::new(1));
    let mut reply = |is_wanted: &dyn Fn(&Position) -> bool| {
        repertoire.reply(&position, is_wanted, &people, &mut random).map(|mv| san::write(&position, mv))
    };
    let open_games = (0..900).filter(|_| reply(&|_| true).unwrap() == "e5").count();
    assert!((770..830).contains(&open_games), "{open_games}");
    assert_eq!(reply(&|position| *position == after("1. e4 c5")).unwrap(), "c5");
    assert_eq!(reply(&|_| false), None);
    assert_eq!(repertoire.questions(GameLine::default().position()).len(), 5);
}

#[test]
fn a_departure_names_the_move_and_whether_it_was_a_lapse() {
    let left = |text: &str| {
        white().departure(&Ply::all_of(&read(text))).map(|left| (left.ply, left.is_lapse_of(Color::White)))
    };
    assert_eq!(left("1. e4 e5 2. Nf3 Nc6 3. Bb5 a6"), Some((5, true)));
    assert_eq!(left("1. e4 e5 2. Nf3 d6 3. d4"), Some((4, false)));
    assert_eq!(left("1. e4 c5 2. c3 d5 3. exd5"), Some((4, false)));
    // The order is another, but it comes to the same.
    assert_eq!(left("1. e4 e5 2. Bc4 Nc6 3. Nf3 Nf6 4. Ng5"), Some((7, true)));
    assert_eq!(left("1. e4 e5"), None);
    assert_eq!(left("[FEN \"4k3/8/8/8/8/8/8/R3K3 w - - 0 1\"] 1. Ra2"), None);
}
