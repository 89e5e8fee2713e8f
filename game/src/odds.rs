//! How games between people end, by their rating and the engine's score.

use crate::chances::{CEILING, lichess_centipawns};
use whiteout_core::{Color, Position, Score};

/// A win has the chance `sigmoid(slope * pawns - margin)`, and a loss the same with `-pawns`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Model {
    /// Each is a constant, then the factors of the rating and of how much material is gone.
    pub slope: [f64; 3],
    /// The same, for the margin's logarithm.
    pub margin: [f64; 3],
}

/// From `lab odds`.
pub const PEOPLE: Model = include!("odds.fit");

/// What the odds depend on.
#[derive(Clone, Copy, Debug)]
pub struct Standing {
    pawns: f64,
    /// 1, the rating in thousands above 1500, and the share of the material that is gone.
    terms: [f64; 3],
}

impl Standing {
    /// `score` is for the side whose odds are wanted. Too few games lie outside 800 to 2700 to tell more.
    pub fn new(score: Score, position: &Position, rating: u32) -> Self {
        let material = position.material(Color::White) + position.material(Color::Black);
        Self {
            pawns: lichess_centipawns(score).clamp(-1.5 * CEILING, 1.5 * CEILING) / 100.0,
            terms: [
                1.0,
                f64::from(rating.clamp(800, 2700)) / 1000.0 - 1.5,
                1.0 - f64::from(material.min(78)) / 78.0,
            ],
        }
    }
}

impl Model {
    /// The chances of a win, a draw and a loss.
    pub fn odds(&self, standing: Standing) -> [f64; 3] {
        let sum = |factors: [f64; 3]| {
            factors.iter().zip(standing.terms).map(|(factor, term)| factor * term).sum::<f64>()
        };
        let (lead, margin) = (sum(self.slope) * standing.pawns, sum(self.margin).exp());
        let [win, loss] = [lead, -lead].map(|lead| 1.0 / (1.0 + (margin - lead).exp()));
        [win, 1.0 - win - loss, loss]
    }
}

/// Shares as whole percentages that add up to 100.
pub fn percentages(odds: [f64; 3]) -> [u32; 3] {
    let [win, not_lost] =
        [odds[0], odds[0] + odds[1]].map(|share| (100.0 * share).round().clamp(0.0, 100.0) as u32);
    [win, not_lost.saturating_sub(win), 100 - not_lost.max(win)]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stronger_players_convert_more_and_endgames_are_drawn_more() {
        let odds = |centipawns, rating| {
            PEOPLE.odds(Standing::new(Score::Centipawns(centipawns), &Position::default(), rating))
        };
        assert!(odds(200, 2300)[0] > odds(200, 1000)[0] && odds(200, 1000)[0] > odds(0, 1000)[0]);
        let ending = Position::from_fen("4k3/r4ppp/8/8/8/8/R4PPP/4K3 w - - 0 40").unwrap();
        assert!(PEOPLE.odds(Standing::new(Score::Centipawns(0), &ending, 1500))[1] > odds(0, 1500)[1]);
        assert_eq!(odds(150, 1500)[0], odds(-150, 1500)[2]);
        assert_eq!(percentages([0.335, 0.33, 0.335]).iter().sum::<u32>(), 100);
    }
}
