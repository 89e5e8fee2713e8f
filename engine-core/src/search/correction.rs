//! Correction history: how far the static evaluation has been off in positions like this one.

use super::history::{PieceTo, Recent, apply_gravity, zeroed};
use super::params;
use crate::board::{Color, PieceKind, Position};
use crate::prefetch::prefetch_or_load;

const KEYS: usize = 1 << 14;
const LIMIT: i32 = 1024;
const WEIGHT_ONE: i32 = 512;

/// Errors by key, then by side to move.
type ByKey = Box<[[i16; 2]; KEYS]>;

pub(super) struct Corrections {
    pawns: ByKey,
    minors: ByKey,
    pieces: [ByKey; 2],
    /// By the last two moves, hashed.
    moves: Box<[i16; 1 << 16]>,
}

#[inline]
fn slot(key: u64) -> usize {
    (key % KEYS as u64) as usize
}

/// By the squares of the minor pieces and the kings.
#[inline]
fn minors_slot(position: &Position) -> usize {
    let set = (position.of_kind(PieceKind::Knight)
        | position.of_kind(PieceKind::Bishop)
        | position.of_kind(PieceKind::King))
    .bits();
    ((set ^ set >> 29).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (64 - KEYS.ilog2())) as usize
}

#[inline]
fn moves_slot(recent: Recent) -> usize {
    let pair = (recent[1].index() * PieceTo::COUNT + recent[0].index()) as u32;
    (pair.wrapping_mul(0x9E37_79B1) >> 16) as usize
}

impl Corrections {
    pub fn new() -> Self {
        Self {
            minors: zeroed([0; 2]),
            pawns: zeroed([0; 2]),
            pieces: [zeroed([0; 2]), zeroed([0; 2])],
            moves: zeroed(0),
        }
    }

    #[inline(always)]
    pub fn prefetch(&self, position: &Position, recent: Recent) {
        prefetch_or_load(&self.pawns[slot(position.pawn_key())]);
        prefetch_or_load(&self.minors[minors_slot(position)]);
        for color in Color::ALL {
            prefetch_or_load(&self.pieces[color.index()][slot(position.piece_key(color))]);
        }
        prefetch_or_load(&self.moves[moves_slot(recent)]);
    }

    /// What to add to the evaluation.
    #[inline]
    pub fn get(&self, position: &Position, recent: Recent) -> i32 {
        let side = position.side_to_move().index();
        let pieces =
            |color: Color| i32::from(self.pieces[color.index()][slot(position.piece_key(color))][side]);
        (i32::from(self.pawns[slot(position.pawn_key())][side]) * params::pawn_correction()
            + i32::from(self.minors[minors_slot(position)][side]) * params::minor_correction()
            + (pieces(Color::White) + pieces(Color::Black)) * params::piece_correction()
            + i32::from(self.moves[moves_slot(recent)]) * params::move_correction())
            / WEIGHT_ONE
    }

    /// Learns that a search of `depth` came out `error` above the corrected evaluation.
    pub fn update(&mut self, position: &Position, recent: Recent, error: i32, depth: i32) {
        let bonus = (error * depth * params::correction_rate() / 128).clamp(-LIMIT / 4, LIMIT / 4);
        let side = position.side_to_move().index();
        apply_gravity(&mut self.pawns[slot(position.pawn_key())][side], bonus, LIMIT);
        apply_gravity(&mut self.minors[minors_slot(position)][side], bonus, LIMIT);
        for color in Color::ALL {
            apply_gravity(
                &mut self.pieces[color.index()][slot(position.piece_key(color))][side],
                bonus,
                LIMIT,
            );
        }
        if recent[0] != PieceTo::NONE {
            apply_gravity(&mut self.moves[moves_slot(recent)], bonus, LIMIT);
        }
    }
}
