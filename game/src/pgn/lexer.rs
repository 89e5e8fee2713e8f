//! The tokens of movetext.

use super::tags;
use crate::san::{Pattern, plain};
use crate::tree::Outcome;
use whiteout_core::Color;

/// Longest first where one begins another.
const GLYPHS: [(&str, u8); 38] = [
    ("!!", 3),
    ("??", 4),
    ("!?", 5),
    ("?!", 6),
    ("!", 1),
    ("?", 2),
    ("‼", 3),
    ("⁇", 4),
    ("⁉", 5),
    ("⁈", 6),
    ("□", 7),
    ("+/-", 16),
    ("-/+", 17),
    ("+/=", 14),
    ("=/+", 15),
    ("=/∞", 44),
    ("+--", 20),
    ("--+", 21),
    ("+-", 18),
    ("-+", 19),
    ("+=", 14),
    ("=+", 15),
    ("=", 10),
    ("∞", 13),
    ("~", 13),
    ("⩲", 14),
    ("⩱", 15),
    ("±", 16),
    ("∓", 17),
    ("⨀", 22),
    ("⟳", 32),
    ("↑", 36),
    ("→", 40),
    ("⇆", 132),
    ("⊕", 138),
    ("∆", 140),
    ("Δ", 140),
    ("⌓", 142),
];
const NULL_MOVES: [&str; 8] = ["--", "Z0", "z0", "0000", "@@@@", "null", "pass", "<>"];
/// Marks that may stand apart from their move, and the wrapping of forum posts.
const FILLERS: [&str; 12] = ["e.p.", "e.p", "ep", "+", "++", "#", "N", "TN", "D", "```", "```pgn", "\""];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Token<'a> {
    Tag,
    Comment(&'a str),
    UnclosedComment,
    Open,
    Close,
    Number {
        value: u32,
        black: bool,
    },
    Glyph(u8),
    Move(Pattern, &'a str),
    Null,
    Outcome(Outcome),
    /// Anything else.
    Word(&'a str),
    End,
}

/// At most `len` bytes of `text`.
pub(super) fn prefix(text: &str, len: usize) -> &str {
    &text[..(0..=len.min(text.len())).rfind(|&end| text.is_char_boundary(end)).unwrap_or(0)]
}

pub(super) fn first_line(text: &str) -> &str {
    text.split('\n').next().unwrap_or_default()
}

/// The length in `text` of `pattern`, if `text` begins with it. A space in it stands for any or none.
fn match_loosely(text: &str, pattern: &str) -> Option<usize> {
    let rest = pattern.chars().try_fold(text, |rest, wanted| match wanted {
        ' ' => Some(rest.trim_start_matches(|letter: char| letter.is_whitespace() && letter != '\n')),
        '-' => rest.strip_prefix(|letter| matches!(plain(letter), '-' | ':')),
        '0' => rest.strip_prefix(|letter| matches!(plain(letter), '0' | 'O' | 'o')),
        _ => rest.strip_prefix(wanted),
    })?;
    (!rest.starts_with(|next: char| next.is_alphanumeric() || matches!(plain(next), '-' | ':')))
        .then_some(text.len() - rest.len())
}

/// The result at the start of `text`, and its length.
pub(super) fn outcome(text: &str) -> Option<(Outcome, usize)> {
    const DRAWS: [&str; 8] = ["1/2 - 1/2", "½ - ½", "0.5 - 0.5", "0,5 - 0,5", "1⁄2 - 1⁄2", "=-=", "1/2", "½"];
    let decisive = [
        ("1 - 0", Outcome::Win(Color::White)),
        ("0 - 1", Outcome::Win(Color::Black)),
        ("*", Outcome::Unknown),
    ];
    let mut spellings = decisive.into_iter().chain(DRAWS.map(|spelling| (spelling, Outcome::Draw)));
    spellings.find_map(|(spelling, outcome)| Some((outcome, match_loosely(text, spelling)?)))
}

#[derive(Clone)]
pub(super) struct Lexer<'a> {
    pub text: &'a str,
    /// Where the next token is looked for, and where the last one began.
    pub at: usize,
    pub token_start: usize,
    /// The first `}` at or after `at`, remembered so that unclosed comments cost linear time.
    next_brace: usize,
}

impl<'a> Lexer<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, at: 0, token_start: 0, next_brace: text.find('}').unwrap_or(text.len()) }
    }

    pub fn peek(&self) -> Token<'a> {
        self.clone().next()
    }

    /// Makes the last token the next one again.
    pub fn put_back(&mut self) {
        self.at = self.token_start;
    }

    /// Whether the last token was the first on its line, quote marks of mail aside.
    pub fn began_line(&self) -> bool {
        let before = self.text[..self.token_start]
            .trim_end_matches(|letter: char| letter != '\n' && (letter.is_whitespace() || letter == '>'));
        before.is_empty() || before.ends_with('\n')
    }

    pub fn next(&mut self) -> Token<'a> {
        loop {
            let rest = self.text[self.at..].trim_start_matches(|letter: char| {
                letter.is_whitespace() || matches!(letter, ',' | '>' | '|')
            });
            self.token_start = self.text.len() - rest.len();
            let (token, len) = self.scan(rest);
            self.at = self.token_start + len;
            if let Some(token) = token {
                return token;
            }
        }
    }

    /// The token at the start of `rest`, or none for something to skip, and its length.
    fn scan(&mut self, rest: &'a str) -> (Option<Token<'a>>, usize) {
        let Some(first) = rest.chars().next() else { return (Some(Token::End), 0) };
        let skipped = ["[pgn]", "[/pgn]", "[PGN]", "[/PGN]", "(e.p.)", "(ep)", "(=)", "(+)"]
            .iter()
            .find(|text| rest.starts_with(**text));
        let (token, len) = match first {
            '[' | '(' if skipped.is_some() => return (None, skipped.map_or(1, |text| text.len())),
            '%' if self.began_line() => return (None, first_line(rest).len()),
            '.' | '…' => return (None, first.len_utf8()),
            ';' => (Token::Comment(&first_line(rest)[1..]), first_line(rest).len()),
            '{' => self.comment(rest),
            '(' => (Token::Open, 1),
            ')' => (Token::Close, 1),
            '[' => match (tags::read(rest), prefix(rest, 200).find(']')) {
                (Some((_, len)), _) => (Token::Tag, len),
                (None, Some(end)) if rest.starts_with("[%") => (Token::Comment(&rest[..=end]), end + 1),
                _ => (Token::Word(&rest[..1 + word_len(&rest[1..])]), 1 + word_len(&rest[1..])),
            },
            '$' => {
                let word = &rest[..1 + digits_len(&rest[1..])];
                (word[1..].parse().map_or(Token::Word(word), Token::Glyph), word.len())
            }
            _ => return scan_word(rest, first),
        };
        (Some(token), len)
    }

    fn comment(&mut self, rest: &'a str) -> (Token<'a>, usize) {
        if self.next_brace < self.token_start {
            self.next_brace = self.token_start + rest.find('}').unwrap_or(rest.len());
        }
        let body = &rest[1..self.next_brace - self.token_start];
        // A closing brace that comes after another game's tags and an opening brace is that game's.
        let before_inner = || body.find('{').map(|inner| &body[..inner]);
        let spans_games =
            || before_inner().is_some_and(|part| part.lines().any(|line| tags::read(line).is_some()));
        if self.next_brace == self.text.len() || spans_games() {
            (Token::UnclosedComment, 1)
        } else {
            (Token::Comment(body), body.len() + 2)
        }
    }
}

fn digits_len(text: &str) -> usize {
    text.bytes().take_while(u8::is_ascii_digit).count()
}

fn word_len(text: &str) -> usize {
    text.find(|letter: char| letter.is_whitespace() || "{}();,$[|".contains(letter)).unwrap_or(text.len())
}

fn scan_word(rest: &str, first: char) -> (Option<Token<'_>>, usize) {
    if !first.is_ascii_alphabetic() || matches!(first, 'O' | 'o') {
        if let Some((outcome, len)) = outcome(rest) {
            return (Some(Token::Outcome(outcome)), len);
        }
        let spaced_castling =
            ["0 - 0 - 0", "0 - 0"].iter().find_map(|spelling| match_loosely(rest, spelling));
        if let Some(text) = spaced_castling.map(|len| &rest[..len]).filter(|text| text.contains(' ')) {
            return (
                Pattern::parse(&text.replace(' ', "")).map(|pattern| Token::Move(pattern, text)),
                text.len(),
            );
        }
    }
    if matches!(first, '1'..='9') {
        return number(rest);
    }
    let word = &rest[..word_len(prefix(rest, 256)).max(first.len_utf8())];
    if let Some(len) = move_len(rest, word) {
        return (Pattern::parse(&rest[..len]).map(|pattern| Token::Move(pattern, &rest[..len])), len);
    }
    let ascii: String = word.chars().map(plain).collect();
    if NULL_MOVES.contains(&ascii.trim_end_matches(['!', '?'])) || word == "—" {
        return (Some(Token::Null), word.len());
    }
    if FILLERS.contains(&word) || (ascii.len() >= 3 && ascii.chars().all(|letter| "-=_".contains(letter))) {
        return (None, word.len());
    }
    match GLYPHS.iter().find(|(sign, _)| ascii.starts_with(sign)) {
        Some((sign, glyph)) => {
            (Some(Token::Glyph(*glyph)), word.chars().take(sign.chars().count()).map(char::len_utf8).sum())
        }
        None if matches!(first, '+' | '#') => (None, 1),
        None => {
            // As in `Moves:1.e4`.
            let word = word.split_inclusive(':').next().filter(|label| label.len() > 4).unwrap_or(word);
            (Some(Token::Word(word)), word.len())
        }
    }
}

/// How much of `word` is a move; signs glued to it are tokens of their own.
fn move_len(rest: &str, word: &str) -> Option<usize> {
    let bracketed_promotion =
        matches!(rest.as_bytes()[word.len()..], [b'(', letter, b')', ..] if letter.is_ascii_alphabetic());
    if bracketed_promotion && Pattern::parse(&rest[..word.len() + 3]).is_some() {
        return Some(word.len() + 3);
    }
    let is_sign = |letter: char| {
        "+#!?*\"".contains(letter)
            || (!letter.is_ascii()
                && !plain(letter).is_ascii()
                && !letter.is_alphabetic()
                && letter < '\u{fe00}')
    };
    let core = &word[..word.find(is_sign).unwrap_or(word.len())];
    let core = core.trim_end_matches(|letter| matches!(plain(letter), '=' | '-' | '/' | '.'));
    Pattern::parse(core)?;
    // Keep a check mark with its move, unless it begins an evaluation sign.
    let mark = matches!(word.as_bytes()[core.len()..], [b'+' | b'#'] | [b'+' | b'#', b'!' | b'?', ..]);
    Some(core.len() + usize::from(mark))
}

fn number(rest: &str) -> (Option<Token<'_>>, usize) {
    let digits = digits_len(rest);
    let after = rest[digits..]
        .trim_start_matches(|letter: char| matches!(letter, '.' | '…') || letter.is_whitespace());
    let dots = &rest[digits..rest.len() - after.len()];
    let black = dots.contains('…') || dots.matches('.').count() >= 2;
    let word = &rest[..word_len(prefix(rest, 256))];
    let glued = dots.is_empty()
        && !after.is_empty()
        && !after.starts_with([')', '{'])
        && Pattern::parse(&word[digits.min(word.len())..]).is_none();
    match rest[..digits].parse() {
        Ok(value) if !glued => (Some(Token::Number { value, black }), digits + dots.len()),
        _ => (Some(Token::Word(word)), word.len()),
    }
}
