//! Games packed for links.

use whiteout_game::pgn;
use whiteout_game::share::{UnpackError, pack_bare, pack_whole, unpack};
use whiteout_game::tree::Game;

const NOTED: &str = r#"[White "Ann Ö"] [Black "Bo"] [Annotator "Coach"] [Result "1-0"]
1. e4 {Private [%clk 0:02:59]} e5 $2 (1... c5) 2. Nf3 -- 3. Bc4 Nf6 4. O-O 1-0"#;

fn read(text: &str) -> Game {
    pgn::Reader::new(text).next().unwrap().game.unwrap()
}

#[test]
fn a_whole_game_keeps_all_and_a_bare_one_only_its_players_and_moves() {
    let game = read(NOTED);
    assert_eq!(pgn::write(&unpack(&pack_whole(&game)).unwrap()), pgn::write(&game));
    let bare = read(r#"[White "Ann Ö"] [Black "Bo"] 1. e4 e5 2. Nf3 -- 3. Bc4 Nf6 4. O-O 1-0"#);
    assert_eq!(pgn::write(&unpack(&pack_bare(&game)).unwrap()), pgn::write(&bare));
    for text in [
        r#"[Variant "Chess960"] [FEN "1k6/P7/8/8/8/8/8/1KR5 b C - 0 9"] 9... Kb7 10. O-O Kc7 11. a8=N+ *"#,
        r#"[White "A"] *"#,
    ] {
        assert_eq!(pgn::write(&unpack(&pack_bare(&read(text))).unwrap()), pgn::write(&read(text)));
    }
}

#[test]
fn a_link_to_forty_moves_is_under_400_characters() {
    let mut game = read(
        r#"[Event "Rated rapid game"] [Site "https://lichess.org/q7ZvsdUF"] [Date "2026.03.14"] [White "Snowy_Owl_1987"]
        [Black "FrostBite-Gambit"] [WhiteElo "1612"] [BlackElo "1587"] [TimeControl "600+5"] 1-0"#,
    );
    let (mut node, mut random) = (Game::ROOT, whiteout_core::Random::new(1));
    for _ in 0..80 {
        node = game.play(node, *random.choose(&game[node].position.legal_moves()).unwrap());
    }
    let address = "https://example.github.io/whiteout/#/review?side=black&ply=80&g=";
    assert!(address.len() + (4 * pack_bare(&game).len()).div_ceil(3) < 400);
}

#[test]
fn a_packed_game_that_is_cut_or_newer_is_refused() {
    let mut packed = pack_bare(&read(NOTED));
    assert!((0..packed.len()).all(|end| unpack(&packed[..end]) == Err(UnpackError::Damaged)));
    packed[0] = 3;
    assert_eq!(unpack(&packed), Err(UnpackError::Newer));
}
