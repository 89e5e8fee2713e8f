//! Words for single moves, pieces and scores.

use crate::chances::win_percent_of;
use crate::coach::board::kind_at;
use crate::coach::facts::Fact;
use crate::coach::{Line, Part, Text, say};
use crate::san;
use std::ops::Range;
use whiteout_core::{PieceKind, Position, Score, Square, Wing};

/// The move at `ply`, if there is one.
pub(in crate::coach) fn move_at(line: &Line, ply: usize) -> Text {
    let part = |&mv| Part::Move { san: san::write(&line.at(ply), mv), line: line.cut(ply + 1) };
    line.moves.get(ply).map(part).map(Text::from).unwrap_or_default()
}

pub(super) fn moves(line: &Line, plies: Range<usize>) -> Text {
    Text::join(plies.map(|ply| move_at(line, ply)), " ")
}

/// "the rook on a8", or "the king".
pub(super) fn piece(position: &Position, square: Square) -> Text {
    match kind_at(position, square) {
        Some(PieceKind::King) => say!("the king"),
        Some(kind) => say!("the {} on {}", kind, square),
        None => square.into(),
    }
}

/// What a move does that leaves these two under attack in `position`.
pub(super) fn two_attacks(position: &Position, [first, second]: [Square; 2]) -> Text {
    if position.in_check() {
        say!("attacks {} with check", piece(position, second))
    } else {
        say!("puts both {} and {} under attack", piece(position, first), piece(position, second))
    }
}

/// Two to eight in words.
pub(super) fn number(count: usize) -> &'static str {
    ["no", "one", "two", "three", "four", "five", "six", "seven", "eight"].get(count).unwrap_or(&"many")
}

/// What follows the name of the side with this score.
pub(super) fn standing(score: Score) -> &'static str {
    match (score, win_percent_of(score)) {
        (Score::Mate(1..), _) => "has a forced mate",
        (Score::Mate(_), _) => "gets mated",
        (_, 85.0..) => "is winning",
        (_, 67.0..) => "is clearly better",
        (_, 56.0..) => "is a little better",
        (_, 44.0..) => "has a level game",
        (_, 33.0..) => "is a little worse",
        (_, 15.0..) => "is clearly worse",
        _ => "is losing",
    }
}

/// A clause for the first two `facts`.
pub(in crate::coach) fn facts(facts: &[Fact]) -> Text {
    Text::join(facts.iter().take(2).copied().map(fact), " and ")
}

pub(super) fn fact(fact: Fact) -> Text {
    match fact {
        Fact::Mates => say!("is checkmate"),
        Fact::Stalemates => say!("is stalemate"),
        Fact::Castles(Wing::King) => say!("castles kingside"),
        Fact::Castles(Wing::Queen) => say!("castles queenside"),
        Fact::Promotes(kind) => say!("promotes to a {}", kind),
        Fact::Recaptures(square) => say!("takes back on {}", square),
        Fact::Takes(kind, square) => say!("takes the {} on {}", kind, square),
        Fact::BlocksCheck => say!("blocks the check"),
        Fact::EscapesCheck => say!("steps out of check"),
        Fact::Checks => say!("gives check"),
        Fact::StopsMate(square) => say!("stops the threat of mate on {}", square),
        Fact::ThreatensMate(square) => say!("threatens mate on {}", square),
        Fact::Rescues(kind) => say!("moves the attacked {} away", kind),
        Fact::Develops(kind) => say!("develops the {}", kind),
        Fact::MakesPassedPawn(square) => say!("makes a passed pawn on {}", square),
        Fact::PushesPassedPawn => say!("pushes the passed pawn"),
        Fact::TakesFile { file, open: true } => say!("puts the rook on the open {}-file", file.to_string()),
        Fact::TakesFile { file, .. } => say!("puts the rook on the half-open {}-file", file.to_string()),
        Fact::ReachesSeventh => say!("brings the rook to the seventh rank"),
        Fact::Attacks(kind, square) => say!("attacks the {} on {}", kind, square),
        Fact::Defends(kind, square) => say!("defends the {} on {}", kind, square),
        Fact::TakesCentre => say!("puts a pawn in the centre"),
        Fact::Challenges(square) => say!("challenges the pawn on {}", square),
        Fact::FreesBishop(square) => say!("makes way for the bishop on {}", square),
        Fact::GivesKingRoom => say!("gives the king a flight square"),
        Fact::CentralisesKing => say!("brings the king nearer to the centre"),
        Fact::Moves(PieceKind::Pawn, square) => say!("advances a pawn to {}", square),
        Fact::Moves(kind, square) => say!("brings the {} to {}", kind, square),
    }
}
