//! Algebraic notation: written strictly, read as people type it.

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
    let man = arrived.map_or(PieceKind::Pawn, |piece| piece.kind()).name();
    let action = match mv.castling_wing() {
        Some(wing) => format!("castles {}", if wing == Wing::King { "kingside" } else { "queenside" }),
        None => format!("{man} {} {} {}", mv.from(), if mv.is_capture() { "takes" } else { "to" }, mv.to()),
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

/// What a written move says, before it is looked for in a position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pattern {
    castle: Option<Wing>,
    /// `None` for a pawn, or for any piece if both squares are given.
    kind: Option<PieceKind>,
    from: (Option<u8>, Option<u8>),
    to: (u8, Option<u8>),
    promotion: Option<PieceKind>,
}

/// Replaces the characters that typesetting and other alphabets put in place of ASCII ones.
pub(crate) fn plain(letter: char) -> char {
    match letter {
        '\u{2010}'..='\u{2015}' | '\u{2212}' => '-',
        '×' | 'х' => 'x',
        'О' | 'Ο' => 'O',
        '†' => '+',
        '‡' => '#',
        '♔'..='♟' => char::from(b"KQRBNP"[(letter as usize - '♔' as usize) % 6]),
        other => other,
    }
}

/// English and German letters; no letter means different pieces in the two.
fn piece_of(letter: u8) -> Option<PieceKind> {
    let english = b"SLTD"
        .iter()
        .position(|&german| german == letter.to_ascii_uppercase())
        .map_or(letter, |at| b"NBRQ"[at]);
    PieceKind::from_letter(english.into())
}

impl Pattern {
    /// `None` if `text` is not shaped like a move. Capture and check marks are not relied on.
    pub fn parse(text: &str) -> Option<Self> {
        // With a mark in front, `Xc6` would pass for the pawn move c6.
        if text.len() > 32 || text.trim_start().starts_with(|first| "-xX:=/()".contains(plain(first))) {
            return None;
        }
        let text: String = text
            .trim()
            .chars()
            .filter(|letter| !matches!(letter, '\u{fe0e}' | '\u{fe0f}'))
            .map(plain)
            .collect();
        let marks = ['+', '#', '!', '?', ' '];
        let text = text.trim_end_matches(marks);
        let text = ["(e.p.)", "e.p.", "e.p", "ep.", "ep"]
            .iter()
            .find_map(|mark| text.strip_suffix(mark))
            .unwrap_or(text);
        let letters: Vec<u8> =
            text.trim_end_matches(marks).bytes().filter(|byte| !b"-xX:=/()".contains(byte)).collect();
        if letters.iter().all(|letter| b"Oo0".contains(letter)) {
            let wing = [Wing::King, Wing::Queen].get(letters.len().checked_sub(2)?)?;
            return Some(Self { castle: Some(*wing), ..Self::default() });
        }
        Self::from_letters(&letters, text.contains(['x', ':']))
    }

    fn from_letters(mut letters: &[u8], takes: bool) -> Option<Self> {
        let mut pattern = Self::default();
        if let [.., b'1' | b'8', promotion] = *letters {
            let kind = piece_of(promotion).filter(|kind| !matches!(kind, PieceKind::Pawn | PieceKind::King));
            if kind.is_some() {
                (pattern.promotion, letters) = (kind, &letters[..letters.len() - 1]);
            }
        }
        // B and D are files in capitals such as `B4` and `D2D4`; b is a bishop if no pawn could be meant.
        let starts_with_file = match *letters {
            [b'B' | b'D', b'1'..=b'8'] | [b'B' | b'D', _, b'A'..=b'H', _] => true,
            [b'b', file, _] => matches!(file, b'a' | b'c'),
            [b'b', b'a'..=b'h', _, _, ..] => false,
            [first, ..] => matches!(first, b'a'..=b'h' | b'A' | b'C' | b'E'..=b'H'),
            [] => return None,
        };
        if !starts_with_file {
            (pattern.kind, letters) = (Some(piece_of(letters[0])?), &letters[1..]);
        }
        // `Cf3` and `Fc4` are pieces in other languages, not pawn captures.
        if starts_with_file && matches!(letters, [b'A'..=b'H', b'a'..=b'h', ..]) {
            return None;
        }
        let file = |letter: u8| letter.to_ascii_lowercase().checked_sub(b'a').filter(|&file| file < 8);
        let rank = |digit: u8| digit.checked_sub(b'1').filter(|&rank| rank < 8);
        (pattern.from, pattern.to) = match *letters {
            [a @ b'a'..=b'h', b @ b'a'..=b'h'] if pattern.kind.is_none() && a.abs_diff(b) == 1 => {
                ((file(a), None), (file(b)?, None))
            }
            [.., to_file, to_rank] => {
                let from = match letters[..letters.len() - 2] {
                    [] => (None, None),
                    [one] => Some((file(one), rank(one))).filter(|&from| from != (None, None))?,
                    [from_file, from_rank] => (Some(file(from_file)?), Some(rank(from_rank)?)),
                    _ => return None,
                };
                (from, (file(to_file)?, Some(rank(to_rank)?)))
            }
            _ => return None,
        };
        // A pawn move that names no other file goes straight ahead.
        if pattern.kind.is_none_or(|kind| kind == PieceKind::Pawn) && pattern.from == (None, None) && !takes {
            pattern.from.0 = Some(pattern.to.0);
        }
        Some(pattern)
    }

    /// The one legal move that fits.
    pub fn resolve(&self, position: &Position) -> Result<Move, SanError> {
        let legal = position.legal_moves();
        let mut fitting: Vec<Move> = legal.iter().copied().filter(|&mv| self.fits(position, mv)).collect();
        // In Chess960 a king's step and castling can end on one square; the plain spelling is the step.
        if fitting.len() > 1 && self.castle.is_none() {
            fitting.retain(|mv| mv.castling_wing().is_none());
        }
        match fitting[..] {
            [] => Err(SanError::Illegal),
            [mv] => Ok(mv),
            _ => Err(SanError::Ambiguous(fitting.iter().map(|&mv| write(position, mv)).collect())),
        }
    }

    fn fits(&self, position: &Position, mv: Move) -> bool {
        if self.castle.is_some() {
            return mv.castling_wing() == self.castle;
        }
        let is_target =
            |square: Square| square.file() == self.to.0 && self.to.1.is_none_or(|rank| rank == square.rank());
        let both_squares = self.from.0.is_some() && self.from.1.is_some();
        (is_target(mv.to()) || is_target(mv.landing()))
            && (both_squares || mv.castling_wing().is_none())
            && self.from.0.is_none_or(|file| file == mv.from().file())
            && self.from.1.is_none_or(|rank| rank == mv.from().rank())
            && self
                .kind
                .or((!both_squares).then_some(PieceKind::Pawn))
                .is_none_or(|kind| kind == mover(position, mv))
            && self.promotion.is_none_or(|kind| mv.promotion() == Some(kind))
    }
}
