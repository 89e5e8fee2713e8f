//! The coach's reasons, with the real engine.

mod reviewing;

use reviewing::{judge, judge_with, review, reviewer};
use whiteout_core::{Color, Square};
use whiteout_game::coach::{Claim, Kind, Mark, Tone};
use whiteout_game::review::{Class, Effort};

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq";

/// Each case is a position, moves, the kind of a reason for the last one, and words of its comment.
fn expect(cases: &[(&str, &str, &str, &str)]) {
    let wrong = cases.iter().filter_map(|&(fen, moves, kind, words)| {
        let verdict = judge(fen, moves);
        let kinds: Vec<&str> = verdict.reasons.iter().map(|reason| reason.kind.name()).collect();
        let is_right = kinds.contains(&kind) && verdict.comment.contains(words);
        (!is_right).then(|| format!("{moves} {:?} {kinds:?}: {}\n", verdict.class, verdict.comment))
    });
    let wrong: String = wrong.collect();
    assert!(wrong.is_empty(), "{wrong}");
}

#[test]
fn a_bishop_that_is_shut_in_and_then_attacked_is_trapped() {
    let verdict = judge_with(
        "6k1/1pp2pp1/p2b3p/8/8/8/PPPN1PPP/5K2 b",
        "Bxh2",
        &["cp 0 g8f8 f1e2 f8e7", "cp 189 g2g3 g8f8 f1g2 h2g3 f2g3 f8e7 d2b3 e7d6"],
    );
    assert!(verdict.comment.contains("traps the bishop"), "{}", verdict.comment);
}

#[test]
fn a_hung_queen_is_an_error_though_the_winner_gives_a_piece_back() {
    let verdict = judge_with(
        "r4rk1/ppp2ppp/2nb1n2/3q4/8/3P4/PPP2PPP/3Q1RK1 w",
        "Qg4",
        &["cp -1043 c2c3 f8e8 a2a4 a8d8 d3d4 d5f5", "cp 1819 f6g4 h2h3 g4f2 f1f2 d5e5 c2c3 e5h2 g1f1"],
    );
    assert_eq!(verdict.class, Class::Inaccuracy, "{}", verdict.comment);
}

#[test]
fn a_second_pawn_counts_where_both_lines_lose_the_first() {
    let both_pawns = "d2b2 a1b1 b2a3 g3g5 a3a2 g5c1 c6e5 h2h4 a7a6";
    let allowed = judge_with(
        "r1bq1rk1/pp3ppp/2n1p3/1B4b1/4p3/2P3Q1/PP3PPP/RN2K1NR w KQ",
        "Na3",
        &[
            "cp -214 g1h3 g5c1 a2a4 c1b2 a1a2 b2c1 b1d2 f7f5 a2c2 c1a3",
            &format!("cp 359 d8d2 e1f1 {both_pawns}"),
        ],
    );
    assert!(allowed.comment.contains("allows Qd2+, which wins two pawns"), "{}", allowed.comment);
    let missed = judge_with(
        "r1b2rk1/pp3ppp/2n1p3/1B4b1/4p3/N1P3Q1/PP1q1PPP/R4KNR b",
        "e3",
        &[&format!("cp 377 {both_pawns}"), "cp -174 g1f3 d2b2 a1e1 b2a3 f3g5 a3c5 b5d3 h7h6 g5e4 c5e7"],
    );
    assert!(missed.comment.contains("misses Qxb2"), "{}", missed.comment);
}

#[test]
fn tactics_are_named_and_explained() {
    expect(&[
        (
            "r5k1/p4ppp/8/2n5/8/8/P4PPP/4KB1R b",
            "Nd3+",
            "hangingPiece",
            "leaves the knight on d3 hanging: Bxd3",
        ),
        (
            "1q3k2/pp3ppp/8/2N5/8/7P/PP3PP1/4R1K1 b",
            "h6",
            "fork",
            "Nd7+, which forks the king and the queen on b8",
        ),
        ("4k3/pp1q1ppp/8/8/P7/8/1P2BPPP/5RK1 b", "h6", "pin", "pins the queen on d7 to the king"),
        ("8/pp3ppp/2r5/2k5/8/8/PP2BPPP/6K1 b", "Kd5", "skewer", "skewers the king to the rook on c6"),
        (
            "5rk1/pp3ppp/3q4/n7/8/3B4/PP2QPPP/3R2K1 b",
            "a6",
            "discoveredAttack",
            "an attack on the queen on d6",
        ),
        ("3r2k1/p4ppp/8/8/8/8/P4PPP/4R1K1 b", "Rd2", "backRankMate", "Re8#, which is mate on the back rank"),
        ("q5rk/pp4pp/8/6N1/8/8/PP3PPP/3QR1K1 b", "a6", "smotheredMate", "Nf7#, which is a smothered mate"),
        // From lichess's puzzle 003IM (CC0), as the last case is from 00IDw.
        ("8/5kp1/p3pb2/8/6Pp/1P4qP/P2RQ3/7K w", "Qg2", "deflection", "draws the queen on g2 away from d2"),
        (
            "3r2k1/pp3pp1/2p1n2p/8/8/3P1N1P/PP3PP1/R5K1 w",
            "d4",
            "counting",
            "attacked twice and defended only once",
        ),
        (START, "e4 d6 d4 Nf6 Nf3", "threat", "ignores the threat to the pawn on e4"),
        ("4r3/pN3kpp/2N1b3/2R5/5b2/P7/1P3PPP/7K w", "g3", "mateThreat", "Bh3, which threatens mate on e1"),
    ]);
}

#[test]
fn lasting_faults_are_named() {
    expect(&[
        (START, "d4 e5 dxe5 Bc5 Be3", "doubledPawns", "Bxe3"),
        (START, "e3 d5 Qh5", "tempo", "attacking the queen on h5"),
        (START, "e4 e5 Ke2", "castling", "costs White the right to castle"),
        ("rnbq1rk1/ppp2pbp/3p2p1/3np3/3P4/2PBPNB1/PP1N1PPP/R2QK2R b KQ", "f5", "kingShelter", "Bc4"),
        ("8/8/2k3pp/3r1p2/8/6P1/5K1P/3R4 w", "Rxd5", "trade", "trades into a pawn ending"),
    ]);
}

#[test]
fn endings_and_draws_are_named() {
    expect(&[
        ("8/8/8/4k3/P7/8/8/K7 b", "Kf4", "pawnSquare", "outside the square of the pawn on a4"),
        ("8/8/4k3/8/8/3K4/4P3/8 w", "Ke3", "opposition", "the opposition"),
        ("7k/8/6K1/8/8/8/8/5Q2 w", "Qf7", "stalemate", "a draw by stalemate"),
        (
            "3r2k1/5ppp/2n5/8/8/7P/5PP1/2R3K1 b",
            "Ne7 Re1 Nc6 Rc1 Ne7 Re1 Nc6",
            "repetition",
            "threefold repetition",
        ),
        ("r2q1kr1/pp1n1p1Q/8/5P2/B2p3P/3P4/PP3P2/2b1RK2 b", "Bxb2", "perpetualCheck", "perpetual check"),
        ("6k1/8/8/8/8/8/P7/R3K3 w - - 99 90", "Rb1", "fiftyMoves", "fifty-move rule"),
    ]);
}

#[test]
fn good_moves_get_reasons() {
    expect(&[
        (START, "a3 e5 e4 a6 Bc4 Nc6 Qf3", "mateThreat", "threatens mate on f7"),
        (START, "a3 e5 e4 a6 Bc4 Nc6 Qf3 Nf6", "prevention", "stops the threat of mate on f7"),
        (
            START,
            "e4 e6 d4 d5 Nc3 Nf6 e5 Nfd7 Nf3 Bb4 Bd3 O-O Bxh7+",
            "sacrifice",
            "sacrifices the bishop on h7",
        ),
    ]);
    assert!(judge(START, "e4 e5 Nf3").comment.contains("develops the knight and attacks the pawn on e5"));
}

#[test]
fn a_piece_given_away_is_never_praised_even_in_a_decided_game() {
    for (fen, mv, capture) in [
        ("6k1/p4ppp/8/2n5/8/8/P4PPP/R3KB1R b", "Nd3+", "Bxd3"),
        ("1n1k2n1/pp1b3p/3Q1p2/8/4P1p1/6N1/PPP2PPP/R1B1KB1R w KQ", "Qe6", "Bxe6"),
    ] {
        let verdict = judge(fen, mv);
        assert!(verdict.class.is_error() && verdict.comment.contains(capture), "{}", verdict.comment);
    }
}

#[test]
fn a_piece_given_up_in_a_dead_draw_is_no_error() {
    for (fen, mv) in [("8/8/8/4r3/5KN1/8/8/2k5 b", "Kb1"), ("8/8/8/bk6/3K4/8/6B1/8 w", "Bc6+")] {
        assert_eq!(judge(fen, mv).class, Class::Good, "{fen}");
    }
}

#[test]
fn a_refutation_is_drawn_and_captioned_and_keeps_the_better_move_secret() {
    let verdict = judge("1q3k2/pp3ppp/8/2N5/8/7P/PP3PP1/4R1K1 b", "h6");
    let (refutation, square) = (verdict.refutation.unwrap(), |name| Square::parse(name).unwrap());
    assert!(refutation.marks.contains(&Mark::Arrow {
        from: square("c5"),
        to: square("d7"),
        tone: Tone::Danger
    }));
    assert!(refutation.marks.contains(&Mark::Square { square: square("b8"), tone: Tone::Danger }));
    assert!(refutation.demos[0].steps[1].caption.to_string().starts_with("Nd7+ forks"));
    assert!(refutation.demos.len() == 1 && !refutation.text.to_string().contains("Better"));
    assert!(matches!(verdict.reasons[0].claim, Some(Claim { side: Color::White, gain: 6.. })));
    assert_eq!(verdict.hints[2].marks, [Mark::of_move(verdict.best, Tone::Good)]);
    assert!(Kind::from_name("fork").is_some_and(|fork| fork == verdict.reasons[0].kind));
}

#[test]
fn the_threat_can_be_asked_for_in_any_position() {
    let mut review = review("1. e4 e5 2. Bc4 Nc6 3. Qh5 d6 4. Bxf7+ Ke7 *", Effort::Quick);
    let (nodes, mut reviewer) = (review.main_nodes(), reviewer());
    for (ply, words) in
        [(0, "Black has no direct threat."), (5, "White threatens mate on f7"), (7, "Black is in check")]
    {
        while let Some(&query) = review.pending_threat(nodes[ply]).first() {
            review.record(query, reviewer.answer(&review.search(query)));
        }
        let text = review.threat(nodes[ply]).unwrap().text.to_string();
        assert!(text.starts_with(words), "{text}");
    }
}
