//! The tokens of movetext.

use super::braces::{self, Extent};
use super::result::{Marker, match_loosely};
use super::text::{self, digits_len, first_html_line, first_line, first_word, html_line_end, prefix};
use super::{glyphs, tags};
use crate::san::{Pattern, plain};

const NULL_MOVES: [&str; 7] = ["--", "Z0", "z0", "0000", "@@@@", "null", "pass"];
/// Marks that may stand apart from their move, a diagram's place, and the wrapping of forum posts.
#[rustfmt::skip]
const FILLERS: [&str; 16] = [
    "e.p.", "e.p", "ep", "+", "++", "#", "ch", "ch.", "check", "dbl", "dis", "D", "Diagram", "```", "```pgn", "\"",
];
const BRACKETED_FILLERS: [&str; 10] =
    ["[pgn]", "[/pgn]", "[PGN]", "[/PGN]", "[#]", "(e.p.)", "(ep)", "(=)", "(+)", "(D)"];
/// Words that are glued to a move, as in `Nf3N` and `Bb5ch`.
const SUFFIXES: [&str; 4] = ["TN", "N", "ch", "mate"];
/// No token but a comment or a stray word is longer, so a long run of anything costs linear time.
const MAX_WORD_BYTES: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Token<'a> {
    Tag,
    Comment(&'a str),
    UnclosedComment,
    /// The time that a move took, as chess servers list it: `0:05`.
    Elapsed(&'a str),
    Open,
    Close,
    Number {
        value: u32,
        black: bool,
    },
    Glyph(u8),
    /// A glyph that belongs to the move after it.
    Prefix(u8),
    /// Shaped like a move in some language.
    Move(&'a str),
    Null,
    Result(Marker<'a>),
    /// Anything else.
    Word(&'a str),
    End,
}

/// A token, or none for something to skip, and its length.
type Scanned<'a> = (Option<Token<'a>>, usize);

#[derive(Clone)]
pub(super) struct Lexer<'a> {
    pub text: &'a str,
    /// Where the next token is looked for, and where the last one began.
    pub at: usize,
    pub token_start: usize,
    /// A `<br>` has been seen outside comments, so those inside them are line ends too.
    pub is_html: bool,
}

impl<'a> Lexer<'a> {
    pub fn new(text: &'a str, at: usize) -> Self {
        Self { text, at, token_start: at, is_html: false }
    }

    pub fn peek(&self) -> Token<'a> {
        self.clone().next()
    }

    /// Makes the last token the next one again.
    pub fn put_back(&mut self) {
        self.at = self.token_start;
    }

    /// The text from the start of the last token on.
    pub fn rest(&self) -> &'a str {
        &self.text[self.token_start..]
    }

    /// Whether the last token was the first on its line.
    pub fn began_line(&self) -> bool {
        text::ends_line(&self.text[..self.token_start])
    }

    pub fn next(&mut self) -> Token<'a> {
        loop {
            self.token_start = self.text.len() - self.text[self.at..].trim_start().len();
            let (token, len) = self.scan(self.rest());
            self.at = self.token_start + len;
            if let Some(token) = token {
                return token;
            }
        }
    }

    fn scan(&mut self, rest: &'a str) -> Scanned<'a> {
        let Some(first) = rest.chars().next() else { return (Some(Token::End), 0) };
        if matches!(first, '[' | '(')
            && let Some(filler) = BRACKETED_FILLERS.iter().find(|filler| rest.starts_with(**filler))
        {
            return (None, filler.len());
        }
        if let Some(len) = html_line_end(rest) {
            self.is_html = true;
            return (None, len);
        }
        if matches!(first, '[' | '(')
            && let Some(time) = elapsed(rest)
        {
            return time;
        }
        let (token, len) = match first {
            '(' | '[' | '>' | '|' if glyphs::sign(rest).is_some() => return self.scan_word(rest, first),
            '.' | '…' | ',' | '>' | '|' => return (None, first.len_utf8()),
            '&' if rest.starts_with("&nbsp;") => return (None, "&nbsp;".len()),
            '<' if rest.starts_with("<>") => (Token::Null, 2),
            '%' if self.began_line() => return (None, first_html_line(rest).len()),
            ';' => {
                let line = if self.is_html { first_html_line(rest) } else { first_line(rest) };
                (Token::Comment(&line[1..]), line.len())
            }
            '{' => match braces::extent(rest) {
                Extent::Closed(end) => (Token::Comment(&rest[1..end]), end + 1),
                Extent::Unclosed(last) => (Token::UnclosedComment, last + 1),
            },
            '(' => (Token::Open, 1),
            ')' => (Token::Close, 1),
            '[' => match (tags::scan(rest), rest.starts_with("[%").then(|| prefix(rest, 200).find(']'))) {
                (Some(tag), _) => (Token::Tag, tag.len),
                (None, Some(Some(end))) => (Token::Comment(&rest[..=end]), end + 1),
                _ => return word(rest),
            },
            '$' => {
                let word = &rest[..1 + digits_len(&rest[1..])];
                (word[1..].parse().map_or(Token::Word(word), Token::Glyph), word.len())
            }
            _ => return self.scan_word(rest, first),
        };
        (Some(token), len)
    }

    fn scan_word(&self, rest: &'a str, first: char) -> Scanned<'a> {
        if !first.is_ascii_alphabetic() || matches!(first, 'O' | 'o') {
            if let Some((marker, len)) = Marker::scan(rest) {
                return (Some(Token::Result(marker)), len);
            }
            let castling = ["0 - 0 - 0", "0 - 0"].iter().find_map(|spelling| match_loosely(rest, spelling));
            if let Some(len) = castling.filter(|&len| rest[..len].contains(char::is_whitespace)) {
                let queenside = rest[..len].split_whitespace().flat_map(str::chars).count() > 3;
                return (Some(Token::Move(if queenside { "0-0-0" } else { "0-0" })), len);
            }
        }
        let short = first_word(prefix(rest, MAX_WORD_BYTES));
        if let Some(len) = move_len(rest, short) {
            return (Some(Token::Move(&rest[..len])), len);
        }
        if first.is_ascii_digit() && short != "0000" {
            return number(rest);
        }
        let ascii: String = short.chars().map(plain).collect();
        if NULL_MOVES.contains(&ascii.trim_end_matches(['!', '?'])) || short == "—" {
            return (Some(Token::Null), short.len());
        }
        if FILLERS.contains(&short)
            || (ascii.len() >= 3 && ascii.chars().all(|letter| "-=_".contains(letter)))
        {
            return (None, short.len());
        }
        match glyphs::sign(rest).or_else(|| glyphs::words(rest, self.began_line())) {
            Some((glyph, len)) if glyphs::PREFIXES.contains(&glyph) => (Some(Token::Prefix(glyph)), len),
            Some((glyph, len)) => (Some(Token::Glyph(glyph)), len),
            None if matches!(plain(first), '+' | '#') => (None, first.len_utf8()),
            // As in `Moves:1.e4`.
            None => match short
                .split_inclusive(':')
                .next()
                .filter(|label| label.len() > 4 && label.ends_with(':'))
            {
                Some(label) => (Some(Token::Word(label)), label.len()),
                None => word(rest),
            },
        }
    }
}

fn word(rest: &str) -> Scanned<'_> {
    let word = first_word(rest);
    (Some(Token::Word(word)), word.len())
}

/// `(0:05)`, `(1:02:03)` or `[0:05.120]`.
fn elapsed(rest: &str) -> Option<Scanned<'_>> {
    let (inner, _) = prefix(rest, 20)[1..].split_once([')', ']'])?;
    let time = inner.trim();
    let (whole, fraction) = time.split_once('.').unwrap_or((time, "0"));
    let (first, others) = whole.split_once(':')?;
    let is_number = |text: &str| !text.is_empty() && digits_len(text) == text.len();
    let is_time = is_number(first)
        && is_number(fraction)
        && others.split(':').all(|part| part.len() == 2 && is_number(part));
    is_time.then_some((Some(Token::Elapsed(time)), inner.len() + 2))
}

/// How much of `word` is a move; signs glued to it are tokens of their own.
fn move_len(rest: &str, word: &str) -> Option<usize> {
    if word.starts_with(|first| matches!(first, '1'..='9')) {
        return None;
    }
    let mut after = rest[word.len()..].chars();
    if let (Some('('), Some(letter), Some(')')) = (after.next(), after.next(), after.next()) {
        let with_promotion = &rest[..word.len() + letter.len_utf8() + 2];
        if Pattern::is_move(with_promotion) {
            return Some(with_promotion.len());
        }
    }
    let is_sign = |letter: char| match plain(letter) {
        '+' | '#' | '!' | '?' | '*' | '"' | '~' => true,
        '♔'..='♟' | '\u{fe00}'.. => false,
        letter => !letter.is_ascii() && !letter.is_alphabetic(),
    };
    let core = &word[..word.find(is_sign).unwrap_or(word.len())];
    let core = core.trim_end_matches(|letter| matches!(plain(letter), '=' | '-' | '/' | '.'));
    if !Pattern::is_move(core) {
        let is_square =
            |core: &&str| core.ends_with(|rank: char| rank.is_ascii_digit()) && Pattern::is_move(core);
        return SUFFIXES.iter().find_map(|suffix| core.strip_suffix(suffix).filter(is_square)).map(str::len);
    }
    // Keep a check mark with its move, unless it begins an evaluation sign.
    let mark = matches!(word.as_bytes()[core.len()..], [b'+' | b'#'] | [b'+' | b'#', b'!' | b'?', ..]);
    Some(core.len() + usize::from(mark))
}

fn number(rest: &str) -> Scanned<'_> {
    let digits = digits_len(rest);
    let after = rest[digits..]
        .trim_start_matches(|letter: char| matches!(letter, '.' | '…') || letter.is_whitespace());
    let dots = rest[digits..rest.len() - after.len()].trim_end();
    let black = dots.contains('…') || dots.matches('.').count() >= 2;
    let is_glued = || {
        rest[digits..].starts_with(|next: char| !next.is_whitespace() && !".…){<&".contains(next))
            && move_len(after, first_word(prefix(after, MAX_WORD_BYTES))).is_none()
    };
    match rest[..digits].parse() {
        Ok(value) if !is_glued() => (Some(Token::Number { value, black }), digits + dots.len()),
        _ => word(rest),
    }
}
