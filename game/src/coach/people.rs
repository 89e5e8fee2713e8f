//! The human side: what players of this rating find, miss, and are tempted by.

use super::point::{Origin, Point};
use super::{Case, Class, Finding, Want};
use crate::chances::win_percent_of;
use whiteout_core::{Move, PieceKind, Score};

/// A move that fewer players choose, in percent, is hard to see.
const RARE: u8 = 4;
/// A move that so many choose is tempting.
const TEMPTING: u8 = 25;
/// A reply within so many points of the best refutes a move as well.
const AS_GOOD: f64 = 2.5;
/// A tempting move is worth refuting if it loses so many points.
const TRAP: f64 = 12.0;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Note {
    HardBest,
    HardReply,
    /// The likeliest move, and how it fails.
    Tempting(Box<Point>),
    /// What comes of taking the piece that a tactic seems to leave hanging. The point starts after that.
    IfTaken(Box<Point>),
}

fn share(people: &[(Move, u8)], mv: Move) -> u8 {
    people.iter().find(|entry| entry.0 == mv).map_or(0, |entry| entry.1)
}

/// The play after the reply that people would find, if that refutes the move as well as the engine's.
pub(super) fn natural_reply(case: &Case) -> Option<Finding> {
    let (oracle, &best) = (&case.scene.oracle, case.reply.moves.first()?);
    let people = oracle.people(&[case.mv])?;
    let (likeliest, percent) = people[0];
    if matches!(case.reply.score, Score::Mate(_)) || percent < TEMPTING || share(people, best) > percent / 3 {
        return None;
    }
    let natural = oracle.search(&[case.mv, likeliest], Want::Best, 6)?.preceded_by(likeliest);
    let is_as_good = win_percent_of(case.reply.score) - win_percent_of(natural.score) <= AS_GOOD;
    // Where the game is decided every reply is as good, so it must also win as much.
    let size = |reply| Point::of(case.origin_of_reply(), &[case.mv], reply).map_or(0, |point| point.size());
    (is_as_good && size(&natural) >= size(case.reply)).then_some(natural)
}

/// Why the piece that makes the first move of `point` cannot simply be taken, if it looks as if it could.
pub(super) fn if_taken(case: &Case, point: &Point) -> Option<Note> {
    let (line, square) = (point.line.cut(point.first + 1), point.first_move().to());
    let (after, next) = (line.end(), point.line.moves.get(point.first + 1));
    let takes = |mv: Move| mv.is_capture() && mv.to() == square && after.see(mv, 1);
    if line.mover(point.first) == PieceKind::Pawn
        || next.is_some_and(|next| next.to() == square)
        || !after.legal_moves().into_iter().any(takes)
    {
        return None;
    }
    let taken = case.scene.oracle.search(&line.moves, Want::CaptureOn(square), 2)?;
    let (take, rest) = taken.split_first()?;
    let sequel = Point::of(Origin::at(&line.start), &[&line.moves[..], &[take]].concat(), &rest)?;
    let is_short = sequel.gain().is_none() || sequel.line.moves.len() <= sequel.first + 5;
    (is_short && sequel.is_convincing()).then(|| Note::IfTaken(sequel.into()))
}

/// Whether `reply`, the refutation of the move, is one that few would find.
pub(super) fn hard_reply(case: &Case, reply: Move) -> Option<Note> {
    (share(case.scene.oracle.people(&[case.mv])?, reply) < RARE).then_some(Note::HardReply)
}

pub(super) fn hard_best(case: &Case) -> Option<Note> {
    (share(case.scene.oracle.people(&[])?, *case.scene.best.moves.first()?) < RARE).then_some(Note::HardBest)
}

/// The trap that a sound move has avoided.
pub(super) fn temptation(case: &Case, class: Class) -> Option<Note> {
    if !matches!(class, Class::Best | Class::Great | Class::Excellent) || case.reply.moves.is_empty() {
        return None;
    }
    let (oracle, origin) = (&case.scene.oracle, case.scene.origin());
    let &(mv, _) =
        oracle.people(&[])?.first().filter(|&&(mv, percent)| mv != case.mv && percent >= TEMPTING)?;
    let reply = oracle.search(&[mv], Want::Best, 2)?;
    if case.win_after() - win_percent_of(-reply.score) < TRAP {
        return None;
    }
    let origin = Origin { mid_trade: origin.mid_trade && mv.is_capture(), ..origin };
    let point = Point::checked(origin, &[mv], reply, oracle)?;
    (point.size() >= 2 && point.quiet_moves() == 0 && point.line.moves.len() <= 8)
        .then(|| Note::Tempting(point.into()))
}
