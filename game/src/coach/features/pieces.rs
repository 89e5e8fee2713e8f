//! Development, time, the activity of pieces, and trades.

use super::king::pressure;
use super::{Course, Detector, Event, Feature, Trade};
use crate::coach::board::{
    attackers, double_attack, in_danger, is_ending, kind_at, lead, menaces, minors, mobility, off_centre,
    officers, pawn_span, rank_for, reach,
};
use whiteout_core::{Bitboard, Color, PieceKind::*, Position, attacks};

pub(super) const DETECTORS: &[Detector] =
    &[development, tempo, two_threats, shut_in, misplaced, activity, preparation, rook, bishop_pair, trade];

/// After this move nobody speaks of development.
const OPENING_MOVES: u32 = 16;

fn at_home(position: &Position, color: Color) -> Bitboard {
    minors(position, color) & Bitboard::rank(color, 0)
}

fn development(course: &Course, ply: usize) -> Option<Event> {
    let (before, mv, after) = course.step(ply);
    let (mover, kind) = (before.side_to_move(), course.mover(ply)?);
    let waiting = at_home(before, mover);
    if before.fullmove_number() > OPENING_MOVES || is_ending(before) || mv.is_capture() {
        return None;
    } else if course.is_own(ply) {
        let develops = at_home(after, mover).len() < waiting.len();
        // The opponent's own development is no fault of the move before it.
        return (develops && ply == 0).then(|| Event::new(Feature::Develops(kind), ply, [mv.to()], 22));
    }
    let is_idle = match kind {
        Pawn => matches!(mv.from().file(), 0 | 7),
        Knight | Bishop => !waiting.contains(mv.from()),
        Queen | Rook => true,
        King => false,
    };
    let weight = 14 + 4 * waiting.len() as i32;
    (is_idle && ply == 0 && waiting.is_several() && !course.is_forced(ply) && !after.in_check())
        .then(|| Event::new(Feature::Neglects(kind), ply, waiting, weight))
}

/// A piece is attacked and has to move.
fn tempo(course: &Course, ply: usize) -> Option<Event> {
    let ((before, mv, after), &flight) = (course.step(ply), course.moves.get(ply + 1)?);
    let kind = kind_at(after, flight.from()).filter(|kind| !matches!(kind, Pawn | King))?;
    // The attack may be a discovered one.
    let chasers = attackers(after, flight.from(), before.side_to_move());
    let chaser = chasers
        .filter(|&from| menaces(after, from, flight.from()))
        .filter_map(|from| kind_at(after, from))
        .min()?;
    let is_chased = !in_danger(before, flight.from()) && !flight.is_capture();
    let then = &course.positions[ply + 2];
    let gained = mobility(then, flight.to()) - mobility(before, flight.from());
    let advances =
        rank_for(flight.to(), after.side_to_move()) >= rank_for(flight.from(), after.side_to_move());
    if !is_chased {
        None
    } else if course.is_own(ply) {
        let just_came = ply > 0 && course.moves[ply - 1].to() == flight.from();
        let weight = match (chaser == Pawn, chaser.points() < kind.points(), just_came) {
            (true, _, true) => 36,
            (true, _, false) => 28,
            (_, true, true) => 33,
            (_, true, false) if kind == Queen || rank_for(mv.from(), course.side) == 0 => 21,
            (_, false, true) => 22,
            _ => return None,
        };
        let is_free = (ply <= 1 || (ply <= 3 && chaser == Pawn && course.is_recapture(ply - 1)))
            && !mv.is_capture()
            && (gained <= 1 || just_came || !advances);
        is_free.then(|| Event::new(Feature::Chases(kind), ply, [flight.from()], weight).shown_by(ply + 1))
    } else {
        let hit = (reach(then, flight.to()) & then.of_color(!course.side) & !then.of_kind(King))
            .find(|&at| menaces(then, flight.to(), at));
        let squares = std::iter::once(flight.to()).chain(hit);
        (advances && (gained >= 2 || hit.is_some()) && course.stays(ply + 1))
            .then(|| Event::new(Feature::ChasesToBetter(kind), ply, squares, 30).shown_by(ply + 1))
    }
}

/// Two attacks force a concession, even where they win nothing outright.
fn two_threats(course: &Course, ply: usize) -> Option<Event> {
    let ((before, mv, after), reply) = (course.step(ply), course.moves.get(ply + 1)?);
    if !course.is_own(ply) || ply > 1 || reply.to() == mv.to() {
        return None;
    }
    let targets = double_attack(before, mv)?;
    let is_taken = course.moves.get(ply + 2).is_some_and(|next| targets.contains(&next.to()));
    let is_serious = !after.in_check() && kind_at(after, targets[0]) != Some(Pawn);
    (is_taken || is_serious).then(|| Event::new(Feature::DoubleAttack, ply, targets, 42))
}

/// A bishop or rook loses nearly all its squares, and does not get them back.
fn shut_in(course: &Course, ply: usize) -> Option<Event> {
    let ((before, mv, after), foe) = (course.step(ply), !course.side);
    let later = course.later(ply, 4);
    let square = (after.pieces(foe, Bishop) | after.pieces(foe, Rook)).find(|&square| {
        let was = mobility(before, if square == mv.to() { mv.from() } else { square });
        let is_blocked = matches!(course.mover(ply), Some(Pawn | King))
            || square == mv.to()
            || (ply == 0 && at_home(after, foe).contains(square) && mobility(later, square) == 0);
        is_blocked
            && (reach(after, square) & officers(after, course.side)).is_empty()
            && later.piece_at(square) == after.piece_at(square)
            && mobility(after, square).max(mobility(later, square)) <= (was - 3).min(2)
    })?;
    let kind = kind_at(after, square).filter(|_| mv.castling_wing().is_none() && !mv.is_capture())?;
    Some(Event::new(Feature::ShutIn(kind), ply, [square], if kind == Bishop { 30 } else { 22 }))
}

/// A piece goes to a worse square.
fn misplaced(course: &Course, ply: usize) -> Option<Event> {
    let ((before, mv, after), foe) = (course.step(ply), !course.side);
    let kind = course.mover(ply).filter(|kind| !matches!(kind, Pawn | King))?;
    let lost = mobility(before, mv.from()) - mobility(after, mv.to());
    if course.is_own(ply) || mv.is_capture() || after.in_check() {
        None
    } else if kind == Knight && matches!(mv.to().file(), 0 | 7) {
        (course.stays(ply) && mobility(after, mv.to()) <= 3)
            .then(|| Event::new(Feature::Offside, ply, [mv.to()], 28))
    } else {
        let is_back = rank_for(mv.to(), foe) < rank_for(mv.from(), foe) && rank_for(mv.to(), foe) <= 1;
        (is_back && lost >= 2 && ply == 0)
            .then(|| Event::new(Feature::Retreats(kind), ply, [mv.to()], 19 + lost.min(8)))
    }
}

/// A piece goes to a better square, and keeps it.
fn activity(course: &Course, ply: usize) -> Option<Event> {
    let ((before, mv, after), side) = (course.step(ply), course.side);
    let kind = course.mover(ply).filter(|kind| !matches!(kind, Pawn | King))?;
    let (to, rank) = (mv.to(), rank_for(mv.to(), side));
    if !course.is_own(ply) || (mv.is_capture() && ply > 0) || !course.stays(ply) {
        return None;
    }
    let is_supported = attacks::pawns(side, after.pieces(side, Pawn)).contains(to);
    let is_outpost = (3..=5).contains(&rank) && is_supported && !pawn_span(after, !side).contains(to);
    if kind == Knight && is_outpost && !matches!(to.file(), 0 | 7) {
        return Some(Event::new(Feature::Outpost, ply, [to], 33));
    }
    let gained = mobility(after, to) - mobility(before, mv.from());
    let is_forward = rank > rank_for(mv.from(), side) && rank >= 3;
    let is_better = match kind {
        Knight => is_forward && off_centre(to) <= 1,
        _ => gained >= 4 || (is_forward && gained >= 2),
    };
    is_better.then(|| Event::new(Feature::Activates(kind), ply, [to], 18 + gained.clamp(0, 6)))
}

/// The next move of the line, castling or a pawn's advance, would not have worked at once.
fn preparation(course: &Course, ply: usize) -> Option<Event> {
    let ((before, mv, after), &next) = (course.step(ply), course.moves.get(ply + 2)?);
    let again = after.after_pass().filter(|_| ply == 0 && course.is_own(ply) && !mv.is_capture())?;
    let works = |position: &Position| position.is_legal(next) && position.see(next, 0);
    let is_plan = next.castling_wing().is_some()
        || (course.mover(ply + 2) == Some(Pawn) && !next.is_noisy() && rank_for(next.to(), course.side) >= 3);
    (is_plan && next.from() != mv.to() && !before.in_check() && works(&again) && !works(before))
        .then(|| Event::new(Feature::Prepares, ply, [next.landing()], 21).shown_by(ply + 2))
}

fn rook(course: &Course, ply: usize) -> Option<Event> {
    let ((_, mv, after), side) = (course.step(ply), course.side);
    if !course.is_own(ply) || course.mover(ply) != Some(Rook) || course.is_recapture(ply + 1) {
        return None;
    }
    let (seventh, pawns) = (Bitboard::rank(side, 6), after.of_kind(Pawn));
    let has_targets =
        (seventh & after.pieces(!side, Pawn)).is_any() && rank_for(after.king(!side), side) >= 6;
    let is_open = |file: u8| (Bitboard::file(file) & pawns).is_empty();
    if seventh.contains(mv.to()) && !seventh.contains(mv.from()) && has_targets {
        return Some(Event::new(Feature::Seventh, ply, [mv.to()], 34));
    }
    (is_open(mv.to().file()) && !is_open(mv.from().file()) && pawns.len() >= 8 && !mv.is_capture())
        .then(|| Event::new(Feature::OpenFile, ply, [mv.to()], 25))
}

fn bishop_pair(course: &Course, ply: usize) -> Option<Event> {
    let ((before, mv, after), side) = (course.step(ply), course.side);
    let pairs = |position: &Position| [side, !side].map(|color| position.pieces(color, Bishop).is_several());
    let taken = [before.captured(mv), after.captured(*course.moves.get(ply + 1)?)];
    let is_swap =
        course.is_recapture(ply + 1) && taken.contains(&Some(Knight)) && taken.contains(&Some(Bishop));
    let (was, is) = (pairs(before), pairs(course.later(ply, 3)));
    let is_lost = was[1] && !course.positions[ply + 2].pieces(!side, Bishop).is_several();
    (is_swap && is_lost && was[0] == is[0]).then(|| {
        Event::new(Feature::BishopPair, ply, [mv.to()], if is[0] { 26 } else { 20 }).shown_by(ply + 1)
    })
}

/// An even trade of pieces that suits one side.
fn trade(course: &Course, ply: usize) -> Option<Event> {
    let ((before, mv, after), side) = (course.step(ply), course.side);
    let (kind, taken) = (course.mover(ply)?, before.captured(mv).filter(|&taken| taken != Pawn)?);
    let is_swap = course.is_recapture(ply + 1) && kind.points() == taken.points();
    // Each queen may be taken where it stands.
    let queens_go = taken == Queen && after.captured(*course.moves.get(ply + 1)?) == Some(Queen);
    if !is_swap && !queens_go {
        return None;
    }
    let (start, (_, retake, then), later) =
        (&course.positions[0], course.step(ply + 1), course.later(ply, 3));
    let (own, theirs) = if course.is_own(ply) { (mv.from(), mv.to()) } else { (mv.to(), mv.from()) };
    let is_pawn_ending = (officers(then, side) | officers(then, !side)).is_empty();
    let improved = mobility(then, retake.to()) - mobility(after, retake.from());
    let retaker = course.mover(ply + 1).filter(|kind| !matches!(kind, Pawn | King) && !course.is_own(ply));
    let (cause, weight) = if is_pawn_ending {
        (Trade::PawnEnding, 75)
    } else if taken == Queen && pressure(start, !side).1 >= pressure(start, side).1 + 4 {
        (Trade::EndsAttack, 48)
    } else if pressure(before, !side).0.contains(theirs) && pressure(start, !side).1 >= 7 {
        (Trade::EndsAttack, 34)
    } else if lead(later, side) >= 1 && lead(then, side) >= 1 {
        (Trade::Ahead, 14 + 2 * taken.points() + 4 * lead(later, side).min(3))
    } else if !is_swap {
        return None;
    } else if mobility(before, theirs) >= mobility(before, own) + 3 {
        (Trade::ActiveForPassive, 27)
    } else {
        (Trade::Improves(retaker.filter(|_| improved >= 2)?), 26)
    };
    Some(Event::new(Feature::Trade(taken, cause), ply, [mv.to()], weight).shown_by(ply + 1))
}
