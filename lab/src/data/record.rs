//! One labelled position in 28 bytes.

use bytemuck::{Pod, Zeroable};
use whiteout_core::internals::UNITS_PER_LOGIT;
use whiteout_core::{Bitboard, Color, FenError, Piece, PieceKind, Position, Square};

const NO_RESULT: u8 = 255;

/// A position, turned so that White is to move, and its labels. docs/nets.md gives the layout.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Record {
    occupied: [u8; 8],
    pieces: [u8; 16],
    value: [u8; 2],
    result: u8,
    reserved: u8,
}

impl Record {
    /// `value` is for the side to move, in evaluation units.
    pub fn new(position: &Position, value: i32) -> Self {
        let mover = position.side_to_move();
        let occupied = mover.pick(position.occupied().bits(), position.occupied().bits().swap_bytes());
        let mut pieces = [0; 16];
        let placed =
            Bitboard::new(occupied).filter_map(|square| position.piece_at(square.relative_to(mover)));
        for (index, piece) in placed.enumerate() {
            pieces[index / 2] |=
                (2 * piece.kind().index() as u8 + u8::from(piece.color() != mover)) << (index % 2 * 4);
        }
        let value = (value.clamp(-30_000, 30_000) as i16).to_le_bytes();
        Self { occupied: occupied.to_le_bytes(), pieces, value, result: NO_RESULT, reserved: 0 }
    }

    /// Adds the result of the game: 0, 1 or 2 half points for the side to move.
    pub fn with_result(self, half_points: u8) -> Self {
        Self { result: half_points, ..self }
    }

    pub fn value(&self) -> i32 {
        i16::from_le_bytes(self.value).into()
    }

    pub fn result(&self) -> Option<u8> {
        (self.result <= 2).then_some(self.result)
    }

    /// The score that a net should predict: the value's, mixed with the result if there is one.
    pub fn target(&self, result_share: f32) -> f32 {
        let expected = sigmoid(self.value() as f32 / UNITS_PER_LOGIT as f32);
        self.result().map_or(expected, |half_points| {
            expected + result_share * (f32::from(half_points) / 2.0 - expected)
        })
    }

    pub fn pieces(&self) -> usize {
        u64::from_le_bytes(self.occupied).count_ones() as usize
    }

    /// The pieces, with the mover's as White.
    #[inline]
    pub fn placement(&self) -> impl Iterator<Item = (Square, Piece)> + use<> {
        const PIECES: [Piece; 16] = {
            let mut pieces = [Piece::new(Color::White, PieceKind::Pawn); 16];
            let mut code = 0;
            while code < 12 {
                pieces[code] = Piece::new(Color::ALL[code % 2], PieceKind::ALL[code / 2]);
                code += 1;
            }
            pieces
        };
        let mut codes = u128::from_le_bytes(self.pieces);
        Bitboard::new(u64::from_le_bytes(self.occupied)).map(move |square| {
            let piece = PIECES[codes as usize & 15];
            codes >>= 4;
            (square, piece)
        })
    }

    pub fn position(&self) -> Result<Position, FenError> {
        Position::from_placement(self.placement(), Color::White)
    }
}

#[inline]
pub fn sigmoid(logit: f32) -> f32 {
    1.0 / (1.0 + (-logit).exp())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_record_holds_the_position_from_the_movers_side() {
        let record = Record::new(&Position::from_fen("r3k3/1p6/8/8/8/2N5/8/6KQ b - - 0 1").unwrap(), -321);
        assert_eq!(record.position().unwrap().fen(), "6kq/8/2n5/8/8/8/1P6/R3K3 w - - 0 1");
        assert_eq!((record.value(), record.pieces()), (-321, 6));
    }

    #[test]
    fn the_result_counts_only_where_it_is_known() {
        let record = Record::new(&Position::default(), 0);
        assert_eq!(record.target(0.5), 0.5);
        assert_eq!(record.with_result(2).target(0.5), 0.75);
    }
}
