//! The player's notes survive review, export, import and another review, and ours are replaced whole.

use whiteout_core::{Engine, Limits, Untimed};
use whiteout_game::pgn;
use whiteout_game::review::{Effort, Finding, Review};
use whiteout_game::tree::Game;

const SCHOLAR: &str = "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6";

fn read(text: &str) -> Game {
    pgn::Reader::new(text).next().unwrap().game.unwrap()
}

/// On one line, so that no search depends on where lines wrap.
fn write(game: &Game) -> String {
    pgn::write(game).split_whitespace().collect::<Vec<_>>().join(" ")
}

fn reviewed(text: &str) -> String {
    let (mut review, mut engine) =
        (Review::new(read(text), Effort::Quick, Default::default()), Engine::new(None, 1).unwrap());
    review.complete(|search| {
        search.foregone().unwrap_or_else(|| {
            let mut limits = Limits::nodes(search.nodes / 4);
            limits.moves.clone_from(&search.moves);
            engine.clear();
            let analysis = engine.search(&search.line, &limits, &Untimed, &mut |_| ());
            Finding::new(search, analysis.lines[0].score, &analysis.lines[0].moves)
        })
    });
    write(&review.annotated())
}

fn own_part(text: &str) -> String {
    let mut game = read(text);
    game.remove_review();
    write(&game)
}

#[test]
fn the_cases_hold_after_one_review_and_after_two() {
    let cases: Vec<serde_json::Value> = serde_json::from_str(include_str!("cases/roundtrip.json")).unwrap();
    for case in cases {
        let once = reviewed(case["pgn"].as_str().unwrap());
        for (field, is_wanted) in [("must_contain", true), ("must_not_contain", false)] {
            for part in case[field].as_array().into_iter().flatten() {
                assert_eq!(
                    once.contains(part.as_str().unwrap()),
                    is_wanted,
                    "{}: {part} in {once}",
                    case["name"]
                );
            }
        }
        assert_eq!(reviewed(&once), once, "{}", case["name"]);
    }
}

#[test]
fn taking_the_review_out_gives_the_players_game_back() {
    for text in [
        format!("{SCHOLAR} 4. Qxf7# 1-0"),
        format!(
            "{SCHOLAR} $4 {{[%eval 9.1] [%clk 0:01:00] Oops. [%csl Rf7]}} (3... g6) (3... Qe7 $1 {{or}}) *"
        ),
        format!(
            "[Annotator \"Ann\"] [WhiteAccuracy \"12\"] {{Before}} {SCHOLAR} $5 $18 {{Whiteout: is it right?}} *"
        ),
    ] {
        let export = reviewed(&text);
        assert!(export.contains("Whiteout: Blunder."), "{export}");
        assert_eq!(own_part(&export), write(&read(&text)));
    }
}

#[test]
fn what_the_player_adds_to_our_annotations_is_theirs() {
    let export = reviewed(&format!("{SCHOLAR} *"));
    let edited = export
        .replace("Whiteout: Blunder.", "Whiteout: Blunder. I saw it!")
        .replace("nag4]", "nag4] Too late");
    assert!(own_part(&edited).ends_with("Nf6 { I saw it! Too late } *"), "{}", own_part(&edited));
    assert!(own_part(&export.replace("Nf6 $4", "Nf6 $6")).ends_with("Nf6 $6 *"));

    let mut game = read(&export);
    let better = game.variations(game[game.end()].parent.unwrap())[0];
    game.notes_mut(better).set_text("Remember this");
    let expected = format!("Nf6 (3... {} {{ Remember this }}) *", game.san(better));
    assert!(own_part(&write(&game)).ends_with(&expected));
}

#[test]
fn the_annotations_of_the_first_release_are_replaced_too() {
    let released = "[Annotator \"Whiteout, standard review\"] [WhiteAccuracy \"90.1\"] \
        1. e4 $6 {[%eval 0.30] Mine Whiteout: Inaccuracy. After e5, White has a level game. Better was d4. Ask Bo} \
        (1. d4 d5 2. c4 e6 3. Nc3 Nf6 4. Bg5 Be7) (1. c4 {English}) e5 *";
    assert_eq!(own_part(released), write(&read("1. e4 {Mine Ask Bo} (1. c4 {English}) e5 *")));
}

#[test]
fn merging_an_export_adds_only_the_players_notes() {
    let mut stored = read(&format!("{SCHOLAR} *"));
    let export = reviewed(&write(&stored));
    assert_eq!(stored.merge(&read(&export)), Ok(false));
    assert_eq!(stored.merge(&read(&export.replace("1. e4", "1. e4 {Mine}"))), Ok(true));
    assert!(write(&stored).ends_with("1. e4 { Mine } 1... e5 2. Bc4 Nc6 3. Qh5 Nf6 *"));
}
