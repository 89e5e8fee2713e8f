//! The safety of the kings.

use super::{Course, Detector, Event, Feature};
use crate::coach::board::{is_slider, officers, rank_for, reach};
use whiteout_core::{Bitboard, Color, PieceKind::*, Position, attacks};

pub(super) const DETECTORS: &[Detector] = &[shelter, storm, opened_line, attack, castling];

/// Whether `color` has enough left to attack a king.
fn can_attack(position: &Position, color: Color) -> bool {
    position.pieces(color, Queen).is_any() && officers(position, color).is_several()
}

/// The pieces of `color` that bear on the squares around the enemy king, and how hard.
pub(super) fn pressure(position: &Position, color: Color) -> (Bitboard, i32) {
    let zone = attacks::king(position.king(!color)) | position.king(!color).bit();
    officers(position, color).fold((Bitboard::EMPTY, 0), |(pieces, sum), square| {
        match (reach(position, square) & zone).len() as i32 {
            0 => (pieces, sum),
            hits => {
                (pieces | square.bit(), sum + hits + 1 + i32::from(position.of_kind(Queen).contains(square)))
            }
        }
    })
}

/// Two for each pawn just before the king, and one for each that is a step further.
fn cover(position: &Position, color: Color) -> usize {
    let king = position.king(color).bit();
    let (near, pawns) = ((king | king.beside()).forward(color), position.pieces(color, Pawn));
    let second = near.forward(color) & !(near & pawns).forward(color);
    2 * (near & pawns).len() + (second & pawns).len()
}

/// How many of the side's moves from `ply` on give check.
fn checks(course: &Course, ply: usize) -> usize {
    (ply..course.moves.len()).filter(|&at| course.is_own(at) && course.positions[at + 1].in_check()).count()
}

fn shelter(course: &Course, ply: usize) -> Option<Event> {
    let ((before, mv, after), side) = (course.step(ply), course.side);
    let (king, later) = (after.king(!side), course.later(ply, 3));
    let lost = cover(before, !side).saturating_sub(cover(after, !side));
    let is_castled = rank_for(king, !side) <= 1 && !(3..=4).contains(&king.file());
    let is_used = checks(course, ply) > 0 || pressure(later, side).1 >= pressure(before, side).1 + 3;
    let is_broken = before.king(!side) == king && lost >= if is_used { 1 } else { 2 };
    let lasts = cover(later, !side) < cover(before, !side) && can_attack(later, side);
    let gap = if course.is_own(ply) { mv.to() } else { mv.from() };
    let weight = 12 + 8 * lost as i32 + if is_used { 16 } else { 0 };
    (is_castled && is_broken && lasts).then(|| Event::new(Feature::Shelter, ply, [king, gap], weight))
}

fn storm(course: &Course, ply: usize) -> Option<Event> {
    let ((_, mv, after), side) = (course.step(ply), course.side);
    let king = after.king(!side);
    if !course.is_own(ply) || ply > 1 || course.mover(ply) != Some(Pawn) || mv.is_capture() {
        return None;
    }
    let is_castled = rank_for(king, !side) <= 1 && !(3..=4).contains(&king.file());
    let pawn = (attacks::pawns(side, mv.to().bit()) & after.pieces(!side, Pawn))
        .find(|pawn| pawn.distance(king) <= 2 && pawn.file().abs_diff(king.file()) <= 1)?;
    (is_castled && can_attack(course.later(ply, 4), side))
        .then(|| Event::new(Feature::Storm, ply, [pawn, king], 40))
}

/// A pawn leaves a line to its king, and a piece takes that line at once.
fn opened_line(course: &Course, ply: usize) -> Option<Event> {
    let (_, mv, after) = course.step(ply);
    let king = after.king(!course.side);
    if course.is_own(ply) || course.mover(ply) != Some(Pawn) || !can_attack(after, course.side) {
        return None;
    }
    let used = [ply + 1, ply + 3].into_iter().filter(|&at| at < course.moves.len()).find(|&at| {
        let (_, arrival, then) = course.step(at);
        let (line, piece) = (attacks::between(arrival.to(), king), then.piece_at(arrival.to()));
        is_slider(then, arrival.to())
            && piece.is_some_and(|piece| attacks::of(piece, arrival.to(), Bitboard::EMPTY).contains(king))
            && line.contains(mv.from())
            && !(line & then.occupied()).is_several()
            && (line & then.of_kind(Pawn)).is_empty()
            && !course.is_recapture(at + 1)
    })?;
    let weight = if used == ply + 1 { 50 } else { 38 };
    Some(Event::new(Feature::OpensLine(used), ply, [king, mv.from()], weight).shown_by(used))
}

/// The move begins an attack that is still on some moves later.
fn attack(course: &Course, ply: usize) -> Option<Event> {
    let ((before, mv, after), side) = (course.step(ply), course.side);
    if !course.is_own(ply) || ply > 1 || !can_attack(course.later(ply, 4), side) {
        return None;
    }
    let (king, last) = (before.king(!side), (ply + 4).min(course.moves.len() - 1));
    let end = &course.positions[last + 1];
    if after.in_check()
        && checks(course, ply) >= 2
        && rank_for(end.king(!side), !side) > rank_for(king, !side)
    {
        return Some(Event::new(Feature::KingHunt, ply, [king], 62).shown_by(last));
    }
    let ((pieces, force), was) = (pressure(end, side), pressure(&course.positions[0], side).1);
    let joins = pressure(after, side).1 > pressure(before, side).1
        || (mv.to().distance(king) <= 3 && mv.to().distance(king) < mv.from().distance(king));
    (joins && pieces.is_several() && force >= 7 && force >= was + 3).then(|| {
        let weight = 22 + 4 * (force - was).min(8) + 6 * checks(course, ply).min(2) as i32;
        Event::new(Feature::Attack(pieces.len()), ply, [king], weight).shown_by(last)
    })
}

fn castling(course: &Course, ply: usize) -> Option<Event> {
    let (before, mv, after) = course.step(ply);
    let mover = before.side_to_move();
    if course.mover(ply) != Some(King) || !can_attack(course.later(ply, 2), !mover) {
        None
    } else if mv.castling_wing().is_some() {
        (course.is_own(ply) && ply != 1).then(|| Event::new(Feature::Castles, ply, [after.king(mover)], 31))
    } else {
        let could = (before.castling_rooks() & before.of_color(mover)).is_any();
        (could && !course.is_own(ply)).then(|| Event::new(Feature::LosesCastling, ply, [mv.to()], 45))
    }
}
