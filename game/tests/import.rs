//! Links as people paste them, and games as the two sites send them.

use serde_json::{Value, json};
use whiteout_core::Color;
use whiteout_game::import::{Ply, Refusal, Site, Source, SourceError, Speed, View};
use whiteout_game::import::{chesscom, is_practice, lichess};
use whiteout_game::pgn;
use whiteout_game::tree::{Game, Outcome};

fn read(text: &str) -> Result<Game, String> {
    pgn::Reader::new(text).next().unwrap().game.map_err(|error| error.to_string())
}

fn inline(link: &str) -> (Result<Game, String>, View) {
    match Source::of(link) {
        Ok(Source::Inline { pgn, view }) => (read(&pgn), view),
        other => panic!("{link}: {other:?}"),
    }
}

fn merged(mut base: Value, changes: Value) -> Value {
    base.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    base
}

fn from_lichess(changes: Value) -> Result<Game, Refusal> {
    let game = json!({
        "id": "abcdEFGH", "createdAt": 1_767_096_000_000_u64, "variant": "standard", "speed": "blitz",
        "status": "resign", "winner": "white", "moves": "e4 e5",
        "players": { "white": { "user": { "name": "Owl" } }, "black": { "aiLevel": 3 } },
    });
    lichess::Reply::parse(&merged(game, changes).to_string()).unwrap().game()
}

fn from_chess_com(changes: Value) -> Result<Game, Refusal> {
    let game = json!({
        "url": "https://www.chess.com/game/live/12345", "rules": "chess", "time_class": "rapid",
        "initial_setup": "", "pgn": "[Site \"Chess.com\"]\n[White \"Old\"]\n\n1. e4 e5 1-0",
        "white": { "username": "Owl" }, "black": { "username": "Fox" },
    });
    chesscom::games(&json!({ "games": [merged(game, changes)] }).to_string()).unwrap()[0].game()
}

#[test]
fn every_form_of_a_lichess_link_names_its_game() {
    for link in [
        "https://lichess.org/abcdEFGH",
        "lichess.org/abcdEFGH1234",
        "Look (https://hu.lichess.org/embed/game/abcdEFGH?theme=auto)!",
        "I beat player1. https://lichess.org/game/export/abcdEFGH.pgn",
    ] {
        assert_eq!(
            Source::of(link),
            Ok(Source::LichessGame { id: "abcdEFGH".into(), view: View::default() })
        );
    }
    let view = View { bottom: Some(Color::Black), ply: Some(Ply::Numbered(15)) };
    assert_eq!(
        Source::of("https://lichess.org/abcdEFGH/black#15"),
        Ok(Source::LichessGame { id: "abcdEFGH".into(), view })
    );
}

#[test]
fn a_link_inside_a_game_is_part_of_the_game() {
    for text in ["[Site \"https://lichess.org/abcdEFGH\"] e4", "1.e4 e5 1-0 lichess.org/abcdEFGH"] {
        assert_eq!(Source::of(text), Ok(Source::Text));
    }
}

#[test]
fn a_study_link_counts_its_ply_by_move_numbers() {
    let Ok(Source::Study { path, view }) = Source::of("https://lichess.org/study/studyAAA/chapter1#11")
    else {
        panic!()
    };
    assert_eq!(path, "/api/study/studyAAA/chapter1.pgn");
    let game = read("[FEN \"4k3/8/8/8/8/8/8/R3K3 b - - 0 5\"]\n5... Ke7 6. Ra7+ Ke6 *").unwrap();
    assert_eq!(view.ply.unwrap().moves_in(&game), 2);
    assert_eq!([Ply::Numbered(1), Ply::Played(1), Ply::Last].map(|ply| ply.moves_in(&game)), [0, 1, 3]);
}

#[test]
fn a_link_can_carry_a_position() {
    let fen = "r5k1/5ppp/8/8/8/8/8/R5K1 b - - 0 1";
    let joined = fen.replace(' ', "_");
    for link in [
        format!("https://lichess.org/analysis/{joined}"),
        format!("https://lichess.org/analysis/standard/{joined}?color=white"),
        format!("https://lichess.org/analysis/fromPosition/{}", fen.replace(' ', "%20")),
        format!("lichess.org/analysis/{fen}"),
        format!("Solve this: https://lichess.org/editor/{joined}."),
        format!("https://lichess.org/editor?fen={}", fen.replace(' ', "+").replace('/', "%2F")),
        format!("https://www.chess.com/analysis?fen={}&tab=analysis", fen.replace(' ', "+")),
    ] {
        assert_eq!(inline(&link).0.unwrap()[Game::ROOT].position.fen(), fen, "{link}");
    }
    assert_eq!(inline(&format!("lichess.org/editor/{joined}?color=black")).1.bottom, Some(Color::Black));
    assert!(
        inline(&format!("lichess.org/analysis/atomic/{joined}")).0.unwrap_err().contains("variant atomic")
    );
    assert_eq!(inline("https://lichess.org/analysis/pgn/e4_e5_Nf3#2").0.unwrap().main_line().count(), 3);
}

#[test]
fn the_share_text_gives_both_players_and_the_move() {
    for sentence in [
        "Check out this #chess game: Frost-Bite vs Sleet99 -",
        "Schau dir diese #Schach Partie an: Frost-Bite gegen Sleet99 –",
        "Frost-Bite (900) vs. Sleet99 (880)\n",
    ] {
        assert_eq!(
            Source::of(&format!("{sentence} https://www.chess.com/live/game/900001?move=0")),
            Ok(Source::ChessComGame {
                game: chesscom::GameRef { id: "900001".into(), is_daily: Some(false) },
                names: vec!["Frost-Bite".into(), "Sleet99".into()],
                view: View { bottom: None, ply: Some(Ply::Played(1)) },
            })
        );
    }
    let bare = Source::of("Check out this #chess game: https://www.chess.com/game/900001");
    assert!(matches!(bare, Ok(Source::ChessComGame { names, .. }) if names.is_empty()));
}

#[test]
fn a_link_that_can_never_be_fetched_asks_for_the_pgn() {
    for path in ["game/computer/123456", "events/cup/01/A-B", "analysis/game/pgn/4aBcDeFg12", "de/a/2fXyZ"] {
        let error = Source::of(&format!("https://www.chess.com/{path}")).unwrap_err();
        assert!(error.to_string().contains("paste the PGN"), "{path}");
    }
    for page in ["training", "analysis", "editor", "analysis/chess960", ""] {
        assert_eq!(Source::of(&format!("https://lichess.org/{page}")), Err(SourceError::LichessPage));
    }
    assert_eq!(Source::of("https://notlichess.org/abcdEFGH"), Err(SourceError::OtherSite));
}

#[test]
fn each_site_keeps_its_own_word_for_the_speed() {
    let stored = |game: Result<Game, Refusal>| Speed::of(&read(&pgn::write(&game.unwrap())).unwrap());
    assert_eq!(stored(from_lichess(json!({ "speed": "correspondence" }))), Some(Speed::Correspondence));
    assert_eq!(stored(from_lichess(json!({ "speed": "ultraBullet" }))), Some(Speed::Bullet));
    assert_eq!(stored(from_chess_com(json!({ "time_class": "daily" }))), Some(Speed::Correspondence));
    let by_clock = |site, control| {
        Speed::of(&read(&format!("[Site \"{site}\"][TimeControl \"{control}\"] 1. e4 *")).unwrap()).unwrap()
    };
    assert_eq!(by_clock("Chess.com", "1800"), Speed::Rapid);
    assert_eq!(by_clock("https://lichess.org/abcdEFGH", "1800"), Speed::Classical);
    assert_eq!(by_clock("Chess.com", "1/86400"), Speed::Correspondence);
}

#[test]
fn a_game_imported_into_lichess_has_its_own_names_and_date_and_is_never_running() {
    let game = from_lichess(json!({
        "source": "import", "import": { "date": "1858.??.??" }, "status": "started", "winner": null,
        "speed": "correspondence", "players": { "white": { "name": "Morphy, Paul" }, "black": {} },
    }));
    let game = game.unwrap();
    assert_eq!((game.player(Color::White), game.tag("Date")), ("Morphy, Paul", Some("1858.??.??")));
    assert_eq!((game.outcome, Speed::of(&game)), (Outcome::Unknown, None));
}

#[test]
fn an_odds_game_starts_from_its_position() {
    let fen = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/R1BQKBNR w KQkq - 0 1";
    for tags in [format!("[Variant \"Odds Chess\"]\n[SetUp \"1\"]\n[FEN \"{fen}\"]"), "[Round \"-\"]".into()]
    {
        let pgn = format!("{tags}\n\n1. Rb1 e5 1-0");
        let game = from_chess_com(json!({ "rules": "oddschess", "initial_setup": fen, "pgn": pgn }));
        assert_eq!(game.unwrap()[Game::ROOT].position.fen(), fen);
    }
}

#[test]
fn a_chess_com_game_has_todays_names_and_a_coach_game_is_practice() {
    let game = from_chess_com(json!({})).unwrap();
    assert_eq!((game.player(Color::White), Site::of(&game)), ("Owl", Some(Site::ChessCom)));
    assert!(!is_practice(&game));
    assert!(is_practice(&from_chess_com(json!({ "pgn": "[Event \"Play vs Coach\"]\n1. e4 1-0" })).unwrap()));
}

#[test]
fn a_refused_game_says_why() {
    let refusals = [
        (from_lichess(json!({ "status": "started" })), Refusal::Running),
        (from_lichess(json!({ "status": "aborted", "moves": "" })), Refusal::NoMoves),
        (from_lichess(json!({ "variant": "horde" })), Refusal::Variant("horde".into())),
        (from_lichess(json!({ "clocks": "soon" })), Refusal::Malformed),
        (from_lichess(json!({ "moves": "e4 e4" })), Refusal::Malformed),
        (from_chess_com(json!({ "rules": "bughouse", "pgn": null })), Refusal::Variant("bughouse".into())),
        (from_chess_com(json!({ "white": 7 })), Refusal::Malformed),
    ];
    for (game, refusal) in refusals {
        assert_eq!(game.err(), Some(refusal));
    }
}

#[test]
fn a_reply_that_is_cut_or_is_something_else_is_no_list() {
    for text in ["<html>Maintenance</html>", "{\"id\":\"abcdEFGH\",\"createdAt\":1", "{\"error\":\"no\"}"] {
        assert!(lichess::games(text).is_err() && chesscom::games(text).is_err(), "{text}");
    }
    assert!(chesscom::months(r#"{"archives":["https://example.org/games/2025/13"]}"#).is_err());
}
