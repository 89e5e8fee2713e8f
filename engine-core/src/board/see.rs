//! Static exchange evaluation.

use super::{Move, PieceKind, Position, attacks};

#[inline]
fn value(kind: PieceKind) -> i32 {
    kind.points() * 100
}

impl Position {
    /// The former name of [`Self::see`].
    #[deprecated(note = "renamed to `see`")]
    pub fn exchange_gains(&self, mv: Move, threshold: i32) -> bool {
        self.see(mv, threshold)
    }

    /// Whether the exchange that `mv` opens on its square wins at least `threshold`, with a pawn
    /// worth 100. Pins are ignored.
    #[inline]
    pub fn see(&self, mv: Move, threshold: i32) -> bool {
        if mv.castling_wing().is_some() {
            return threshold <= 0;
        }
        let to = mv.to();
        let promotion_gain = mv.promotion().map_or(0, |kind| value(kind) - value(PieceKind::Pawn));
        let mut balance = self.captured(mv).map_or(0, value) + promotion_gain - threshold;
        if balance < 0 {
            return false;
        }
        balance -= value(mv.promotion().unwrap_or(self.mover(mv).kind()));
        if balance >= 0 {
            return true;
        }

        let mut occupied = self.occupied() & !mv.from().bit() & !mv.victim_square().bit();
        let mut attackers = self.attackers(to, occupied) & occupied;
        // The side that is behind on `balance` and must capture to change the verdict.
        let mut behind = !self.side;
        loop {
            let own = attackers & self.of_color(behind);
            let Some(kind) = PieceKind::ALL.into_iter().find(|&kind| (own & self.of_kind(kind)).is_any())
            else {
                break;
            };
            if kind == PieceKind::King && attackers != own {
                break;
            }
            behind = !behind;
            balance = -balance - 1 - value(kind);
            if balance >= 0 {
                break;
            }
            occupied ^= (own & self.of_kind(kind)).lowest().bit();
            attackers |= attacks::bishop(to, occupied) & self.diagonal_sliders();
            attackers |= attacks::rook(to, occupied) & self.straight_sliders();
            attackers &= occupied;
        }
        behind != self.side
    }
}
