//! The UCI session and the alpha-beta search behind it.

mod support;

use support::{answer_times, infos, run, timed};
use whiteout_core::uci::{Command, MAX_LINE_BYTES};
use whiteout_core::{Ending, Engine, GameLine, Limits, Position, Untimed};

#[test]
fn time_limits_are_kept() {
    assert!(matches!(answer_times(&["go movetime 60"])[..], [55..=66]));
    assert!(matches!(answer_times(&["go wtime 100"])[..], [..=60]));
    assert!(matches!(answer_times(&["go btime 100"])[..], [..=60]));
    assert!(matches!(
        answer_times(&["setoption name Minimum Thinking Time value 150", "go wtime 1000 btime 1000"])[..],
        [150..=300]
    ));
}

#[test]
fn pondering_and_infinite_searches_wait_to_be_told() {
    assert!(matches!(answer_times(&["go ponder wtime 200 btime 200", "@150 ponderhit"])[..], [150..=200]));
    assert!(matches!(answer_times(&["go ponder depth 1", "@90 stop"])[..], [90..=92]));
    assert!(matches!(answer_times(&["position fen nonsense", "go infinite", "@70 stop"])[..], [70..=72]));
}

#[test]
fn each_go_gets_one_answer_whatever_surrounds_it() {
    for lines in [
        &["go infinite", "go infinite", "go depth 2"][..],
        &["go depth 3", "go infinite", "stop", "go nodes 0"],
        &["go depth x", "go movetime", "go depth -1"],
        &["go wtime 1 btime 99999999999999999999 movestogo 0", "go mate 1", "go searchmoves e2e5 depth 1"],
    ] {
        assert_eq!(answer_times(lines).len(), 3, "{lines:?}");
    }
    assert!(run(&["go"]).contains("bestmove"), "the end of the input ends an unbounded search");
    assert!(run(&["go depth 7"]).contains("depth 7"), "and lets a bounded one finish");
}

#[test]
fn bad_input_is_named_and_changes_nothing() {
    let long = format!("position startpos moves{}", " g1f3".repeat(MAX_LINE_BYTES / 4));
    for (line, named) in [
        ("setoption name Hash value 0", "Hash takes a whole number from 1 to 16384, not '0'"),
        ("setoption name Threads value many", "not 'many'"),
        ("setoption name Ponder value maybe", "not 'maybe'"),
        ("setoption name Search value Best", "AlphaBeta or MCTS, not 'Best'"),
        ("setoption name Contempt value 0", "no option 'Contempt'"),
        ("setoption name EvalFile value my net.nnue", "'my net.nnue' cannot be used"),
        ("position fen 8/8 w", "invalid FEN '8/8 w'"),
        ("position startpos moves e2e4 e2e4", "ply 2: e2e4 is not a legal move"),
        ("position startpos d2d4 g8f6", "'position startpos d2d4 g8f6' is not of the form"),
        ("position startpos move d2d4", "is not of the form"),
        ("position startpos fen 4k3/8/8/8/8/8/8/4K2R w K", "is not of the form"),
        ("position fen startpos moves e2e4", "is not of the form"),
        ("position fen 4k3/8/8/8/8/8/8/4K2R w K - 0 1 h1h2", "this has 7"),
        ("position fen 4k3/8/8/8/8/8/8/4K2R w K - h1h2", "'h1h2' is not a valid"),
        ("position new fen 4k3/8/8/8/8/8/8/4K2R w K", "invalid FEN 'new fen"),
        ("position moves e2e4", "invalid FEN ''"),
        ("go perft deep", "not 'deep'"),
        ("castle", "unknown command 'castle'"),
        (&long, "was refused"),
    ] {
        let output = run(&[line, "go depth 1"]);
        assert!(output.starts_with("info string") && output.contains(named), "{output}");
        assert_eq!(output.ends_with("bestmove (none)\n"), line.starts_with("position"), "{output}");
    }
}

#[test]
fn several_lines_come_in_whole_sets_and_the_first_is_played() {
    let output = run(&["setoption name MultiPV value 3", "go nodes 30000"]);
    let lines = infos(&output);
    for set in lines.chunks(3) {
        assert!(
            set.iter().map(|info| (info.line, info.depth)).eq((1..=3).map(|line| (Some(line), set[0].depth)))
        );
        assert!(set.is_sorted_by_key(|info| -info.score.unwrap().rank()));
    }
    assert!(output.contains(&format!("bestmove {}", lines[lines.len() - 3].moves[0])));
}

#[test]
fn a_weak_level_varies_by_seed_and_reports_the_move_it_plays() {
    let play = |seed| timed(&["setoption name Skill Level value 2", "go depth 9"], seed);
    let choices: std::collections::HashSet<_> = (0..8).map(|seed| play(seed).pop().unwrap().1).collect();
    assert!(choices.len() > 2);
    assert_eq!(play(3), play(3));
    let [(_, info), (_, answer)] = &play(3)[..] else { panic!("one info line, then the move") };
    assert!(info.contains(&format!(" pv {}", &answer[9..13])));
}

#[test]
fn analysis_never_comes_from_the_book() {
    let is_from_book =
        |lines: &[&str]| run(&[&["setoption name OwnBook value true"], lines].concat()).contains("book move");
    let (on, off) =
        ("setoption name UCI_AnalyseMode value true", "setoption name UCI_AnalyseMode value false");
    assert!(run(&["uci"]).contains("option name UCI_AnalyseMode type check default false"));
    assert!(!is_from_book(&[on, "go depth 2"]));
    assert!(is_from_book(&[on, off, "go depth 2"]));
    assert!(!is_from_book(&["go infinite depth 2"]));
    assert!(is_from_book(&["go infinite depth 2", "stop", "go depth 2"]));
}

#[test]
fn the_extra_commands_answer() {
    assert!(run(&["go perft 3", "quit"]).ends_with("Nodes searched: 8902\n"));
    assert!(run(&["go perft 12", "@20 stop"]).contains("perft was stopped"));
    assert!(
        run(&["position startpos moves e2e4", "d", "eval"]).contains("4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1")
    );
    let openings = run(&["genfens 3 seed 18446744073709551615 book None"]);
    assert_eq!(
        openings
            .lines()
            .filter(|line| Position::from_fen(&line["info string genfens ".len()..]).is_ok())
            .count(),
        3
    );
}

#[test]
fn castling_is_read_either_way_and_written_as_the_option_says() {
    let castle = |chess960, text| run(&[chess960, "position fen 4k3/8/8/8/8/8/8/4K2R w K", text]);
    assert!(castle("", "go depth 1 searchmoves e1h1").contains("bestmove e1g1"));
    assert!(
        castle("setoption name UCI_Chess960 value true", "go depth 1 searchmoves e1g1")
            .contains("bestmove e1h1")
    );
}

#[test]
fn commands_print_as_they_parse() {
    for line in [
        "go ponder wtime 5 btime 6 winc 1 binc 2 movestogo 3 depth 4 searchmoves e2e4 d2d4",
        "position fen 8/8 w moves a1a2",
        "setoption name Clear Hash",
    ] {
        assert_eq!(Command::parse(line).to_string(), line);
    }
}

#[test]
fn a_bare_king_is_mated_without_tablebases() {
    for fen in ["8/8/8/4k3/8/8/8/1Q2K3 w", "8/8/8/4k3/8/8/8/R3K3 w", "8/8/8/4k3/8/8/8/2B1KB2 w"] {
        let (mut engine, mut game) =
            (Engine::new(None, 4).unwrap(), GameLine::new(Position::from_fen(fen).unwrap()));
        while game.ending().is_none() {
            game.push(
                engine.search(&game, &Limits::nodes(20_000), &Untimed, &mut |_| ()).best_move().unwrap(),
            );
        }
        assert!(matches!(game.ending(), Some(Ending::Checkmate(_))), "{fen}");
    }
}

#[test]
fn a_cleared_engine_repeats_itself() {
    let mut engine = Engine::new(None, 1).unwrap();
    let first = engine.search(&GameLine::default(), &Limits::nodes(20_000), &Untimed, &mut |_| ());
    engine.clear();
    assert_eq!(engine.search(&GameLine::default(), &Limits::nodes(20_000), &Untimed, &mut |_| ()), first);
    assert_eq!(first.nodes, 20_000);
}
