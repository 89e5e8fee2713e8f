//! What the ordering net sees of a position and of its quiet moves. Its weights depend on this numbering.

use crate::board::{Bitboard, Color, Move, Piece, PieceKind, Position, attacks};
use crate::eval::nnue::coverage::Side;

/// A piece of either side on its square, attacked or not and defended or not.
const PIECE_INPUTS: usize = 4 * 12 * 64;
/// The pieces, then the opponent's last move by its piece and target, then by its origin.
pub const INPUTS: usize = PIECE_INPUTS + 6 * 64 + 64;
/// A moving piece on a square. A passed pawn counts as a seventh kind.
pub const PLACES: usize = 7 * 64;
/// The values that one trait can take.
pub const TRAIT_VALUES: usize = 1024;
/// The traits that all moves of a piece share.
pub const PIECE_TRAITS: usize = 1;
/// The traits of each move.
pub const MOVE_TRAITS: usize = 4;

/// The opponent's last move, and the mover's before it.
pub type LastMoves = [Option<Move>; 2];

/// The squares that one side attacks.
#[derive(Clone, Copy)]
struct Attacks {
    /// With pawns; with those or minor pieces; with those or rooks; and with anything.
    up_to: [Bitboard; 4],
    twice: Bitboard,
}

impl Attacks {
    #[inline(always)]
    fn of(position: &Position, color: Color) -> Self {
        let side = Side::of(color, |kind| position.pieces(color, kind), position.occupied(), |_, _| ());
        let [pawns, knights, bishops, rooks, ..] = side.by_kind;
        let minors = pawns | knights | bishops;
        Self { up_to: [pawns, minors, minors | rooks, side.all], twice: side.twice }
    }

    #[inline(always)]
    fn all(&self) -> Bitboard {
        self.up_to[3]
    }

    /// The squares on which something cheaper than `kind` can take it.
    #[inline(always)]
    fn cheaper_than(&self, kind: PieceKind) -> Bitboard {
        let [pawns, minors, rooks, all] = self.up_to;
        [Bitboard::EMPTY, pawns, pawns, minors, rooks, all][kind.index()]
    }
}

/// A position that is not check, as its mover sees it.
pub struct Situation<'a> {
    position: &'a Position,
    last: Option<Move>,
    /// XOR with this puts the mover's back rank first, and its king on files a to d.
    flip: usize,
    ours: Attacks,
    theirs: Attacks,
    /// Our pieces that can be taken with gain.
    hanging: Bitboard,
    passed: Bitboard,
    /// Our pieces that stand between one of our sliders and the enemy king or queen.
    screens: Bitboard,
    /// What the piece that has just moved attacks.
    last_sight: Bitboard,
    /// Where the last two moves went, and where ours came from.
    landings: [Bitboard; 2],
    own_origin: Bitboard,
}

/// A piece that is about to move.
pub struct Mover {
    /// Its own square, among the [`PLACES`].
    pub place: usize,
    /// Each is below [`TRAIT_VALUES`].
    pub traits: [usize; PIECE_TRAITS],
    piece: Piece,
    first_place: usize,
    others: Bitboard,
    sight: Bitboard,
    mobility: usize,
    /// Where it is defended, and where it cannot be taken with gain.
    covered: Bitboard,
    safe: Bitboard,
    /// The enemies that are worth more than it, but for the king.
    bigger: Bitboard,
    /// The attacked friends that it alone defends.
    charges: Bitboard,
    is_hanging: bool,
    is_other_hanging: bool,
}

/// Appends `flags` to `number`, one bit each.
#[inline(always)]
fn with_flags<const N: usize>(number: usize, flags: [bool; N]) -> usize {
    flags.into_iter().fold(number, |number, flag| 2 * number + usize::from(flag))
}

impl<'a> Situation<'a> {
    /// Works out what all moves of `position` need to know.
    #[inline(always)]
    pub fn new(position: &'a Position, [last, own_last]: LastMoves) -> Self {
        let (us, occupied) = (position.side_to_move(), position.occupied());
        let (ours, theirs) = (Attacks::of(position, us), Attacks::of(position, !us));
        let mut hanging = theirs.all() & !ours.all();
        for kind in [PieceKind::Knight, PieceKind::Bishop, PieceKind::Rook, PieceKind::Queen] {
            hanging |= position.of_kind(kind) & theirs.cheaper_than(kind);
        }
        let stopped = position.pieces(!us, PieceKind::Pawn).forward(!us).fill_forward(!us);
        let landings = [last, own_last].map(|mv| mv.map_or(Bitboard::EMPTY, |mv| mv.landing().bit()));
        let last_sight =
            last.map(Move::landing).and_then(|to| Some(attacks::of(position.piece_at(to)?, to, occupied)));
        Self {
            position,
            last,
            flip: 56 * us.index() + 7 * usize::from(position.king(us).file() >= 4),
            ours,
            theirs,
            hanging: hanging & position.of_color(us),
            passed: position.pieces(us, PieceKind::Pawn) & !(stopped | stopped.beside()),
            screens: screens(position),
            last_sight: last_sight.unwrap_or_default(),
            landings,
            own_origin: own_last.map_or(Bitboard::EMPTY, |mv| mv.from().bit()),
        }
    }

    /// Visits the [`INPUTS`] that are on.
    #[inline(always)]
    pub fn inputs(&self, mut visit: impl FnMut(usize)) {
        let Self { position, flip, .. } = *self;
        let (us, [ours, theirs]) = (position.side_to_move(), [self.ours.all(), self.theirs.all()]);
        for square in position.occupied() {
            let piece = position.piece_at(square).map_or(0, Piece::index) ^ us.index();
            visit(with_flags(
                piece * 64 + (square.index() ^ flip),
                [ours.contains(square), theirs.contains(square)],
            ));
        }
        if let Some(mv) = self.last {
            let kind = position.piece_at(mv.landing()).map_or(0, |piece| piece.kind().index());
            visit(PIECE_INPUTS + kind * 64 + (mv.landing().index() ^ flip));
            visit(PIECE_INPUTS + 6 * 64 + (mv.from().index() ^ flip));
        }
    }

    /// The piece that makes `mv`.
    #[inline(always)]
    pub fn mover(&self, mv: Move) -> Mover {
        let Self { position, ours, theirs, .. } = self;
        let (piece, from, us) = (position.mover(mv), mv.from(), position.side_to_move());
        let (kind, own) = (piece.kind(), position.of_color(us));
        let sight = attacks::of(piece, from, position.occupied());
        // A pawn does not attack the square that it moves to; any other piece does.
        let covered = if kind == PieceKind::Pawn { ours.all() } else { ours.twice };
        let [pawns, _, _, rooks, queens, kings] = PieceKind::ALL.map(|kind| position.of_kind(kind));
        let bigger =
            [!(pawns | kings), rooks | queens, rooks | queens, queens, Bitboard::EMPTY, Bitboard::EMPTY];
        let charges = sight & own & theirs.all() & !ours.twice;
        let first_place = 64 * if self.passed.contains(from) { 6 } else { kind.index() };
        let (is_hanging, is_other_hanging) =
            (self.hanging.contains(from), (self.hanging & !from.bit() & !pawns).is_any());
        let flags = [
            is_hanging,
            theirs.all().contains(from),
            ours.all().contains(from),
            self.last_sight.contains(from),
            self.landings[1].contains(from),
            self.screens.contains(from),
            charges.is_any(),
        ];
        Mover {
            place: first_place + (from.index() ^ self.flip),
            traits: [with_flags(first_place / 64, flags)],
            piece,
            first_place,
            others: position.occupied() ^ from.bit(),
            sight,
            mobility: (sight & !own & !theirs.up_to[0]).len(),
            covered,
            safe: !theirs.cheaper_than(kind) & (covered | !theirs.all()),
            bigger: bigger[kind.index()] & !own,
            charges,
            is_hanging,
            is_other_hanging,
        }
    }

    /// Where `mv` takes `mover`, among the [`PLACES`], and its traits.
    #[inline(always)]
    pub fn describe(&self, mover: &Mover, mv: Move) -> (usize, [usize; MOVE_TRAITS]) {
        let Self { position, theirs, .. } = self;
        let (to, us, kind) = (mv.to(), position.side_to_move(), mover.first_place / 64);
        let (enemies, king) = (position.of_color(!us), position.king(!us));
        let sight = attacks::of(mover.piece, to, mover.others);
        let (new, pawns) = (sight & !mover.sight, position.of_kind(PieceKind::Pawn));
        let loose = new & enemies & !theirs.all();
        let is_safe = mover.safe.contains(to);

        let [by_pawn, by_minor, _, by_any] = theirs.up_to.map(|squares| squares.contains(to));
        let danger = [
            is_safe,
            by_pawn ^ by_minor,
            by_minor ^ by_any,
            theirs.twice.contains(to),
            mover.covered.contains(to),
            mover.is_hanging,
            self.last_sight.contains(to),
        ];
        let threats = [
            is_safe,
            sight.contains(king),
            (new & mover.bigger).is_any(),
            (loose & !pawns & !king.bit()).is_any(),
            (loose & pawns).is_any(),
            (new & enemies & self.ours.all() & !theirs.twice).is_any(),
            mover.is_other_hanging,
        ];
        let defence = [
            is_safe,
            (new & self.hanging & mover.others).is_any(),
            (new & position.of_color(us) & theirs.all() & mover.others).is_any(),
            (mover.charges & !sight).is_any(),
            (new & self.landings[0]).is_any(),
            self.own_origin.contains(to),
            (new & enemies & !pawns).is_any(),
        ];
        let mobility = (sight & !position.of_color(us) & !theirs.up_to[0]).len();
        let freed = (mobility + 8).saturating_sub(mover.mobility).min(15);
        let siege = (sight & attacks::king(king)).len().min(3);
        let traits = [
            with_flags(kind, danger),
            with_flags(kind, threats),
            with_flags(kind, defence),
            with_flags((kind * 16 + freed) * 4 + siege, [is_safe]),
        ];
        (mover.first_place + (to.index() ^ self.flip), traits)
    }
}

#[inline(always)]
fn screens(position: &Position) -> Bitboard {
    let us = position.side_to_move();
    let (own, enemies) = (position.of_color(us), position.of_color(!us));
    let mut screens = Bitboard::EMPTY;
    for target in (position.of_kind(PieceKind::King) | position.of_kind(PieceKind::Queen)) & enemies {
        let sliders = attacks::bishop(target, enemies) & position.diagonal_sliders()
            | attacks::rook(target, enemies) & position.straight_sliders();
        for slider in sliders & own {
            let between = attacks::between(target, slider) & own;
            screens |= if between.is_several() { Bitboard::EMPTY } else { between };
        }
    }
    screens
}
