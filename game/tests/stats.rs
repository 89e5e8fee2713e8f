//! Match statistics, on simulated matches of known Elo.

use whiteout_core::Random;
use whiteout_game::stats::{self, Pentanomial, Sprt};

/// Openings favour one colour, which the pair cancels; two games in five are drawn.
fn pair(elo: f64, random: &mut Random) -> [u8; 2] {
    let bias = 0.1 * random.unit();
    [bias, -bias].map(|bias| {
        let (win, roll) = (stats::expected_score(elo) + bias - 0.2, random.unit());
        u8::from(roll < win) + u8::from(roll < win + 0.4)
    })
}

fn simulate(elo: f64, pairs: usize, random: &mut Random) -> Pentanomial {
    let mut results = Pentanomial::default();
    (0..pairs).for_each(|_| results.add(pair(elo, random)));
    results
}

#[test]
fn the_interval_holds_the_true_elo_19_times_in_20() {
    let random = &mut Random::new(1);
    let hits = (0..1000)
        .map(|_| simulate(60.0, 100, random).elo())
        .filter(|elo| elo.low < 60.0 && 60.0 < elo.high)
        .count();
    assert!((930..=970).contains(&hits), "{hits}");
}

#[test]
fn the_sequential_test_errs_about_as_often_as_it_says() {
    let (test, random) = (Sprt { elo0: 0.0, elo1: 25.0, error_rate: 0.05 }, &mut Random::new(2));
    let mut passes = |elo| {
        let mut results = Pentanomial::default();
        while test.verdict(&results).is_none() {
            results.add(pair(elo, random));
        }
        test.verdict(&results) == Some(true)
    };
    let [useless, good] = [0.0, 25.0].map(|elo| (0..500).filter(|_| passes(elo)).count());
    assert!((10..=40).contains(&useless) && (460..=490).contains(&good), "{useless} {good}");
}

#[test]
fn a_gauntlet_finds_the_rating() {
    let random = &mut Random::new(3);
    let mut rate = |seed| {
        stats::rating(
            &[2420.0, 2500.0, 2600.0].map(|other| (other, simulate(2520.0 - other, 40, random))),
            seed,
        )
        .unwrap()
    };
    let hits = (0..40)
        .map(&mut rate)
        .filter(|rating| rating.low < 2520.0 && 2520.0 < rating.high && rating.high - rating.low < 90.0)
        .count();
    assert!(hits >= 35, "{hits}");
    assert_eq!(stats::rating(&[(2000.0, Pentanomial([0, 0, 0, 0, 9]))], 1), None);
}
