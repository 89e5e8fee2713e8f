//! How much care goes with each rating.

use std::ops::RangeInclusive;

/// The ratings that can be asked for.
pub(crate) const RATINGS: RangeInclusive<u32> = ANCHORS[0].rating..=ANCHORS[ANCHORS.len() - 1].rating;

/// How a player of one rating chooses a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Style {
    /// Whose moves the policy net predicts.
    pub rating: u32,
    /// Of the policy's chances, in percent.
    pub temperature: u32,
    /// No deeper iteration is begun after this many.
    pub nodes: u32,
    /// A move that is seen to lose this many centipawns is still played one time in `e`.
    pub tolerance: u32,
    /// How many moves in a thousand are played on impulse, whatever the search says.
    pub lapses: u32,
}

/// Set with `lab levels` from 1000 to 2000. There the search sees a move or two ahead, so that a good
/// player's errors are tactics that lay too deep, and only a weak one's are pieces left hanging.
const ANCHORS: [Style; 9] = [
    Style { rating: 400, temperature: 135, nodes: 1, tolerance: 400, lapses: 1000 },
    Style { rating: 700, temperature: 110, nodes: 1, tolerance: 260, lapses: 820 },
    Style { rating: 1000, temperature: 96, nodes: 10, tolerance: 170, lapses: 620 },
    Style { rating: 1250, temperature: 87, nodes: 15, tolerance: 114, lapses: 480 },
    Style { rating: 1500, temperature: 84, nodes: 15, tolerance: 84, lapses: 190 },
    Style { rating: 1750, temperature: 80, nodes: 15, tolerance: 54, lapses: 20 },
    Style { rating: 2000, temperature: 70, nodes: 15, tolerance: 29, lapses: 0 },
    Style { rating: 2300, temperature: 70, nodes: 300, tolerance: 26, lapses: 0 },
    Style { rating: 2700, temperature: 70, nodes: 10_000, tolerance: 8, lapses: 0 },
];

impl Style {
    /// Between two levels, each number lies between theirs.
    pub fn of(rating: u32) -> Self {
        let rating = rating.clamp(*RATINGS.start(), *RATINGS.end());
        let above = ANCHORS.iter().position(|anchor| anchor.rating >= rating).unwrap_or(0).max(1);
        let (low, high) = (&ANCHORS[above - 1], &ANCHORS[above]);
        let blend = |field: fn(&Self) -> u32| {
            (field(low) * (high.rating - rating) + field(high) * (rating - low.rating))
                / (high.rating - low.rating)
        };
        Self {
            rating,
            temperature: blend(|style| style.temperature),
            nodes: blend(|style| style.nodes),
            tolerance: blend(|style| style.tolerance),
            lapses: blend(|style| style.lapses),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Level;

    #[test]
    fn each_level_has_its_anchor_and_care_grows_with_rating() {
        assert!(Level::all().filter_map(Level::rating).map(Style::of).eq(ANCHORS));
        let styles: Vec<Style> = RATINGS.map(Style::of).collect();
        assert!(
            styles.is_sorted_by(|a, b| a.nodes <= b.nodes
                && a.tolerance >= b.tolerance
                && a.lapses >= b.lapses)
        );
    }
}
