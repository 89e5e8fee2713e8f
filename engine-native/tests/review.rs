//! Game review with the real engine, and the command line around it.

mod reviewing;

use reviewing::{judge, review};
use serde_json::{Value, json};
use std::io::Write;
use std::process::{Command, Output, Stdio};
use whiteout_game::review::{Class, Effort, Review};

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq";

#[test]
fn classes_follow_their_rules() {
    for (fen, moves, class) in [
        (START, "Nf3 d5 d4", Class::Book),
        (START, "e4 f6 Qh5+ g6", Class::Forced),
        (START, "e4 e5 Nf3 Qh4", Class::Blunder),
        ("r2qk2r/1pp2ppp/p1p5/2b2b2/4n3/5N2/PPPP1PPP/RNB1QRK1 w kq", "d3", Class::Great),
        (START, "e4 e5 Nf3 Qh4 d3", Class::Miss),
        (START, "e4 e5 Nf3 Qh4 Nxh4", Class::Best),
        (START, "a3 e5 e4 d6 d4 exd4 Qxd4 Qf6 Qxf6 Nxf6", Class::Best),
        ("r6k/pp4pp/8/3Q4/8/1q6/1P3PPP/5RK1 w", "Qxb3", Class::Best),
        ("1r3r1k/pp4pp/7N/3Q4/8/q7/5PPP/6K1 w", "Qg8+", Class::Brilliant),
        ("7k/6R1/6K1/8/8/8/8/8 w", "Rf7 Kg8 Rf6 Kh8 Rf8#", Class::Best),
        ("7k/8/6K1/8/8/8/8/5Q2 w", "Qf7", Class::Blunder),
    ] {
        let verdict = judge(fen, moves);
        assert_eq!(verdict.class, class, "{moves}: {verdict:?}");
    }
}

#[test]
fn labels_that_were_once_wrong_stay_right() {
    let cases: Vec<Value> = serde_json::from_str(include_str!("cases/review.json")).unwrap();
    let wrong = cases.iter().filter_map(|case| {
        let review = review(case["pgn"].as_str().unwrap(), Effort::Standard);
        let node = review.main_nodes()[case["ply"].as_u64().unwrap() as usize + 1];
        let verdict = review.verdict(node).unwrap();
        let lists = |field: &str| Some(case[field].as_array()?.contains(&verdict.class.name().into()));
        let is_wrong = lists("class_in") == Some(false)
            || lists("class_not_in") == Some(true)
            || case["comment_must_not_contain"].as_str().is_some_and(|words| verdict.comment.contains(words));
        is_wrong.then(|| format!("{} {:?}: {}\n", case["name"], verdict.class, verdict.comment))
    });
    assert_eq!(wrong.collect::<String>(), "");
}

#[test]
fn a_piece_that_only_seems_to_be_sacrificed_is_not_brilliant() {
    for (fen, mv) in [
        // Given for a pawn that was about to queen.
        ("8/1P3k2/8/3b4/8/8/p5PP/1R4K1 b", "Bxb7"),
        ("6k1/6pp/8/8/8/5B2/PP2pn1P/6K1 w", "Bxe2"),
        // Taking it costs mate in one.
        ("3q2k1/Q4ppp/8/8/3B2n1/7P/5PP1/6K1 b", "Ne5"),
        // The piece that would take it is pinned to the queen.
        ("r3k1nr/pp3ppp/2n1p3/q2p4/1b1P2b1/2N2N2/PPPB1PPP/R2QKB1R b", "Nxd4"),
        // A free piece, a promotion and a king move.
        ("r3k3/pp3ppp/8/3n4/8/8/PP3PPP/3RK3 w", "Rxd5"),
        ("r7/1P3k2/8/8/8/8/5PPP/1R4K1 w", "b8=Q"),
        ("r3k3/pp3ppp/8/8/8/8/PPn2PPP/R3K2R w", "Kd2"),
        // It was lost anyway.
        ("r4rk1/pp3ppp/3p4/4N3/8/8/PP3PPP/R4RK1 w", "Nxf7"),
    ] {
        assert_ne!(judge(fen, mv).class, Class::Brilliant, "{mv}");
    }
}

const SHORT_GAME: &str = "1. e4 e5 2. Nf3 d6 3. Bc4 Bg4 4. Nc3 g6 5. Nxe5 Bxd1 6. Bxf7+ Ke7 7. Nd5# 1-0";

#[test]
fn a_saved_review_needs_no_more_searches_and_says_the_same() {
    let mut first = review(SHORT_GAME, Effort::Quick);
    first.engine = "Whiteout 9.9\n(test net)".into();
    let (saved, nodes) = (first.save(), first.main_nodes());
    assert_eq!(Review::saved_engine(&saved), Some("Whiteout 9.9 (test net)"));
    let mut second = reviewing::blank(first.game.clone(), Effort::Quick);
    second.restore(&saved);
    assert_eq!(second.pending(&nodes), []);
    assert!(nodes.iter().all(|&node| second.verdict(node) == first.verdict(node)));
    assert_eq!(second.save(), saved);
}

#[test]
fn a_review_of_version_1_is_readable_and_asks_only_for_what_it_lacks() {
    let saved = "review 1 quick\n0 scan cp 20 e2e4\n0 deep cp 20 e2e4\n0 threat cp 20 e7e5\n\
                 1 scan cp 150 d7d5\n1 deep cp 150 d7d5 f1g2 c8g4\n1 glance cp 10 d2d4\n1 deep cp 1 e1e8\n";
    let game = whiteout_game::pgn::Reader::new("1. g4 *").next().unwrap().game.unwrap();
    let mut review = reviewing::blank(game, Review::saved_effort(saved).unwrap());
    review.restore(saved);
    let (nodes, verdict) = (review.main_nodes(), review.verdict(review.game.end()).unwrap());
    assert_eq!((Review::saved_version(saved), review.pending_labels(&nodes)), (Some(1), vec![]));
    assert!(verdict.class == Class::Blunder && !verdict.is_final && !review.pending(&nodes).is_empty());
    assert!(
        review.save().lines().any(|line| line.starts_with("0 best/1/0000 cp ") && line.ends_with(" e7e5"))
    );
    // That release gave a score of 150 chances of 74.3.
    assert!((100.0 - verdict.win_after - 74.3).abs() < 0.2, "{}", verdict.win_after);
    assert_eq!(Review::saved_version("review 3 quick Whiteout\n"), None);
}

#[test]
fn the_story_names_the_turn_and_what_to_practise() {
    let story = review(SHORT_GAME, Effort::Quick).story(None).unwrap();
    let text = story.text.to_string();
    assert!(
        text.contains("5... Bxd1: it does not stop the threat of Bxf7+")
            && text.contains("For Black to practise"),
        "{text}"
    );
    assert_eq!(story.practice, Some(whiteout_game::coach::Kind::Mate));
}

fn whiteout(arguments: &[&str], input: &str) -> Output {
    let mut child = Command::new(env!("CARGO_BIN_EXE_whiteout"))
        .args(arguments)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    child.wait_with_output().unwrap()
}

fn text(bytes: &[u8]) -> &str {
    str::from_utf8(bytes).unwrap()
}

const GAMES: &str = "1. e4 e5 2. Bc4 {<b>mine</b>} Nc6 3. Qh5 Nf6 4. Qxf7# 1-0\n\n1. e4 e5 2. Ke3 *\n\n1. d4 *\n\n[Event \"forfeit\"] 0-1\n\n1. e4 -- 2. d4 *";

#[test]
fn json_comes_in_file_order_whatever_the_threads() {
    let [one, three] = ["1", "3"].map(|threads| {
        whiteout(&["review", "-", "--json", "--effort", "quick", "--threads", threads], GAMES)
    });
    assert_eq!(text(&one.stdout), text(&three.stdout));
    assert!(!one.status.success() && text(&one.stderr).contains("1 of the 5 games"));
    let games: Vec<Value> =
        text(&one.stdout).lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let blunder = &games[0]["moves"][5];
    assert!(
        blunder["san"] == "Nf6"
            && blunder["class"] == "blunder"
            && blunder["motifs"].is_array()
            && blunder["best"].is_string()
    );
    let reason = &blunder["reasons"][0];
    assert!(
        reason["kind"] == "mate"
            && reason["line"] == json!(["g8f6", "h5f7"])
            && reason["squares"] == json!(["e8"])
    );
    assert_eq!(games[4]["moves"][1]["reasons"], json!([]));
    assert!(blunder["win_before"].as_f64() > Some(40.0) && blunder["win_after"].as_f64() < Some(5.0));
    assert_eq!(games[1]["error"], "line 3: 2. Ke3 is not legal here");
    assert!(games[2]["accuracy"]["white"].is_number() && games[2]["accuracy"]["black"].is_null());
    assert!(games[3]["accuracy"]["white"].is_null() && games[4]["moves"][1]["class"].is_null());
}

#[test]
fn reviewing_an_export_again_changes_nothing() {
    let annotate = |input: &str| {
        text(&whiteout(&["review", "-", "--effort", "quick", "--pgn"], input).stdout).to_string()
    };
    let first = annotate(GAMES);
    assert!(first.contains("<b>mine</b>") && first.replace('\n', " ").contains("Nf6 $4"));
    assert_eq!(annotate(&first), first);
}

#[test]
fn the_report_leads_to_the_turning_point() {
    let output = whiteout(&["review", "-", "--effort", "quick"], GAMES);
    assert!(text(&output.stdout).contains("Turning points\n  3... Nf6??  Blunder"));
}

#[test]
fn command_line_mistakes_are_named() {
    for (arguments, named) in [
        (&["import", "missing.pgn"][..], "cannot read missing.pgn"),
        (&["import", "-"], "holds no games"),
        (&["review", "-", "--effort", "heroic"], "quick, standard, deep"),
        (
            &["review", "../game/tests/cases/crlf.pgn", "--pgn", "../game/tests/cases/../cases/crlf.pgn"],
            "names the input file",
        ),
        (&["reveiw", "game.pgn"], "'reveiw game.pgn' is not a command"),
    ] {
        let output = whiteout(arguments, "");
        assert!(!output.status.success() && text(&output.stderr).contains(named), "{arguments:?}");
    }
}

#[test]
fn the_docs_give_every_rule_word_for_word() {
    let docs = std::fs::read_to_string("../docs/review.md").unwrap();
    Class::ALL.iter().for_each(|class| assert!(docs.contains(class.rule()), "{class:?}"));
}
