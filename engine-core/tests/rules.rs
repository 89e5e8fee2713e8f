//! The rules, against known counts and an independent move generator.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use whiteout_core::{Book, BookError, CastlingNotation, Color, Ending, FenError, GameLine, Position, Random};

fn position(fen: &str) -> Position {
    Position::from_fen(fen).unwrap()
}

fn line(fen: &str, moves: &str) -> GameLine {
    let mut line = GameLine::new(position(fen));
    moves.split_whitespace().for_each(|text| line.push(line.position().parse_uci(text).unwrap()));
    line
}

#[test]
fn perft_gives_the_known_counts() {
    assert_eq!(Position::default().perft(5), 4_865_609);
    assert_eq!(
        position("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -").perft(4),
        4_085_603
    );
    assert_eq!(position("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -").perft(5), 674_624);
}

fn cozy_perft(board: &cozy_chess::Board, depth: u32) -> u64 {
    let mut nodes = 0;
    board.generate_moves(|moves| {
        for mv in moves {
            let mut child = board.clone();
            child.play_unchecked(mv);
            nodes += if depth == 1 { 1 } else { cozy_perft(&child, depth - 1) };
        }
        false
    });
    nodes
}

/// The rules that random games seldom reach.
#[test]
fn perft_agrees_with_cozy_chess_on_en_passant_promotion_and_pins() {
    for fen in [
        "8/8/8/K1pP3r/8/8/8/7k w - c6",
        "8/6b1/8/3pP3/8/8/1K6/7k w - d6",
        "1b6/8/8/3pP3/8/8/7K/k7 w - d6",
        "8/8/8/3pP3/4K3/8/8/7k w - d6",
        "8/5b2/8/2PpP3/8/8/K7/7k w - d6",
        "8/4k3/8/3pP3/8/8/8/K3R3 w - d6",
        "7K/8/8/8/R2pP2k/8/8/8 b - e3",
        "r3k2r/1P4P1/8/8/8/8/1p4p1/R3K2R w HAha -",
        "4k3/8/8/8/8/8/8/rR2K3 w B -",
        "K1r5/1P1P4/8/3b4/8/8/5p1p/6Nk w - -",
        "4k3/8/8/8/4N3/2b5/3n4/4RK2 w - -",
    ] {
        let theirs = cozy_chess::Board::from_fen(&format!("{fen} 0 1"), true).expect(fen);
        assert_eq!(position(fen).perft(4), cozy_perft(&theirs, 4), "{fen}");
    }
}

#[test]
fn perft_agrees_with_cozy_chess_on_castling_from_every_chess960_square() {
    for (long, king, short) in (0..8)
        .flat_map(|king| (0..king).flat_map(move |long| (king + 1..8).map(move |short| (long, king, short))))
    {
        let runs = [long, king - long - 1, short - king - 1, 7 - short];
        let [a, b, c, d] = runs.map(|run: u8| if run == 0 { String::new() } else { run.to_string() });
        let (rank, rights) = (
            format!("{a}r{b}k{c}r{d}"),
            String::from_iter([short, long].map(|file| char::from(b'a' + file))),
        );
        let fen =
            format!("{rank}/8/8/8/8/8/8/{} w {}{rights} - 0 1", rank.to_uppercase(), rights.to_uppercase());
        let theirs = cozy_chess::Board::from_fen(&fen, true).expect(&fen);
        assert_eq!(position(&fen).perft(3), cozy_perft(&theirs, 3), "{fen}");
    }
}

/// `PERFT_SUITE` names a file of `FEN ;D1 20 ;D2 400` lines. Counts above `PERFT_NODES` are left out.
#[test]
#[ignore = "needs PERFT_SUITE"]
fn perft_agrees_with_a_published_suite() {
    let most: u64 = std::env::var("PERFT_NODES").map_or(50_000, |text| text.parse().unwrap());
    let mut checked = 0;
    for record in std::fs::read_to_string(std::env::var("PERFT_SUITE").unwrap()).unwrap().lines() {
        let start = Position::from_epd(record).unwrap();
        for count in
            record.split(';').skip(1).filter_map(|field| field.trim().strip_prefix('D')?.split_once(' '))
        {
            let (depth, nodes) = (count.0.parse().unwrap(), count.1.trim().parse().unwrap());
            if nodes <= most {
                assert_eq!(start.perft(depth), nodes, "{record}");
                checked += 1;
            }
        }
    }
    assert!(checked > 0);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 120, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn random_games_agree_with_cozy_chess(number in prop_oneof![Just(518u32), 0..960u32], seed: u64) {
        let (mut ours, mut theirs) = (Position::chess960(number as usize), cozy_chess::Board::chess960_startpos(number));
        let (mut random, mut earlier) = (Random::new(seed), Vec::new());
        for _ in 0..150 {
            let moves = ours.legal_moves();
            let mut expected = Vec::new();
            theirs.generate_moves(|moves| {
                expected.extend(moves.into_iter().map(|mv| mv.to_string()));
                false
            });
            let mut found: Vec<String> = moves.iter().map(|mv| mv.to_uci(CastlingNotation::KingTakesRook)).collect();
            found.sort();
            expected.sort();
            prop_assert_eq!(found, expected, "{:?}", ours);
            prop_assert_eq!(position(&ours.fen()), ours, "keys, checks and pins match a fresh position's");
            prop_assert!(earlier.iter().all(|&mv| ours.is_legal(mv) == moves.contains(&mv)), "{:?}", ours);

            let Some(&mv) = random.choose(&moves) else { break };
            prop_assert_eq!(ours.parse_uci(&mv.to_uci(CastlingNotation::Standard)), Ok(mv));
            earlier.drain(..earlier.len().saturating_sub(200));
            earlier.extend(moves);
            theirs.play(mv.to_uci(CastlingNotation::KingTakesRook).parse().unwrap());
            ours = ours.after(mv);
        }
    }

    #[test]
    fn no_damage_to_a_fen_panics(at in 0..60usize, insert in "[ -~é]{0,3}", remove in 0..3usize) {
        let fen = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/Pp2P3/2N2Q1p/1PPBBPPP/R3K2R b KQkq a3 0 1";
        if let Ok(read) = Position::from_fen(&format!("{}{insert}{}", &fen[..at], &fen[at + remove..])) {
            prop_assert_eq!(position(&read.fen()).perft(2), read.perft(2));
        }
    }
}

#[test]
fn a_bad_fen_is_refused_with_its_cause() {
    for (fen, error) in [
        ("", FenError::FieldCount(0)),
        ("8/8/8 w", FenError::RankCount(3)),
        ("4k4/8/8/8/8/8/8/4K3 w", FenError::RankLength(8)),
        ("4k3/8/8/8/8/8/8/4X3 w", FenError::Piece('X')),
        ("8/8/8/8/8/8/8/4K3 w", FenError::KingCount(Color::Black, 0)),
        ("4k3/8/8/8/8/PPPPPPPP/PPPPPPPP/4K3 w", FenError::TooManyMen(Color::White)),
        ("4k3/8/8/8/8/8/4R3/4K3 w", FenError::WaitingSideInCheck(Color::Black)),
    ] {
        assert_eq!(Position::from_fen(fen), Err(error));
    }
}

#[test]
fn impossible_rights_are_dropped() {
    assert_eq!(position("r3k3/8/8/4P3/8/8/8/4K2R w KQkq d6 0 1").fen(), "r3k3/8/8/4P3/8/8/8/4K2R w Kq - 0 1");
    let moved_king = "4k3/8/8/8/8/8/8/2KR3R w KQ - 0 1";
    assert!(Position::from_standard_fen(moved_king).unwrap().castling_rooks().is_empty());
    assert!(position(moved_king).has_chess960_castling());
}

#[test]
fn every_ending_is_recognised() {
    let start = Position::default().fen();
    assert_eq!(line(&start, "f2f3 e7e5 g2g4 d8h4").ending(), Some(Ending::Checkmate(Color::Black)));
    assert_eq!(line(&start, "g1f3 g8f6 f3g1 f6g8 g1f3 g8f6 f3g1").ending(), None);
    assert_eq!(line(&start, "g1f3 g8f6 f3g1 f6g8 g1f3 g8f6 f3g1 f6g8").ending(), Some(Ending::Repetition));
    assert_eq!(line("7k/5Q2/8/8/8/8/8/K7 b", "").ending(), Some(Ending::Stalemate));
    assert_eq!(line("6k1/5ppp/8/8/8/8/8/1R4K1 w - - 99 90", "b1b2").ending(), Some(Ending::FiftyMoves));
    assert_eq!(
        line("6k1/5ppp/8/8/8/8/8/1R4K1 w - - 99 90", "b1b8").ending(),
        Some(Ending::Checkmate(Color::White))
    );
    for (board, dead) in [
        ("2b1k3/8/8/8/8/8/8/4KB2", true),
        ("4kb2/8/8/8/8/8/8/4KB2", false),
        ("4k3/8/8/8/8/8/8/4KN2", true),
        ("4kn2/8/8/8/8/8/8/4KN2", false),
    ] {
        assert_eq!(position(&format!("{board} w")).is_insufficient_material(), dead, "{board}");
    }
}

#[test]
#[expect(deprecated, reason = "the released name must keep working")]
fn an_exchange_is_counted_to_its_end() {
    for (fen, mv, gain) in [
        ("4k3/8/2p5/3p4/8/8/3R4/4K3 w", "d2d5", -400),
        ("3rk3/8/8/3p4/8/8/3R4/3RK3 w", "d2d5", 100),
        ("8/8/4k3/3p4/8/8/3R4/3RK3 w", "d2d5", 100),
        ("4k3/8/8/3pP3/8/8/8/4K3 w - d6", "e5d6", 100),
        ("r3k3/1P6/8/8/8/8/8/4K3 w", "b7b8q", -100),
    ] {
        let (start, mv) = (position(fen), position(fen).parse_uci(mv).unwrap());
        assert!(start.see(mv, gain) && !start.exchange_gains(mv, gain + 1), "{fen}");
    }
}

#[test]
fn a_book_of_version_1_is_read_and_written_unchanged() {
    const BYTES: &[u8] = b"WOUTBOOK\x01\x01\x1c\x03\x07\x00\x01\x24\x0d\x05\x00\x00";
    let book = Book::from_bytes(BYTES).unwrap();
    let game = line(&Position::default().fen(), "e2e4 e7e5");
    assert_eq!(book.moves(&game.positions()[1]), [(game.moves()[1], 5)]);
    assert_eq!(book.to_bytes(), BYTES);
    assert_eq!(Book::from_bytes(&BYTES[..BYTES.len() - 1]), Err(BookError::Damaged));
}
