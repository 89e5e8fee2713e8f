//! Pawn structure, tension and space.

use super::{Course, Detector, Event, Feature};
use crate::coach::board::{is_ending, mobility, off_centre, passed_pawns, pawn_span, rank_for};
use whiteout_core::{Bitboard, Color, PieceKind::*, Position, Square, attacks};

pub(super) const DETECTORS: &[Detector] =
    &[doubled, isolated, backward, passer, fallen_passer, hole, tension, space];

fn on_file(position: &Position, color: Color, square: Square) -> Bitboard {
    position.pieces(color, Pawn) & Bitboard::file(square.file())
}

fn is_isolated(position: &Position, color: Color, square: Square) -> bool {
    (position.pieces(color, Pawn) & Bitboard::file(square.file()).beside()).is_empty()
}

/// The pawns of `color` that have no neighbours and are not passed.
fn isolated_pawns(position: &Position, color: Color) -> Vec<Square> {
    let pawns = position.pieces(color, Pawn) & !passed_pawns(position, color);
    pawns.filter(|&pawn| is_isolated(position, color, pawn)).collect()
}

fn doubled(course: &Course, ply: usize) -> Option<Event> {
    let ((_, mv, after), foe) = (course.step(ply), !course.side);
    let (pawns, later) = (on_file(after, foe, mv.to()), course.later(ply, 3));
    let lasts = on_file(later, foe, mv.to()).len() >= pawns.len().max(2);
    let isolated = is_isolated(later, foe, mv.to());
    // A capture towards the centre that keeps its neighbours is often no loss at all.
    let weight = if isolated { 42 } else { 22 - 8 * i32::from(off_centre(mv.to()) < off_centre(mv.from())) };
    let feature = Feature::Doubled { tripled: pawns.len() > 2, isolated };
    let is_doubling = !course.is_own(ply) && course.mover(ply) == Some(Pawn) && mv.is_capture();
    (is_doubling && pawns.is_several() && lasts).then(|| Event::new(feature, ply, pawns, weight))
}

fn isolated(course: &Course, ply: usize) -> Option<Event> {
    let ((before, _, after), foe) = (course.step(ply), !course.side);
    let (old, later) = (isolated_pawns(before, foe), course.later(ply, 3));
    let lasting = isolated_pawns(later, foe);
    let pawn = isolated_pawns(after, foe).into_iter().find(|pawn| {
        lasting.contains(pawn)
            && !old.iter().any(|old| old.file() == pawn.file())
            && on_file(later, course.side, *pawn).is_empty()
    })?;
    let is_more = lasting.len() > isolated_pawns(&course.positions[0], foe).len();
    (is_more && !on_file(after, foe, pawn).is_several())
        .then(|| Event::new(Feature::Isolated, ply, [pawn], 22))
}

/// No pawn can guard it, an enemy pawn stops it, and its file is open to the enemy's rooks.
fn is_backward(position: &Position, color: Color, pawn: Square) -> bool {
    let enemy_pawns = position.pieces(!color, Pawn);
    position.pieces(color, Pawn).contains(pawn)
        && !is_isolated(position, color, pawn)
        && (pawn.bit().fill_forward(!color).beside() & position.pieces(color, Pawn)).is_empty()
        && (pawn.bit().forward(color) & attacks::pawns(!color, enemy_pawns)).is_any()
        && on_file(position, !color, pawn).is_empty()
}

fn backward(course: &Course, ply: usize) -> Option<Event> {
    let ((before, _, after), foe) = (course.step(ply), !course.side);
    let pawn = after.pieces(foe, Pawn).find(|&pawn| {
        !is_backward(before, foe, pawn)
            && is_backward(after, foe, pawn)
            && is_backward(course.later(ply, 4), foe, pawn)
    })?;
    after.pieces(course.side, Rook).is_any().then(|| Event::new(Feature::Backward, ply, [pawn], 22))
}

fn passer(course: &Course, ply: usize) -> Option<Event> {
    let ((before, mv, after), side) = (course.step(ply), course.side);
    let (old, later) = (passed_pawns(before, side), course.later(ply, 4));
    let lasts = |pawn: Square| (pawn.bit().fill_forward(side) & passed_pawns(later, side)).is_any();
    let worth = |pawn: Square| {
        let gone =
            (pawn.bit().fill_forward(side) & passed_pawns(later, side)).map(|at| rank_for(at, side)).max();
        let rank = i32::from(gone.unwrap_or(0));
        if is_ending(later) { 14 + 8 * rank } else { 4 + 6 * rank }
    };
    if old.contains(mv.from()) && !mv.is_noisy() {
        let is_far = rank_for(mv.to(), side) >= if is_ending(after) { 3 } else { 5 };
        let event = || Event::new(Feature::PasserRuns, ply, [mv.to()], worth(mv.to()) - 8);
        return (is_far && lasts(mv.to())).then(event);
    }
    let is_more = passed_pawns(later, side).len() > passed_pawns(&course.positions[0], side).len();
    let pawn = (passed_pawns(after, side) & !old).find(|&pawn| lasts(pawn) && !old.contains(mv.from()))?;
    is_more.then(|| Event::new(Feature::NewPasser, ply, [pawn], worth(pawn)))
}

/// A passed pawn is traded or lost, and no other takes its place.
fn fallen_passer(course: &Course, ply: usize) -> Option<Event> {
    let ((before, mv, _), foe) = (course.step(ply), !course.side);
    let old = passed_pawns(&course.positions[0], foe);
    let is_taken = course.is_own(ply) && old.contains(mv.to()) && passed_pawns(before, foe).contains(mv.to());
    let weight = 6 * i32::from(rank_for(mv.to(), foe)) + if is_ending(before) { 24 } else { 6 };
    (is_taken && passed_pawns(course.later(ply, 2), foe).len() < old.len())
        .then(|| Event::new(Feature::PasserFalls, ply, [mv.to()], weight))
}

/// A pawn move gives up a square for good, and a piece goes there.
fn hole(course: &Course, ply: usize) -> Option<Event> {
    let ((before, mv, after), foe) = (course.step(ply), !course.side);
    let given_up = pawn_span(before, foe) & !pawn_span(after, foe);
    if ply > 0 || course.is_own(ply) || course.mover(ply) != Some(Pawn) || is_ending(after) {
        return None;
    }
    let arrival = (1..course.moves.len().min(6)).step_by(2).find(|&at| {
        let to = course.moves[at].to();
        given_up.contains(to)
            && !course.moves[at].is_capture()
            && to != mv.to()
            && (3..=5).contains(&rank_for(to, course.side))
            && matches!(course.mover(at), Some(Knight | Bishop | Queen))
            && course.stays(at)
    })?;
    let (feature, square) = (Feature::Hole(course.mover(arrival)?), course.moves[arrival].to());
    Some(Event::new(feature, ply, [square], 40 - 2 * arrival as i32).shown_by(arrival))
}

/// Pawns that faced each other no longer do, and the other side gains by it.
fn tension(course: &Course, ply: usize) -> Option<Event> {
    let ((before, mv, after), side) = (course.step(ply), course.side);
    let faced = attacks::pawns(!side, mv.from().bit()) & before.pieces(side, Pawn);
    if course.is_own(ply) || course.mover(ply) != Some(Pawn) || faced.is_empty() || is_ending(after) {
        return None;
    } else if !mv.is_capture() {
        let is_central = (2..=5).contains(&mv.from().file());
        return (is_central && course.stays(ply))
            .then(|| Event::new(Feature::PushesPast, ply, [mv.to()], 21));
    }
    let taker = course.mover(ply + 1).filter(|_| course.is_recapture(ply + 1) && faced.contains(mv.to()))?;
    let (_, retake, then) = course.step(ply + 1);
    let (feature, weight) = match taker {
        Pawn if off_centre(mv.from()) == 0 || off_centre(retake.to()) == 0 => (Feature::GivesUpCentre, 24),
        Pawn | King => return None,
        _ if mobility(then, retake.to()) > mobility(before, retake.from()) => {
            (Feature::TradesPawns(taker), 28)
        }
        _ => return None,
    };
    Some(Event::new(feature, ply, [mv.to()], weight).shown_by(ply + 1))
}

fn space(course: &Course, ply: usize) -> Option<Event> {
    let ((_, mv, after), side) = (course.step(ply), course.side);
    if !course.is_own(ply) || course.mover(ply) != Some(Pawn) || mv.is_noisy() || is_ending(after) {
        return None;
    }
    let mut hit = attacks::pawns(side, mv.to().bit()) & after.pieces(!side, Pawn);
    let is_central = |square: Square| (3..=4).contains(&square.file());
    let (feature, square, weight) = match hit.find(|&pawn| is_central(pawn) || is_central(mv.to())) {
        Some(pawn) => (Feature::Break, pawn, 27),
        None if course.is_recapture(ply + 1) => return None,
        None if rank_for(mv.to(), side) >= 4 && (2..=5).contains(&mv.to().file()) => {
            (Feature::GainsSpace, mv.to(), 23)
        }
        None if off_centre(mv.to()) == 0 => (Feature::TakesCentre, mv.to(), 24),
        None => return None,
    };
    Some(Event::new(feature, ply, [square, mv.to()], weight))
}
