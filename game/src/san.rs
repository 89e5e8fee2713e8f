//! Algebraic notation: written strictly, read as people type it.

mod language;
mod pattern;

pub(crate) use language::{ENGLISH, Language, OTHER_LANGUAGES, Usage};
pub use pattern::Pattern;
pub(crate) use pattern::plain;

use crate::order::sort_few;
use whiteout_core::{Move, PieceKind, Position, Square, Wing};

/// `mv` in standard algebraic notation.
pub fn write(position: &Position, mv: Move) -> String {
    let mut text = match mv.castling_wing() {
        Some(Wing::King) => "O-O".into(),
        Some(Wing::Queen) => "O-O-O".into(),
        None => format!("{}{}{}", origin(position, mv), if mv.is_capture() { "x" } else { "" }, mv.to()),
    };
    text.extend(mv.promotion().into_iter().flat_map(|kind| ['=', kind.letter()]));
    let next = position.after(mv);
    if next.in_check() {
        text.push(if next.is_checkmate() { '#' } else { '+' });
    }
    text
}

/// `12.` or `12...`, for the move about to be played.
pub fn number(position: &Position) -> String {
    format!("{}{}", position.fullmove_number(), position.side_to_move().pick(".", "..."))
}

/// A line of legal moves with its numbers, such as `12... Nf6 13. e5`.
pub fn write_line(start: &Position, moves: &[Move]) -> String {
    let (mut position, mut words) = (*start, Vec::new());
    for &mv in moves {
        if position.side_to_move().pick(true, words.is_empty()) {
            words.push(number(&position));
        }
        words.push(write(&position, mv));
        position = position.after(mv);
    }
    words.join(" ")
}

/// The kind of piece that a legal move moves.
pub fn mover(position: &Position, mv: Move) -> PieceKind {
    position.piece_at(mv.from()).map_or(PieceKind::Pawn, |piece| piece.kind())
}

/// The piece letter, and as much of its square as tells it from its rivals.
fn origin(position: &Position, mv: Move) -> String {
    let (kind, from) = (mover(position, mv), mv.from());
    if kind == PieceKind::Pawn {
        return mv.is_capture().then(|| from.file_letter()).into_iter().collect();
    }
    let is_rival =
        |other: &Move| other.to() == mv.to() && other.from() != from && mover(position, *other) == kind;
    let rivals: Vec<Square> = position.legal_moves().into_iter().filter(is_rival).map(Move::from).collect();
    let square = from.to_string();
    let shown = match (
        rivals.iter().any(|rival| rival.file() == from.file()),
        rivals.iter().any(|rival| rival.rank() == from.rank()),
    ) {
        _ if rivals.is_empty() => "",
        (false, _) => &square[..1],
        (true, false) => &square[1..],
        (true, true) => &square,
    };
    format!("{}{shown}", kind.letter())
}

/// Why a text gives no move.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SanError {
    #[error("is not a move")]
    Unreadable,
    #[error("is not legal here")]
    Illegal,
    #[error("is ambiguous: it could be {}", .0.join(" or "))]
    Ambiguous(Vec<String>),
}

/// Reads a move in any usual spelling.
pub fn read(position: &Position, text: &str) -> Result<Move, SanError> {
    Pattern::parse(text).ok_or(SanError::Unreadable)?.resolve(position)
}

/// Reads a move that a player has typed, or says what is wrong and what would do.
pub fn read_typed(position: &Position, text: &str) -> Result<Move, String> {
    let numbered = text.trim().split_once('.').filter(|(number, _)| number.parse::<u32>().is_ok());
    let text = numbered.map_or(text, |(_, rest)| rest).trim().trim_start_matches(['.', ' ']);
    // Typing `nf3` saves a key, but `bxc3` is a pawn's move if a pawn can make it.
    let mut letters = text.chars();
    let capitalised: String =
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect();
    let error = match read(position, text) {
        Ok(mv) => return Ok(mv),
        Err(error @ SanError::Ambiguous(_)) => error,
        Err(error) => match read(position, &capitalised) {
            Ok(mv) if text.starts_with(['n', 'b', 'r', 'q', 'k', 'o']) => return Ok(mv),
            _ => error,
        },
    };
    let near =
        options(position, if text.starts_with(['n', 'r', 'q', 'k', 'o']) { &capitalised } else { text });
    let advice = match error {
        SanError::Unreadable => " Moves look like e4, Nf3, g1f3 or O-O.".into(),
        SanError::Illegal if position.in_check() => {
            format!(" You are in check: try {}.", options(position, "").join(", "))
        }
        SanError::Illegal if !near.is_empty() => format!(" Did you mean {}?", near.join(", ")),
        _ => String::new(),
    };
    Err(format!("{} {error}.{advice}", text.chars().take(20).collect::<String>()))
}

/// The legal moves that begin with the same letter as `text`, in order; all if it is empty.
pub fn options(position: &Position, text: &str) -> Vec<String> {
    let mut moves: Vec<String> = position.legal_moves().into_iter().map(|mv| write(position, mv)).collect();
    moves.retain(|written| text.chars().next().is_none_or(|first| written.starts_with(first)));
    sort_few(&mut moves, String::clone);
    moves
}

/// The move that led to `after`, in words for a screen reader: "White knight g1 to f3".
pub fn spoken(after: &Position, mv: Move) -> String {
    let arrived = after.piece_at(mv.landing()).filter(|_| mv.promotion().is_none());
    let piece = arrived.map_or(PieceKind::Pawn, |piece| piece.kind()).name();
    let action = match mv.castling_wing() {
        Some(wing) => format!("castles {}", if wing == Wing::King { "kingside" } else { "queenside" }),
        None => format!("{piece} {} {} {}", mv.from(), if mv.is_capture() { "takes" } else { "to" }, mv.to()),
    };
    let promotion = mv.promotion().map(|kind| format!(", promotes to {}", kind.name())).unwrap_or_default();
    let check = if after.is_checkmate() {
        ", checkmate"
    } else if after.in_check() {
        ", check"
    } else {
        ""
    };
    format!("{} {action}{promotion}{check}", !after.side_to_move())
}
