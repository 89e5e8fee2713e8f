//! What a side would do if the other passed.

use super::point::{Origin, Point};
use super::reason::Detail;
use super::{Finding, Kind, Line, Oracle, Reason, Role, Scene};
use crate::chances::{lichess_centipawns, win_percent_of};
use whiteout_core::{Move, Position, Score};

/// A longer mate is no threat that a player would call one.
const MATE_MOVES: i32 = 4;
/// Nor is material that takes longer than this to win.
const PLIES: usize = 6;

/// The mate or material that `plan`, a search of `passed`, wins soon and by force.
fn point_of(passed: &Position, plan: &Finding) -> Option<Point> {
    Point::of(Origin::at(passed), &[], plan).filter(|point| match plan.score {
        Score::Mate(moves) => moves <= MATE_MOVES,
        Score::Centipawns(_) => point.line.moves.len() <= PLIES && point.quiet_moves() == 0,
    })
}

/// Whether the free move is worth so much to its player, whose score without it is `score`.
fn pays(plan: &Finding, score: Score) -> bool {
    lichess_centipawns(plan.score) - lichess_centipawns(score) >= 70.0
}

/// What the opponent threatens in `scene`.
pub(super) fn against(scene: &Scene) -> Option<Point> {
    let (passed, plan) = (scene.position().after_pass()?, scene.oracle.threat(&[])?);
    point_of(&passed, plan).filter(|point| point.gain().is_none() || pays(plan, -scene.best.score))
}

pub(crate) fn threatened_move(scene: &Scene) -> Option<Move> {
    against(scene).map(|point| point.first_move())
}

/// The opponent's best free move in `scene`, if it is worth a lot without winning anything.
pub(super) fn plan_against(scene: &Scene) -> Option<Line> {
    let (passed, plan) = (scene.position().after_pass()?, scene.oracle.threat(&[])?);
    let gain = win_percent_of(plan.score) - win_percent_of(-scene.best.score);
    (gain >= 15.0 && !plan.moves.is_empty()).then(|| Line::new(&passed, &plan.moves).cut_when_quiet(3))
}

/// What the last of `line` threatens, if its player, whose score is `score`, could move again.
pub(super) fn made_by(line: &Line, score: Option<Score>, oracle: &Oracle) -> Option<Point> {
    let passed = line.end().after_pass()?;
    let plan = oracle.threat(&line.moves)?;
    let point = point_of(&passed, plan)?;
    // What could have been played instead of the move is not its threat.
    let before = line.at(line.moves.len() - 1);
    let is_old =
        before.is_legal(point.first_move()) && point.gain().is_some() && before.see(point.first_move(), 1);
    (!is_old && (point.gain().is_none() || score.is_none_or(|score| pays(plan, score)))).then_some(point)
}

/// The threat by which the quiet move at `ply` works. `tactic` is what the line is known to win.
pub(super) fn in_line(
    line: &Line,
    ply: usize,
    role: Role,
    tactic: Option<&Reason>,
    oracle: &Oracle,
) -> Option<Reason> {
    let (&mv, cost) = (line.moves.get(ply)?, tactic.and_then(Reason::point));
    let is_explained =
        |point: &Point| point.gain().is_none() || point.pattern().is_some_and(|pattern| pattern.ply == ply);
    if mv.is_noisy() && line.at(ply).see(mv, 200) || cost.is_some_and(is_explained) {
        return None;
    }
    let threat = made_by(&line.cut(ply + 1), None, oracle)?;
    let (kind, weight) = match (threat.gain(), tactic) {
        (None, Some(tactic)) => (Kind::MateThreat, 2 * tactic.weight.max(80 * cost.map_or(1, Point::size))),
        (None, None) => (Kind::MateThreat, 70),
        // A plain attack on a piece that steps aside is a tempo, and one that a trade meets is nothing.
        (Some(gain), None) if gain.points >= 2 && !mv.is_noisy() => {
            let (answer, take) = (line.moves.get(ply + 1)?, threat.first_move());
            if take.is_capture() && (answer.from() == take.to() || answer.is_capture()) {
                return None;
            }
            (Kind::Threat, if take.is_capture() && threat.pattern().is_none() { 28 } else { 38 })
        }
        _ => return None,
    };
    let mut reason = Reason::new(kind, role, line, ply, weight).on([mv.to(), threat.first_move().to()]);
    if let Some(tactic) = tactic {
        (reason.line, reason.claim) = (tactic.line.clone(), tactic.claim);
    }
    Some(reason.with(Detail::Threat { threat, cost: cost.cloned() }))
}
