//! Reviewing games with the real engine, for the tests of labels and of reasons.

use std::sync::{Arc, LazyLock};
use whiteout::reviewer::{Knowledge, Reviewer};
use whiteout_game::coach::{Line, Part};
use whiteout_game::openings::Openings;
use whiteout_game::pgn::Reader;
use whiteout_game::review::{Effort, Review, Verdict};
use whiteout_game::tree::Game;

static KNOWLEDGE: LazyLock<Knowledge> = LazyLock::new(|| Knowledge::built_in().unwrap());
static OPENINGS: LazyLock<Arc<Openings>> =
    LazyLock::new(|| Arc::new(Openings::new(whiteout_book::MASTERS, whiteout_book::NAMES).unwrap()));

pub fn reviewer() -> Reviewer {
    Reviewer::new(&KNOWLEDGE).unwrap()
}

pub fn blank(game: Game, effort: Effort) -> Review {
    Review::new(game, effort, OPENINGS.clone())
}

fn read(pgn: &str) -> Game {
    Reader::new(pgn).next().unwrap().game.unwrap()
}

/// The whole game, after a check that all its lines can be played.
pub fn review(pgn: &str, effort: Effort) -> Review {
    let review = reviewer().review(read(pgn), effort, || ());
    review.game.main_line().for_each(|node| check(&review, node));
    review
}

/// The verdict on the last move.
pub fn judge(fen: &str, moves: &str) -> Verdict {
    judge_with(fen, moves, &[])
}

/// The same, with the score and the line of the first positions given, so that no change to the engine can
/// move them.
pub fn judge_with(fen: &str, moves: &str, findings: &[&str]) -> Verdict {
    let (mut review, mut reviewer) =
        (blank(read(&format!("[FEN \"{fen}\"]\n{moves} *")), Effort::Quick), reviewer());
    for (ply, finding) in findings.iter().enumerate() {
        review.restore(&format!("review 2 quick Test\n{ply} scan {finding}\n{ply} deep {finding}"));
    }
    let node = review.game.end();
    review.settle(&review.main_nodes().into_iter().rev().take(2).collect::<Vec<_>>(), |search| {
        reviewer.answer(search)
    });
    check(&review, node);
    review.verdict(node).unwrap()
}

fn check(review: &Review, node: whiteout_game::tree::NodeId) {
    let (verdict, start) = (review.verdict(node).unwrap(), *review.game.before(node));
    let reasons = verdict.reasons.iter().map(|reason| Line { start, moves: reason.line.clone() });
    let demos = verdict.remark.demos.iter().map(|demo| Line { start: demo.start, moves: demo.moves() });
    let named = verdict.remark.text.0.iter().filter_map(|part| match part {
        Part::Move { line, .. } => Some(line.clone()),
        _ => None,
    });
    for Line { start, moves } in reasons.chain(demos).chain(named) {
        let end =
            moves.iter().try_fold(start, |position, &mv| position.is_legal(mv).then(|| position.after(mv)));
        assert!(end.is_some() && !moves.is_empty() && verdict.is_final, "{moves:?}: {}", verdict.comment);
    }
}
