//! Reading and writing PGN.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use whiteout_core::{Position, Random};
use whiteout_game::pgn::{self, Reader};
use whiteout_game::tree::{Game, NodeId};

/// Each game as its moves and result, or as its error.
fn read(text: &str) -> Vec<String> {
    let describe = |game: Game| {
        game.main_line().map(|node| game.san(node) + " ").collect::<String>() + game.outcome.text()
    };
    Reader::new(&pgn::decode(text.as_bytes()).unwrap())
        .map(|entry| entry.game.map_or_else(|error| error.to_string(), describe))
        .collect()
}

#[test]
fn the_files_from_bug_reports_read_as_expected() {
    check_cases("tests/cases");
    check_cases("tests/cases/forms");
}

fn check_cases(folder: &str) {
    let expected = std::fs::read_to_string(format!("{folder}/expected.json")).unwrap();
    let cases: serde_json::Value = serde_json::from_str(&expected).unwrap();
    for (name, case) in cases.as_object().unwrap() {
        let text = pgn::decode(&std::fs::read(format!("{folder}/{name}")).unwrap()).unwrap();
        let (entries, wanted): (Vec<_>, _) =
            (Reader::new(&text).collect(), case["games"].as_array().unwrap());
        assert_eq!(entries.len(), wanted.len(), "{name}");
        for (entry, wanted) in entries.into_iter().zip(wanted) {
            if let Some(mention) = wanted["error_mentions"].as_str() {
                assert!(entry.game.unwrap_err().reason.to_string().contains(mention), "{name}");
                continue;
            }
            let game = entry.game.unwrap();
            assert_eq!(Reader::new(&text[entry.span]).next().unwrap().game.as_ref(), Ok(&game), "{name}");
            let found = serde_json::json!({
                "white": game.tag("White"), "black": game.tag("Black"), "result": game.outcome.text(),
                "plies": game.main_line().count(), "final_board": game[game.end()].position.fen().split(' ').next(),
            });
            wanted
                .as_object()
                .unwrap()
                .iter()
                .for_each(|(key, value)| assert_eq!(&found[key], value, "{name} {key}"));
        }
    }
}

#[test]
fn one_game_reads_the_same_in_every_spelling() {
    for text in [
        "1.e4 e5 2.Nf3 Nc6 1-0",
        "1) e4 e5 2) Nf3 Nc6 1:0",
        "[Event \"x\"]\nMoves:1.e4 e5 2.Nf3 Nc6 1-0",
        "e4 e5 Nf3 Nc6 1 - 0",
        "e2e4 e7e5 g1f3 b8c6 1-0",
        "1. E2-E4 E7-E5 2. G1-F3 B8-C6 1-0",
        "1. e4, e5; a remark\n2. nf3, nc6. 1—0",
        "1. ♙e4 ♟\u{fe0e}e5 2. ♘f3 ♞c6 1-0",
        "1\te4\te5\n2\tNf3\tNc6\n1-0",
        "> 1. e4 e5\n> 2. Nf3 Nc6 1-0",
        "[pgn]1. e4!?$1 e5= 2. Nf3+- (2. f4 *) Nc6 N 1-0[/pgn]",
        "```\n1. e4 e5 2. Nf3 Nc6 1-0\n```",
        "1. e4 e5 2. Nf3 Nc6 Black resigns. 1-0",
        "1. e4 e5 2. Nf3 Nc6 (1-0)",
        "Here is my game: 1. e4 e5 2. Nf3 Nc6 1-0 and that was that; 2. f4 was my other idea.",
        "I always open 1. e4 and hope.\n1. Round one\n\n[Event \"x\"] [Result \"1-0\"] 1. e4 e5 2. Nf3 Nc6\n\nThanks for reading!",
        "[Event “Club”]\n[ white  'Ann' ]\n[Black Bob]\n[Site \"C:\\\"]\n[Round \"1\"\n[Result \"1–0\"]\nA quiet start.\n1. e4 e5 2. Nf3 Nc6 *",
    ] {
        assert_eq!(read(text), ["e4 e5 Nf3 Nc6 1-0"], "{text}");
    }
}

#[test]
fn castling_promotion_and_null_moves_have_many_spellings() {
    let play =
        |text: &str| read(&format!("[FEN \"4k3/1P6/8/8/8/8/8/R3K2R w KQ - 0 1\"]\n1. {text} *")).remove(0);
    for (spellings, san) in [
        (&["O-O", "0-0", "o-o", "OO", "00", "0 - 0", "О-О", "e1g1", "e1h1", "Ke1-g1"][..], "O-O *"),
        (&["O-O-O", "0‑0‑0", "OOO", "O - O - O", "e1c1"], "O-O-O *"),
        (&["b8=Q+", "b8Q", "b8q", "b8(Q)", "b8/Q", "b7b8q", "b8=D", "b8=♕", "b7-b8=Q+!"], "b8=Q+ *"),
        (&["--", "Z0", "0000", "@@@@", "null", "––"], "-- *"),
    ] {
        spellings.iter().for_each(|text| assert_eq!(play(text), san, "{text}"));
    }
}

#[test]
fn games_without_headers_or_results_are_told_apart() {
    assert_eq!(read("1. e4 e5 1-0 1. d4 d5 ½ 1. c4"), ["e4 e5 1-0", "d4 d5 1/2-1/2", "c4 *"]);
    assert_eq!(
        read("Game 1\n1. e4 e5\n\nGame 2, the return\n1. d4 d5\n1. c4 c5"),
        ["e4 e5 *", "d4 d5 *", "c4 c5 *"]
    );
    assert_eq!(read("[Event \"a\"]\n\n[Event \"b\"]\n\n1. e4 *"), ["*", "e4 *"]);
    assert_eq!(read("7k/8/8/8/8/8/8/R3K3 b - - 0 9\n9... Kg8 10. Ra7"), ["Kg8 Ra7 *"]);
}

#[test]
fn nothing_is_skipped_or_guessed_and_the_next_game_still_loads() {
    for (text, error) in [
        ("1. e4 e5 2. Nf3 Xc6 3. Bb5 *", "line 1: 2... Xc6 is not a move"),
        ("1. e4 e5\n2. Nf9 Nc6 *", "line 2: 2. Nf9 is not a move"),
        ("1. e4 e5 2. Nf3 Nc 1-0", "Nc is not a move"),
        ("1. e4 e5 2. Nf3 Nc6\nand then I forget\n3. Bb5 a6 *", "line 2: 3. and is not a move"),
        ("1. e4 e5 2. d4 3. d5 *", "Black's move is missing before 3. d5"),
        ("1. e4 d5 2. d5 *", "2. d5 is not legal"),
        ("1. e4 e5 2. Cf3 Cc6 3. Ab6 *", "3. Ab6 is not legal"),
        ("1. e4 (1. e5) e5 *", "1. e5, in a variation, is not legal"),
        ("1. e4 (1. d4 d5 *", "never closed"),
        ("1. e4 e5) *", "closes no variation"),
        ("1. e4 e5 {oops 2. Nf3 *", "comment opened with '{' is never closed"),
        ("23. e4 e5 24. Nf3 *", "begin at move 23"),
        ("[Event \"x\"]\ngarbled-start1.e4 e5 2.Nf3 Nc6 1-0", "is not a move"),
        ("[Event \"x\"]\nSee it-at1.e4 e5 2.Nf3 Nc6 1-0", "begin at move 2"),
        ("garbled-start1.e4 e5 2.Nf3 Nc6 1-0", "begin at move 2"),
        ("[FEN \"4k3/1P6/8/8/8/8/8/4K3 w\"] 1. b8 *", "ambiguous"),
        ("[FEN \"8/8 w\"] 1. e4 *", "the FEN '8/8 w' is invalid"),
    ] {
        let games = read(&format!("{text}\n\n[Event \"next\"]\n\n1. c4 {{fine}} *"));
        assert!(games.len() == 2 && games[0].contains(error) && games[1] == "c4 *", "{text}: {games:?}");
    }
}

#[test]
fn limits_are_stated_and_hostile_input_ends() {
    let nested = |depth| format!("1. e4 {}{} *", "(1. d4 ".repeat(depth), ")".repeat(depth));
    assert_eq!(read(&nested(pgn::MAX_NESTING)), ["e4 *"]);
    assert!(read(&nested(100_000))[0].contains("limit of 200"));
    assert!(read(&"Nf3 Nf6 Ng1 Ng8 ".repeat(26_000))[0].contains("limit of 100000 moves"));
    for filler in ["{", "[", "[A \"", "1 ", "x", "; ", "{{}", "!", "a; "] {
        assert!(read(&filler.repeat(100_000)).iter().all(|game| !game.contains("e4")));
    }
}

fn same_tree(a: &Game, at: NodeId, b: &Game, bt: NodeId) -> bool {
    let content = |node: &whiteout_game::tree::Node| {
        (
            node.mv,
            node.position,
            node.comment.clone(),
            node.glyphs.clone(),
            node.clock_ms,
            node.children.len(),
        )
    };
    content(&a[at]) == content(&b[bt])
        && a[at].children.iter().zip(&b[bt].children).all(|(&x, &y)| same_tree(a, x, b, y))
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 300, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn writing_then_reading_gives_the_same_game(seed: u64, name in "[a-zé][ -~]{0,12}[a-z\\\\\"]", words in prop::collection::vec("[!-z]{1,8}|<b>|<br>|1-0|\\[Event|%|\\)|\\[%eval 0\\.3\\]", 0..30)) {
        let mut random = Random::new(seed);
        let mut game = Game::new(Position::chess960([518, random.below(960)][random.below(2)]));
        game.set_tag("White", &name);
        let mut nodes = vec![Game::ROOT];
        for _ in 0..random.below(150) {
            let from = if random.below(8) == 0 { *random.choose(&nodes).unwrap() } else { nodes[nodes.len() - 1] };
            let Some(&mv) = random.choose(&game[from].position.legal_moves()) else { break };
            let node = game.play(from, mv);
            game.notes_mut(node).comment = words[..random.below(4 * words.len()).saturating_sub(3 * words.len())].join(" ");
            game.notes_mut(node).glyphs = (0..random.below(2)).map(|_| random.below(256) as u8).collect();
            game.notes_mut(node).clock_ms = (random.below(2) == 0).then(|| random.below(10_000_000) as u64);
            nodes.push(node);
        }
        let text = pgn::write(&game);
        for line in text.lines().skip_while(|line| !line.is_empty()) {
            prop_assert!(line.len() < 80 && !line.starts_with(['%', '[', ' ']) && !line.ends_with("[%clk"), "{}", line);
        }
        let entries: Vec<_> = Reader::new(&text).collect();
        prop_assert_eq!(entries.len(), 1);
        let copy = entries[0].game.as_ref().unwrap();
        prop_assert!(same_tree(&game, Game::ROOT, copy, Game::ROOT), "{}", text);
        prop_assert_eq!(copy.tag("White"), Some(name.as_str()));
    }

    #[test]
    fn no_input_panics_and_whatever_is_read_can_be_written(
        pieces in prop::collection::vec("1\\. e4 |e5 |Nf3|O-O|--|\\[FEN \"|\\[A \"b\"\\]|[(){}\\[\\];$%.…\"*+=/½♘–\n ]|[0-9]{1,12}|\\PC", 0..60),
        bytes in prop::collection::vec(any::<u8>(), 0..200),
    ) {
        for text in [pieces.concat().as_bytes(), &bytes].into_iter().filter_map(|input| pgn::decode(input).ok()) {
            for game in Reader::new(&text).filter_map(|entry| entry.game.ok()) {
                let copy = Reader::new(&pgn::write(&game)).next().unwrap().game.unwrap();
                prop_assert_eq!(copy.node_count(), game.node_count());
            }
        }
    }
}
