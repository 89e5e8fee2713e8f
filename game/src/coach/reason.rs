//! A reason as typed data, before any words are chosen.

use super::board::{battery, is_defended, kind_at, reach};
use super::draws::DrawnEnding;
use super::features::Feature;
use super::point::Point;
use super::{Kind, Line, Motif};
use whiteout_core::{Color, Move, PieceKind, Square};

/// Which line a reason is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    /// The move lets it happen.
    Allowed,
    /// The better move would have done it.
    Missed,
    /// The move does it.
    Achieved,
}

impl Role {
    pub fn name(self) -> &'static str {
        ["allowed", "missed", "achieved"][self as usize]
    }
}

/// That `side` is at least `gain` pawns better off at the end of a reason's line than at its start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Claim {
    pub side: Color,
    pub gain: i32,
}

/// A difference between the line played and a better or worse one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reason {
    pub kind: Kind,
    pub role: Role,
    /// From the position before the move.
    pub line: Vec<Move>,
    pub squares: Vec<Square>,
    pub claim: Option<Claim>,
    /// The index of the move after which it shows on the board.
    pub(super) ply: usize,
    /// Roughly in centipawns: how much of a difference it can explain.
    pub(super) weight: i32,
    pub(super) detail: Detail,
}

/// What the words need beyond the kind, the line and the squares.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Detail {
    Plain,
    /// A lasting change, and the side that it suits.
    Feature(Feature, Color),
    /// A draw by rule for `weaker`, which the line reaches or only heads for.
    Draw {
        weaker: Color,
        is_over: bool,
    },
    Drawn(DrawnEnding),
    Tactic(Point, Cause),
    /// The move at `ply` threatens `threat`. Meeting it may have a `cost`.
    Threat {
        threat: Point,
        cost: Option<Point>,
    },
    /// The line's first move stops this one, whose line starts with a pass. It may have had a point.
    Stops(Line, Option<Point>),
    /// The piece on the first square may be taken by `taken`, and then comes the point, if there is one.
    Sacrifice {
        taken: Line,
        point: Option<Point>,
    },
}

/// How a tactic came to be there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cause {
    Unknown,
    /// It was threatened already.
    Ignored,
    /// What is taken has no defender.
    Undefended,
    /// The piece that moved was its defender.
    Abandoned,
    Outnumbered {
        attackers: usize,
        defenders: usize,
    },
    /// The move took something that was defended.
    BadCapture,
    /// It takes back what was just lost.
    Recapture,
}

impl Reason {
    pub(super) fn new(kind: Kind, role: Role, line: &Line, ply: usize, weight: i32) -> Self {
        let line = line.cut_when_quiet(ply + 1).moves;
        Self { kind, role, line, squares: Vec::new(), claim: None, ply, weight, detail: Detail::Plain }
    }

    pub(super) fn on(self, squares: impl IntoIterator<Item = Square>) -> Self {
        Self { squares: squares.into_iter().collect(), ..self }
    }

    pub(super) fn with(self, detail: Detail) -> Self {
        Self { detail, ..self }
    }

    pub(super) fn of_point(point: Point, role: Role, cause: Cause) -> Self {
        let (pattern, first) = (point.pattern(), point.first_move());
        let kind = match (pattern, cause) {
            (Some(pattern), _) if is_overload(&point) && pattern.motif == Motif::Deflection => {
                Kind::Overloaded
            }
            (Some(pattern), _) => Kind::Tactic(pattern.motif),
            _ if point.gain().is_none() => Kind::Mate,
            (_, Cause::Outnumbered { .. } | Cause::BadCapture) => Kind::Counting,
            (_, Cause::Ignored) => Kind::Threat,
            _ => Kind::Material,
        };
        let squares = match pattern {
            Some(pattern) => std::iter::once(pattern.actor).chain(pattern.targets.iter().copied()).collect(),
            None if point.gain().is_none() => vec![point.line.end().king(!point.winner())],
            None => vec![first.to()],
        };
        // A gain that needs quiet moves might have gone another way.
        let per_pawn = [80, 45, 30][point.slack().min(2)];
        Self {
            kind,
            role,
            line: point.line.moves.clone(),
            squares,
            claim: point.sure_gain().map(|gain| Claim { side: point.winner(), gain }),
            ply: pattern.map_or(point.first, |pattern| pattern.ply),
            weight: point.gain().map_or(2000, |gain| per_pawn * gain.points),
            detail: Detail::Tactic(point, cause),
        }
    }

    pub(super) fn point(&self) -> Option<&Point> {
        match &self.detail {
            Detail::Tactic(point, _) => Some(point),
            Detail::Threat { cost: point, .. } | Detail::Sacrifice { point, .. } => point.as_ref(),
            _ => None,
        }
    }
}

/// Whether the guard that is drawn away only takes back: it had two duties.
pub(super) fn is_overload(point: &Point) -> bool {
    point.pattern().is_some_and(|pattern| {
        point.line.moves[pattern.ply].is_capture()
            && point.line.moves.get(pattern.ply + 1).is_some_and(|reply| reply.to() == pattern.actor)
    })
}

impl Cause {
    /// Why the reply in `point`, which refutes the first move of its line, can simply take.
    pub(super) fn of_refutation(point: &Point) -> Self {
        let (mv, take, us) = (point.line.moves[0], point.first_move(), !point.winner());
        let (before, after, square) = (&point.line.start, point.line.at(1), take.to());
        let stays_there = point.line.moves[1..].iter().all(|later| later.to() == square || !later.is_noisy());
        let victim = kind_at(&after, square).filter(|_| take.is_capture());
        let is_the_loss = point.gain().is_some_and(|gain| gain.taken.first().copied() == victim);
        let is_free =
            is_the_loss && victim != Some(PieceKind::Pawn) && !is_defended(&after, square, take.from());
        if victim.is_none() || !(stays_there || is_free) || point.gain().is_none() || !after.see(take, 1) {
            Self::Unknown
        } else if mv.is_capture() && mv.to() == square {
            if point.line.moves.len() <= 3 { Self::BadCapture } else { Self::counted(point) }
        } else if is_defended(&after, square, take.from()) {
            Self::counted(point)
        } else if !is_the_loss {
            Self::Unknown
        } else if mv.to() != square
            && reach(before, mv.from()).contains(square)
            && before.piece_at(square).is_some_and(|piece| piece.color() == us)
            && mv.castling_wing().is_none()
        {
            Self::Abandoned
        } else {
            Self::Undefended
        }
    }

    fn counted(point: &Point) -> Self {
        let (after, take) = (point.line.at(1), point.first_move());
        let [attackers, defenders] =
            [point.winner(), !point.winner()].map(|color| battery(&after, take.to(), color).len());
        let is_cheaper = after.captured(take).map(PieceKind::points) > Some(point.line.mover(1).points());
        if attackers > defenders && defenders > 0 && !is_cheaper {
            Self::Outnumbered { attackers, defenders }
        } else {
            Self::Unknown
        }
    }
}
