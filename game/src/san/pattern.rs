//! What a written move says, and the legal move that it means.

use super::language::{ENGLISH, KR, Language, OTHER_LANGUAGES, TYPED};
use super::{SanError, mover, write};
use whiteout_core::{Move, PieceKind, Position, Square, Wing};

/// The longest move, without its signs, is a piece, two squares and a promotion.
const MAX_LETTERS: usize = 6;
const MAX_BYTES: usize = 32;

/// A written move, before it is looked for in a position.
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
        '\0'..='\x7f' => letter,
        '\u{2010}'..='\u{2015}' | '\u{2212}' => '-',
        '†' => '+',
        '‡' => '#',
        // Cyrillic letters that look like Latin ones, and the Greek files.
        '×' | 'х' | 'Х' => 'x',
        'О' | 'Ο' => 'O',
        'а' => 'a',
        'с' => 'c',
        'е' => 'e',
        'А' => 'A',
        'Е' => 'E',
        'α'..='θ' => char::from(b'a' + (letter as u32 - 'α' as u32) as u8),
        other => other,
    }
}

/// The letters and digits of a move, without the signs around and between them.
struct Spelling {
    letters: [char; MAX_LETTERS],
    len: usize,
    takes: bool,
}

impl Spelling {
    fn of(text: &str) -> Option<Self> {
        let is_sign = |letter| matches!(letter, '-' | 'x' | 'X' | ':' | '=' | '/' | '(' | ')');
        let is_mark = |letter| matches!(plain(letter), '+' | '#' | '!' | '?' | ' ');
        // With a sign in front, `Xc6` would pass for the pawn move c6.
        if text.len() > MAX_BYTES || text.trim_start().starts_with(|first| is_sign(plain(first))) {
            return None;
        }
        let text = text.trim().trim_end_matches(is_mark);
        let en_passant =
            ["(e.p.)", "e.p.", "e.p", "ep.", "ep"].iter().find_map(|mark| text.strip_suffix(mark));
        let mut spelling = Self { letters: ['\0'; MAX_LETTERS], len: 0, takes: false };
        for letter in en_passant.unwrap_or(text).trim_end_matches(is_mark).chars().map(plain) {
            match (spelling.letters(), letter) {
                (_, '\u{fe0e}' | '\u{fe0f}') => {}
                (_, sign) if is_sign(sign) => spelling.takes |= matches!(sign, 'x' | ':'),
                (['К' | 'K' | 'к'], 'р' | 'p' | 'Р') => spelling.letters[0] = KR,
                _ => {
                    *spelling.letters.get_mut(spelling.len)? = letter;
                    spelling.len += 1;
                }
            }
        }
        Some(spelling)
    }

    fn letters(&self) -> &[char] {
        &self.letters[..self.len]
    }
}

impl Pattern {
    /// `None` if `text` is not shaped like a move. Capture and check marks are not relied on.
    pub fn parse(text: &str) -> Option<Self> {
        Self::parse_in(text, &TYPED)
    }

    /// Like [`Self::parse`], with the piece letters of `language`.
    pub(crate) fn parse_in(text: &str, language: &Language) -> Option<Self> {
        Self::of(&Spelling::of(text)?, language)
    }

    /// Whether `text` is shaped like a move in some language.
    pub(crate) fn is_move(text: &str) -> bool {
        Spelling::of(text).is_some_and(|spelling| {
            let reads = |language| Self::of(&spelling, language).is_some();
            reads(&TYPED)
                || (text.contains(|digit| matches!(digit, '1'..='8')) && OTHER_LANGUAGES.iter().any(reads))
        })
    }

    fn of(spelling: &Spelling, language: &Language) -> Option<Self> {
        let (mut letters, mut pattern) = (spelling.letters(), Self::default());
        if letters.iter().all(|letter| matches!(letter, 'O' | 'o' | '0' | 'о')) {
            let wing = [Wing::King, Wing::Queen].get(letters.len().checked_sub(2)?)?;
            return Some(Self { castle: Some(*wing), ..pattern });
        }
        if let [ref rest @ .., '1' | '8', letter] = *letters {
            // Programs that translate the moves often leave the promotion in English.
            let promotes = |kind: &PieceKind| !matches!(kind, PieceKind::Pawn | PieceKind::King);
            pattern.promotion =
                language.piece(letter).filter(promotes).or(ENGLISH.piece(letter).filter(promotes));
            letters = &letters[..rest.len() + if pattern.promotion.is_some() { 1 } else { 2 }];
        }
        let starts_with_file = match *letters {
            // In capitals such as `B4` and `D2D4`, the first letter is no piece.
            ['A'..='H', '1'..='8'] | ['A'..='H', '1'..='8', 'A'..='H', _] => true,
            // `Cf3` is a knight's move or none, and never a pawn's capture.
            ['A'..='H', 'a'..='h', ..] => false,
            [first @ 'A'..='H', ..] => language.piece(first).is_none(),
            // A small b is a bishop if no pawn could be meant.
            ['b', file, _] => matches!(file, 'a' | 'c'),
            ['b', 'a'..='h', _, _, ..] => false,
            [first, ..] => matches!(first, 'a'..='h'),
            [] => return None,
        };
        if !starts_with_file {
            (pattern.kind, letters) = (Some(language.piece(letters[0])?), &letters[1..]);
        }
        let file = |letter: char| "abcdefgh".find(letter.to_ascii_lowercase()).map(|file| file as u8);
        let rank = |digit: char| "12345678".find(digit).map(|rank| rank as u8);
        (pattern.from, pattern.to) = match *letters {
            [a @ 'a'..='h', b @ 'a'..='h'] if pattern.kind.is_none() && (a as u8).abs_diff(b as u8) == 1 => {
                ((file(a), None), (file(b)?, None))
            }
            [ref origin @ .., to_file, to_rank] => {
                let from = match *origin {
                    [] => (None, None),
                    [one] => Some((file(one), rank(one))).filter(|&from| from != (None, None))?,
                    [from_file, from_rank] => (Some(file(from_file)?), Some(rank(from_rank)?)),
                    _ => return None,
                };
                (from, (file(to_file)?, Some(rank(to_rank)?)))
            }
            _ => return None,
        };
        let may_be_pawn = pattern.kind.is_none_or(|kind| kind == PieceKind::Pawn);
        // A pawn move that names no other file goes straight ahead.
        if may_be_pawn && pattern.from == (None, None) && !spelling.takes {
            pattern.from.0 = Some(pattern.to.0);
        }
        (may_be_pawn || pattern.promotion.is_none()).then_some(pattern)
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

    /// Where it takes a king of `position`, if it is written as a king's move, legal or not.
    pub(crate) fn king_target(&self, position: &Position) -> Option<Square> {
        let origin = self.from.0.zip(self.from.1).map(|(file, rank)| Square::new(file, rank));
        let kind = self.kind.or_else(|| Some(position.piece_at(origin?)?.kind()))?;
        (kind == PieceKind::King).then_some(Square::new(self.to.0, self.to.1?))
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
