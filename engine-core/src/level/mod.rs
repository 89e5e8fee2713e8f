//! Playing below full strength, as a person of some rating would. docs/levels.md gives the method.

#[cfg(feature = "search")]
pub(crate) mod player;
#[cfg(feature = "search")]
pub(crate) mod style;

const LEVELS: [(&str, Option<u32>); 10] = [
    ("Newcomer", Some(400)),
    ("Beginner", Some(700)),
    ("Novice", Some(1000)),
    ("Casual", Some(1250)),
    ("Regular", Some(1500)),
    ("Club player", Some(1750)),
    ("Expert", Some(2000)),
    ("Master", Some(2300)),
    ("Grandmaster", Some(2700)),
    ("Whiteout", None),
];

/// One of the ten named levels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Level(usize);

impl Level {
    /// The level that holds nothing back.
    pub const FULL_STRENGTH: Self = Self(LEVELS.len());

    /// The level with this number, from 1 to 10.
    pub fn new(number: usize) -> Option<Self> {
        (1..=LEVELS.len()).contains(&number).then_some(Self(number))
    }

    /// All levels, weakest first.
    pub fn all() -> impl Iterator<Item = Self> {
        (1..=LEVELS.len()).map(Self)
    }

    /// From 1 to 10, as the `Skill Level` option counts.
    pub const fn number(self) -> usize {
        self.0
    }

    /// What players see.
    pub fn name(self) -> &'static str {
        LEVELS[self.0 - 1].0
    }

    /// An estimate on lichess's scale. Full strength has none.
    pub fn rating(self) -> Option<u32> {
        LEVELS[self.0 - 1].1
    }
}
