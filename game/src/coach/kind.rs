//! The kinds of reason, with their stable names.

/// Declares an enum whose variants each have a stable name, a title and a sentence of advice.
macro_rules! named {
    ($(#[$doc:meta])* $type:ident $({ $extra:ident($inner:ty) })?: $($variant:ident $name:literal $title:literal $advice:literal,)*) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum $type {
            $($extra($inner),)?
            $($variant,)*
        }

        impl $type {
            const LISTED: [Self; [$($name),*].len()] = [$(Self::$variant),*];

            fn words(self) -> [&'static str; 3] {
                match self {
                    $(Self::$extra(inner) => inner.words(),)?
                    $(Self::$variant => [$name, $title, $advice],)*
                }
            }

            /// Its name in JSON and in stored data.
            pub fn name(self) -> &'static str {
                self.words()[0]
            }

            /// What players see.
            pub fn title(self) -> &'static str {
                self.words()[1]
            }

            /// What to practise, in one sentence.
            pub fn advice(self) -> &'static str {
                self.words()[2]
            }
        }
    };
}

named! {
    /// A tactical pattern, named as lichess's puzzle theme. In the order in which they are worth mentioning.
    Motif:
    SmotheredMate "smotheredMate" "Smothered mate" "When a king is boxed in by its own pieces, look at every knight check.",
    BackRankMate "backRankMate" "Back-rank mate" "Before a rook leaves the back rank, check that the king has a way out.",
    HangingPiece "hangingPiece" "Hanging piece" "Before each move, check which pieces of both sides can be taken for free.",
    DoubleCheck "doubleCheck" "Double check" "Watch for a piece that can give check and uncover another at once.",
    DiscoveredAttack "discoveredAttack" "Discovered attack" "Look through pieces: ask what is attacked when the one in front moves.",
    Skewer "skewer" "Skewer" "Notice when a king or queen stands on a line with a piece behind it.",
    Fork "fork" "Fork" "Look for squares from which one piece attacks two, above all with check.",
    Pin "pin" "Pin" "A pinned piece neither defends nor runs: count it out, and attack it again.",
    TrappedPiece "trappedPiece" "Trapped piece" "Before a piece goes deep or to the edge, find its way back.",
    CapturingDefender "capturingDefender" "Removing the defender" "When a piece has just one defender, ask whether that can be taken.",
    Attraction "attraction" "Attraction" "Look at sacrifices that drag a king or queen onto a bad square.",
    Deflection "deflection" "Deflection" "Ask what each defender is tied to, and whether it can be forced away.",
    Interference "interference" "Interference" "A defence along a line can be cut: look at the squares in between.",
    Intermezzo "intermezzo" "In-between move" "Before any recapture, look for a check or a bigger threat first.",
    Clearance "clearance" "Clearance" "When your own piece is in the way, see whether it can leave with a threat.",
    Promotion "promotion" "Promotion" "Count the moves of every far-advanced pawn before you trade or wander off.",
}

impl Motif {
    pub const ALL: [Self; 16] = Self::LISTED;

    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|motif| motif.name() == name)
    }

    /// Whether it works by attacks on its targets, which arrows can show.
    pub(super) fn is_attack(self) -> bool {
        self <= Self::TrappedPiece
    }
}

named! {
    /// What a reason is about. Those of one [`Family`] stand together.
    Kind { Tactic(Motif) }:
    Mate "mate" "Checkmate" "Look at every check, for both sides, before anything else.",
    Material "material" "Material" "Before each move, look at every check and capture that it allows or passes up.",
    Counting "counting" "Counting an exchange" "Count attackers and defenders before you put anything on a contested square.",
    Overloaded "overloaded" "Overloaded piece" "A piece that guards two things guards neither: look for it on both sides.",
    MateThreat "mateThreat" "Threat of mate" "When pieces gather near a king, look at quiet moves as well as checks.",
    Threat "threat" "Threats" "After each move of your opponent's, ask what it threatens.",
    Prevention "prevention" "Prevention" "Ask what your opponent wants to play next, and whether you can stop it.",
    Sacrifice "sacrifice" "Sacrifice" "Follow forcing lines to their end, even when they begin by giving something up.",
    KingShelter "kingShelter" "King's shelter" "Keep the pawns in front of your king at home while the queens are on.",
    KingAttack "kingAttack" "Attack on the king" "Count the pieces that attack each king and those that defend it.",
    Castling "castling" "Castling" "Castle before the centre opens.",
    DoubledPawns "doubledPawns" "Doubled pawns" "Before a trade, picture the pawns after the recapture.",
    IsolatedPawn "isolatedPawn" "Isolated pawn" "Before a pawn trade, see which pawns will be left without neighbours.",
    BackwardPawn "backwardPawn" "Backward pawn" "When a pawn advances, check the neighbour that it leaves behind.",
    PassedPawn "passedPawn" "Passed pawn" "Push your passed pawns, and block your opponent's early.",
    Hole "hole" "Weak square" "Pawns cannot go back: see which squares each advance gives up.",
    Tension "tension" "Pawn tension" "When pawns face each other, take or push only if it gains something.",
    Space "space" "Centre and space" "Claim the centre with pawns, and challenge your opponent's.",
    Development "development" "Development" "Bring out every knight and bishop before you move a piece twice.",
    Tempo "tempo" "Tempo" "Avoid squares where a piece can be chased by a useful move.",
    ShutIn "shutIn" "Shut-in piece" "Keep your bishops outside the pawns that would block them.",
    Offside "offside" "Offside piece" "Keep your knights near the centre.",
    Activity "activity" "Piece activity" "Find your worst piece, and give it a better square.",
    Preparation "preparation" "Preparation" "Decide which advance you want, and bring the support that it needs first.",
    Outpost "outpost" "Outpost" "Look for squares where no pawn can chase a knight away.",
    OpenFile "openFile" "Rook activity" "Put your rooks on open files, and use them to reach the seventh rank.",
    BishopPair "bishopPair" "Bishop pair" "Give a bishop for a knight only when you get something for it.",
    Trade "trade" "Trades" "Trade when you are ahead or under attack, and keep pieces on when behind or attacking.",
    KingActivity "kingActivity" "King activity" "In the ending, bring your king forward at once.",
    Opposition "opposition" "Opposition" "In pawn endings, face the other king when it has to move.",
    PawnSquare "pawnSquare" "Square of the pawn" "Check that the king stays inside the square of each passed pawn.",
    RookBehindPawn "rookBehindPawn" "Rook behind the pawn" "Put your rook behind passed pawns, your own or your opponent's.",
    DrawnEnding "drawnEnding" "Drawn ending" "Before you trade into an ending, make sure that you can win it.",
    Repetition "repetition" "Repetition" "Notice when a position comes back: the third time is a draw.",
    Stalemate "stalemate" "Stalemate" "When a king is nearly out of moves, check for stalemate first.",
    PerpetualCheck "perpetualCheck" "Perpetual check" "See whether an open king can ever get away from the checks.",
    FiftyMoves "fiftyMoves" "Fifty-move rule" "In a long ending, move a pawn or capture before fifty moves have passed.",
}

impl Kind {
    pub fn all() -> impl Iterator<Item = Self> {
        Motif::ALL.map(Self::Tactic).into_iter().chain(Self::LISTED)
    }

    pub fn from_name(name: &str) -> Option<Self> {
        Self::all().find(|kind| kind.name() == name)
    }

    pub fn motif(self) -> Option<Motif> {
        if let Self::Tactic(motif) = self { Some(motif) } else { None }
    }

    pub fn family(self) -> Family {
        let firsts = [Self::KingShelter, Self::DoubledPawns, Self::Development, Self::KingActivity];
        Family::ALL[firsts.partition_point(|&first| first <= self)]
    }
}

named! {
    /// A group of kinds.
    Family:
    Tactics "tactics" "Tactics" "Look at checks, captures and threats, for both sides, on every move.",
    King "king" "King safety" "Castle early, and keep your king's pawns and defenders near it.",
    Pawns "pawns" "Pawn play" "Pawns cannot go back: picture the structure after each push and trade.",
    Pieces "pieces" "Piece play" "Give every piece a job, and trade only with a reason.",
    Endings "endings" "Endings and draws" "Bring your king forward, and count pawn races before you enter them.",
}

impl Family {
    pub const ALL: [Self; 5] = Self::LISTED;
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_kind_is_found_by_its_name_and_is_in_its_family() {
        assert!(Kind::all().all(|kind| Kind::from_name(kind.name()) == Some(kind)));
        let kinds = [Kind::Sacrifice, Kind::Castling, Kind::Space, Kind::Trade, Kind::FiftyMoves];
        assert_eq!(kinds.map(Kind::family), Family::ALL);
        assert_eq!(Kind::Tactic(Motif::Fork).family(), Family::Tactics);
    }
}
