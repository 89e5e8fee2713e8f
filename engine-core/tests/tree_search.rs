//! The tree search behind the UCI session.

mod support;

use support::{answer_times, infos};
use whiteout_core::{CastlingNotation, GameLine, Policy, Position, Score};

const MCTS: &str = "setoption name Search value mcts";

fn run(lines: &[&str]) -> String {
    support::run(&[&[MCTS], lines].concat())
}

#[test]
fn one_node_plays_the_policys_first_choice_even_after_a_search() {
    let policy = Policy::from_bytes(whiteout_nets::POLICY).unwrap();
    for fen in
        ["r1bqkb1r/ppp2ppp/2n5/3np1N1/2B5/8/PPPP1PPP/RNBQK2R w KQkq - 0 6", "kbK5/pp6/1P6/8/8/8/8/R7 w"]
    {
        let first = policy.chances(&GameLine::new(Position::from_fen(fen).unwrap()), 2700)[0].0;
        let output = run(&[&format!("position fen {fen}"), "go nodes 2000", "go nodes 1"]);
        assert!(
            output.ends_with(&format!("bestmove {}\n", first.to_uci(CastlingNotation::Standard))),
            "{output}"
        );
    }
}

#[test]
fn mates_are_proven_for_both_sides() {
    let last = |position: &str, go| infos(&run(&[position, go])).pop().unwrap();
    let sacrifice = last("position fen kbK5/pp6/1P6/8/8/8/8/R7 w", "go mate 2");
    assert_eq!((sacrifice.score, &sacrifice.moves[0][..]), (Some(Score::Mate(2)), "a1a6"));
    assert_eq!(
        last("position fen kbK5/pp6/1P6/8/8/8/8/R7 w moves a1a6", "go nodes 500").score,
        Some(Score::Mate(-1))
    );
    assert_eq!(last("position startpos moves f2f3 e7e5 g2g4", "go nodes 2").moves, ["d8h4"]);
    assert!(
        run(&["position startpos moves f2f3 e7e5 g2g4 d8h4", "go nodes 9"]).ends_with("bestmove (none)\n")
    );
}

#[test]
fn a_drawn_position_still_gets_a_move() {
    for fen in ["8/8/8/4k3/8/8/8/4K3 w", "8/8/8/4k3/8/8/8/R3K3 w - - 100 90"] {
        let info = infos(&run(&[&format!("position fen {fen}"), "go nodes 1000"])).pop().unwrap();
        assert_eq!((info.score, info.moves.len()), (Some(Score::Centipawns(0)), 1));
    }
}

#[test]
fn the_limits_are_kept() {
    let nodes = |go| infos(&run(&[go])).pop().unwrap().nodes;
    assert_eq!(
        [nodes("go nodes 777"), nodes("go depth 8"), nodes("go nodes 0")],
        [Some(777), Some(128), Some(1)]
    );
    assert!(matches!(answer_times(&[MCTS, "go movetime 60"])[..], [55..=66]));
    assert!(matches!(answer_times(&[MCTS, "go wtime 100"])[..], [..=60]));
    assert!(matches!(answer_times(&[MCTS, "go infinite", "@70 stop"])[..], [70..=72]));
    assert!(matches!(
        answer_times(&[MCTS, "go ponder wtime 200 btime 200", "@150 ponderhit"])[..],
        [150..=200]
    ));
    let output = run(&["go nodes 300", "go nodes 300 searchmoves h2h4", "go nodes 300"]);
    let answers: Vec<_> = output.lines().filter(|line| line.starts_with("bestmove")).collect();
    assert!(answers[1].starts_with("bestmove h2h4") && answers[0] == answers[2], "{answers:?}");
}

#[test]
fn several_lines_begin_differently_and_the_first_is_played() {
    let output = run(&["setoption name MultiPV value 3", "go nodes 500"]);
    let lines = infos(&output);
    for set in lines.chunks(3) {
        assert!(set.iter().map(|info| info.line).eq((1..=3).map(Some)));
        assert!((0..3).all(|index| set[index].moves[0] != set[(index + 1) % 3].moves[0]));
    }
    assert!(output.contains(&format!("bestmove {}", lines[lines.len() - 3].moves[0])));
}

#[test]
fn the_tree_is_kept_along_a_game_and_stays_within_hash() {
    let fullness = |lines: &[&str]| infos(&run(lines)).pop().unwrap().table_fullness.unwrap();
    let reply = format!("position startpos moves {}", infos(&run(&["go nodes 500"])).pop().unwrap().moves[0]);
    assert!(fullness(&["go nodes 500", &reply, "go nodes 2"]) > 20);
    assert!(fullness(&["go nodes 500", "ucinewgame", &reply, "go nodes 2"]) < 5);
    assert!((100..=1000).contains(&fullness(&["go nodes 10000"])));
}

#[test]
fn alpha_beta_is_the_same_after_a_tree_search() {
    let last = |output: String| infos(&output).pop().map(|info| (info.nodes, info.moves));
    let hash = "setoption name Hash value 2";
    assert_eq!(
        last(run(&[hash, "go nodes 100", "setoption name Search value AlphaBeta", "go depth 9"])),
        last(support::run(&[hash, "go depth 9"]))
    );
}
