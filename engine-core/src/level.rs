//! Playing below full strength.

use crate::random::Random;
use crate::search::{Analysis, Limits};

/// How one level plays.
struct Handicap {
    nodes: u64,
    /// How many of the best moves it considers.
    lines: usize,
    /// The most, in centipawns, by which it may misjudge each of them.
    noise: usize,
}

const HANDICAPS: [Handicap; 9] = [
    Handicap { nodes: 1, lines: 24, noise: 1100 },
    Handicap { nodes: 1, lines: 16, noise: 650 },
    Handicap { nodes: 300, lines: 10, noise: 420 },
    Handicap { nodes: 600, lines: 7, noise: 280 },
    Handicap { nodes: 1_200, lines: 5, noise: 190 },
    Handicap { nodes: 2_500, lines: 4, noise: 120 },
    Handicap { nodes: 6_000, lines: 3, noise: 70 },
    Handicap { nodes: 15_000, lines: 3, noise: 35 },
    Handicap { nodes: 50_000, lines: 2, noise: 12 },
];

/// The level that plays at full strength.
pub(crate) const FULL_STRENGTH: usize = HANDICAPS.len() + 1;

/// A level below [`FULL_STRENGTH`].
#[derive(Clone, Copy)]
pub(crate) struct Level(&'static Handicap);

impl Level {
    pub fn new(number: usize) -> Option<Self> {
        HANDICAPS.get(number.checked_sub(1)?).map(Self)
    }

    pub fn restrict(self, limits: &mut Limits) {
        limits.nodes = Some(limits.nodes.map_or(self.0.nodes, |nodes| nodes.min(self.0.nodes)));
        limits.lines = limits.lines.max(self.0.lines);
    }

    /// Moves the line that this level plays to the front.
    pub fn choose(self, analysis: &mut Analysis, random: &mut Random) {
        let judged = analysis.lines.iter().map(|line| line.score.rank() + random.below(self.0.noise) as i32);
        if let Some((chosen, _)) = judged.enumerate().max_by_key(|&(_, worth)| worth) {
            analysis.lines[..=chosen].rotate_right(1);
        }
    }
}
