//! A rating with its uncertainty, learnt from one result after another.

use crate::stats::expected_score;

const LOWEST: f64 = 100.0;
/// The belief is weighed at so many points on each side of its mean, a quarter of a deviation apart.
const POINTS: i32 = 16;

/// A normal belief about someone's strength.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rating {
    pub mean: f64,
    pub deviation: f64,
}

impl Rating {
    /// Bayes's rule for `score`, from 0 to 1, against `opponent`. Unlike Glicko's formula it stays right
    /// when the deviation is large, which is what makes the first results count.
    pub fn after(self, opponent: f64, score: f64) -> Self {
        let [mut total, mut sum, mut squares] = [0.0; 3];
        for z in (-POINTS..=POINTS).map(|point| f64::from(point) / 4.0) {
            let expected = expected_score(self.mean + z * self.deviation - opponent).clamp(1e-6, 1.0 - 1e-6);
            let weight = (-z * z / 2.0).exp() * expected.powf(score) * (1.0 - expected).powf(1.0 - score);
            [total, sum, squares] = [total + weight, sum + weight * z, squares + weight * z * z];
        }
        let shift = sum / total;
        Self {
            mean: (self.mean + shift * self.deviation).max(LOWEST),
            deviation: self.deviation * (squares / total - shift * shift).sqrt(),
        }
    }

    /// When the strength may have moved by about `drift`.
    pub fn widened(self, drift: f64) -> Self {
        Self { deviation: self.deviation.hypot(drift), ..self }
    }

    pub fn value(self) -> i32 {
        self.mean.round() as i32
    }
}

impl std::fmt::Display for Rating {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} ± {:.0}", self.value(), self.deviation)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_surprise_moves_it_more_and_every_result_narrows_it() {
        let start = Rating { mean: 1500.0, deviation: 200.0 };
        let [upset, routine, draw] = [(1900.0, 1.0), (1100.0, 1.0), (1500.0, 0.5)]
            .map(|(opponent, score)| start.after(opponent, score));
        assert!(upset.mean - 1500.0 > 4.0 * (routine.mean - 1500.0) && routine.mean > 1500.0);
        assert_eq!(draw.value(), 1500);
        assert!([upset, routine, draw].iter().all(|rating| rating.deviation < 200.0));
        assert!(start.after(f64::from(u32::MAX), 1.0).mean.is_finite());
    }
}
