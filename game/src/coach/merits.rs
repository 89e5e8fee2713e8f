//! What a sound move wins, threatens or prevents.

use super::board::lead;
use super::point::{Origin, Point};
use super::reason::{Cause, Detail};
use super::{Case, Class, Finding, Kind, Line, Reason, Role, draws, features, sacrifice, threats};
use whiteout_core::{Move, Score};

/// A mate that is further off than this is left to the evaluation bar.
const NEAR_MATE: i32 = 5;

/// The reasons for a move that is no error, the most important first.
pub(super) fn reasons(case: &Case, class: Class) -> Vec<Reason> {
    let played = case.played_line();
    if let Some(reason) = (class == Class::Brilliant).then(|| sacrifice::reason(case)).flatten() {
        return vec![reason];
    }
    if let Some(reason) = doom(case) {
        return vec![reason];
    }
    let (us, is_behind) = (case.scene.us(), lead(case.before(), case.scene.us()) < 0);
    let draw = draws::in_line(&case.scene, &played, case.score_after, us, Role::Achieved);
    if let Some(draw) = draw.filter(|draw| draw.kind != Kind::DrawnEnding && (draw.ply == 0 || is_behind)) {
        return vec![draw];
    }
    if matches!(class, Class::Forced | Class::Book) {
        return Vec::new();
    }
    if let Some(point) = won(case) {
        return vec![Reason::of_point(point, Role::Achieved, Cause::Unknown)];
    }
    let mut reasons: Vec<Reason> = Vec::new();
    reasons.extend(parry(case, &played));
    reasons.extend(threat(case, &played));
    // Without a line to compare with, only what the move itself does is credited to it.
    let lasting = features::reasons(&played, None, case.scene.us(), Role::Achieved);
    reasons.extend(lasting.into_iter().filter(|reason| reason.ply == 0 && is_fitting(case, reason)));
    reasons.sort_by_key(|reason| -reason.weight);
    reasons.truncate(2);
    reasons
}

/// Whether the score allows such praise.
fn is_fitting(case: &Case, reason: &Reason) -> bool {
    match reason.kind {
        Kind::Trade | Kind::KingAttack => case.win_after() >= 55.0,
        Kind::Activity => !case.mv.is_capture(),
        Kind::Opposition => case.win_after() >= 45.0,
        _ => true,
    }
}

/// The mate that follows all the same.
fn doom(case: &Case) -> Option<Reason> {
    let is_near = matches!(case.reply.score, Score::Mate(1..=NEAR_MATE));
    let point = is_near.then(|| Point::of(case.origin_of_reply(), &[case.mv], case.reply))??;
    Some(Reason::of_point(point, Role::Allowed, Cause::Unknown))
}

/// The mate or material that the move itself forces.
fn won(case: &Case) -> Option<Point> {
    let (origin, played) = (case.scene.origin(), case.played());
    // A move is credited with a gain only if a motif or an unbroken run of captures connects the two.
    let is_earned = |point: &Point| match played.score {
        Score::Mate(moves) => moves <= NEAR_MATE,
        Score::Centipawns(_) => {
            point.line.moves.iter().all(|mv| mv.is_noisy())
                || (point.pattern().is_some_and(|pattern| pattern.ply == 0) && point.quiet_moves() == 0)
        }
    };
    Point::of(origin, &[], &played).filter(is_earned)?;
    Point::checked(origin, &[], &played, &case.scene.oracle).filter(is_earned)
}

fn threat(case: &Case, played: &Line) -> Option<Reason> {
    // A piece that is about to be taken back threatens nothing.
    if case.reply.moves.first().is_none_or(|reply| reply.to() == case.mv.to()) {
        return None;
    }
    let threat = threats::made_by(&played.cut(1), Some(case.score_after), &case.scene.oracle)?;
    let kind = if threat.gain().is_none() { Kind::MateThreat } else { Kind::Threat };
    let reason = Reason::new(kind, Role::Achieved, &played.cut(1), 0, 35 + 5 * threat.size().min(10));
    Some(reason.on([case.mv.to(), threat.first_move().to()]).with(Detail::Threat { threat, cost: None }))
}

/// The threat that the move meets.
fn parry(case: &Case, played: &Line) -> Option<Reason> {
    if case.mv.is_capture() || case.after().in_check() || matches!(case.score_after, Score::Mate(..0)) {
        return None;
    }
    let threat = threats::against(&case.scene)?;
    let (after, mv): (_, Move) = (case.after(), threat.first_move());
    let rest = Finding { score: case.reply.score, moves: case.reply.moves.iter().copied().take(8).collect() };
    let still_loses = Point::of(Origin::at(&after), &[], &rest).is_some();
    let still_on = after.is_legal(mv) && mv.is_capture() && after.see(mv, 1) && threat.gain().is_some();
    (!still_loses && !still_on && case.reply.moves.first() != Some(&mv)).then(|| {
        Reason::new(Kind::Prevention, Role::Achieved, &played.cut(1), 0, 38 + 5 * threat.size().min(10))
            .on([mv.to()])
            .with(Detail::Stops(threat.line.clone(), Some(threat)))
    })
}
