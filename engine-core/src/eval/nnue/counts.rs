//! Counts of mobility, king safety, tactics and material, which go straight into the net's head.
//!
//! They rest on many pieces at once, so a sum of one row for each piece learns them badly. Each is
//! multiplied to about one size, which suits the trainer. A change here needs a new version of the net file.

use super::coverage::{Coverage, Side};
use super::inputs::Inputs;
use crate::board::PieceKind::{self, Bishop, King, Knight, Pawn, Queen, Rook};
use crate::board::{Bitboard, Color, Square, attacks};

/// How many counts one side has.
pub const COUNTS: usize = 40;
/// The count that stands for an input of 1.
pub const COUNT_ONE: i32 = 8;

/// The counts of `color`, from the inputs of a position and their coverage.
#[inline(always)]
pub fn counts(inputs: &Inputs, coverage: &Coverage, color: Color) -> [i16; COUNTS] {
    let view = View::new(inputs, coverage, color);
    let mut counts = [0; COUNTS];
    let mut places = counts.iter_mut();
    let mut put = |values: &[usize]| {
        for (&value, place) in values.iter().zip(&mut places) {
            *place = value as i16;
        }
    };
    put(&view.mobility());
    put(&view.king_attack());
    put(&view.tactics());
    put(&view.pawns_and_material());
    counts
}

/// A position as one side sees it.
struct View<'a> {
    inputs: &'a Inputs,
    coverage: &'a Coverage,
    color: Color,
    us: Bitboard,
    them: Bitboard,
    ours: &'a Side,
    theirs: &'a Side,
    /// By kind: where our piece is neither lost for nothing nor taken by a cheaper one.
    havens: [Bitboard; 6],
    /// Squares that we attack, and that at most their king or queen defends.
    weak: Bitboard,
    /// Where a check cannot well be met by a capture.
    safe: Bitboard,
}

impl<'a> View<'a> {
    #[inline(always)]
    fn new(inputs: &'a Inputs, coverage: &'a Coverage, color: Color) -> Self {
        let (us, them) = (inputs.by_color[color.index()], inputs.by_color[(!color).index()]);
        let (ours, theirs) = (&coverage.sides[color.index()], &coverage.sides[(!color).index()]);
        let [pawns, knights, bishops, rooks, queens, king] = theirs.by_kind;
        let held = !us & (!theirs.all | ours.twice);
        let (minor, major) = (held & !pawns, held & !(pawns | knights | bishops));
        let weak = ours.all & !theirs.twice & (!theirs.all | king | queens);
        let safe = !us & (!theirs.all | (weak & ours.twice));
        let havens = [held, minor, minor, major, major & !rooks, held];
        Self { inputs, coverage, color, us, them, ours, theirs, havens, weak, safe }
    }

    #[inline(always)]
    fn kind(&self, kind: PieceKind) -> Bitboard {
        self.inputs.by_kind[kind.index()]
    }

    /// The pieces that are neither pawns nor kings.
    #[inline(always)]
    fn officers(&self) -> Bitboard {
        (self.us | self.them) & !(self.kind(Pawn) | self.kind(King))
    }

    /// The pieces of either side that `side` attacks with a cheaper one.
    #[inline(always)]
    fn outranked_by(&self, side: &Side) -> Bitboard {
        let [pawns, knights, bishops, rooks, ..] = side.by_kind;
        (self.officers() & pawns)
            | ((self.kind(Rook) | self.kind(Queen)) & (knights | bishops))
            | (self.kind(Queen) & rooks)
    }

    /// The pieces that stand alone between `target` and one of our `diagonal` or `straight` movers.
    #[inline(always)]
    fn screens(&self, target: Square, diagonal: Bitboard, straight: Bitboard) -> Bitboard {
        let snipers = (attacks::bishop(target, Bitboard::EMPTY) & diagonal)
            | (attacks::rook(target, Bitboard::EMPTY) & straight);
        let mut screens = Bitboard::EMPTY;
        for sniper in snipers & self.us {
            let between = attacks::between(target, sniper) & (self.us | self.them);
            screens |= if between.is_several() { Bitboard::EMPTY } else { between };
        }
        screens
    }

    #[inline(always)]
    fn enemy_half(&self) -> Bitboard {
        Bitboard::new(self.color.pick(!0 << 32, !0 >> 32))
    }

    #[inline(always)]
    fn mobility(&self) -> [usize; 9] {
        let (ours, theirs) = (self.ours, self.theirs);
        let endangered = self.outranked_by(theirs) | (theirs.all & !ours.all);
        let (mut moves, mut cramped, mut stuck) = ([0; 4], 0, Bitboard::EMPTY);
        for (kind, moves) in [Knight, Bishop, Rook, Queen].into_iter().zip(&mut moves) {
            for from in self.kind(kind) & self.us {
                let count = (self.coverage.by_square[from.index()] & self.havens[kind.index()]).len();
                *moves += count;
                cramped += usize::from(count <= 2);
                stuck |= Bitboard::new(u64::from(count == 0) << from.index());
            }
        }
        let space = self.enemy_half() & ours.all & !theirs.all;
        let control = ours.twice & !theirs.twice & !theirs.by_kind[Pawn.index()];
        let [knights, bishops, rooks, queens] = moves;
        let (trapped, stuck) = ((stuck & endangered).len(), stuck.len());
        [knights, bishops, rooks, queens, 4 * cramped, 4 * stuck, 8 * trapped, space.len(), control.len()]
    }

    #[inline(always)]
    fn king_attack(&self) -> [usize; 15] {
        let (ours, theirs, safe) = (self.ours, self.theirs, self.safe);
        let [pawns, knights, bishops, rooks, queens, _] = ours.by_kind;
        let (king, ring) = (self.inputs.king(!self.color), theirs.by_kind[King.index()]);
        let occupied = self.us | self.them;
        let (diagonals, lines) = (attacks::bishop(king, occupied), attacks::rook(king, occupied));
        let checks = [attacks::knight(king) & knights, diagonals & bishops, lines & rooks];
        let screens =
            self.screens(king, self.kind(Bishop) | self.kind(Queen), self.kind(Rook) | self.kind(Queen));
        let zone = ring | ring.forward(!self.color);
        let zone = zone | zone.beside();
        [
            2 * (ring & !self.them & !ours.all).len(),
            2 * (ring & ours.all).len(),
            4 * (ring & ours.twice).len(),
            4 * (ring & self.weak).len(),
            (zone & ours.all).len() + (zone & ours.twice).len(),
            (zone & theirs.twice).len(),
            ((diagonals | lines) & !self.them).len(),
            8 * (checks[0] & safe).len().min(2),
            8 * (checks[1] & safe).len().min(2),
            8 * (checks[2] & safe).len().min(2),
            4 * ((diagonals | lines) & queens & safe).len().min(4),
            4 * ((checks[0] | checks[1] | checks[2]) & !safe & !self.us).len(),
            // Pins, pins that we press on, and discovered checks.
            8 * (screens & self.them).len(),
            8 * (screens & self.them & self.officers() & (ours.twice | pawns)).len(),
            8 * (screens & self.us & self.officers()).len(),
        ]
    }

    /// What we attack now, and what we can attack next.
    #[inline(always)]
    fn tactics(&self) -> [usize; 8] {
        let (ours, theirs, occupied) = (self.ours, self.theirs, self.us | self.them);
        let [_, knights, bishops, rooks, ..] = ours.by_kind;
        let (guarded, targets) = (theirs.by_kind[Pawn.index()], self.officers() & self.them);
        let pushes = (self.kind(Pawn) & self.us).forward(self.color) & !occupied;
        let pushes = pushes | ((pushes & Bitboard::rank(self.color, 2)).forward(self.color) & !occupied);
        let (mut jumps, mut forks) = (Bitboard::EMPTY, Bitboard::EMPTY);
        for target in self.them & (self.kind(Rook) | self.kind(Queen) | self.kind(King)) {
            forks |= jumps & attacks::knight(target);
            jumps |= attacks::knight(target);
        }
        let (mut chases, mut screens) = (Bitboard::EMPTY, Bitboard::EMPTY);
        for queen in self.kind(Queen) & self.them {
            chases |= attacks::bishop(queen, occupied) & bishops & self.havens[Bishop.index()];
            chases |= attacks::rook(queen, occupied) & rooks & self.havens[Rook.index()];
            screens |= self.screens(queen, self.kind(Bishop), self.kind(Rook));
        }
        [
            targets & ours.all & !theirs.all,
            self.outranked_by(ours) & self.them,
            self.them & !self.kind(King) & ours.twice & !theirs.twice & !guarded,
            attacks::pawns(self.color, pushes & !guarded & (ours.all | !theirs.all)) & targets,
            jumps & knights & self.havens[Knight.index()],
            forks & knights & self.safe,
            chases & ours.twice,
            screens & !self.kind(Pawn),
        ]
        .map(|squares| 8 * squares.len().min(3))
    }

    #[inline(always)]
    fn pawns_and_material(&self) -> [usize; 8] {
        let (ours, theirs, pawns) = (self.ours, self.theirs, self.kind(Pawn) & self.us);
        let stopped = (self.kind(Pawn) & self.them).forward(!self.color).fill_forward(!self.color);
        let passed = pawns & !(stopped | stopped.beside());
        let advances =
            passed.forward(self.color) & !(self.us | self.them) & (!theirs.all | (ours.all & !theirs.twice));
        let bishops = self.kind(Bishop);
        let opposite_bishops =
            (bishops.len() == 2) & ((bishops & self.us).len() == 1) & ((bishops & Bitboard::DARK).len() == 1);
        [
            4 * passed.len(),
            8 * (advances & self.enemy_half()).len(),
            8 * (advances & (Bitboard::rank(self.color, 6) | Bitboard::rank(self.color, 7))).len(),
            2 * pawns.len(),
            4 * ((self.kind(Knight) | bishops) & self.us).len(),
            4 * (self.kind(Rook) & self.us).len(),
            8 * (self.kind(Queen) & self.us).len(),
            8 * usize::from(opposite_bishops),
        ]
    }
}
