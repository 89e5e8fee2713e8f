//! Why a move is worse than the best one.

use super::board::kind_at;
use super::features::{Feature, Trade};
use super::point::{Origin, Point};
use super::reason::{Cause, Detail};
use super::{
    Case, Class, Family, Finding, Kind, Line, Reason, Role, Want, draws, features, material, threats,
};
use crate::chances::{lichess_centipawns, win_percent_of};
use whiteout_core::{Move, PieceKind, Score};

/// The most reasons that are kept for a move.
const MOST_REASONS: usize = 3;
/// A lighter reason is not worth adding to another.
const LEAST_WEIGHT: i32 = 22;
/// A reason must weigh this much for each point of chances lost, or something else is behind the loss.
const WEIGHT_PER_POINT: f64 = 1.5;
/// A lighter one explains no error.
const SLIGHTEST_WEIGHT: f64 = 16.0;
/// One of this weight can decide a game.
const DECISIVE_WEIGHT: f64 = 60.0;
/// Won material that moves the score by less than this for each pawn was paid for in some way.
const CENTIPAWNS_PER_PAWN: f64 = 25.0;

/// The reasons for an error, the most important first. `reply` is the refutation to show.
pub(super) fn reasons(case: &Case, class: Class, reply: &Finding) -> Vec<Reason> {
    let played = Line::new(case.before(), &reply.preceded_by(case.mv).moves);
    let better = case.scene.continued(&[], case.scene.best);
    let mut tactics: Vec<Reason> = refutation(case, reply).into_iter().chain(missed(case, &better)).collect();
    if class == Class::Miss {
        tactics
            .iter_mut()
            .filter(|reason| reason.role == Role::Missed)
            .for_each(|reason| reason.weight += 40);
    }
    let mut others: Vec<Reason> = Vec::new();
    others.extend(quiet_threat(case, &played, &tactics));
    others.extend(missed_threat(case, &better, &tactics));
    others.extend(prevention(case, reply, &tactics));
    let (best, us) = (Line::new(case.before(), &better.moves), case.scene.us());
    let lasting = [(&played, &best, !us, Role::Allowed), (&best, &played, us, Role::Missed)]
        .map(|(line, other, side, role)| features::reasons(line, Some(other), side, role));
    others.extend(lasting.into_iter().flatten().filter(|reason| fits(case, reason)));
    if case.win_before() > 55.0 {
        // Beside a missed win, a draw that takes quiet moves is only how the engine's line happens to end.
        let is_forcing = played.moves.len() < 2 || played.at(2).in_check() || played.moves[1].is_noisy();
        let has_missed = tactics.iter().any(|reason| reason.role == Role::Missed);
        let draw = draws::in_line(&case.scene, &played, case.score_after, !us, Role::Allowed);
        others.extend(draw.filter(|_| is_forcing || !has_missed || played.moves.len() <= 3));
    } else if case.win_after() < 45.0 {
        others.extend(draws::in_line(&case.scene, &best, case.scene.best.score, us, Role::Missed));
    }

    let blame = own_fault(case);
    for reason in others.iter_mut().chain(tactics.iter_mut().filter(|reason| reason.weight <= 80)) {
        // A great loss is more often a king in trouble than a pawn.
        if reason.kind.family() == Family::King && case.loss() >= 25.0 {
            reason.weight += reason.weight / 2;
        }
        let share = if reason.role == Role::Allowed { blame } else { 1.0 - blame };
        reason.weight = (f64::from(reason.weight) * (0.7 + 0.6 * share)) as i32;
    }
    let needed = (WEIGHT_PER_POINT * case.loss()).clamp(SLIGHTEST_WEIGHT, DECISIVE_WEIGHT);
    let mut reasons: Vec<Reason> = tactics.into_iter().chain(others).collect();
    reasons.sort_by_key(|reason| -reason.weight);
    let Some(leading) = reasons.first().map(|reason| reason.weight).filter(|&top| f64::from(top) >= needed)
    else {
        return Vec::new();
    };
    // Beside a lost piece a weak pawn is not worth a word, but what the better move does always is.
    reasons.retain(|reason| {
        reason.weight >= leading.min(LEAST_WEIGHT).max(leading / 4)
            || reason.point().is_some()
            || reason.kind == Kind::Prevention
    });
    let mut seen = Vec::new();
    reasons.retain(|reason| {
        let key = (reason.kind.family(), reason.role);
        !seen.contains(&key) && {
            seen.push(key);
            true
        }
    });
    reasons.truncate(MOST_REASONS);
    reasons
}

/// Whether the scores bear out what a feature's words would say.
fn fits(case: &Case, reason: &Reason) -> bool {
    let chances = if reason.role == Role::Allowed { 100.0 - case.win_after() } else { case.win_before() };
    let Some(&best) = case.scene.best.moves.first() else { return false };
    match reason.detail {
        // Both moves make the same trade.
        Detail::Feature(Feature::Trade(..), _)
            if best.is_capture() && best.to() == case.mv.to() && reason.ply == 0 =>
        {
            false
        }
        Detail::Feature(Feature::Trade(_, Trade::Ahead), _) => chances >= 55.0,
        Detail::Feature(Feature::Attack(_) | Feature::KingHunt, _) => chances >= 45.0,
        // A lost move alone is no blunder.
        Detail::Feature(Feature::Neglects(_), _) if case.loss() >= 15.0 => false,
        // Only if the better move does develop.
        Detail::Feature(Feature::Neglects(_), _) => {
            reason.squares.contains(&best.from())
                || best.castling_wing().is_some()
                || is_central_push(case, best)
        }
        Detail::Feature(Feature::LosesCastling, _) if reason.ply == 0 => {
            best.from() != case.mv.from() || best.castling_wing().is_some()
        }
        Detail::Feature(Feature::Prepares, _) => {
            let next = reason.line[2];
            !case.after().after_pass().is_some_and(|again| again.is_legal(next) && again.see(next, 0))
        }
        // What a capture does to the piece that makes it matters only in a choice between captures.
        Detail::Feature(Feature::Doubled { .. } | Feature::Activates(_) | Feature::Outpost, _)
            if reason.ply == 0 =>
        {
            !reason.line[0].is_capture() || (best.to() == case.mv.to() && best.is_capture())
        }
        _ => true,
    }
}

fn is_central_push(case: &Case, mv: Move) -> bool {
    !mv.is_capture()
        && case.before().of_kind(PieceKind::Pawn).contains(mv.from())
        && matches!(mv.to().file(), 3 | 4)
}

/// From 0, if every move but the best is as bad, to 1, if the second best is as good as the best.
fn own_fault(case: &Case) -> f64 {
    let second =
        case.scene.best.moves.first().and_then(|&best| case.scene.oracle.search(&[], Want::Without(best), 4));
    second.map_or(0.5, |second| {
        ((win_percent_of(second.score) - case.win_after()) / case.loss().max(1.0)).clamp(0.0, 1.0)
    })
}

/// Whether the score falls by enough for `points` of material to be the cause.
fn accounts_for(case: &Case, points: i32) -> bool {
    let fall = lichess_centipawns(case.scene.best.score) - lichess_centipawns(case.score_after);
    fall >= CENTIPAWNS_PER_PAWN * f64::from(points.min(9))
}

/// Whether `point` shows what the error costs. A slow line does if the two lines end that far apart in material.
fn is_telling(case: &Case, point: &Point, [best, played]: [&[Move]; 2]) -> bool {
    let origin = case.scene.origin();
    let balance = |moves| material::balance(&origin.counted(moves), case.scene.us(), Finding::PLIES);
    let difference = balance(best) - balance(played);
    point.is_convincing()
        || (point.quiet_moves() <= 2
            && difference >= point.size().min(2)
            && accounts_for(case, 2 * difference))
}

/// The mate or material that `reply` forces, and that the best move would not have lost.
pub(super) fn refutation(case: &Case, reply: &Finding) -> Option<Reason> {
    // The first pawn may go in both lines, and the second only in this one.
    let origin = case.origin_of_reply();
    refutation_from(origin, case, reply)
        .or_else(|| refutation_from(Origin { in_full: true, ..origin }, case, reply))
}

fn refutation_from(origin: Origin, case: &Case, reply: &Finding) -> Option<Reason> {
    let oracle = &case.scene.oracle;
    let lines = [&case.scene.best.moves[..], &reply.preceded_by(case.mv).moves];
    let point = Point::of(origin, &[case.mv], reply).filter(|point| is_telling(case, point, lines));
    let point = point.and_then(|_| Point::checked(origin, &[case.mv], reply, oracle))?;
    let mut is_only_sooner = false;
    if point.gain().is_some() {
        let best = origin.counted(&case.scene.best.moves);
        let extra = |plies: usize| {
            point.size() + material::balance(&best, case.scene.us(), point.line.moves.len() + plies).min(0)
        };
        is_only_sooner = extra(4) <= 0;
        if extra(1) <= 0 || (is_only_sooner && point.slack() > 0) || !accounts_for(case, extra(4).max(1)) {
            return None;
        }
    }
    let cause = match Cause::of_refutation(&point) {
        Cause::Abandoned => Cause::Abandoned,
        _ if was_threatened(case, &point) => Cause::Ignored,
        cause => cause,
    };
    let reason = Reason::of_point(point, Role::Allowed, cause);
    Some(Reason { weight: if is_only_sooner { 45 } else { reason.weight }, ..reason })
}

/// Whether the refutation would have won as much had the player passed.
fn was_threatened(case: &Case, refutation: &Point) -> bool {
    threats::against(&case.scene).is_some_and(|threat| {
        threat.first_move() == refutation.first_move()
            && threat.size() >= refutation.size()
            && case.mv.to() != refutation.first_move().to()
    })
}

/// The mate or material that the best move forces, and that the played one does not.
fn missed(case: &Case, best: &Finding) -> Option<Reason> {
    let (scene, played) = (&case.scene, case.played());
    let found_from = |origin: Origin| {
        let point = Point::of(origin, &[], best)
            .filter(|point| is_telling(case, point, [&best.moves, &played.moves]));
        let point = point.and_then(|_| Point::checked(origin, &[], best, &scene.oracle))?;
        if point.gain().is_none() {
            return (!matches!(played.score, Score::Mate(1..))).then_some(point);
        }
        let plies = point.line.moves.len() + 4;
        let extra =
            point.size() - material::balance(&origin.counted(&played.moves), scene.us(), plies).max(0);
        let lasts = material::balance(&origin.counted(&best.moves), scene.us(), Finding::PLIES) > 0;
        let is_real = case.win_before() > 60.0 || (lasts && point.slack() <= 1);
        (extra > 0 && accounts_for(case, extra) && is_real).then_some(point)
    };
    let origin = scene.origin();
    let afresh = || found_from(Origin { mid_trade: false, ..origin }).filter(|_| origin.mid_trade);
    let is_owed =
        scene.previous().is_some_and(|last| scene.best.moves.first().is_some_and(|mv| mv.to() == last.to()));
    let (point, cause) = match found_from(origin).or_else(|| found_from(Origin { in_full: true, ..origin })) {
        Some(point) if point.size() >= 3 || !(is_owed && origin.mid_trade) || case.takes_back() => {
            (point, Cause::Unknown)
        }
        // The move takes back too, so it has missed nothing but a better way to.
        _ if case.takes_back() => return None,
        _ => (afresh()?, if is_owed { Cause::Recapture } else { Cause::Unknown }),
    };
    Some(Reason::of_point(point, Role::Missed, cause))
}

/// A reply that takes nothing, and works by what it threatens.
fn quiet_threat(case: &Case, played: &Line, tactics: &[Reason]) -> Option<Reason> {
    let refutation = tactics.iter().find(|reason| reason.role == Role::Allowed);
    if case.scene.best.moves.get(1) == played.moves.get(1) {
        return None;
    }
    threats::in_line(played, 1, Role::Allowed, refutation, &case.scene.oracle)
}

fn missed_threat(case: &Case, best: &Finding, tactics: &[Reason]) -> Option<Reason> {
    let missed = tactics.iter().find(|reason| reason.role == Role::Missed);
    let oracle = &case.scene.oracle;
    let reason = threats::in_line(&Line::new(case.before(), &best.moves), 0, Role::Missed, missed, oracle)?;
    let Detail::Threat { threat, .. } = &reason.detail else { return Some(reason) };
    // The move played may make the same threat.
    let own = case.after().after_pass().and_then(|_| oracle.threat(&[case.mv]));
    (own.and_then(|plan| plan.moves.first()) != Some(&threat.first_move())).then_some(reason)
}

/// The reply was coming anyway, and the best move takes it away.
fn prevention(case: &Case, reply: &Finding, tactics: &[Reason]) -> Option<Reason> {
    let (scene, &mv) = (&case.scene, reply.moves.first()?);
    let (passed, best) = (case.before().after_pass()?, scene.best_line());
    let is_planned = scene.oracle.threat(&[])?.moves.first() == Some(&mv);
    let (after_best, &better) = (best.at(1), best.moves.first()?);
    let is_stopped = !after_best.in_check()
        && passed.is_legal(mv)
        && kind_at(&after_best, mv.from()) == kind_at(&passed, mv.from())
        && better.to() != mv.from()
        && better.from() != mv.to()
        && (is_planned || case.mv.to() != mv.to())
        && (!after_best.is_legal(mv) || (passed.see(mv, 0) && !after_best.see(mv, 0)));
    let is_refuted = tactics.iter().any(|reason| reason.role == Role::Allowed);
    is_stopped.then(|| {
        Reason::new(
            Kind::Prevention,
            Role::Missed,
            &best,
            0,
            if is_refuted {
                1
            } else if is_planned {
                34
            } else {
                24
            },
        )
        .on([mv.to()])
        .with(Detail::Stops(Line::new(&passed, &[mv]), None))
    })
}

/// The piece that a move gives away for nothing, even if the game is decided and the chances hardly move.
pub(crate) fn gives_away(case: &Case) -> bool {
    let origin = case.origin_of_reply();
    // A mate is counted as material here, since the piece goes first.
    let reply =
        Finding { score: Score::Centipawns(0), moves: case.reply.moves.iter().copied().take(7).collect() };
    let lost_anyway = || -material::balance(&origin.counted(&case.scene.best.moves), case.scene.us(), 6);
    let still_mates = match (case.scene.best.score, case.score_after) {
        (Score::Mate(best @ 1..), Score::Mate(own @ 1..)) => own <= best + 1,
        (_, own) => matches!(own, Score::Mate(1..)),
    };
    !case.is_best()
        && !still_mates
        && Point::of(origin, &[case.mv], &reply).is_some_and(|point| {
            // Far ahead, the engine may give something back at once, and the count settles later.
            let taken = point.line.start.captured(case.mv).map_or(0, PieceKind::points);
            (point.line.moves.len() <= 4 || point.line.at(1).see(point.first_move(), 100 * (taken + 2)))
                && point.first_move().is_capture()
                && point.size() - lost_anyway().max(0) >= 2
        })
}

/// What [`gives_away`] has found.
pub(super) fn giveaway(case: &Case) -> Option<Reason> {
    let reply =
        Finding { score: Score::Centipawns(0), moves: case.reply.moves.iter().copied().take(7).collect() };
    let point = Point::of(case.origin_of_reply(), &[case.mv], &reply).filter(|_| gives_away(case))?;
    let cause = Cause::of_refutation(&point);
    Some(Reason::of_point(point, Role::Allowed, cause))
}
