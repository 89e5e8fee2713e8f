//! Lichess's accuracy formulas and phases of the game.

use whiteout_core::{Bitboard, Color, PieceKind, Position};

/// The accuracy of a move that lost `loss` points of winning chances.
pub fn of_move(loss: f64) -> f64 {
    if loss <= 0.0 {
        return 100.0;
    }
    (103.166_810_071_164_9 * (-0.043_544_153_867_539_51 * loss).exp() - 3.166_924_740_191_411 + 1.0)
        .clamp(0.0, 100.0)
}

/// The accuracy of the `plies` of a game, given White's chances at its start and after each ply.
/// Each ply comes with its mover. `None` if there are no plies.
pub fn of_plies(white_chances: &[f64], plies: impl IntoIterator<Item = (usize, Color)>) -> Option<f64> {
    let window = (white_chances.len().saturating_sub(1) / 10).clamp(2, 8);
    let (mut count, mut weighted, mut weights, mut reciprocals) = (0.0, 0.0, 0.0, 0.0);
    for (ply, mover) in plies {
        let accuracy =
            of_move(mover.pick(1.0, -1.0) * (white_chances.get(ply)? - white_chances.get(ply + 1)?));
        // Moves count for more where the game swings.
        let weight = deviation(&white_chances[(ply + 2).saturating_sub(window)..][..window]).clamp(0.5, 12.0);
        count += 1.0;
        weighted += weight * accuracy;
        weights += weight;
        reciprocals += 1.0 / accuracy.max(1.0);
    }
    (count > 0.0).then(|| (weighted / weights + count / reciprocals) / 2.0)
}

fn deviation(values: &[f64]) -> f64 {
    let mean = values.iter().sum::<f64>() / values.len() as f64;
    (values.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / values.len() as f64).sqrt()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Phase {
    Opening,
    Middlegame,
    Endgame,
}

impl Phase {
    pub const ALL: [Self; 3] = [Self::Opening, Self::Middlegame, Self::Endgame];

    pub fn name(self) -> &'static str {
        ["opening", "middlegame", "endgame"][self as usize]
    }

    /// The phase that `position` looks like. A game never returns to an earlier one.
    pub fn of(position: &Position) -> Self {
        let pieces = position.occupied().len() - position.of_kind(PieceKind::Pawn).len() - 2;
        let developed =
            Color::ALL.iter().any(|&color| (position.of_color(color) & Bitboard::rank(color, 0)).len() < 4);
        match pieces {
            ..=6 => Self::Endgame,
            _ if pieces <= 10 || developed || position.fullmove_number() > 15 => Self::Middlegame,
            _ => Self::Opening,
        }
    }
}
