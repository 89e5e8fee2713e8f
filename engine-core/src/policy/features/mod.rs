//! What the policy net sees of a position and of each move. Policy files depend on this numbering.

mod ideas;
mod reach;

use crate::board::{Bitboard, Color, Move, PieceKind, Position, Square, Wing, attacks};
use reach::{Reach, Threats};

/// The sizes of the groups that [`Situation::inputs`] fills in, after the pieces and the rating.
const INPUT_GROUPS: [usize; 9] = [1 + 6 * 64, 65, 7, 65, 2, 19, 16, 17, 9];
const PIECE_INPUTS: usize = 12 * 4 * 64;
/// One input is on for each of these that the rating reaches, so that near ratings share weights.
const RATING_STEPS: [u32; 10] = [0, 900, 1100, 1300, 1500, 1700, 1900, 2100, 2300, 2500];
/// The sizes of the groups of traits that version 1 of the file has. Those of [`ideas`] follow.
const TRAIT_GROUPS: [usize; 17] = [768, 384, 162, 144, 48, 48, 48, 25, 50, 84, 18, 14, 48, 42, 8, 54, 48];

/// The net tells no rating above this one apart.
pub(crate) const STRONGEST_RATING: u32 = RATING_STEPS[RATING_STEPS.len() - 1];
/// How many inputs there are.
pub const INPUTS: usize = PIECE_INPUTS + RATING_STEPS.len() + total(&INPUT_GROUPS);
/// How many traits there are.
pub const TRAITS: usize = TRAITS_OF_VERSION_1 + total(&ideas::GROUPS);
/// How many traits version 1 of the file has.
pub const TRAITS_OF_VERSION_1: usize = total(&TRAIT_GROUPS);
/// A move has one trait of each group.
pub type Traits = [u16; TRAIT_GROUPS.len() + ideas::GROUPS.len()];

const fn total(sizes: &[usize]) -> usize {
    if let [first, rest @ ..] = sizes { *first + total(rest) } else { 0 }
}

/// Numbers the groups one after the other, from `first`.
fn number<const N: usize>(first: usize, sizes: [usize; N], values: [usize; N]) -> [u16; N] {
    let mut offset = first;
    std::array::from_fn(|group| {
        debug_assert!(values[group] < sizes[group]);
        offset += sizes[group];
        (offset - sizes[group] + values[group]) as u16
    })
}

/// A position as its mover sees it, with the last two moves.
pub struct Situation<'a> {
    position: &'a Position,
    us: Color,
    /// The opponent's last move, and what it took.
    last: Option<(Move, Option<PieceKind>)>,
    own_last: Option<Move>,
    reach: [Reach; 2],
    /// The [`Reach::prize`] of the mover and of the opponent.
    prizes: [usize; 2],
    threats: [Threats; 2],
    earlier: &'a [Position],
    moves: &'a [Move],
}

/// A move, with what several of its traits need to know.
struct Candidate<'a> {
    mv: Move,
    kind: PieceKind,
    after: &'a Position,
    /// The mover's and the opponent's, after the move.
    reach: [Reach; 2],
    /// What the piece attacks from its new square.
    sight: Bitboard,
    /// From 0, which loses a piece, to 3, which wins something.
    exchange: usize,
}

impl<'a> Situation<'a> {
    /// `positions` ends with the current one, and `moves` with the move that led to it.
    pub fn new(positions: &'a [Position], moves: &'a [Move]) -> Self {
        let position = &positions[positions.len() - 1];
        let us = position.side_to_move();
        let reach = [us, !us].map(|color| Reach::of(position, color));
        Self {
            position,
            us,
            last: moves.last().map(|&mv| (mv, positions[positions.len() - 2].captured(mv))),
            own_last: moves.iter().nth_back(1).copied(),
            prizes: [reach[0].prize(position, &reach[1]), reach[1].prize(position, &reach[0])],
            threats: [
                Threats::of(position, &reach[0], &reach[1]),
                Threats::of(position, &reach[1], &reach[0]),
            ],
            earlier: &positions[..positions.len() - 1],
            moves,
            reach,
        }
    }

    /// The inputs that are on for a mover of `rating`.
    pub fn inputs(&self, rating: u32) -> Vec<u16> {
        let (position, us) = (self.position, self.us);
        let pieces = position.placement().map(|(square, piece)| {
            let side = usize::from(piece.color() != us);
            let [defended, attacked] =
                [side, 1 - side].map(|by| usize::from(self.reach[by].all.contains(square)));
            (((side * 6 + piece.kind().index()) * 4 + 2 * attacked + defended) * 64 + self.index(square))
                as u16
        });
        let steps = (0..RATING_STEPS.len()).filter(|&step| rating >= RATING_STEPS[step]);
        let arrival = |mv: Move| {
            position.piece_at(mv.landing()).map_or(0, |piece| piece.kind().index()) * 64
                + self.index(mv.landing())
        };
        let rights = |color| (position.castling_rooks() & position.of_color(color)).len();
        let values = [
            self.last.map_or(0, |(mv, _)| 1 + arrival(mv)),
            self.last.map_or(0, |(mv, _)| 1 + self.index(mv.from())),
            self.last.and_then(|(_, victim)| victim).map_or(0, |kind| 1 + kind.index()),
            self.own_last.map_or(0, |mv| 1 + self.index(mv.landing())),
            position.in_check().into(),
            ((position.material(us) - position.material(!us)).clamp(-9, 9) + 9) as usize,
            (position.fullmove_number() as usize / 4).min(15),
            (position.occupied().len() / 2).min(16),
            rights(us).min(2) * 3 + rights(!us).min(2),
        ];
        pieces
            .chain(steps.map(|step| (PIECE_INPUTS + step) as u16))
            .chain(number(PIECE_INPUTS + RATING_STEPS.len(), INPUT_GROUPS, values))
            .collect()
    }

    /// What a person would notice about the legal move `mv`.
    pub fn traits(&self, mv: Move) -> Traits {
        let (position, us, after) = (self.position, self.us, &self.position.after(mv));
        let (piece, from, to) = (position.mover(mv), mv.from(), mv.landing());
        let kind = piece.kind().index();
        let exchange = [-150, 0, 100].into_iter().take_while(|&gain| position.see(mv, gain)).count();
        let safe = usize::from(exchange >= 2);
        let kind_safe = kind * 2 + safe;
        let (ours, theirs) = (Reach::of(after, us), Reach::of(after, !us));
        let sight = attacks::of(after.piece_at(to).unwrap_or(piece), to, after.occupied());
        let targets = sight & after.of_color(!us);
        let best_target =
            targets.filter_map(|square| after.piece_at(square)).map(|piece| 1 + piece.kind().index()).max();
        let is_fork = (targets & !after.of_kind(PieceKind::Pawn)).is_several();
        let freedom = |sight: Bitboard, position: &Position| (sight & !position.of_color(us)).len() as i32;
        let freed = freedom(sight, after) - freedom(attacks::of(piece, from, position.occupied()), position);
        let guards = |color| (after.attackers(to, after.occupied()) & after.of_color(color)).len().min(2);
        let pawn_on_file =
            |color| usize::from((after.pieces(color, PieceKind::Pawn) & Bitboard::file(to.file())).is_any());
        let values = [
            kind_safe * 64 + self.index(to),
            kind * 64 + self.index(from),
            (kind * 9 + self.direction(from, to)) * 3 + usize::from(from.distance(to).clamp(1, 3) - 1),
            (position.captured(mv).map_or(5, PieceKind::index) * 6 + kind) * 4 + exchange,
            kind_safe * 4 + check_class(after, targets),
            kind_safe * 4 + self.reply_class(mv, targets),
            kind_safe * 4 + self.danger_class(from, piece.kind()),
            self.prizes[1] * 5 + theirs.prize(after, &ours),
            (self.prizes[0] * 5 + ours.prize(after, &theirs)) * 2 + safe,
            (best_target.unwrap_or(0) * 6 + kind) * 2 + usize::from(is_fork),
            kind * 3
                + self
                    .own_last
                    .filter(|own| own.landing() == from)
                    .map_or(0, |own| 1 + usize::from(own.from() == to)),
            self.special_class(mv),
            kind * 8 + usize::from(to.distance(position.king(!us))),
            kind * 7 + ((freed / 2).clamp(-3, 3) + 3) as usize,
            self.last.map_or(7, |(last, _)| to.distance(last.landing()).into()),
            (kind * 3 + guards(us)) * 3 + guards(!us),
            ((kind * 2 + pawn_on_file(us)) * 2 + pawn_on_file(!us)) * 2
                + usize::from(from.file() == to.file()),
        ];
        let candidate = Candidate { mv, kind: piece.kind(), after, reach: [ours, theirs], sight, exchange };
        let mut traits: Traits = [0; _];
        let (first, rest) = traits.split_at_mut(TRAIT_GROUPS.len());
        first.copy_from_slice(&number(0, TRAIT_GROUPS, values));
        rest.copy_from_slice(&number(TRAITS_OF_VERSION_1, ideas::GROUPS, self.ideas(&candidate)));
        traits
    }

    fn index(&self, square: Square) -> usize {
        square.relative_to(self.us).index()
    }

    fn direction(&self, from: Square, to: Square) -> usize {
        let (from, to) = (from.relative_to(self.us), to.relative_to(self.us));
        (3 * (to.rank().cmp(&from.rank()) as i32 + 1) + to.file().cmp(&from.file()) as i32 + 1) as usize
    }

    /// Whether `mv` ignores the piece that has just moved, attacks it, takes it or takes back.
    fn reply_class(&self, mv: Move, targets: Bitboard) -> usize {
        match self.last {
            Some((last, victim)) if mv.is_capture() && mv.victim_square() == last.landing() => {
                2 + usize::from(victim.is_some())
            }
            Some((last, _)) => targets.contains(last.landing()).into(),
            None => 0,
        }
    }

    /// Whether our piece on `square` is left alone, attacked, attacked and loose, or attacked by a cheaper one.
    fn danger_class(&self, square: Square, kind: PieceKind) -> usize {
        let [ours, theirs] = &self.reach;
        if theirs.cheaper_than(kind).contains(square) {
            3
        } else {
            usize::from(theirs.all.contains(square)) << usize::from(!ours.all.contains(square))
        }
    }

    fn special_class(&self, mv: Move) -> usize {
        let ahead = (mv.to().bit() | mv.to().bit().beside()).forward(self.us).fill_forward(self.us);
        let is_passed = self.position.mover(mv).kind() == PieceKind::Pawn
            && (ahead & self.position.pieces(!self.us, PieceKind::Pawn)).is_empty();
        match (mv.castling_wing(), mv.promotion()) {
            (Some(wing), _) => 1 + usize::from(wing == Wing::Queen),
            (_, Some(kind)) => 3 + usize::from(kind == PieceKind::Queen),
            _ if mv.is_en_passant() => 5,
            _ if is_passed => 6 + usize::from(mv.to().relative_to(self.us).rank()),
            _ => 0,
        }
    }
}

/// No check, a direct one, a discovered one, or mate.
fn check_class(after: &Position, targets: Bitboard) -> usize {
    if after.is_checkmate() {
        3
    } else {
        usize::from(after.in_check()) << usize::from(!targets.contains(after.king(after.side_to_move())))
    }
}
