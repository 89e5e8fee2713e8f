//! Showing reasons on the board: marks, and lines with a caption for each move.

use super::point::Point;
use super::reason::Detail;
use super::wording::{self, moves::move_at, tactics};
use super::{Case, Class, Demo, Diagnosis, Line, Mark, Note, Reason, Remark, Role, Scene, Step, Text, Tone};
use super::{facts, say, threats};
use whiteout_core::{Color, Move};

/// A line with no point of its own is shown for this many plies.
const PLAIN_PLIES: usize = 5;

impl Diagnosis {
    /// All that the coach says and shows.
    pub fn remark(&self, case: &Case) -> Remark {
        let mut remark = self.refutation(case).unwrap_or_default();
        remark.text = wording::comment(case, self);
        let (us, previous) = (case.scene.us(), case.scene.previous());
        if self.class.is_error() {
            let (missed, best) =
                (self.first(Role::Missed), case.scene.best_line().cut_when_quiet(PLAIN_PLIES));
            if self.reasons.first().is_some_and(|reason| reason.role == Role::Missed) {
                remark.marks.clear();
            }
            remark.marks.extend(missed.map_or_else(|| arrow(&best, 0, Tone::Good), marks));
            let better = demo("Best line", missed, best, us, previous);
            let leads = missed.is_some() && missed == self.reasons.first();
            remark.demos.insert(if leads { 0 } else { remark.demos.len() }, better);
        } else if let Some(reason) = self.reasons.first() {
            remark.marks = marks(reason);
            let line = Line::new(case.before(), &reason.line);
            remark.demos.extend(match &reason.detail {
                Detail::Threat { threat, .. } | Detail::Stops(_, Some(threat)) => {
                    Some(threat_demo(threat, us))
                }
                _ => (line.moves.len() > 1).then(|| demo("Show me", Some(reason), line, us, previous)),
            });
        }
        let other = match self.class {
            Class::Great => case.alternative.map(|next| ("Next best", next)),
            Class::Good => Some(("Best line", case.scene.best)),
            _ => None,
        };
        remark.demos.extend(other.map(|(label, finding)| {
            steps(
                label,
                &Line::new(case.before(), &finding.moves).cut_when_quiet(PLAIN_PLIES),
                None,
                us,
                previous,
            )
        }));
        remark.demos.extend(match &self.note {
            Some(Note::Tempting(point)) => {
                Some(steps("Show the trap", &point.line, Some(point), us, previous))
            }
            Some(Note::IfTaken(point)) => {
                Some(steps("Show it taken", &point.line, Some(point), us, previous))
            }
            _ => None,
        });
        remark
    }

    /// What is wrong with an error, with nothing of the better move.
    pub fn refutation(&self, case: &Case) -> Option<Remark> {
        let allowed = self.first(Role::Allowed);
        let played = self.played.cut_when_quiet(PLAIN_PLIES);
        self.class.is_error().then(|| Remark {
            text: wording::objection(case, self),
            marks: allowed.map_or_else(|| arrow(&played, 1, Tone::Danger), marks),
            demos: Some(demo("Show me", allowed, played, case.scene.us(), case.scene.previous()))
                .into_iter()
                .filter(|demo| demo.steps.len() > 1)
                .collect(),
        })
    }

    /// Steps towards the better move, or towards a sound move itself.
    pub fn hints(&self, case: &Case) -> [Remark; 3] {
        let best = case.scene.best.moves.first().copied();
        let (mv, reason) = match best.filter(|_| self.class.is_error()) {
            Some(best) => (best, self.first(Role::Missed)),
            None => (case.mv, self.first(Role::Achieved)),
        };
        let danger = threats::against(&case.scene);
        let [idea, piece, whole] = wording::hints(case, mv, reason, danger.as_ref());
        let remark = |text: Text, marks: Vec<Mark>| Remark { text, marks, demos: Vec::new() };
        [
            remark(idea, Vec::new()),
            remark(piece, vec![Mark::Square { square: mv.from(), tone: Tone::Good }]),
            remark(whole, vec![Mark::of_move(mv, Tone::Good)]),
        ]
    }
}

/// What the opponent threatens in `scene`.
pub(crate) fn threat(scene: &Scene) -> Remark {
    let (point, plan) = (threats::against(scene), threats::plan_against(scene));
    let text = wording::threat(scene, point.as_ref(), plan.as_ref());
    match (point, plan) {
        (Some(point), _) => Remark {
            text,
            marks: point_marks(&point, Tone::Danger),
            demos: vec![threat_demo(&point, scene.us())],
        },
        (None, Some(plan)) => Remark {
            text,
            marks: arrow(&plan, 0, Tone::Note),
            demos: vec![steps("Show the plan", &plan, None, scene.us(), None)],
        },
        (None, None) => Remark { text, ..Remark::default() },
    }
}

fn arrow(line: &Line, ply: usize, tone: Tone) -> Vec<Mark> {
    line.moves.get(ply).map(|&mv| Mark::of_move(mv, tone)).into_iter().collect()
}

/// The attacks of the pattern that the move at `ply` makes.
fn pattern_marks(point: &Point, ply: usize, tone: Tone) -> Vec<Mark> {
    let found = point.pattern().filter(|found| found.ply == ply);
    let marks = found.into_iter().flat_map(|found| {
        let is_attack = found.motif.is_attack();
        found.targets.iter().flat_map(move |&square| {
            let attack = is_attack.then_some(Mark::Arrow { from: found.actor, to: square, tone: Tone::Note });
            attack.into_iter().chain([Mark::Square { square, tone }])
        })
    });
    marks.collect()
}

/// The winner's first move, and what it hits.
fn point_marks(point: &Point, tone: Tone) -> Vec<Mark> {
    let mv = point.first_move();
    let victim = mv.is_capture().then_some(Mark::Square { square: mv.to(), tone });
    [Mark::of_move(mv, tone)]
        .into_iter()
        .chain(victim)
        .chain(pattern_marks(point, point.first, tone))
        .collect()
}

/// For the position after the explained move.
fn marks(reason: &Reason) -> Vec<Mark> {
    let (tone, next) = match reason.role {
        Role::Allowed => (Tone::Danger, reason.line.get(1)),
        Role::Missed => (Tone::Good, reason.line.first()),
        Role::Achieved => (Tone::Good, None),
    };
    let mut marks: Vec<Mark> = next.map(|&mv| Mark::of_move(mv, tone)).into_iter().collect();
    match &reason.detail {
        Detail::Tactic(point, _) if reason.role == Role::Achieved => {
            marks.extend(pattern_marks(point, 0, tone))
        }
        Detail::Tactic(point, _) => marks = point_marks(point, tone),
        Detail::Threat { threat, .. } if reason.role == Role::Achieved => marks = point_marks(threat, tone),
        Detail::Threat { threat, .. } => marks.push(Mark::of_move(threat.first_move(), Tone::Note)),
        Detail::Stops(plan, _) => marks.extend(arrow(plan, 0, Tone::Note)),
        Detail::Sacrifice { taken, .. } => marks.extend(arrow(taken, 1, Tone::Note)),
        _ => {}
    }
    if !matches!(reason.detail, Detail::Tactic(..)) || marks.is_empty() {
        marks.extend(reason.squares.iter().map(|&square| Mark::Square { square, tone }));
    }
    marks.dedup();
    marks
}

fn threat_demo(threat: &Point, us: Color) -> Demo {
    steps("Show the threat", &threat.line, Some(threat), us, None)
}

/// The line of `reason`, or else `plain`.
fn demo(
    label: &'static str,
    reason: Option<&Reason>,
    plain: Line,
    us: Color,
    previous: Option<Move>,
) -> Demo {
    let Some(reason) = reason else { return steps(label, &plain, None, us, previous) };
    let line = Line::new(&plain.start, &reason.line);
    let mut demo = steps(label, &line, reason.point(), us, previous);
    let tone = if reason.role == Role::Allowed { Tone::Danger } else { Tone::Good };
    let clause = match &reason.detail {
        Detail::Feature(feature, side) => wording::position::feature(reason, &line, *feature, *side),
        Detail::Threat { threat, .. } => tactics::menace(threat),
        _ => return demo,
    };
    if let Some(step) = demo.steps.get_mut(reason.ply) {
        step.caption = say!("{} {}.", move_at(&line, reason.ply), clause);
        step.marks = reason.squares.iter().map(|&square| Mark::Square { square, tone }).collect();
    }
    demo
}

/// `line` with captions. `point` is what it wins, and `previous` the move before it.
fn steps(label: &'static str, line: &Line, point: Option<&Point>, us: Color, previous: Option<Move>) -> Demo {
    let positions = line.positions();
    let step = |(ply, &mv): (usize, &Move)| {
        let last = ply.checked_sub(1).map(|ply| line.moves[ply]).or(previous);
        let tone = if line.side(ply) == us { Tone::Good } else { Tone::Danger };
        let found = point.and_then(|point| Some((point, point.pattern().filter(|found| found.ply == ply)?)));
        let clause = match found {
            Some((point, found)) => tactics::pattern(point, found),
            None => wording::moves::facts(&facts::of(&positions[ply], mv, last)),
        };
        let result = point
            .filter(|_| ply + 1 == line.moves.len())
            .and_then(|point| Some(say!("{} has won {}.", point.winner(), tactics::spoils(point.gain()?))));
        let caption = Text::join([say!("{} {}.", move_at(line, ply), clause)].into_iter().chain(result), " ");
        Step { mv, caption, marks: point.map(|point| pattern_marks(point, ply, tone)).unwrap_or_default() }
    };
    Demo { label, start: line.start, steps: line.moves.iter().enumerate().map(step).collect() }
}
