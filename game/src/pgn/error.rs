//! What can be wrong with an input or a game, and what is merely odd.

use super::{MAX_BYTES, MAX_GAME_BYTES, MAX_MOVES, MAX_NESTING, MAX_TAG_BYTES, MAX_TAGS, MAX_TOKENS};
use crate::san::SanError;
use whiteout_core::{Color, FenError};

/// An input that cannot hold games at all.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum InputError {
    #[error("it is larger than the limit of {} MB", MAX_BYTES >> 20)]
    TooLarge,
    #[error("it is a {0} archive: unpack it first")]
    Compressed(&'static str),
    #[error("it is not a text file in a known encoding: save the games as PGN, in UTF-8")]
    Binary,
}

/// Why one game was refused, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {reason}")]
pub struct GameError {
    pub line: usize,
    pub reason: Fault,
}

/// Why a game was refused. Moves are quoted with their numbers, as in `2... Nc6`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    #[error("{written}{} {problem}", if *.in_variation { ", in a variation," } else { "" })]
    Move { written: String, in_variation: bool, problem: SanError },
    #[error("{0} is not a move. If its first letter looks wrong, save the file as UTF-8")]
    StrangeLetter(String),
    #[error("{mover}'s move is missing before {written}")]
    MissingMove { mover: Color, written: String },
    #[error("the moves begin at move {0}, with no FEN tag to start from")]
    LateStart(u32),
    #[error(
        "the language of the piece letters is ambiguous: {written} is one move in {} and another in {}. \
         Write the game with the English letters",
        .languages[0], .languages[1]
    )]
    AmbiguousLanguage { written: String, languages: [&'static str; 2] },
    #[error("a comment opened with '{{' is never closed")]
    UnclosedComment,
    #[error("a variation opened with '(' is never closed")]
    UnclosedVariation,
    #[error("a ')' closes no variation")]
    StrayParenthesis,
    #[error("a variation comes before any move")]
    EarlyVariation,
    #[error("the FEN '{fen}' is invalid: {error}")]
    Fen { fen: String, error: FenError },
    #[error("the variant {0} is not supported, only standard chess and Chess960")]
    Variant(String),
    #[error("variations are nested deeper than the limit of {MAX_NESTING}")]
    TooDeep,
    #[error("the game has more than the limit of {MAX_MOVES} moves")]
    TooManyMoves,
    #[error("the game has more than the limit of {MAX_TOKENS} moves, numbers and annotations")]
    TooManyTokens,
    #[error("the game has more than the limit of {MAX_TAGS} tags")]
    TooManyTags,
    #[error("a tag is longer than the limit of {MAX_TAG_BYTES} bytes")]
    TagTooLong,
    #[error("no game ends within the limit of {} MB, so the rest was not read", MAX_GAME_BYTES >> 20)]
    TooLong,
}

/// A fault, and its offset in the text.
pub(super) type Placed = (usize, Fault);

/// Something that the reader of an accepted game should know.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Warning {
    #[error(
        "the game is kept up to the illegal move {0}: electronic boards record such moves when the kings \
         are moved to show the result"
    )]
    KingsCentred(String),
    #[error("the Result tag says {tag}, but the moves end with {marker}; the result is taken as {taken}")]
    ResultsDiffer { tag: String, marker: String, taken: &'static str },
    #[error("the result is given as {given}, but the moves end with '{remark}'")]
    RemarkDiffers { given: &'static str, remark: String },
    #[error("the result is given as {given}, but the last position is {ending}")]
    ResultAgainstBoard { given: &'static str, ending: &'static str },
    #[error("the moves are not legal in English, so their piece letters are read as {0}")]
    NotEnglish(&'static str),
    #[error("the piece letters are read as {taken}; in {other} they give a different game")]
    OtherLanguage { taken: &'static str, other: &'static str },
    #[error("the move numbers jump from {0} to {1}, so moves may be missing")]
    NumbersJump(u32, u32),
}

/// Shortens text from a file before it is quoted in a message.
pub(super) fn excerpt(text: &str) -> String {
    text.chars().take(100).filter(|letter| !letter.is_control()).collect()
}
