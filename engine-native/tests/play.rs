//! Terminal play, and the levels with the shipped nets.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::Arc;
use whiteout_core::{
    Color, Ending, Engine, GameLine, Level, Limits, Network, Player, Policy, Position, Untimed,
};
use whiteout_game::pgn;

fn start(arguments: &[&str]) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_whiteout"));
    command
        .arg("play")
        .args(arguments)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap()
}

fn play(arguments: &[&str], typed: &str) -> String {
    let mut game = start(arguments);
    drop(game.stdin.take().unwrap().write_all(typed.as_bytes()));
    let output = game.wait_with_output().unwrap();
    String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
}

#[test]
fn bad_moves_get_advice_and_a_hint_finds_the_mate() {
    let output = play(&["--fen", "6k1/5ppp/8/8/8/8/4K3/R6R w"], "Rd1\nRb8\nhello\nundo\nhint\nra8\ne4\n");
    for wanted in [
        "could be Rad1 or Rhd1",
        "Did you mean Ra2",
        "Moves look like",
        "not moved yet",
        "Try Ra8#",
        "Checkmate: 1-0",
        "game is over",
        "1. Ra8# 1-0",
    ] {
        assert!(output.contains(wanted), "{wanted}: {output}");
    }
}

#[test]
fn the_game_is_added_to_a_file_whose_other_games_stay() {
    let scratch = tempfile::tempdir().unwrap();
    let path = scratch.path().join("games.pgn");
    std::fs::write(&path, "1. d4 d5 *").unwrap();
    play(&["--pgn", path.to_str().unwrap(), "--hand-written", "--clock", "5+3"], "e4\nKe2\nundo\nresign\n");
    let text = std::fs::read_to_string(path).unwrap();
    let games: Vec<_> = pgn::Reader::new(&text).map(|entry| entry.game.unwrap()).collect();
    assert!(
        games.iter().map(|game| (game.main_line().count(), game.outcome.text())).eq([(2, "*"), (2, "0-1")]),
        "{text}"
    );
    assert_eq!(
        ["Evaluation", "Tablebases", "TimeControl"].map(|name| games[1].tag(name).unwrap()),
        ["hand-written", "none", "300+3"]
    );
}

#[test]
fn bad_settings_are_named() {
    for (arguments, cause) in [
        (["--level", "11"], "from 1 to 10"),
        (["--clock", "x"], "minutes"),
        (["--fen", "8/8"], "FEN"),
        (["--pgn", "."], "cannot write"),
    ] {
        assert!(play(&arguments, "").contains(cause), "{cause}");
    }
}

#[cfg(unix)]
#[test]
fn ctrl_c_during_a_search_prints_the_game() {
    let mut game = start(&["--level", "10", "--move-time", "9999", "--fen", "4k3/pppp4/8/8/8/8/4PPPP/4K3 w"]);
    let (mut input, mut output) = (game.stdin.take().unwrap(), BufReader::new(game.stdout.take().unwrap()));
    input.write_all(b"moves\ne4\n").unwrap();
    // Its answer to `moves` shows that the handler is in place; the move follows at once.
    assert!(output.by_ref().lines().any(|line| line.unwrap().contains("Kd1 Kd2")));
    std::thread::sleep(std::time::Duration::from_secs(1));
    assert!(Command::new("kill").args(["-INT", &game.id().to_string()]).status().unwrap().success());
    assert!(std::io::read_to_string(output).unwrap().contains("1. e4 *") && game.wait().unwrap().success());
}

fn player(seed: u64) -> Player {
    let network = Arc::new(Network::from_bytes(whiteout_nets::EVALUATION).unwrap());
    Player::new(Some(network), Arc::new(Policy::from_bytes(whiteout_nets::POLICY).unwrap()), seed).unwrap()
}

fn choices(level: usize, moves: &str, count: usize) -> Vec<String> {
    let (mut player, line) = (player(1), pgn::Reader::new(moves).next().unwrap().game.unwrap());
    let (line, rating) = (line.line_to(line.end()), Level::new(level).unwrap().rating().unwrap());
    (0..count)
        .map(|_| {
            format!("{:?}", player.choose(rating, &line, &Limits::default(), &Untimed).best_move().unwrap())
        })
        .collect()
}

#[test]
fn levels_vary_their_openings_and_take_back() {
    for level in [1, 3, 5, 7, 9] {
        assert!(
            choices(level, "1. e4", 20).into_iter().collect::<std::collections::HashSet<_>>().len() >= 3,
            "{level}"
        );
        let recaptures = choices(level, "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Bxc6", 20)
            .iter()
            .filter(|mv| mv.ends_with("c6"))
            .count();
        assert!(recaptures >= if level == 1 { 15 } else { 19 }, "{level}: {recaptures}");
    }
}

#[test]
fn level_four_mates_with_a_queen_or_a_rook() {
    for fen in ["8/8/8/4k3/8/8/8/1Q2K3 w", "8/8/8/4k3/8/8/8/R3K3 w"] {
        let (mut player, mut defender) = (player(2), Engine::new(None, 1).unwrap());
        let mut game = GameLine::new(Position::from_fen(fen).unwrap());
        while game.ending().is_none() {
            let analysis = match game.position().side_to_move() {
                Color::White => player.choose(1250, &game, &Limits::default(), &Untimed),
                Color::Black => defender.search(&game, &Limits::nodes(10_000), &Untimed, &mut |_| ()),
            };
            game.push(analysis.best_move().unwrap());
        }
        assert_eq!(game.ending(), Some(Ending::Checkmate(Color::White)), "{fen}");
    }
}

#[test]
fn the_tree_search_can_be_played() {
    let output = play(&["--tree-search", "--side", "black", "--fen", "kbK5/pp6/1P6/8/8/8/8/R7 w"], "bxa6\n");
    for wanted in ["against tree search", "[White \"Whiteout tree search\"]", "1. Ra6 bxa6 2. b7# 1-0"] {
        assert!(output.contains(wanted), "{wanted}: {output}");
    }
    assert!(play(&["--tree-search", "--level", "3"], "").contains("cannot be used with"));
}
