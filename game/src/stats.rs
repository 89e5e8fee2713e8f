//! Match statistics: Elo from game pairs, the sequential test, and ratings from a gauntlet.

use std::fmt;
use whiteout_core::Random;

const Z_95: f64 = 1.96;
/// A clean sweep of a few pairs is not a certainty.
const MIN_VARIANCE: f64 = 0.01;
const BOOTSTRAP_ROUNDS: usize = 1000;

/// The score expected from an Elo lead.
pub fn expected_score(elo: f64) -> f64 {
    1.0 / (1.0 + 10f64.powf(-elo / 400.0))
}

/// The Elo lead that a score stands for, within about 1200 either way.
pub fn elo_of(score: f64) -> f64 {
    -400.0 * (1.0 / score.clamp(0.001, 0.999) - 1.0).log10()
}

/// An Elo figure with its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    pub low: f64,
    pub value: f64,
    pub high: f64,
}

impl fmt::Display for Estimate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:+.0} ({:+.0} to {:+.0})", self.value + 0.0, self.low, self.high)
    }
}

/// How many pairs of games gave the first engine 0, 1, 2, 3 and 4 half points. The two games of
/// one opening are not independent, so the pair is the unit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pentanomial(pub [u64; 5]);

impl Pentanomial {
    /// Adds a pair, given as the first engine's half points in each game.
    pub fn add(&mut self, half_points: [u8; 2]) {
        self.0[usize::from(half_points[0].min(2) + half_points[1].min(2))] += 1;
    }

    pub fn pairs(&self) -> u64 {
        self.0.iter().sum()
    }

    /// The first engine's share of the points; a half before any game.
    pub fn score(&self) -> f64 {
        if self.pairs() == 0 { 0.5 } else { self.mean(|score| score) }
    }

    pub fn elo(&self) -> Estimate {
        let (score, error) = (self.score(), Z_95 * (self.variance() / self.pairs() as f64).sqrt());
        Estimate { low: elo_of(score - error), value: elo_of(score), high: elo_of(score + error) }
    }

    fn mean(&self, of: impl Fn(f64) -> f64) -> f64 {
        (0..).zip(self.0).map(|(points, count)| of(f64::from(points) / 4.0) * count as f64).sum::<f64>()
            / self.pairs().max(1) as f64
    }

    fn variance(&self) -> f64 {
        let mean = self.score();
        self.mean(|score| (score - mean).powi(2)).max(MIN_VARIANCE)
    }

    fn resample(&self, random: &mut Random) -> Self {
        let mut sample = Self::default();
        for _ in 0..self.pairs() {
            let (chosen, mut passed) = (random.below(self.pairs() as usize) as u64, 0);
            let points = self.0.iter().take_while(|&&count| {
                passed += count;
                passed <= chosen
            });
            sample.0[points.count()] += 1;
        }
        sample
    }
}

/// A sequential probability ratio test of "the lead is `elo1`" against "it is `elo0`".
#[derive(Clone, Copy, Debug)]
pub struct Sprt {
    pub elo0: f64,
    pub elo1: f64,
    /// The chance of each kind of wrong verdict.
    pub error_rate: f64,
}

impl Sprt {
    /// The variance is estimated from the games, which needs some of them.
    const MIN_PAIRS: u64 = 20;

    /// The log-likelihood ratio, in the normal approximation.
    pub fn llr(&self, results: &Pentanomial) -> f64 {
        let (score0, score1) = (expected_score(self.elo0), expected_score(self.elo1));
        results.pairs() as f64 * (score1 - score0) * (2.0 * results.score() - score0 - score1)
            / (2.0 * results.variance())
    }

    /// The test ends when the ratio is this far from 0.
    pub fn bound(&self) -> f64 {
        ((1.0 - self.error_rate) / self.error_rate).ln()
    }

    /// Whether `elo1` was accepted, once the test has ended.
    pub fn verdict(&self, results: &Pentanomial) -> Option<bool> {
        let llr = self.llr(results);
        (results.pairs() >= Self::MIN_PAIRS && llr.abs() >= self.bound()).then_some(llr > 0.0)
    }
}

/// The rating that best explains results against opponents of known rating, with an interval from
/// resampling the pairs. `None` if there are no games, or none or all of the points were won.
pub fn rating(gauntlet: &[(f64, Pentanomial)], seed: u64) -> Option<Estimate> {
    let played = || gauntlet.iter().filter(|(_, results)| results.pairs() > 0);
    if played().all(|(_, results)| results.score() == 0.0)
        || played().all(|(_, results)| results.score() == 1.0)
    {
        return None;
    }
    let mut random = Random::new(seed);
    let mut resampled =
        || played().map(|(rating, results)| (*rating, results.resample(&mut random))).collect::<Vec<_>>();
    let mut fits: Vec<f64> = (0..BOOTSTRAP_ROUNDS).map(|_| fit(&resampled())).collect();
    fits.sort_by(f64::total_cmp);
    let tail = BOOTSTRAP_ROUNDS / 40;
    Some(Estimate { low: fits[tail], value: fit(gauntlet), high: fits[BOOTSTRAP_ROUNDS - 1 - tail] })
}

/// The likeliest rating is the one whose expected points equal the points won.
fn fit(gauntlet: &[(f64, Pentanomial)]) -> f64 {
    let ratings = || gauntlet.iter().map(|(rating, _)| *rating);
    let (mut low, mut high) =
        (ratings().fold(f64::MAX, f64::min) - 1200.0, ratings().fold(f64::MIN, f64::max) + 1200.0);
    for _ in 0..30 {
        let middle = (low + high) / 2.0;
        let surplus = |(rating, results): &(f64, Pentanomial)| {
            results.pairs() as f64 * (results.score() - expected_score(middle - rating))
        };
        *if gauntlet.iter().map(surplus).sum::<f64>() > 0.0 { &mut low } else { &mut high } = middle;
    }
    low
}
