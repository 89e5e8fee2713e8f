//! Collects the tokens of one game, and finds where it ends. No move is played yet.

use super::MAX_TOKENS;
use super::error::{Fault, Placed};
use super::lexer::{Lexer, Token};
use super::result::{self, Marker};
use super::text::{first_html_line, prefix};
use crate::san::{ENGLISH, OTHER_LANGUAGES, Pattern, plain};
use std::sync::LazyLock;
use whiteout_core::Position;

/// How many tokens to look ahead when judging whether text is moves or prose.
const LOOK_AHEAD: usize = 400;
/// How much of a line is searched for the words that close a game.
const REMARK_BYTES: usize = 80;

#[derive(Default)]
pub(super) struct Movetext<'a> {
    /// Each with its offset in the text.
    pub tokens: Vec<(usize, Token<'a>)>,
    pub marker: Option<Marker<'a>>,
    /// The words that close the game, such as "Black resigns".
    pub remark: &'a str,
    pub is_html: bool,
}

impl<'a> Movetext<'a> {
    /// Reads to the end of a game, however garbled, so that the next one is found.
    pub fn read(lexer: &mut Lexer<'a>, result_tag: Option<&str>, has_fen: bool) -> Result<Self, Placed> {
        let mut collector = Collector {
            lexer,
            found: Self::default(),
            overflow: None,
            irregular_tag: result_tag.filter(|value| matches!(Marker::of_tag(value), Marker::Irregular(_))),
            has_fen,
            depth: 0,
            moves: 0,
            last_number: None,
            after_number: false,
            garbled: false,
        };
        while collector.step() {}
        let Collector { mut found, overflow, lexer, .. } = collector;
        found.is_html = lexer.is_html;
        if found.marker.is_none() {
            found.take_double_forfeit();
        }
        overflow.map_or(Ok(found), |at| Err((at, Fault::TooManyTokens)))
    }

    /// The moves as they are written, variations included, with their offsets.
    pub fn moves(&self) -> impl Iterator<Item = (usize, &'a str)> {
        self.tokens
            .iter()
            .filter_map(|&(at, token)| if let Token::Move(text) = token { Some((at, text)) } else { None })
    }

    /// Takes a last `0-0` for the result if it is not written as the game writes its moves.
    fn take_double_forfeit(&mut self) {
        let is_play = |token: &Token| matches!(token, Token::Move(_) | Token::Number { .. } | Token::Close);
        let mut back =
            self.tokens.iter().map(|&(_, token)| token).enumerate().rev().filter(|(_, token)| is_play(token));
        let Some((index, Token::Move(text))) = back.next() else { return };
        if !text.chars().map(plain).eq("0-0".chars()) {
            return;
        }
        let before: Vec<Token> = back.map(|(_, token)| token).take(3).collect();
        let is_result = match before[..] {
            [] => true,
            [Token::Number { .. }, ..] => false,
            // White's move would have had a number.
            [Token::Move(_), Token::Move(_), Token::Number { black: false, .. }]
            | [Token::Move(_), Token::Number { black: true, .. }, ..] => self.numbers_every_move(),
            _ => self.moves().any(|(_, other)| other.starts_with("O-O")),
        };
        if is_result {
            self.tokens.remove(index);
            self.marker = Some(Marker::Irregular(text));
        }
    }

    fn numbers_every_move(&self) -> bool {
        let numbers = self.tokens.iter().filter(|(_, token)| matches!(token, Token::Number { .. })).count();
        2 * numbers + 1 >= self.moves().count()
    }
}

struct Collector<'a, 'b> {
    lexer: &'b mut Lexer<'a>,
    found: Movetext<'a>,
    /// Where the limit of tokens was passed.
    overflow: Option<usize>,
    /// A Result tag such as `0-0` or `+--`, which would be a move or a glyph anywhere but at the end.
    irregular_tag: Option<&'b str>,
    has_fen: bool,
    depth: usize,
    moves: usize,
    /// The last move number of the main line.
    last_number: Option<u32>,
    after_number: bool,
    /// Something was no PGN, so the game will be refused and only its end matters.
    garbled: bool,
}

impl<'a> Collector<'a, '_> {
    /// Takes the next token, and says whether the game goes on.
    fn step(&mut self) -> bool {
        let token = self.lexer.next();
        let in_main_line = self.depth == 0;
        if in_main_line
            && !matches!(token, Token::Comment(_))
            && let Some(marker) = self.repeated_tag()
        {
            return self.finish(marker);
        }
        match token {
            Token::End | Token::Tag => return self.stop(),
            Token::Number { value: 1, black: false } if self.restarts() => return self.stop(),
            Token::Result(marker) if in_main_line || ends_game(self.lexer) => return self.finish(marker),
            Token::Open if in_main_line => {
                let mut ahead = self.lexer.clone();
                match (ahead.next(), ahead.next()) {
                    (Token::Result(marker), Token::Close) => {
                        *self.lexer = ahead;
                        return self.finish(marker);
                    }
                    (Token::Word(word), _) if self.closes_game(word) => return self.take_remark(),
                    _ => self.depth += 1,
                }
            }
            Token::Word(word) if in_main_line && self.closes_game(word) => return self.take_remark(),
            Token::Word(word) if in_main_line && self.is_prose(word) => {
                if self.moves > 0 {
                    return self.stop();
                }
                self.skip_line();
                return true;
            }
            Token::Word(_) => (self.moves, self.garbled) = (self.moves + 1, true),
            Token::UnclosedComment => self.garbled = true,
            Token::Number { value, .. } if in_main_line => self.last_number = Some(value),
            Token::Move(_) | Token::Null => self.moves += 1,
            Token::Open => self.depth += 1,
            Token::Close => self.depth = self.depth.saturating_sub(1),
            _ => {}
        }
        self.after_number = matches!(token, Token::Number { .. });
        self.keep(self.lexer.token_start, token);
        true
    }

    fn keep(&mut self, at: usize, token: Token<'a>) {
        if self.found.tokens.len() < MAX_TOKENS {
            self.found.tokens.push((at, token));
        } else {
            self.overflow.get_or_insert(at);
        }
    }

    /// Ends the game before the last token.
    fn stop(&mut self) -> bool {
        self.lexer.put_back();
        false
    }

    /// Ends the game with its result, and a comment that follows on the same line.
    fn finish(&mut self, marker: Marker<'a>) -> bool {
        self.found.marker = Some(marker);
        let mut ahead = self.lexer.clone();
        if let comment @ Token::Comment(_) = ahead.next()
            && !ahead.began_line()
        {
            self.keep(ahead.token_start, comment);
            *self.lexer = ahead;
        }
        false
    }

    /// Takes the text at the last token for the result, if it repeats an irregular Result tag and ends the game.
    fn repeated_tag(&mut self) -> Option<Marker<'a>> {
        let rest = self.lexer.rest();
        let len = result::match_loosely(rest, self.irregular_tag?).filter(|_| !self.after_number)?;
        let ahead = Lexer { at: self.lexer.token_start + len, ..self.lexer.clone() };
        let is_castling = rest.starts_with('O') && !self.irregular_tag?.starts_with('O');
        (!is_castling && ends_game(&ahead)).then(|| {
            *self.lexer = ahead;
            Marker::Irregular(&rest[..len])
        })
    }

    /// Whether the `1.` just read begins another game.
    fn restarts(&self) -> bool {
        let next = self.lexer.peek();
        if self.moves == 0 || self.last_number == Some(0) || (self.has_fen && self.last_number.is_none()) {
            false
        } else if self.garbled {
            self.lexer.began_line() && matches!(next, Token::Move(_))
        } else if let (1, Token::Move(text)) = (self.moves, next) {
            // Some people number Black's moves as they do White's.
            self.depth == 0 && !self.has_fen && is_first_move(text)
        } else {
            self.depth == 0
        }
    }

    /// Whether the last token, which is `word` or a bracket before it, begins a remark such as "Black resigns".
    fn closes_game(&self, word: &str) -> bool {
        let line = first_html_line(prefix(self.lexer.rest(), REMARK_BYTES));
        let line = line.split(['{', ';']).next().unwrap_or_default();
        let name = word.trim_matches(|letter: char| !letter.is_alphanumeric()).to_lowercase();
        let is_usual = ["white", "black", "and"].contains(&name.as_str()) || result::is_closing_remark(word);
        let is_name =
            !self.lexer.began_line() && name.chars().count() > 2 && name.chars().all(char::is_alphabetic);
        !self.garbled
            && self.moves > 0
            && (is_usual || is_name)
            && result::is_closing_remark(line)
            && (!self.found.remark.is_empty() || !self.moves_go_on())
    }

    /// Keeps the remark that the last token begins as a comment.
    fn take_remark(&mut self) -> bool {
        let start = self.lexer.token_start;
        let remark = &self.lexer.text[start..self.skip_line()];
        self.found.remark = remark;
        self.keep(start, Token::Comment(remark));
        self.after_number = false;
        true
    }

    /// Whether `word`, the last token, is text around the game rather than a bad move in it.
    fn is_prose(&self, word: &str) -> bool {
        let is_label = self.moves == 0 && word.ends_with(':');
        !self.garbled
            && !self.after_number
            && (is_label || (self.lexer.began_line() && !resembles_move(word)))
            && !matches!(self.lexer.peek(), Token::Move(_))
            && (self.moves == 0 || !(matches!(self.lexer.peek(), Token::Result(_)) || self.moves_go_on()))
    }

    /// Whether the game's moves go on after the last token, which then stands in the middle of them.
    fn moves_go_on(&self) -> bool {
        let mut ahead = self.lexer.clone();
        for _ in 0..LOOK_AHEAD {
            match ahead.next() {
                Token::End | Token::Tag | Token::Number { value: 1, black: false } => break,
                Token::Number { value, .. }
                    if value.wrapping_sub(self.last_number.unwrap_or(0)) <= 1
                        && matches!(ahead.peek(), Token::Move(_)) =>
                {
                    let (began_line, _) = (ahead.began_line(), ahead.next());
                    if began_line || !matches!(ahead.peek(), Token::Word(_) | Token::End | Token::Tag) {
                        return true;
                    }
                }
                _ => {}
            }
        }
        false
    }

    /// Skips the rest of a line of prose, up to a result or a game's first moves, and returns where it ends.
    fn skip_line(&mut self) -> usize {
        loop {
            let end = self.lexer.at;
            let stops = match self.lexer.next() {
                Token::End | Token::Tag => true,
                Token::Result(_) => ends_game(self.lexer),
                Token::Comment(_) => self.moves > 0 && self.lexer.rest().starts_with('{'),
                number @ Token::Number { value, .. } => {
                    (self.moves == 0 || value == 1) && begins_moves(self.lexer, number, false)
                }
                _ => false,
            };
            if stops || self.lexer.began_line() {
                self.lexer.put_back();
                return end;
            }
        }
    }
}

/// Whether only comments are left of the game that `lexer` stands in.
fn ends_game(lexer: &Lexer) -> bool {
    let mut ahead = lexer.clone();
    match (0..4).map(|_| ahead.next()).find(|token| !matches!(token, Token::Comment(_))) {
        Some(Token::End | Token::Tag | Token::Number { value: 1, black: false }) => true,
        Some(Token::Word(_)) => ahead.began_line(),
        _ => false,
    }
}

/// Whether `text` is a first move of White's in some language.
fn is_first_move(text: &str) -> bool {
    static START: LazyLock<Position> = LazyLock::new(Position::default);
    let languages = [&ENGLISH].into_iter().chain(&OTHER_LANGUAGES);
    let mut patterns = languages.filter_map(|language| Pattern::parse_in(text, language));
    let mut tried = None;
    patterns.any(|pattern| tried.replace(pattern) != Some(pattern) && pattern.resolve(&START).is_ok())
}

/// Short, with a letter and a digit: more likely a mistyped move than a word.
fn resembles_move(word: &str) -> bool {
    word.chars().nth(7).is_none()
        && word.starts_with(char::is_alphabetic)
        && word.contains(|letter: char| letter.is_ascii_digit())
}

/// Whether `first`, the last token, begins a game. Prose mentions moves too, but only a few in a row.
pub(super) fn begins_moves(lexer: &Lexer, first: Token, follows_game: bool) -> bool {
    let (began_line, mut ahead) = (follows_game || lexer.began_line(), lexer.clone());
    let opens = match first {
        Token::Number { .. } => true,
        Token::Move(text) => began_line && is_first_move(text),
        _ => false,
    };
    if !opens || lexer.text[..lexer.token_start].ends_with(char::is_alphanumeric) {
        return false;
    }
    ahead.put_back();
    let is_move_one = matches!(first, Token::Number { value: 1, black: false });
    let (mut moves, mut numbers, mut has_comment) = (0, 0, false);
    for _ in 0..LOOK_AHEAD {
        match ahead.next() {
            Token::Move(_) | Token::Null => moves += 1,
            Token::Number { .. } => numbers += 1,
            Token::Comment(_) => has_comment |= moves > 0 && ahead.rest().starts_with('{'),
            Token::Result(_) => return moves >= 1 && (began_line || moves >= 2),
            Token::End => return moves >= 1 && (began_line || (is_move_one && moves >= 2) || moves >= 6),
            Token::Tag => return moves >= 2 && began_line,
            Token::Word(word) => {
                // A bad move early in a game must be reported, not taken for prose.
                let garbled = has_comment
                    || resembles_move(word)
                    || matches!(ahead.peek(), Token::Number { .. } | Token::Move(_) | Token::Result(_));
                let listed = moves == 0 && !matches!(ahead.peek(), Token::Move(_));
                let closed =
                    || result::is_closing_remark(first_html_line(prefix(ahead.rest(), REMARK_BYTES)));
                return began_line
                    && ((is_move_one && garbled && !listed)
                        || (moves >= 2 && (ahead.began_line() || closed()))
                        || (moves == 1 && is_move_one && closed())
                        || moves >= 4);
            }
            _ => {}
        }
        if moves >= if began_line { 6 } else { 12 } || (numbers > 3 && moves == 0) {
            break;
        }
    }
    moves > 0
}
