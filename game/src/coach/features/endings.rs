//! Kings, rooks and passed pawns in the ending.

use super::{Course, Detector, Event, Feature};
use crate::coach::board::{is_ending, off_centre, officers, passed_pawns, rank_for, reach};
use whiteout_core::{Color, PieceKind::*, Position, Square};

pub(super) const DETECTORS: &[Detector] = &[king_activity, opposition, pawn_square, rook_behind];

fn is_pawn_ending(position: &Position) -> bool {
    Color::ALL.iter().all(|&color| officers(position, color).is_empty())
}

/// How far a king is from the play: from the centre, and from the pawns that matter.
fn remoteness(position: &Position, color: Color) -> i32 {
    let (king, passers) =
        (position.king(color), passed_pawns(position, color) | passed_pawns(position, !color));
    let pawns = if passers.is_any() { passers } else { position.pieces(!color, Pawn) };
    i32::from(off_centre(king) + 2 * pawns.map(|pawn| pawn.distance(king)).min().unwrap_or(0))
}

fn king_activity(course: &Course, ply: usize) -> Option<Event> {
    let (before, mv, after) = course.step(ply);
    let mover = before.side_to_move();
    if course.mover(ply) != Some(King)
        || !is_ending(before)
        || mv.is_capture()
        || mv.castling_wing().is_some()
    {
        return None;
    }
    let nearer = remoteness(before, mover) - remoteness(after, mover);
    let weight = if is_pawn_ending(before) { 60 } else { 32 };
    if course.is_own(ply) {
        let goes_on = remoteness(course.later(ply, 3), mover) < remoteness(before, mover);
        (nearer > 0 && goes_on).then(|| Event::new(Feature::KingForward, ply, [mv.to()], weight))
    } else {
        (nearer < 0 && ply == 0).then(|| Event::new(Feature::KingBack, ply, [mv.to()], weight + 2))
    }
}

/// A king faces the other, which then has to give way.
fn opposition(course: &Course, ply: usize) -> Option<Event> {
    let (before, mv, after) = course.step(ply);
    let (own, other) = (after.king(course.side), after.king(!course.side));
    let faces = own.distance(other) == 2 && (own.file() == other.file() || own.rank() == other.rank());
    let gives_way = course.mover(ply + 1) == Some(King) && !course.moves[ply + 1].is_capture();
    (course.is_own(ply) && mv.to() == own && is_pawn_ending(before) && faces && gives_way)
        .then(|| Event::new(Feature::Opposition, ply, [own, other], 85).shown_by(ply + 1))
}

/// Whether the enemy king can still catch `pawn`, which is `color`'s.
fn is_caught(position: &Position, color: Color, pawn: Square) -> bool {
    let steps = (7 - rank_for(pawn, color)).min(5);
    let goal = Square::new(pawn.file(), color.pick(7, 0));
    position.king(!color).distance(goal) <= steps + u8::from(position.side_to_move() != color)
}

fn pawn_square(course: &Course, ply: usize) -> Option<Event> {
    let ((before, _, after), side) = (course.step(ply), course.side);
    let pawn = (passed_pawns(before, side) & passed_pawns(after, side))
        .find(|&pawn| is_caught(before, side, pawn) && !is_caught(after, side, pawn))?;
    let runs = course.moves.iter().skip(ply + 1).take(3).any(|mv| mv.from() == pawn);
    (!course.is_own(ply) && officers(after, !side).is_empty() && runs)
        .then(|| Event::new(Feature::LeavesSquare, ply, [pawn, after.king(!side)], 900).shown_by(ply + 1))
}

fn rook_behind(course: &Course, ply: usize) -> Option<Event> {
    let (before, mv, after) = course.step(ply);
    if !course.is_own(ply) || course.mover(ply) != Some(Rook) || !is_ending(before) || mv.is_capture() {
        return None;
    }
    let behind = |color: Color| {
        (passed_pawns(after, color) & reach(after, mv.to()) & mv.to().bit().fill_forward(color)).first()
    };
    let pawn = Color::ALL.into_iter().find_map(behind).filter(|_| mv.from().file() != mv.to().file())?;
    Some(Event::new(Feature::RookBehind, ply, [pawn, mv.to()], 42))
}
