//! What a line changes for good, short of mate and material.
//!
//! Each detector looks at one line for one side. A change is a reason only if it follows closely on
//! the first move, lasts, and does not come about in the other line too.

mod endings;
mod king;
mod pawns;
mod pieces;

use super::board::{in_danger, kind_at};
use super::reason::Detail;
use super::{Kind, Line, Reason, Role};
use whiteout_core::{Color, Move, PieceKind, Position, Square};

/// How far a line is followed, in plies.
const HORIZON: usize = 8;

/// A change, with what its words need. The squares that it is about are in its [`Reason`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Feature {
    Doubled {
        tripled: bool,
        isolated: bool,
    },
    Isolated,
    Backward,
    NewPasser,
    PasserRuns,
    PasserFalls,
    /// A pawn move gives up the square on which this piece then lands.
    Hole(PieceKind),
    /// A pawn trade helps this piece forward.
    TradesPawns(PieceKind),
    PushesPast,
    GivesUpCentre,
    TakesCentre,
    GainsSpace,
    Break,
    Develops(PieceKind),
    /// A move of this piece, in place of a developing one.
    Neglects(PieceKind),
    Chases(PieceKind),
    /// A second square is that of a piece which it attacks from there.
    ChasesToBetter(PieceKind),
    DoubleAttack,
    ShutIn(PieceKind),
    Offside,
    Activates(PieceKind),
    Retreats(PieceKind),
    /// It makes the move two plies later possible.
    Prepares,
    Outpost,
    OpenFile,
    Seventh,
    BishopPair,
    Trade(PieceKind, Trade),
    Shelter,
    /// A pawn comes up against those in front of the king.
    Storm,
    /// A pawn move opens a line to the king, which the move at this ply uses.
    OpensLine(usize),
    /// So many pieces come to bear on the king.
    Attack(usize),
    KingHunt,
    LosesCastling,
    Castles,
    KingForward,
    KingBack,
    Opposition,
    LeavesSquare,
    RookBehind,
}

/// Why a trade suits one side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Trade {
    Ahead,
    EndsAttack,
    ActiveForPassive,
    /// The piece that takes back, of this kind, gets a better square.
    Improves(PieceKind),
    PawnEnding,
}

impl Feature {
    /// Whether getting it two moves late is a loss in itself.
    fn is_urgent(self) -> bool {
        matches!(
            self,
            Self::KingForward | Self::PasserRuns | Self::TakesCentre | Self::Break | Self::OpenFile
        )
    }

    fn kind(self) -> Kind {
        match self {
            Self::Doubled { .. } => Kind::DoubledPawns,
            Self::Isolated => Kind::IsolatedPawn,
            Self::Backward => Kind::BackwardPawn,
            Self::NewPasser | Self::PasserRuns | Self::PasserFalls => Kind::PassedPawn,
            Self::Hole(_) => Kind::Hole,
            Self::TradesPawns(_) | Self::PushesPast => Kind::Tension,
            Self::GivesUpCentre | Self::TakesCentre | Self::GainsSpace | Self::Break => Kind::Space,
            Self::Develops(_) | Self::Neglects(_) => Kind::Development,
            Self::Chases(_) => Kind::Tempo,
            Self::DoubleAttack => Kind::Threat,
            Self::ShutIn(_) => Kind::ShutIn,
            Self::Offside => Kind::Offside,
            Self::ChasesToBetter(_) | Self::Activates(_) | Self::Retreats(_) => Kind::Activity,
            Self::Prepares => Kind::Preparation,
            Self::Outpost => Kind::Outpost,
            Self::OpenFile | Self::Seventh => Kind::OpenFile,
            Self::BishopPair => Kind::BishopPair,
            Self::Trade(..) => Kind::Trade,
            Self::Shelter | Self::OpensLine(_) => Kind::KingShelter,
            Self::Attack(_) | Self::KingHunt | Self::Storm => Kind::KingAttack,
            Self::LosesCastling | Self::Castles => Kind::Castling,
            Self::KingForward | Self::KingBack => Kind::KingActivity,
            Self::Opposition => Kind::Opposition,
            Self::LeavesSquare => Kind::PawnSquare,
            Self::RookBehind => Kind::RookBehindPawn,
        }
    }
}

/// A feature where it arises in a line.
struct Event {
    feature: Feature,
    ply: usize,
    /// How many plies it takes to show it.
    plies: usize,
    squares: Vec<Square>,
    weight: i32,
}

impl Event {
    fn new(feature: Feature, ply: usize, squares: impl IntoIterator<Item = Square>, weight: i32) -> Self {
        Self { feature, ply, plies: ply + 1, squares: squares.into_iter().collect(), weight }
    }

    fn shown_by(self, ply: usize) -> Self {
        Self { plies: ply + 1, ..self }
    }

    /// Whether `other`, from another line, says much the same.
    fn is_matched_by(&self, other: &Self) -> bool {
        let same_place = self.squares.iter().any(|square| other.squares.contains(square));
        match (self.feature, other.feature) {
            // These are about time, so only the same gain at the same time cancels them.
            (Feature::Develops(_), Feature::Develops(_)) | (Feature::Castles, Feature::Castles) => {
                other.ply <= self.ply + if self.feature == Feature::Castles { 2 } else { 0 }
            }
            (Feature::Chases(_), Feature::Chases(_)) => {
                other.ply <= self.ply || (same_place && other.ply <= 4)
            }
            (Feature::Trade(ours, _), Feature::Trade(theirs, _)) => ours == theirs,
            _ if self.feature.kind() != other.feature.kind() => false,
            _ if self.ply == 0 && self.feature.is_urgent() && other.ply > 2 => false,
            _ if self.feature.kind() == Kind::KingAttack => 3 * other.weight >= 2 * self.weight,
            _ => same_place || (other.ply <= self.ply + 1 && other.weight >= self.weight),
        }
    }
}

/// A line, looked at for what `side` gains in it.
struct Course {
    moves: Vec<Move>,
    positions: Vec<Position>,
    side: Color,
}

impl Course {
    fn new(line: &Line, side: Color) -> Self {
        let line = line.cut_when_quiet(HORIZON);
        Self { positions: line.positions(), moves: line.moves, side }
    }

    /// The move at `ply`, between the positions before and after it.
    fn step(&self, ply: usize) -> (&Position, Move, &Position) {
        (&self.positions[ply], self.moves[ply], &self.positions[ply + 1])
    }

    fn mover(&self, ply: usize) -> Option<PieceKind> {
        kind_at(&self.positions[ply], self.moves.get(ply)?.from())
    }

    fn is_own(&self, ply: usize) -> bool {
        self.positions[ply].side_to_move() == self.side
    }

    /// The position some moves after `ply`, once the captures have stopped.
    fn later(&self, ply: usize, plies: usize) -> &Position {
        let plies = (ply + 1 + plies).min(self.moves.len());
        &self.positions[plies + self.moves[plies..].iter().take_while(|mv| mv.is_noisy()).count()]
    }

    /// Whether the piece that moves at `ply` is still on its new square a move later.
    fn stays(&self, ply: usize) -> bool {
        let square = self.moves[ply].to();
        self.moves.iter().skip(ply + 1).take(3).all(|mv| mv.to() != square && mv.from() != square)
    }

    fn is_recapture(&self, ply: usize) -> bool {
        ply > 0
            && self.moves.get(ply).is_some_and(|mv| mv.is_capture() && mv.to() == self.moves[ply - 1].to())
    }

    /// Whether the move at `ply` takes back, or answers a check or an attack.
    fn is_forced(&self, ply: usize) -> bool {
        let (before, mv, _) = self.step(ply);
        self.is_recapture(ply) || before.in_check() || in_danger(before, mv.from())
    }

    /// In percent, how surely the move at `ply` follows from the first.
    fn certainty(&self, ply: usize) -> i32 {
        let first = usize::from(!self.is_own(0));
        if ply <= first {
            return 100;
        }
        let free = |own: bool| {
            let is_free = |&at: &usize| !self.is_forced(at) && (!own || !self.moves[at].is_capture());
            (first + 1..=ply).filter(|&at| self.is_own(at) == own).filter(is_free).count()
        };
        match (free(true), free(false), ply - first) {
            (0, 0, ..=1) => 100,
            (0, 0, ..=3) => 90,
            (0, 0, ..=5) => 70,
            (1, 0, ..=3) if self.is_recapture(ply - 1) => 80,
            (1, 0, ..=3) => 60,
            _ => 0,
        }
    }

    fn events(&self) -> Vec<Event> {
        let detectors = [king::DETECTORS, pawns::DETECTORS, pieces::DETECTORS, endings::DETECTORS].concat();
        let at = |ply: usize| detectors.iter().filter_map(move |detect| detect(self, ply));
        (0..self.moves.len().min(HORIZON - 1)).flat_map(at).collect()
    }
}

type Detector = fn(&Course, usize) -> Option<Event>;

/// What `side` gains in `line` and not in `other`, if there is a line to compare with.
pub(super) fn reasons(line: &Line, other: Option<&Line>, side: Color, role: Role) -> Vec<Reason> {
    let course = Course::new(line, side);
    let anyway = other.map(|other| Course::new(other, side).events()).unwrap_or_default();
    let differs = |event: &Event| !anyway.iter().any(|other| event.is_matched_by(other));
    let reason = |event: Event| {
        let weight = event.weight * course.certainty(event.ply) / 100;
        let reason = Reason::new(event.feature.kind(), role, line, event.plies - 1, weight).on(event.squares);
        Reason { ply: event.ply, ..reason.with(Detail::Feature(event.feature, side)) }
    };
    course.events().into_iter().filter(differs).map(reason).filter(|reason| reason.weight > 0).collect()
}
