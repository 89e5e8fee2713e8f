//! The traits that tell what a move is for: its tactics, how it follows the last moves, and where it aims.

use super::reach::{Threats, exchange};
use super::{Candidate, Situation};
use crate::board::{Bitboard, Move, Piece, PieceKind, Square, attacks};

const TACTICS: [usize; 9] = [52, 100, 150, 55, 36, 72, 120, 28, 144];
const HISTORY: [usize; 5] = [300, 144, 96, 96, 12];
const PLACE: [usize; 9] = [168, 168, 72, 384, 216, 72, 384, 384, 36];

/// The sizes of the groups of [`Situation::ideas`].
pub(super) const GROUPS: [usize; 23] = join(TACTICS, HISTORY, PLACE);

const fn join(tactics: [usize; 9], history: [usize; 5], place: [usize; 9]) -> [usize; 23] {
    let mut all = [0; 23];
    let (first, rest) = all.split_at_mut(tactics.len());
    let (second, third) = rest.split_at_mut(history.len());
    first.copy_from_slice(&tactics);
    second.copy_from_slice(&history);
    third.copy_from_slice(&place);
    all
}

/// The number that `flags` make as binary digits after `first`.
fn with<const N: usize>(first: usize, flags: [bool; N]) -> usize {
    flags.into_iter().fold(first, |number, flag| 2 * number + usize::from(flag))
}

/// Nothing, a pawn, two points, a minor piece, or more.
fn gain_class(points: i32) -> usize {
    [1, 2, 3, 5].into_iter().filter(|&least| points >= least).count()
}

/// Counts from `-limit`.
fn offset(value: i32, limit: i32) -> usize {
    (value.clamp(-limit, limit) + limit) as usize
}

impl Candidate<'_> {
    fn is_safe(&self) -> bool {
        self.exchange >= 2
    }

    fn kind_safe(&self) -> usize {
        with(self.kind.index(), [self.is_safe()])
    }
}

impl Situation<'_> {
    pub(super) fn ideas(&self, candidate: &Candidate) -> [usize; GROUPS.len()] {
        join(self.tactics(candidate), self.history(candidate), self.place(candidate))
    }

    fn tactics(&self, candidate: &Candidate) -> [usize; TACTICS.len()] {
        let &Candidate { mv, kind, after, sight, reach: [ref ours, ref theirs], .. } = candidate;
        let (us, to, is_check) = (self.us, mv.landing(), after.in_check());
        let (threats, dangers) = (Threats::of(after, ours, theirs), Threats::of(after, theirs, ours));
        let [old_threats, old_dangers] = &self.threats;
        let taken = self.position.captured(mv).map_or(0, PieceKind::points)
            + mv.promotion().map_or(0, |kind| kind.points() - 1);
        let given = if theirs.all.contains(to) { exchange(after, to, !us) } else { 0 };
        let targets = sight & after.of_color(!us);
        let uncovered = after.of_color(!us) & ours.all & !self.reach[0].all & !sight;
        let best_kind = |pieces: Bitboard| {
            PieceKind::ALL.into_iter().rposition(|kind| (pieces & after.of_kind(kind)).is_any())
        };
        let attacks_dearer = PieceKind::ALL
            .into_iter()
            .any(|other| other.points() > kind.points() && (targets & after.of_kind(other)).is_any());
        let king_class = |threats: &Threats| threats.safe_checks.min(2) * 3 + threats.flights.min(2);
        [
            with(offset(taken - dangers.gains[0], 6), [dangers.target == Some(to), mv.is_capture()]),
            with(
                gain_class(old_dangers.gains[0]) * 5 + gain_class(dangers.gains[0]),
                [old_dangers.target == Some(mv.from()), is_check],
            ),
            with(
                (gain_class(threats.gains[0]) * 5 + gain_class(old_threats.gains[0])) * 3
                    + gain_class(threats.gains[1]).div_ceil(2),
                [dangers.gains[0] > taken],
            ),
            offset(taken - given, 5) * 5 + gain_class(old_threats.gains[0]),
            with(king_class(&dangers), [dangers.is_mate, old_dangers.is_mate]),
            with(king_class(&threats), [threats.is_mate, is_check, candidate.is_safe()]),
            candidate.kind_safe() * 10 + self.pin_class(candidate),
            with(best_kind(uncovered).map_or(0, |kind| 1 + kind), [targets.is_any(), candidate.is_safe()]),
            with(
                candidate.kind_safe() * 3 + (targets & !theirs.all).len().min(2),
                [attacks_dearer, (targets & after.of_kind(kind)).is_any()],
            ),
        ]
    }

    /// The best pin or skewer that the piece makes: what stands in front, and what behind.
    fn pin_class(&self, &Candidate { mv, kind, after, sight, .. }: &Candidate) -> usize {
        let (to, enemies) = (mv.landing(), after.of_color(!self.us));
        let beyond =
            attacks::of(Piece::new(self.us, kind), to, after.occupied() & !(sight & enemies)) & !sight;
        let class = |behind: Square| {
            let front = after.piece_at((attacks::between(to, behind) & enemies).first()?)?.kind();
            let prize = after.piece_at(behind)?.kind().index().checked_sub(PieceKind::Rook.index())?;
            Some(1 + prize * 3 + front.index().div_ceil(2).min(2))
        };
        (beyond & enemies).filter_map(class).max().unwrap_or(0)
    }

    fn history(&self, candidate: &Candidate) -> [usize; HISTORY.len()] {
        let &Candidate { mv, kind, after, sight, .. } = candidate;
        let (position, from, to) = (self.position, mv.from(), mv.landing());
        let sight_of = |mover: Option<Move>| {
            let square = mover?.landing();
            Some(attacks::of(position.piece_at(square)?, square, position.occupied()))
        };
        let last = self.last.map(|last| last.0);
        let [harassed, prepared] = [last, self.own_last].map(|mv| sight_of(mv).unwrap_or(Bitboard::EMPTY));
        let victims = harassed & position.of_color(self.us) & !from.bit();
        let blocks = last.is_some_and(|last| {
            victims.into_iter().any(|victim| attacks::between(last.landing(), victim).contains(to))
        });
        let uses_gap =
            self.own_last.is_some_and(|own| (attacks::between(from, to) | to.bit()).contains(own.from()));
        let moved_lately = self.moves.iter().nth_back(3).is_some_and(|own| own.landing() == from);
        // A move that was there a turn ago has been passed over once already.
        let age = self.earlier.iter().nth_back(1).filter(|_| self.own_last.is_some()).map_or(0, |before| {
            let is_same = |square| before.piece_at(square) == position.piece_at(square);
            let was_open = (attacks::between(from, to) & before.occupied()).is_empty();
            1 + usize::from(is_same(from) && is_same(to) && was_open)
        });
        let from_last = |last: Move| {
            let (files, ranks) = self.apart(last.landing(), to);
            offset(files, 3) * 7 + offset(ranks, 3)
        };
        let repeats = self.earlier.iter().rev().take(8).any(|earlier| earlier.key() == after.key());
        [
            kind.index() * 50 + last.map_or(49, from_last),
            with((kind.index() * 3 + age) * 4 + candidate.exchange, [mv.is_capture()]),
            with(candidate.kind_safe(), [prepared.contains(to), uses_gap, moved_lately]),
            with(candidate.kind_safe(), [harassed.contains(from), (sight & victims).is_any(), blocks]),
            with(kind.index(), [repeats && !self.moves.is_empty()]),
        ]
    }

    fn place(&self, candidate: &Candidate) -> [usize; PLACE.len()] {
        let &Candidate { mv, kind, after, sight, reach: [ref ours, ref theirs], .. } = candidate;
        let (position, us, from, to) = (self.position, self.us, mv.from(), mv.landing());
        let near_king = |color| {
            let (files, ranks) = self.apart(position.king(color), to);
            (kind.index() * 4 + files.unsigned_abs().min(3) as usize) * 7 + offset(ranks, 3)
        };
        let backers = (position.attackers(to, position.occupied()) & position.of_color(us)).len().clamp(1, 3);
        let [own_pawns, enemy_pawns] = [us, !us].map(|color| after.pieces(color, PieceKind::Pawn));
        let pawns = [
            ours.by(PieceKind::Pawn).contains(to),
            (to.bit().beside() & own_pawns).is_any(),
            (to.bit().forward(us) & enemy_pawns).is_any(),
            (sight & enemy_pawns).is_any(),
            attacks::pawns(!us, enemy_pawns.forward(!us) & !after.occupied()).contains(to),
            (to.bit().forward(!us) & own_pawns).is_any(),
        ];
        let old_sight = attacks::of(Piece::new(us, kind), from, position.occupied());
        let covered = |sight: Bitboard, color| (sight & attacks::king(position.king(color))).len();
        let pressure = (kind.index() * 4 + covered(sight, !us).min(3)) * 3 + covered(old_sight, !us).min(2);
        let approach = |squares: Bitboard| {
            let nearest = |origin: Square| squares.map(|square| origin.distance(square)).min();
            offset(nearest(to).cmp(&nearest(from)) as i32, 1)
        };
        let passed = |color, own: Bitboard, other: Bitboard| {
            own & !(other | other.beside()).forward(color).fill_forward(color)
        };
        let passers = passed(!us, own_pawns, enemy_pawns) | passed(us, enemy_pawns, own_pawns);
        let rank = |square: Square| usize::from(square.relative_to(us).rank());
        [
            near_king(!us),
            near_king(us),
            with(
                kind.index() * 3 + backers - 1,
                [self.reach[0].cheaper_than(kind).contains(to), mv.is_capture()],
            ),
            with(kind.index(), pawns),
            pressure * 3 + offset(covered(sight, us).cmp(&covered(old_sight, us)) as i32, 1),
            (kind.index() * 3 + approach(enemy_pawns)) * 4
                + if passers.is_any() { approach(passers) } else { 3 },
            (kind.index() * 8 + usize::from(from.file())) * 8 + usize::from(to.file()),
            (kind.index() * 8 + rank(from)) * 8 + rank(to),
            kind.index() * 6 + (sight & !after.of_color(us) & !theirs.all).len().min(5),
        ]
    }

    /// The files and ranks from `origin` to `square`, as the mover sees them.
    fn apart(&self, origin: Square, square: Square) -> (i32, i32) {
        let (origin, square) = (origin.relative_to(self.us), square.relative_to(self.us));
        (
            i32::from(square.file()) - i32::from(origin.file()),
            i32::from(square.rank()) - i32::from(origin.rank()),
        )
    }
}
