//! Telling a real sacrifice from a piece that merely seems to hang.

use super::board::{in_danger, kind_at, lead, pins};
use super::point::{Origin, Point};
use super::reason::Detail;
use super::{Case, Finding, Kind, Line, Reason, Role, Want};
use crate::chances::win_percent_of;
use crate::san;
use whiteout_core::{Move, PieceKind, Score};

/// Taking an offer is a real choice if it costs fewer points than this.
const PLAYABLE: f64 = 6.0;
/// The player's chances must be at least this even if the piece is taken.
pub(crate) const SOUND: f64 = 45.0;

/// The capture of a piece that seems to win the most for the opponent after `mv`, if any does.
pub(crate) fn offer(case: &Case) -> Option<Move> {
    let (before, mv) = (case.before(), case.mv);
    // A block is no gift, and a promoted piece was only a pawn.
    if (before.in_check() && !mv.is_capture())
        || mv.promotion().is_some()
        || san::mover(before, mv) == PieceKind::King
    {
        return None;
    }
    // A piece for a pawn that is about to queen is a necessity.
    let near_promotion = mv.to().relative_to(before.side_to_move()).rank() <= 1;
    if near_promotion && before.captured(mv) == Some(PieceKind::Pawn) {
        return None;
    }
    let (after, gained) = (before.after(mv), before.captured(mv).map_or(0, PieceKind::points));
    let profit = |take: Move| (1..=9).take_while(|points| after.see(take, 100 * points)).count() as i32;
    let takes_piece = |take: &Move| after.captured(*take).is_some_and(|kind| kind != PieceKind::Pawn);
    let offers = after.legal_moves().into_iter().filter(takes_piece);
    let offers = offers.filter(|&take| profit(take) > gained && is_given_freely(case, take));
    offers.max_by_key(|&take| (case.reply.moves.first() == Some(&take), profit(take)))
}

/// Whether the piece that `take` captures could have been kept, and was not on offer a move ago.
fn is_given_freely(case: &Case, take: Move) -> bool {
    let (before, mv) = (case.before(), case.mv);
    let square = if take.to() == mv.to() { mv.from() } else { take.to() };
    let escapes = |flight: &Move| flight.from() == square && before.see(*flight, 0);
    let is_lost = in_danger(before, square) && !before.legal_moves().iter().any(escapes);
    let is_forked = in_danger(before, mv.from()) && in_danger(before, square) && !mv.is_capture();
    let was_declined =
        case.scene.earlier(1).is_some_and(|(earlier, _)| earlier.is_legal(take) && earlier.see(take, 1));
    !is_lost && (square == mv.from() || !(is_forked || was_declined))
}

/// The best play once the offer is taken.
fn acceptance<'a>(case: &Case<'a>) -> Option<&'a Finding> {
    let square = offer(case)?.to();
    match case.reply.moves.first() {
        Some(reply) if reply.is_capture() && reply.to() == square => Some(case.reply),
        _ => case.scene.oracle.search(&[case.mv], Want::CaptureOn(square), 6),
    }
}

/// What becomes of a piece that is offered.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Sacrifice {
    /// It can be taken, and the player has enough for it.
    Real,
    /// Taking it loses at once, so the move deserves credit only for what it gains.
    Poisoned,
}

/// `None` unless the move offers material, and is right to.
pub(crate) fn of(case: &Case) -> Option<Sacrifice> {
    let taken = acceptance(case).filter(|taken| win_percent_of(-taken.score) >= SOUND)?;
    let (us, after, &take) = (case.scene.us(), case.after(), taken.moves.first()?);
    let line = Line::new(case.before(), &taken.preceded_by(case.mv).moves);
    let is_put_there = take.to() == case.mv.to();
    let is_real = if let Score::Mate(moves @ ..0) = taken.score {
        moves < -2 || (is_put_there && (case.mv.is_capture() || after.in_check()))
    } else {
        let balance = |plies: usize| lead(&line.at(plies), us) - lead(case.before(), us);
        let answer = line.moves.get(2)?;
        let is_playable = win_percent_of(-taken.score) - case.win_after() < PLAYABLE;
        // Taking back on the spot is a plain trade.
        if balance(3) >= 0 && (!is_put_there || answer.to() == case.mv.to() || balance(2) > -2) {
            return None;
        }
        // Stepping in front of a pawn's capture is a sacrifice to any player, however soon it pays.
        let defies_pawn =
            is_put_there && !case.mv.is_capture() && san::mover(&after, take) == PieceKind::Pawn;
        balance(3) < 0 || is_playable || defies_pawn
    };
    let is_pinned = pins(&after, us)
        .iter()
        .any(|pin| pin.pinned == take.from() && kind_at(&after, pin.behind) == Some(PieceKind::Queen));
    if is_real { Some(Sacrifice::Real) } else { (!is_pinned).then_some(Sacrifice::Poisoned) }
}

/// What is given up, and what comes of taking it.
pub(super) fn reason(case: &Case) -> Option<Reason> {
    let taken = acceptance(case)?;
    let (take, rest) = taken.split_first()?;
    let point = Point::checked(Origin::at(case.before()), &[case.mv, take], &rest, &case.scene.oracle);
    let whole = Line::new(case.before(), &taken.preceded_by(case.mv).moves);
    let taken = point.as_ref().map_or_else(|| whole.cut_when_quiet(7), |point| point.line.clone());
    let mut reason = Reason::new(Kind::Sacrifice, Role::Achieved, &taken, 0, 500).on([take.to()]);
    reason.line.clone_from(&taken.moves);
    Some(reason.with(Detail::Sacrifice { taken, point }))
}
