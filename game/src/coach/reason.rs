//! Choosing what to say about a move, before any words are chosen.

use super::facts::{self, Fact};
use super::point::{Point, Prize};
use super::{Case, Motif, Proof, material};
use crate::chances::win_percent_of;
use crate::review::{Class, Finding};
use whiteout_core::{Move, PieceKind};

/// How much of a line to show when it has no tactical point to end at.
const SAMPLE_PLIES: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Rush {
    /// So few seconds were left.
    ShortOfTime(u64),
    /// So few seconds were spent, with plenty left.
    TooFast(u64),
}

#[expect(clippy::large_enum_variant, reason = "one exists at a time, on the stack")]
pub(super) enum Reason {
    Error {
        /// What the opponent now gets, and whether it was threatened already.
        refutation: Option<Point>,
        ignored_threat: bool,
        /// What the best move would have got.
        missed: Option<Point>,
        best_facts: Vec<Fact>,
        rush: Option<Rush>,
    },
    Sacrifice {
        piece: PieceKind,
        /// What the mover gets after it is taken.
        point: Option<Point>,
    },
    /// No error, but the opponent mates all the same.
    Doomed(Point),
    Sound {
        point: Option<Point>,
        facts: Vec<Fact>,
    },
}

pub(super) fn find(case: &Case) -> Reason {
    let after = case.before.after(case.mv);
    if case.class.is_error() {
        return error(case);
    }
    if let Some((take, acceptance)) = case
        .acceptance
        .filter(|_| case.class == Class::Brilliant)
        .and_then(|line| Some((*line.moves.first()?, line)))
    {
        let score = if let whiteout_core::Score::Mate(_) = acceptance.score {
            -acceptance.score
        } else {
            case.score_after
        };
        let rest = Finding { score, moves: acceptance.moves[1..].to_vec() };
        return Reason::Sacrifice {
            piece: after.captured(take).unwrap_or(PieceKind::Pawn),
            point: Point::of(&after.after(take), &rest, Some((&after, take))),
        };
    }
    if let Some(point) =
        Point::of(&after, case.reply, None).filter(|point| matches!(point.prize, Prize::Mate(..=3)))
    {
        return Reason::Doomed(point);
    }
    // In a lost game a dropped piece hardly moves the chances, but the player should still hear of it.
    if matches!(case.class, Class::Good | Class::Excellent) && win_percent_of(case.score_after) < 20.0 {
        let reason = error(case);
        if matches!(&reason, Reason::Error { refutation: Some(point), .. } if point.size() >= 3 && point.moves.len() <= 3)
        {
            return reason;
        }
    }
    let own = Finding { score: case.score_after, moves: played_line(case, &case.reply.moves) };
    // A move is credited with a gain only if a motif or an unbroken run of captures connects the two.
    let earned = |point: &Point| {
        matches!(point.prize, Prize::Mate(_))
            || point.moves.iter().all(|mv| mv.is_noisy())
            || point.sightings.iter().any(|sighting| sighting.ply == 0)
    };
    let point = Point::of(case.before, &own, case.previous)
        .filter(|point| earned(point) && case.class != Class::Book);
    Reason::Sound { point, facts: facts::of(case.before, case.mv, case.previous.map(|(_, mv)| mv)) }
}

fn error(case: &Case) -> Reason {
    let (us, after) = (case.before.side_to_move(), case.before.after(case.mv));
    let loss = win_percent_of(case.best.score) - win_percent_of(case.score_after);
    // Material that the best line gives up too explains no small loss, and a pawn explains no collapse.
    let lost_anyway = material::gain(case.before, &case.best.moves, !us)
        .filter(|_| loss < 25.0)
        .map_or(0, |gain| gain.points);
    let is_just_a_pawn = |point: &Point| matches!(&point.prize, Prize::Material(gain) if gain.taken == [PieceKind::Pawn] && !gain.promotes);
    let explains = |point: &Point| !is_just_a_pawn(point) || (point.moves.len() <= 5 && loss < 35.0);
    let refutation = Point::of(&after, case.reply, Some((case.before, case.mv)))
        .filter(|point| point.size() > lost_anyway && explains(point));

    let won_anyway = Point::of(
        case.before,
        &Finding { score: case.score_after, moves: played_line(case, &case.reply.moves) },
        case.previous,
    );
    let missed = Point::of(case.before, case.best, case.previous)
        .filter(|point| point.size() > won_anyway.map_or(0, |own| own.size()) && explains(point));

    let threat = case
        .before
        .after_pass()
        .zip(case.threat)
        .and_then(|(passed, threat)| Point::of(&passed, threat, None));
    let ignored_threat = threat
        .zip(refutation.as_ref())
        .is_some_and(|(threat, point)| threat.moves[0] == point.moves[0] && threat.size() >= point.size());
    let best_facts = case
        .best
        .moves
        .first()
        .map(|&best| facts::of(case.before, best, case.previous.map(|(_, mv)| mv)))
        .unwrap_or_default();
    Reason::Error { refutation, ignored_threat, missed, best_facts, rush: rush(case) }
}

fn rush(case: &Case) -> Option<Rush> {
    let thinking = case.thinking?;
    let base_ms = thinking.control.base_ms;
    if thinking.had_ms < (base_ms / 10).min(60_000) {
        return Some(Rush::ShortOfTime(thinking.had_ms.div_ceil(1000)));
    }
    // In bullet every move is fast.
    let hasty = base_ms >= 180_000
        && thinking.had_ms >= 60_000
        && thinking.spent_ms <= (base_ms / 200).clamp(1000, 5000);
    (hasty && case.class != Class::Inaccuracy)
        .then_some(Rush::TooFast(thinking.spent_ms.div_ceil(1000).max(1)))
}

fn played_line(case: &Case, rest: &[Move]) -> Vec<Move> {
    std::iter::once(case.mv).chain(rest.iter().copied()).collect()
}

fn sample(finding: &Finding) -> &[Move] {
    &finding.moves[..finding.moves.len().min(SAMPLE_PLIES)]
}

impl Reason {
    pub fn motifs(&self) -> Vec<Motif> {
        let point = match self {
            Self::Error { refutation: point, .. }
            | Self::Sacrifice { point, .. }
            | Self::Sound { point, .. } => point.as_ref(),
            Self::Doomed(point) => Some(point),
        };
        point.iter().flat_map(|point| &point.sightings).map(|sighting| sighting.motif).collect()
    }

    pub fn proofs(&self, case: &Case) -> Vec<Proof> {
        let shown = |point: &Option<Point>, finding| {
            point.as_ref().map_or(sample(finding), |point| &point.moves).to_vec()
        };
        let proofs = match self {
            Self::Error { refutation, missed, .. } => {
                vec![
                    ("Show the reply", played_line(case, &shown(refutation, case.reply))),
                    ("Show the best line", shown(missed, case.best)),
                ]
            }
            Self::Doomed(point) => vec![("Show the mate", played_line(case, &point.moves))],
            Self::Sacrifice { point, .. } => {
                let taken = case.acceptance.map_or(&[][..], |line| {
                    point.as_ref().map_or(sample(line), |point| &line.moves[..=point.moves.len()])
                });
                vec![("Show it taken", played_line(case, taken))]
            }
            Self::Sound { point, .. } => {
                let other = match case.class {
                    Class::Great => {
                        case.alternative.map(|line| ("Show the next best", sample(line).to_vec()))
                    }
                    Class::Good | Class::Excellent => {
                        Some(("Show the best line", sample(case.best).to_vec()))
                    }
                    _ => None,
                };
                point.iter().map(|point| ("Show the line", point.moves.clone())).chain(other).collect()
            }
        };
        proofs
            .into_iter()
            .filter(|(_, moves)| moves != &[case.mv])
            .map(|(label, moves)| Proof { label, moves })
            .collect()
    }
}
