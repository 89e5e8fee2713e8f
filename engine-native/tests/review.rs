//! Game review with the real engine, and the command line around it.

use serde_json::Value;
use std::io::Write;
use std::process::{Command, Output, Stdio};
use whiteout::reviewer::{Knowledge, Reviewer};
use whiteout_game::coach::Motif;
use whiteout_game::pgn::Reader;
use whiteout_game::review::{Class, Effort, Verdict};

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq";

/// The verdict on the last move.
fn judge(fen: &str, moves: &str) -> Verdict {
    let game = Reader::new(&format!("[FEN \"{fen}\"]\n{moves} *")).next().unwrap().game.unwrap();
    let review = Reviewer::new(&Knowledge::built_in().unwrap()).unwrap().review(game, Effort::Quick, || ());
    let verdict = review.verdict(review.game.end()).unwrap();
    for proof in &verdict.proofs {
        let replayed =
            proof.moves.iter().try_fold(*review.game.before(review.game.end()), |position, &mv| {
                position.is_legal(mv).then(|| position.after(mv))
            });
        assert!(replayed.is_some(), "{proof:?}");
    }
    verdict
}

#[test]
fn each_motif_is_named_and_explained() {
    for (fen, moves, motif, words) in [
        (
            "r5k1/p4ppp/8/2n5/8/8/P4PPP/4KB1R b",
            "Nd3+",
            Motif::HangingPiece,
            "leaves the knight on d3 hanging: Bxd3 wins a knight",
        ),
        (
            "6k1/pp1q1ppp/8/2N5/8/8/PP3PPP/5RK1 b",
            "Qc8 Rc1 Qd8 h3 Kf8 Re1 Qb8",
            Motif::Fork,
            "Nd7+, which forks king and queen",
        ),
        ("4k3/pp1q1ppp/8/8/P7/8/1P2BPPP/5RK1 b", "h6", Motif::Pin, "pin of the queen to the king"),
        ("8/pp3ppp/2r5/2k5/8/8/PP2BPPP/6K1 b", "Kd5", Motif::Skewer, "skewers king and rook"),
        (
            "5rk1/pp3ppp/3q4/n7/8/3B4/PP2QPPP/3R2K1 b",
            "a6",
            Motif::DiscoveredAttack,
            "uncovers an attack on the queen",
        ),
        (
            "3r2k1/p4ppp/8/8/8/8/P4PPP/4R1K1 b",
            "Rd2",
            Motif::BackRankMate,
            "Re8#, which is mate on the back rank",
        ),
        (
            "6k1/ppp2ppp/3b4/8/8/8/PPP2PPP/4KN2 b",
            "a6 Nd2 h6 Kf1 Bxh2",
            Motif::TrappedPiece,
            "traps the bishop",
        ),
    ] {
        let verdict = judge(fen, moves);
        assert!(verdict.motifs.contains(&motif) && verdict.comment.contains(words), "{moves}: {verdict:?}");
    }
}

#[test]
fn sound_moves_get_facts_that_the_board_shows() {
    for (moves, words) in [
        ("e4 e5 Nf3", "develops the knight and attacks the pawn on e5"),
        ("e4 e5 Nf3 Nc6 Bc4 Bc5 O-O", "castles kingside"),
        ("e4 e5 Bc4 Nc6 Qh5", "threatens mate on f7"),
        ("e4 e5 Bc4 Nc6 Qh5 g6", "stops the threat of mate on f7"),
    ] {
        let comment = judge(START, moves).comment;
        assert!(comment.contains(words), "{moves}: {comment}");
    }
}

#[test]
fn classes_follow_their_rules() {
    for (fen, moves, class) in [
        (START, "Nf3 d5 d4", Class::Book),
        (START, "e4 f6 Qh5+ g6", Class::Forced),
        (START, "e4 e5 Nf3 Qh4", Class::Blunder),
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
fn a_piece_thrown_away_in_a_lost_game_is_still_pointed_out() {
    let verdict = judge("6k1/p4ppp/8/2n5/8/8/P4PPP/R3KB1R b", "Nd3+");
    assert!(verdict.comment.contains("Bxd3"), "{verdict:?}");
}

#[test]
fn a_piece_that_only_seems_to_be_sacrificed_is_not_brilliant() {
    for (fen, mv) in [
        // Given for a pawn that was about to queen.
        ("8/1P3k2/8/3b4/8/8/p5PP/1R4K1 b", "Bxb7"),
        ("6k1/6pp/8/8/8/5B2/PP2pn1P/6K1 w", "Bxe2"),
        // Taking it costs mate in one.
        ("3q2k1/Q4ppp/8/8/3B2n1/7P/5PP1/6K1 b", "Ne5"),
        // It was lost anyway.
        ("r4rk1/pp3ppp/3p4/4N3/8/8/PP3PPP/R4RK1 w", "Nxf7"),
    ] {
        assert_ne!(judge(fen, mv).class, Class::Brilliant, "{mv}");
    }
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
