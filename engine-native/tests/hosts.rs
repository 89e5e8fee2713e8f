//! What particular GUIs and match runners rely on, and the book and levels as they see them.

use std::collections::HashSet;
use std::process::Command;
use whiteout_core::uci::{Info, Message};
use whiteout_core::{Ending, GameLine, Position};

mod support;
use support::converse;

fn infos(output: &[String]) -> Vec<Info> {
    output
        .iter()
        .filter_map(|line| if let Message::Info(info) = Message::parse(line) { Some(info) } else { None })
        .collect()
}

fn answers(output: &[String]) -> Vec<&str> {
    output.iter().filter_map(|line| line.strip_prefix("bestmove ")?.split(' ').next()).collect()
}

#[test]
fn lichess_bot_finds_its_options_and_can_ponder() {
    let output = converse(&[
        "position startpos moves e2e4 e7e5",
        "go ponder wtime 900 btime 900",
        "@sleep 30",
        "ponderhit",
        "@wait bestmove",
        "position fen 7k/5Q2/6K1/8/8/8/8/8 b",
        "go movetime 10000",
        "@wait bestmove",
    ]);
    for name in ["Move Overhead", "Threads", "Hash", "SyzygyPath", "UCI_ShowWDL", "Ponder", "UCI_Chess960"] {
        assert!(output.iter().any(|line| line.starts_with(&format!("option name {name} type"))), "{name}");
    }
    assert!(matches!(answers(&output)[..], [first, "(none)"] if first.len() == 4));
}

#[test]
fn cute_chess_may_combine_limits() {
    let output =
        converse(&["go wtime 9000000 btime 9000000 movestogo 40 depth 4 nodes 1000000", "@wait bestmove"]);
    assert_eq!(infos(&output).last().unwrap().depth, Some(4));
}

#[test]
fn fastchess_gets_a_score_and_a_sound_line_for_every_move() {
    for setting in ["Skill Level value 10", "Skill Level value 3", "OwnBook value true"] {
        for (fen, go) in [
            (&Position::default().fen()[..], "go btime 100"),
            ("6k1/8/8/8/8/8/R7/1R4K1 w - - 0 1", "go wtime 2000"),
            ("8/8/8/4k3/8/8/8/R3K3 w - - 98 80", "go depth 6"),
        ] {
            let output = converse(&[
                &format!("setoption name {setting}"),
                &format!("position fen {fen}"),
                go,
                "@wait bestmove",
            ]);
            let last = infos(&output).pop().unwrap();
            assert!(
                last.time_ms.and(last.nodes_per_second).is_some() && answers(&output) == [&last.moves[0]]
            );
            let mut line = GameLine::new(Position::from_fen(fen).unwrap());
            for text in &last.moves {
                assert_eq!(line.ending(), None, "{last:?}");
                line.push(line.position().parse_uci(text).unwrap());
            }
            if let whiteout_core::Score::Mate(moves) = last.score.unwrap() {
                assert!(
                    matches!(line.ending(), Some(Ending::Checkmate(_)))
                        && last.moves.len() as i32 == 2 * moves - 1,
                    "{last:?}"
                );
            }
        }
    }
}

#[test]
fn en_croissant_gets_whole_sets_of_lines_even_when_few_moves_are_legal() {
    for (fen, count) in
        [("7k/8/8/8/8/8/6q1/7K w", 1), ("7k/8/8/8/8/8/8/K7 w", 3), ("7k/8/8/8/8/8/8/KR6 w", 5)]
    {
        let lines = infos(&converse(&[
            "setoption name MultiPV value 5",
            &format!("position fen {fen}"),
            "go depth 5",
            "@wait bestmove",
        ]));
        assert_eq!(lines.len(), 5 * count);
        assert!(lines.chunks(count).all(|set| set.iter().zip(1..).all(|(info, number)| (
            info.line, info.depth
        ) == (
            Some(number),
            set[0].depth
        ))));
    }
}

#[test]
fn nibbler_may_set_unknown_options_and_castle_onto_the_rook() {
    let output = converse(&[
        "setoption name Contempt value 0",
        "setoption name UCI_Chess960 value true",
        "setoption name UCI_ShowWDL value true",
        "position startpos moves e2e4 e7e5 g1f3 g8f6 f1c4 f8c5 e1h1",
        "go infinite searchmoves e8h8",
        "@wait info depth 2",
        "isready",
        "@wait readyok",
        "stop",
        "@wait bestmove",
    ]);
    assert_eq!(answers(&output), ["e8h8"]);
    assert!(infos(&output).iter().all(|info| info.wdl.is_some()));
}

#[test]
fn the_book_is_off_by_default_and_varies_unless_told_not_to() {
    let firsts = |settings: &[&str]| {
        let output = converse(&[settings, &["go depth 1", "@wait bestmove"].repeat(40)].concat());
        let from_book = output.iter().filter(|line| line.contains("book move")).count();
        (from_book, answers(&output).into_iter().collect::<HashSet<_>>().len() > 1, infos(&output).len())
    };
    assert_eq!(firsts(&[]).0, 0);
    assert_eq!(firsts(&["setoption name OwnBook value true"]), (40, true, 40));
    assert_eq!(
        firsts(&[
            "setoption name OwnBook value true",
            "setoption name BookVariety value false",
            "setoption name BookInfoDepth value 0"
        ]),
        (40, false, 0)
    );
}

#[test]
fn a_polyglot_file_replaces_the_book_and_a_bad_one_does_not() {
    let scratch = tempfile::tempdir().unwrap();
    let (good, bad) = (scratch.path().join("my book.bin"), scratch.path().join("bad.bin"));
    let a2a3 = 8 << 6 | 16;
    std::fs::write(&good, (0x463b_9618_1691_fc9c_u128 << 64 | a2a3 << 48 | 1 << 32).to_be_bytes()).unwrap();
    std::fs::write(&bad, "1. e4").unwrap();
    let [good, bad] = [good, bad].map(|path| format!("setoption name BookFile value {}", path.display()));
    let output =
        converse(&["setoption name OwnBook value true", &good, &bad, "go depth 3", "@wait bestmove"]);
    assert!(
        answers(&output) == ["a2a3"] && output.iter().any(|line| line.contains("neither a Polyglot book"))
    );
}

#[test]
fn uci_elo_limits_the_search_only_when_asked_to() {
    let nodes = |limit| {
        let output = Command::new(env!("CARGO_BIN_EXE_whiteout"))
            .args(["setoption name UCI_Elo value 900", limit, "go nodes 50000"])
            .output()
            .unwrap();
        infos(&String::from_utf8(output.stdout).unwrap().lines().map(String::from).collect::<Vec<_>>())
            .pop()
            .unwrap()
            .nodes
            .unwrap()
    };
    assert!(nodes("setoption name UCI_LimitStrength value true") < 5000);
    assert_eq!(nodes("setoption name UCI_LimitStrength value false"), 50_000);
}
