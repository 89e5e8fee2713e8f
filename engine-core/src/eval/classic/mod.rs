//! The hand-written evaluation: a sum of terms, each with a middlegame and an endgame weight.
//!
//! The terms are written against a [`Tally`], so that the same code evaluates for the search and
//! counts features for `lab tune`.

mod king;
mod pawns;
mod pieces;
mod terms;
#[rustfmt::skip]
mod weights;

use super::{Evaluator, WdlModel};
use crate::board::{Bitboard, Color, PieceKind, Position};
#[cfg(feature = "internals")]
pub use terms::{GROUPS, TERM_COUNT};
pub use weights::WEIGHTS;

/// The [`phase`] of the start position.
pub const FULL_PHASE: i32 = 24;
/// The [`endgame_scale`] of an ordinary ending.
pub const FULL_SCALE: i32 = 64;

const PAWN_HASH_SIZE: usize = 1 << 14;

/// Collects terms.
pub trait Tally {
    /// `color` has `count` of `term`.
    fn add(&mut self, color: Color, term: usize, count: usize);
}

/// Middlegame and endgame sums, for White.
#[derive(Clone, Copy, Default)]
struct Sum(i32, i32);

impl Tally for Sum {
    #[inline]
    fn add(&mut self, color: Color, term: usize, count: usize) {
        let count = color.pick(1, -1) * count as i32;
        self.0 += i32::from(WEIGHTS[term].0) * count;
        self.1 += i32::from(WEIGHTS[term].1) * count;
    }
}

#[derive(Clone, Copy, Default)]
struct PawnEntry {
    key: u64,
    sum: Sum,
    passed: Bitboard,
}

/// The evaluator, with its pawn hash.
pub struct Classic {
    pawn_hash: Vec<PawnEntry>,
}

impl Default for Classic {
    fn default() -> Self {
        Self { pawn_hash: vec![PawnEntry::default(); PAWN_HASH_SIZE] }
    }
}

impl Evaluator for Classic {
    const WDL: WdlModel = WdlModel { even: 221, spread: [77, 235] };

    fn evaluate(&mut self, position: &Position) -> i32 {
        let key = position.pawn_key();
        let entry = &mut self.pawn_hash[(key % PAWN_HASH_SIZE as u64) as usize];
        if entry.key != key {
            let mut sum = Sum::default();
            let passed = pawns::structure(position, &mut sum);
            *entry = PawnEntry { key, sum, passed };
        }
        let mut sum = entry.sum;
        tally_beyond_pawns(position, entry.passed, &mut sum);

        let ahead = if sum.1 >= 0 { Color::White } else { Color::Black };
        let (phase, endgame) = (phase(position), sum.1 * endgame_scale(position, ahead) / FULL_SCALE);
        position.side_to_move().pick(1, -1) * (sum.0 * phase + endgame * (FULL_PHASE - phase)) / FULL_PHASE
    }
}

/// Reports every term of `position`.
#[cfg(feature = "internals")]
pub fn tally_all(position: &Position, tally: &mut impl Tally) {
    let passed = pawns::structure(position, tally);
    tally_beyond_pawns(position, passed, tally);
}

fn tally_beyond_pawns(position: &Position, passed: Bitboard, tally: &mut impl Tally) {
    tally.add(position.side_to_move(), terms::TEMPO, 1);
    let reach = Color::ALL.map(|color| pieces::activity(position, color, tally));
    for color in Color::ALL {
        let (own, enemy) = (&reach[color.index()], &reach[(!color).index()]);
        pieces::threats(position, color, own, enemy, tally);
        pawns::passers(position, color, passed, enemy, tally);
        king::safety(position, color, own, enemy, tally);
    }
}

/// [`FULL_PHASE`] with all pieces on the board, 0 with none.
pub fn phase(position: &Position) -> i32 {
    let count = |kind| position.of_kind(kind).len() as i32;
    let minors = count(PieceKind::Knight) + count(PieceKind::Bishop);
    (minors + 2 * count(PieceKind::Rook) + 4 * count(PieceKind::Queen)).min(FULL_PHASE)
}

/// How much of its endgame advantage the side that is `ahead` can expect to keep.
pub fn endgame_scale(position: &Position, ahead: Color) -> i32 {
    let pawns = position.pieces(ahead, PieceKind::Pawn).len() as i32;
    let bishops = position.of_kind(PieceKind::Bishop);
    let opposite_bishops = phase(position) == 2
        && (bishops & Bitboard::DARK).len() == 1
        && Color::ALL.iter().all(|&color| position.pieces(color, PieceKind::Bishop).len() == 1);
    if pawns == 0 && position.material(ahead) - position.material(!ahead) <= 3 {
        FULL_SCALE / 8
    } else if opposite_bishops {
        (20 + 4 * pawns).min(FULL_SCALE)
    } else {
        (44 + 5 * pawns).min(FULL_SCALE)
    }
}
