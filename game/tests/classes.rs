//! The limits between the classes. The scores are given, so no change to the engine can move them.

use whiteout_core::Score;
use whiteout_game::chances::win_percent_of;
use whiteout_game::pgn::Reader;
use whiteout_game::review::{Class, Effort, Finding, Review, Search};
use whiteout_game::san;

/// The score that is nearest to these winning chances.
fn score(chances: f64) -> Score {
    let gap = |score: &Score| (win_percent_of(*score) - chances).abs();
    (-1000..=1000).map(Score::Centipawns).min_by(|a, b| gap(a).total_cmp(&gap(b))).unwrap()
}

/// The class of `played` as White's first move, if Nf3 is the best and keeps chances of `best`, and every
/// other move leaves `others`.
fn class(played: &str, best: f64, others: f64) -> Class {
    let game = Reader::new(&format!("1. {played} *")).next().unwrap().game.unwrap();
    let node = game.end();
    let best_move = san::read(game.before(node), "Nf3").unwrap();
    let mut review = Review::new(game, Effort::Quick, Default::default());
    review.complete(|search: &Search| {
        let first = search.line.moves().first().or(search.moves.first()).copied().unwrap_or(best_move);
        let (position, white) = (search.line.position(), if first == best_move { best } else { others });
        let legal = position.legal_moves();
        let mv = if legal.contains(&first) { first } else { legal[0] };
        Finding::new(search, score(position.side_to_move().pick(white, 100.0 - white)), &[mv])
    });
    review.class(node).unwrap()
}

#[test]
fn each_class_begins_at_its_loss() {
    for (loss, expected) in [
        (0.0, Class::Excellent),
        (1.7, Class::Excellent),
        (2.3, Class::Good),
        (4.7, Class::Good),
        (5.3, Class::Inaccuracy),
        (9.7, Class::Inaccuracy),
        (10.3, Class::Mistake),
        (14.7, Class::Mistake),
        (15.3, Class::Blunder),
    ] {
        assert_eq!(class("a3", 55.0, 55.0 - loss), expected, "{loss}");
    }
}

#[test]
fn the_best_move_is_great_if_the_game_hangs_on_it() {
    for (best, others, expected) in [
        (55.0, 39.7, Class::Great),
        (55.0, 40.3, Class::Best),
        (90.0, 69.7, Class::Great),
        (90.0, 70.3, Class::Best),
        (25.0, 5.0, Class::Best),
    ] {
        assert_eq!(class("Nf3", best, others), expected, "{best} against {others}");
    }
}
