//! Editing a game's tree, and merging copies of it.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use whiteout_core::{Move, Random, Square};
use whiteout_game::tree::{Brush, Drawing, Edit, EditError, Game, History, NodeId, OtherStart};
use whiteout_game::{pgn, san};

fn analysis(text: &str) -> Game {
    pgn::Reader::new(text).next().unwrap().game.unwrap()
}

fn read(text: &str) -> Game {
    let mut game = analysis(text);
    game.seal();
    game
}

fn movetext(game: &Game) -> String {
    pgn::write(game).split("\n\n").nth(1).unwrap().replace('\n', " ")
}

fn mv(game: &Game, node: NodeId, text: &str) -> Move {
    san::read(&game[node].position, text).unwrap()
}

/// The node after `moves`, which is explored if the game lacks it.
fn at(game: &mut Game, moves: &str) -> NodeId {
    moves.split(' ').fold(Game::ROOT, |node, text| game.explore(node, mv(game, node, text)))
}

fn edit(game: &mut Game, moves: &str, edit: Edit) -> Result<NodeId, EditError> {
    let node = at(game, moves);
    game.apply(node, &edit)
}

fn square(name: &str) -> Square {
    Square::parse(name).unwrap()
}

#[test]
fn explored_lines_are_not_written_until_they_are_annotated() {
    let mut game = read("1. e4 e5 *");
    let shown = at(&mut game, "e4 c5 Nf3");
    assert_eq!(game, read("1. e4 e5 *"));
    assert_eq!((movetext(&game).as_str(), game.node_count()), ("1. e4 e5 *", 3));
    game.apply(shown, &Edit::Comment("Open".into())).unwrap();
    assert_eq!(movetext(&game), "1. e4 e5 (1... c5 2. Nf3 { Open }) *");
}

#[test]
fn variations_can_be_deleted_and_promoted_but_the_games_own_moves_cannot() {
    let mut game = read("1. e4 e5 (1... c5 {sharp} 2. Nf3) (1... e6) 2. Nf3 *");
    edit(&mut game, "e4 e6", Edit::Promote).unwrap();
    assert_eq!(edit(&mut game, "e4 e6", Edit::Promote), Err(EditError::AlreadyFirst));
    assert_eq!(movetext(&game), "1. e4 e5 (1... e6) (1... c5 { sharp } 2. Nf3) 2. Nf3 *");
    edit(&mut game, "e4 c5", Edit::Delete).unwrap();
    assert_eq!(edit(&mut game, "e4 c5", Edit::Delete), Err(EditError::Gone));
    assert_eq!(edit(&mut game, "e4 e5", Edit::Delete), Err(EditError::Played));
    let first = mv(&game, Game::ROOT, "d4");
    assert_eq!(edit(&mut game, "e4", Edit::Play(first)), Err(EditError::Illegal));
    assert_eq!(movetext(&game), "1. e4 e5 (1... e6) 2. Nf3 *");
}

#[test]
fn analysis_after_the_last_move_stays_analysis_when_it_is_read_again() {
    let mut game = read("1. e4 e5 1-0");
    edit(&mut game, "e4 e5 Nf3", Edit::Assess(Some(1))).unwrap();
    let copy = read(&pgn::write(&game));
    assert_eq!(copy.main_line().count(), 2);
    assert_eq!(pgn::write(&copy), pgn::write(&game));
    assert_eq!(copy.node_count(), game.node_count());
}

#[test]
fn words_and_drawings_are_edited_without_touching_each_other() {
    let mut game = read("1. e4 {Old [%cal Gd2d4,Rg1f3] [%emt 0:00:03]} *");
    edit(&mut game, "e4", Edit::Comment("New} [%clk 0:00:01]\nline".into())).unwrap();
    edit(&mut game, "e4", Edit::Erase(square("d2"), square("d4"))).unwrap();
    let circle = Drawing { brush: Brush::Blue, from: square("e5"), to: square("e5") };
    edit(&mut game, "e4", Edit::Draw(circle)).unwrap();
    let copy = read(&pgn::write(&game));
    let notes = &copy[copy.end()].notes;
    assert_eq!((notes.text().as_str(), notes.clock_ms), ("New) [ %clk 0:00:01] line", None));
    assert_eq!(
        notes.drawings(),
        [Drawing { brush: Brush::Red, from: square("g1"), to: square("f3") }, circle]
    );
    assert!(notes.comment.contains("[%emt 0:00:03]"));
}

#[test]
fn a_merge_keeps_what_either_copy_has() {
    let mut stored =
        read("[White \"Ann\"]\n1. e4 {Mine. Ask Bo. [%cal Gd2d4]} e5 $1 (1... c5 {sharp}) 2. Nf3 *");
    let copy = read(
        "[White \"A.\"]\n[Round \"3\"]\n1. e4 {Try 2. d4 next. Mine. [%csl Re5]} e5 $14 (1... e6) (1... c5 {sharp play} 2. c3) 2. Nf3 1-0",
    );
    assert_eq!(stored.merge(&copy), Ok(true));
    assert_eq!(
        movetext(&stored),
        "1. e4 { Mine. Ask Bo. Try 2. d4 next. [%cal Gd2d4] [%csl Re5] } 1... e5 $1 $14 (1... c5 { sharp play } 2. c3) (1... e6) 2. Nf3 1-0"
    );
    assert_eq!((stored.tag("White"), stored.tag("Round")), (Some("Ann"), Some("3")));
    assert_eq!(stored.merge(&copy), Ok(false));
    assert_eq!(stored.merge(&read("[FEN \"4k3/8/8/8/8/8/8/R3K3 w - - 0 1\"]\n1. Ra2 *")), Err(OtherStart));
}

#[test]
fn a_deletion_can_be_undone() {
    let mut game = read("1. e4 e5 (1... c5 $5 {sharp} 2. Nf3 (2. c3 -- 3. d4 {centre}) d6) (1... e6) *");
    let (before, node, mut history) = (game.clone(), at(&mut game, "e4 c5"), History::default());
    history.apply(&mut game, vec![(node, Edit::Delete)]);
    assert_eq!(movetext(&game), "1. e4 e5 (1... e6) *");
    history.undo(&mut game);
    assert_eq!(game, before);
}

#[test]
fn a_typed_comment_is_undone_whole() {
    let (mut game, mut history) = (read("1. e4 {Old} *"), History::default());
    let node = game.end();
    for text in ["N", "Ne", "New"] {
        history.apply(&mut game, vec![(node, Edit::Comment(text.into()))]);
    }
    history.undo(&mut game);
    assert_eq!((movetext(&game).as_str(), history.can_undo()), ("1. e4 { Old } *", false));
    history.redo(&mut game);
    assert_eq!(movetext(&game), "1. e4 { New } *");
}

#[test]
fn a_correction_keeps_the_later_moves_or_else_the_old_line() {
    let corrected = |text: &str, wrong: &str, right: &str| {
        let mut game = analysis(text);
        let wrong = at(&mut game, wrong);
        let correction = game.correction(wrong, san::read(game.before(wrong), right).unwrap()).unwrap();
        History::default().apply(&mut game, correction.change);
        (movetext(&game), correction.misfit.map(|node| game.san(node)))
    };
    assert_eq!(
        corrected("1. e4 e6 2. Nf3 {out} Nc6 (2... d6) 3. Bb5 *", "e4 e6", "e5"),
        ("1. e4 e5 2. Nf3 { out } 2... Nc6 (2... d6) 3. Bb5 *".into(), None)
    );
    assert_eq!(
        corrected("1. e4 e5 2. Bc4 *", "e4", "d4"),
        ("1. d4 (1. e4 e5 2. Bc4) 1... e5 *".into(), Some("Bc4".into()))
    );
}

#[test]
fn adopting_a_newer_copy_keeps_the_ids_of_the_nodes() {
    let mut game = read("1. e4 {old} e5 (1... c5) (1... e6) *");
    let (french, newer) =
        (at(&mut game, "e4 e6"), read("[Round \"2\"] 1. e4 e5 (1... e6 {new}) (1... c6) *"));
    assert!(game.adopt(&newer));
    assert_eq!((&game, game[french].notes.text().as_str()), (&newer, "new"));
    assert!(!game.adopt(&read("1. e4 c5 *")));
}

#[test]
fn a_search_gets_a_line_that_does_not_grow_with_the_game() {
    let game = read(&"Nf3 Nf6 Ng1 Ng8 ".repeat(200));
    let recent = game.recent_line(game.end());
    assert!(recent.moves().len() <= 101);
    assert_eq!(
        (recent.position(), recent.ending()),
        (&game[game.end()].position, game.line_to(game.end()).ending())
    );
}

fn random_edit(game: &Game, random: &mut Random) -> (NodeId, Edit) {
    let node = *random.choose(&game.node_ids().collect::<Vec<_>>()).unwrap();
    let moves = game[node].position.legal_moves();
    let edit = match (random.below(8), random.choose(&moves)) {
        (0, _) => Edit::Delete,
        (1, _) => Edit::Promote,
        (2, _) => Edit::Comment(format!("Note n{}.", random.below(1000))),
        (3, _) | (_, None) => Edit::Assess(Some(1 + random.below(6) as u8)),
        (4, Some(mv)) => Edit::Draw(Drawing { brush: Brush::Green, from: mv.from(), to: mv.to() }),
        (_, Some(&mv)) => Edit::Play(mv),
    };
    (node, edit)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 100, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn an_edit_does_the_same_to_a_copy_that_is_stored_after_each(seed: u64) {
        let (mut random, mut game) = (Random::new(seed), read("1. e4 e5 2. Nf3 *"));
        let mut stored = pgn::write(&game);
        for _ in 0..40 {
            let ((node, edit), mut copy) = (random_edit(&game, &mut random), read(&stored));
            prop_assert_eq!(copy.apply_at(&game.path(node), &edit).is_ok(), game.apply(node, &edit).is_ok());
            stored = pgn::write(&copy);
            prop_assert_eq!(&stored, &pgn::write(&game));
            prop_assert_eq!(game.node_count(), game.node_ids().count());
        }
    }

    #[test]
    fn any_edits_keep_a_legal_tree_and_undo_restores_it(seed: u64, is_sealed: bool) {
        let open = if is_sealed { read } else { analysis };
        let (mut random, mut game) = (Random::new(seed), open("1. e4 e5 (1... c5 {sharp}) 2. Nf3 *"));
        let (mut history, mut stored, mut earlier) = (History::default(), game.clone(), vec![pgn::write(&game)]);
        let mut store = |game: &Game, made: Vec<_>| {
            made.iter().for_each(|(path, edit)| _ = stored.apply_at(path, edit));
            stored = open(&pgn::write(&stored));
            assert_eq!(pgn::write(&stored), pgn::write(game));
        };
        for _ in 0..30 {
            let (node, edit) = random_edit(&game, &mut random);
            let other = random.choose(&game.before(node).legal_moves()).copied();
            let change = match (random.below(8), other.and_then(|mv| game.correction(node, mv))) {
                (0, Some(correction)) => correction.change,
                (1, _) => vec![(node, Edit::Tag("Round".into(), random.below(3).to_string()))],
                _ => vec![(node, edit)],
            };
            let made = history.apply(&mut game, change);
            store(&game, made);
            earlier.push(pgn::write(&game));
        }
        let last = pgn::write(&game);
        while history.can_undo() {
            let made = history.undo(&mut game);
            store(&game, made);
            let now = pgn::write(&game);
            earlier.truncate(1 + earlier.iter().rposition(|text| *text == now).unwrap());
        }
        prop_assert_eq!(&pgn::write(&game), &earlier[0]);
        while history.can_redo() {
            let made = history.redo(&mut game);
            store(&game, made);
        }
        prop_assert_eq!(pgn::write(&game), last);
    }

    #[test]
    fn a_merge_loses_nothing_and_a_second_adds_nothing(seed: u64) {
        let mut random = Random::new(seed);
        let copies = [(); 2].map(|()| {
            let mut game = read("1. e4 e5 2. Nf3 *");
            for _ in 0..30 {
                let (node, edit) = random_edit(&game, &mut random);
                _ = game.apply(node, &edit);
            }
            game
        });
        let mut merged = copies[0].clone();
        merged.merge(&copies[1]).unwrap();
        for copy in &copies {
            for node in copy.node_ids() {
                let (found, notes) = (merged.reach(&copy.path(node)).unwrap(), &copy[node].notes);
                prop_assert!(merged.is_kept(found));
                let kept = &merged[found].notes;
                prop_assert!(kept.text().contains(&notes.text()));
                prop_assert!(notes.glyphs.iter().all(|glyph| kept.glyphs.contains(glyph)));
                prop_assert!(notes.drawings().iter().all(|drawing| kept.drawings().contains(drawing)));
            }
            prop_assert_eq!(merged.merge(copy), Ok(false));
        }
    }
}
