//! Who plays against the person.

use crate::rating::Rating;
use std::ops::RangeInclusive;
use whiteout_core::Level;

/// How unsure the adaptive opponent is before the first game, and how far a player may move with each.
const FIRST_DEVIATION: f64 = 300.0;
const DRIFT: f64 = 40.0;
const ADAPTIVE_NAME: &str = "Whiteout adaptive ";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Opponent {
    Level(Level),
    /// It plays as people of this rating do.
    Rated(u32),
    /// Likewise, at the rating that the person's results against it have led to.
    Adaptive(u32),
    /// It holds nothing back.
    TreeSearch,
}

impl From<Level> for Opponent {
    fn from(level: Level) -> Self {
        Self::Level(level)
    }
}

impl Opponent {
    pub const RATINGS: RangeInclusive<u32> = 400..=3300;

    /// The adaptive opponent for a player who began at `start`, after `results`: oldest first, each with the
    /// other player's name and the score. Games against anyone else are passed over.
    pub fn adapted<'a>(start: u32, results: impl Iterator<Item = (&'a str, f64)>) -> Self {
        let own = results.filter_map(|(name, score)| {
            Some((name.strip_prefix(ADAPTIVE_NAME)?.parse::<u16>().ok()?, score))
        });
        let first = Rating { mean: start.into(), deviation: FIRST_DEVIATION };
        let rating =
            own.fold(first, |rating, (opponent, score)| rating.after(opponent.into(), score).widened(DRIFT));
        Self::Adaptive(
            ((rating.mean / 10.0).round() as u32 * 10).clamp(*Self::RATINGS.start(), *Self::RATINGS.end()),
        )
    }

    /// `None` at full strength.
    pub fn rating(self) -> Option<u32> {
        match self {
            Self::Level(level) => level.rating(),
            Self::Rated(rating) | Self::Adaptive(rating) => Some(rating),
            Self::TreeSearch => None,
        }
    }

    pub fn nearest_level(self) -> Level {
        let distance =
            |level: &Level| level.rating().unwrap_or(u32::MAX).abs_diff(self.rating().unwrap_or(u32::MAX));
        Level::all().min_by_key(distance).unwrap_or(Level::FULL_STRENGTH)
    }

    /// Its name in PGN.
    pub(super) fn player_name(self) -> String {
        match self {
            Self::Rated(rating) => format!("Whiteout rated {rating}"),
            Self::Adaptive(rating) => format!("{ADAPTIVE_NAME}{rating}"),
            _ => format!("Whiteout {self}"),
        }
    }
}

/// What to call it in a sentence.
impl std::fmt::Display for Opponent {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Level(level) => write!(f, "level {}", level.number()),
            Self::Rated(rating) | Self::Adaptive(rating) => write!(f, "a rating of {rating}"),
            Self::TreeSearch => f.write_str("tree search"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_adaptive_opponent_settles_at_the_players_strength() {
        let mut results = vec![("Whiteout level 10".to_string(), 0.0)];
        let next = |results: &[(String, f64)]| {
            Opponent::adapted(1000, results.iter().map(|(name, score)| (name.as_str(), *score)))
        };
        assert_eq!(next(&results), Opponent::Adaptive(1000));
        for _ in 0..12 {
            let opponent = next(&results);
            results.push((opponent.player_name(), f64::from(opponent.rating() < Some(1700))));
        }
        assert!(next(&results).rating().unwrap().abs_diff(1700) <= 100, "{:?}", next(&results));
    }
}
