//! The classes of move, and their published rules.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Class {
    Brilliant,
    Great,
    Best,
    Excellent,
    Good,
    Book,
    Forced,
    Inaccuracy,
    Mistake,
    Miss,
    Blunder,
}

impl Class {
    pub const ALL: [Self; 11] = [
        Self::Brilliant,
        Self::Great,
        Self::Best,
        Self::Excellent,
        Self::Good,
        Self::Book,
        Self::Forced,
        Self::Inaccuracy,
        Self::Mistake,
        Self::Miss,
        Self::Blunder,
    ];

    pub fn is_error(self) -> bool {
        matches!(self, Self::Inaccuracy | Self::Mistake | Self::Miss | Self::Blunder)
    }

    /// A mistake, a miss or a blunder.
    pub fn is_serious(self) -> bool {
        self.is_error() && self != Self::Inaccuracy
    }

    /// In lower case.
    pub fn name(self) -> String {
        self.title().to_lowercase()
    }

    pub fn title(self) -> &'static str {
        [
            "Brilliant",
            "Great",
            "Best",
            "Excellent",
            "Good",
            "Book",
            "Forced",
            "Inaccuracy",
            "Mistake",
            "Miss",
            "Blunder",
        ][self as usize]
    }

    /// The annotation sign and its numeric glyph, for the classes that have one.
    pub fn sign(self) -> Option<(&'static str, u8)> {
        match self {
            Self::Brilliant => Some(("!!", 3)),
            Self::Great => Some(("!", 1)),
            Self::Inaccuracy => Some(("?!", 6)),
            Self::Mistake | Self::Miss => Some(("?", 2)),
            Self::Blunder => Some(("??", 4)),
            _ => None,
        }
    }

    /// What earns the class. Points are of winning chances, from 0 to 100. docs/review.md repeats these.
    pub fn rule(self) -> &'static str {
        match self {
            Self::Brilliant => {
                "Within 5 points of the best, and offers a piece or the exchange, which the player could have kept. Taken or declined, it leaves chances of 45 or more. No other move would have had 95, unless this one mates sooner. Not a king move, a promotion, a block, or a piece given for a pawn about to queen. If taking it loses at once, it must step where a pawn can take it, or be the best by 10 points, or by 2 if it captures."
            }
            Self::Great => {
                "The engine's choice, and every other move loses 15 points or more and leaves chances under 70. Not a recapture, a capture that simply wins material, a way out of check or attack, or mate in one."
            }
            Self::Best => "The engine's choice, or checkmate. It is never an error.",
            Self::Excellent => "Loses less than 2 points.",
            Self::Good => "Loses less than 5 points.",
            Self::Book => {
                "Played in this position in at least five games between players rated 2400 or more, and loses less than 10 points."
            }
            Self::Forced => "The only legal move.",
            Self::Inaccuracy => {
                "Loses 5 points or more, or gives away two pawns' worth for nothing, even in a game that is decided."
            }
            Self::Mistake => "Loses 10 points or more.",
            Self::Miss => {
                "A mistake or blunder that passes up chances of 60 or more that the opponent has just given, but leaves the player at most 5 points worse off than before that. Also a missed mate in three or fewer that keeps the better game."
            }
            Self::Blunder => "Loses 15 points or more.",
        }
    }
}
