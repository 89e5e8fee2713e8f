//! From search values to printed scores and win, draw and loss chances.

use crate::board::{Color, Position};
use crate::exponential::{ONE, decay};
use crate::score::Wdl;

/// The chance of a win is `sigmoid((value - even) / spread)`. `lab wdl` fits the terms.
#[derive(Clone, Copy, Debug)]
pub struct WdlModel {
    /// The value at which half of the games are won, which is printed as +1.00. It is the same at
    /// every stage, so that a trade alone does not move the score.
    pub even: i32,
    /// How gradually the chance rises, in the endgame and in the opening.
    pub spread: [i32; 2],
}

impl WdlModel {
    const LEAST_MATERIAL: i32 = 16;
    const MOST_MATERIAL: i32 = 78;
    /// The [`Self::stage`] of the start position.
    pub const FULL_STAGE: i32 = Self::MOST_MATERIAL - Self::LEAST_MATERIAL;

    /// 0 in a late endgame to [`Self::FULL_STAGE`].
    pub fn stage(position: &Position) -> i32 {
        let material = position.material(Color::White) + position.material(Color::Black);
        material.clamp(Self::LEAST_MATERIAL, Self::MOST_MATERIAL) - Self::LEAST_MATERIAL
    }

    pub(crate) fn centipawns(&self, value: i32) -> i32 {
        value * 100 / self.even
    }

    pub(crate) fn chances(&self, value: i32, position: &Position) -> Wdl {
        let (even, [endgame, opening]) = (self.even, self.spread);
        let spread = endgame + (opening - endgame) * Self::stage(position) / Self::FULL_STAGE;
        let (win, loss) = (sigmoid_per_mille(value - even, spread), sigmoid_per_mille(-value - even, spread));
        Wdl { win, draw: 1000u32.saturating_sub(win + loss), loss }
    }
}

fn sigmoid_per_mille(numerator: i32, denominator: i32) -> u32 {
    let decay = decay(numerator.abs().into(), denominator.into());
    let upper = ((2000 * ONE / (ONE + decay) + 1) / 2) as u32;
    if numerator >= 0 { upper } else { 1000 - upper }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_integer_sigmoid_follows_the_real_one() {
        for value in (-3000..3000).step_by(7) {
            let exact = 1000.0 / (1.0 + (-f64::from(value) / 90.0).exp());
            assert!((f64::from(sigmoid_per_mille(value, 90)) - exact).abs() < 0.7, "{value}");
        }
    }

    #[test]
    fn one_pawn_is_an_even_chance_of_winning() {
        let (model, position) = (WdlModel { even: 210, spread: [40, 70] }, Position::default());
        assert_eq!(model.centipawns(210), 100);
        assert_eq!(model.chances(210, &position).win, 500);
    }
}
