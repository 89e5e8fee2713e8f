//! How well people of each rating play. `lab baselines` makes the table.

pub const HEADER: &str = "rating\tgames\taccuracy\tblunders\tconverted\tsaved\n";
/// Each row is of so many rating points.
pub const BAND: u32 = 200;
/// Winning chances from which a game counts as won.
pub const WON: u8 = 85;
/// The loss of winning chances from which a move counts as a blunder.
pub const BLUNDER: u8 = 15;

const TABLE: &str = include_str!("baselines.tsv");

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Baseline {
    /// The lowest of the band.
    pub rating: u32,
    pub accuracy: f64,
    /// In a game.
    pub blunders: f64,
    /// The percentage of won games that are won.
    pub converted: f64,
    /// The percentage of lost games that are drawn or won.
    pub saved: f64,
}

impl Baseline {
    pub fn all() -> impl Iterator<Item = Self> {
        let read = |row: &str| {
            let numbers: Vec<f64> = row.split('\t').map_while(|text| text.parse().ok()).collect();
            let [rating, _, accuracy, blunders, converted, saved] = numbers[..] else { return None };
            Some(Self { rating: rating as u32, accuracy, blunders, converted, saved })
        };
        TABLE.lines().filter_map(read)
    }

    /// Of the band that is nearest to `rating`, on lichess's scale.
    pub fn near(rating: u32) -> Option<Self> {
        Self::all().min_by_key(|row| row.rating.abs_diff(rating / BAND * BAND))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stronger_players_blunder_less_and_every_rating_has_a_band() {
        let [lowest, club, highest] = [0, 1599, u32::MAX].map(|rating| Baseline::near(rating).unwrap());
        assert_eq!(club.rating, 1400);
        assert!(lowest.blunders > club.blunders && club.blunders > highest.blunders);
    }
}
