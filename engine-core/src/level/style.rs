//! How much care goes with each rating.

use crate::board::{PieceKind, Position};
use crate::score::Score;
use std::ops::RangeInclusive;

/// In centipawns: winning chances of about three in four.
const CLEAR_LEAD: i32 = 150;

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
    /// Scales the last two, in percent: in the opening, in the ending, when winning and when losing.
    pub slack: [u32; 4],
}

/// From `lab levels`: the tolerance and the lapses of levels 3 to 7, and the slack of all.
const FIT: ([(u32, u32); 5], [u32; 4]) = include!("styles.fit");
const SLACK: [u32; 4] = FIT.1;

const fn anchor(rating: u32, temperature: u32, nodes: u32, (tolerance, lapses): (u32, u32)) -> Style {
    Style { rating, temperature, nodes, tolerance, lapses, slack: SLACK }
}

/// Fitted with `lab levels` from 1000 to 2000, where the search sees two or three moves ahead. The others are
/// set by matches. Those past level 9 lead on towards full strength.
const ANCHORS: [Style; 11] = [
    anchor(400, 150, 1, (400, 1000)),
    anchor(700, 120, 1, (280, 950)),
    anchor(1000, 100, 60, FIT.0[0]),
    anchor(1250, 96, 80, FIT.0[1]),
    anchor(1500, 92, 100, FIT.0[2]),
    anchor(1750, 88, 140, FIT.0[3]),
    anchor(2000, 85, 200, FIT.0[4]),
    anchor(2300, 81, 380, (39, 40)),
    anchor(2700, 76, 850, (28, 10)),
    anchor(3000, 70, 2500, (18, 0)),
    anchor(3300, 70, 10_000, (8, 0)),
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
            slack: SLACK,
        }
    }

    /// The style for a position whose best move has `score`.
    pub(crate) fn in_position(self, position: &Position, score: Score) -> Self {
        let pieces = position.occupied().len() - position.of_kind(PieceKind::Pawn).len() - 2;
        let is_ending = pieces <= 6;
        let is_opening = pieces > 10 && position.fullmove_number() <= 12;
        let cases = [is_opening, is_ending, score.rank() >= CLEAR_LEAD, score.rank() <= -CLEAR_LEAD];
        let scale = |value: u32| {
            cases
                .iter()
                .zip(self.slack)
                .fold(value, |value, (&holds, slack)| if holds { value * slack / 100 } else { value })
        };
        Self { tolerance: scale(self.tolerance).max(1), lapses: scale(self.lapses), ..self }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Level;

    #[test]
    fn each_level_has_its_anchor_and_care_grows_with_rating() {
        assert!(Level::all().filter_map(Level::rating).map(Style::of).eq(ANCHORS.into_iter().take(9)));
        let styles: Vec<Style> = RATINGS.map(Style::of).collect();
        assert!(
            styles.is_sorted_by(|a, b| a.nodes <= b.nodes
                && a.tolerance >= b.tolerance
                && a.lapses >= b.lapses)
        );
    }
}
