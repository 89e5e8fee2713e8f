//! Finds the games in a text, and tells them from the prose around them.

use super::lexer::{self, Lexer, Token};
use super::movetext::Builder;
use super::{GameError, tags};
use crate::tree::{Game, Outcome};
use std::ops::Range;
use whiteout_core::Position;

/// Words with which people end a game instead of, or before, its result.
const CLOSING_WORDS: [&str; 14] = [
    "white",
    "black",
    "resigns",
    "resigned",
    "resign",
    "draw",
    "drawn",
    "checkmate",
    "mate",
    "stalemate",
    "wins",
    "and",
    "game",
    "result",
];
/// How far ahead to look when judging whether text is moves or prose.
const LOOK_AHEAD: usize = 400;
const MAX_TAGS: usize = 1000;

/// One game of a text, or the reason why it was refused.
#[derive(Clone, Debug)]
pub struct Entry {
    /// Where it stands. Reading just this part gives the same game.
    pub span: Range<usize>,
    pub game: Result<Game, GameError>,
}

/// The games of a text from [`decode`](super::decode), in order.
pub struct Reader<'a> {
    lexer: Lexer<'a>,
    /// A place in the text and its line number, to count on from.
    counted: (usize, usize),
    /// Where the last game ended.
    last_end: usize,
}

impl<'a> Reader<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { lexer: Lexer::new(text), counted: (0, 1), last_end: 0 }
    }

    fn error_at(&mut self, at: usize, reason: String) -> GameError {
        let (from, line) = if at >= self.counted.0 { self.counted } else { (0, 1) };
        self.counted = (at, line + self.lexer.text[from..at].matches('\n').count());
        GameError { line: self.counted.1, reason }
    }

    /// Skips prose up to a tag, a FEN on a line of its own, or the first move of a game.
    fn seek_game(&mut self) -> Option<Start> {
        loop {
            let token = self.lexer.next();
            let start = match token {
                Token::End => return None,
                Token::Tag => Some(Start::Tags),
                // A semicolon in prose hides nothing.
                Token::Comment(_)
                    if !self.lexer.began_line()
                        && self.lexer.text[self.lexer.token_start..].starts_with(';') =>
                {
                    self.lexer.at = self.lexer.token_start + 1;
                    None
                }
                _ if self.lexer.began_line() && self.fen_line().is_some() => Some(Start::Fen),
                Token::Number { .. } | Token::Move(..) => self.begins_moves(token).then_some(Start::Moves),
                _ => None,
            };
            if start.is_some() {
                self.lexer.put_back();
                return start;
            }
        }
    }

    /// The line at the last token, if it is a FEN that no tags follow.
    fn fen_line(&self) -> Option<&'a str> {
        let rest = &self.lexer.text[self.lexer.token_start..];
        let line = lexer::first_line(lexer::prefix(rest, 200));
        let is_board = line
            .split(' ')
            .next()
            .is_some_and(|board| board.matches('/').count() == 7 && !board.contains(':'));
        (is_board && !rest[line.len()..].trim_start().starts_with('[')).then_some(line)
    }

    /// Whether `first`, the last token, begins a game. Prose mentions moves too, but only a few in a row.
    fn begins_moves(&self, first: Token) -> bool {
        let follows_game = self.lexer.text[..self.lexer.token_start].trim_end().len() == self.last_end;
        let (began_line, mut ahead) = (self.lexer.began_line() || follows_game, self.lexer.clone());
        let opens = match first {
            Token::Number { .. } => true,
            Token::Move(pattern, _) => began_line && pattern.resolve(&Position::default()).is_ok(),
            _ => false,
        };
        if !opens
            || self.lexer.text[..self.lexer.token_start].ends_with(|letter: char| letter.is_alphanumeric())
        {
            return false;
        }
        ahead.put_back();
        let is_first_move = matches!(first, Token::Number { value: 1, black: false });
        let (mut moves, mut numbers) = (0, 0);
        for _ in 0..LOOK_AHEAD {
            match ahead.next() {
                Token::Move(..) | Token::Null => moves += 1,
                Token::Number { .. } => numbers += 1,
                Token::Outcome(_) => return moves >= 1 && (began_line || moves >= 2),
                Token::End => {
                    return moves >= 1 && (began_line || (is_first_move && moves >= 2) || moves >= 6);
                }
                Token::Tag => return moves >= 2 && began_line,
                Token::Word(word) => {
                    // A bad move early in a game must be reported, not taken for prose.
                    let garbled = resembles_move(word)
                        || matches!(ahead.peek(), Token::Number { .. } | Token::Move(..) | Token::Outcome(_));
                    let listed = moves == 0 && !matches!(ahead.peek(), Token::Move(..));
                    return began_line
                        && ((is_first_move && garbled && !listed)
                            || (moves >= 2 && ahead.began_line())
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

    fn read_tags(&mut self) -> Vec<tags::Tag> {
        let mut found: Vec<tags::Tag> = Vec::new();
        while found.len() < MAX_TAGS {
            let mut ahead = self.lexer.clone();
            let mut token = ahead.next();
            // A damaged tag or a remark among the tags does not end them.
            if !found.is_empty() && matches!(token, Token::Word(_) | Token::Comment(_)) {
                ahead.at = ahead.at.max(
                    ahead.token_start
                        + lexer::first_line(lexer::prefix(&ahead.text[ahead.token_start..], 4096)).len(),
                );
                token = ahead.next();
            }
            let Some((tag, _)) = tags::read(&ahead.text[ahead.token_start..]).filter(|_| token == Token::Tag)
            else {
                break;
            };
            let repeated =
                ["Event", "White"].contains(&tag.0.as_str()) && found.iter().any(|known| known.0 == tag.0);
            if repeated {
                break;
            }
            found.push(tag);
            self.lexer = ahead;
        }
        found
    }

    /// Reads to the end of the game. After a fault the rest is skipped, so that the next game is found.
    fn read_moves(&mut self, mut builder: Result<Builder, GameError>) -> Result<Game, GameError> {
        let (mut depth, mut moves, mut last_number, mut after_number) = (0usize, 0, 0, false);
        let mut open_at = 0;
        loop {
            let token = self.lexer.next();
            let at = self.lexer.token_start;
            match token {
                Token::End | Token::Tag => break self.lexer.put_back(),
                Token::Number { value: 1, black: false }
                    if moves > 0 && (depth == 0 || builder.is_err()) && self.restarts(&builder, moves) =>
                {
                    break self.lexer.put_back();
                }
                Token::Outcome(outcome)
                    if depth == 0 || (builder.is_err() && self.lexer.peek() != Token::Close) =>
                {
                    break self.finish(builder.as_mut().ok(), outcome);
                }
                Token::Open if depth == 0 && self.take_bracketed_outcome(builder.as_mut().ok()) => continue,
                // Both players lost by default.
                Token::Move(_, "0-0")
                    if moves == 0
                        && !after_number
                        && matches!(self.lexer.peek(), Token::Tag | Token::End) =>
                {
                    break;
                }
                Token::Word(word)
                    if depth == 0
                        && builder.is_ok()
                        && self.is_prose(word, after_number, moves, last_number) =>
                {
                    if moves > 0 && self.lexer.began_line() {
                        break self.lexer.put_back();
                    }
                    self.skip_remark();
                    continue;
                }
                Token::Number { value: value @ 2.., .. }
                    if moves == 0
                        && builder
                            .as_ref()
                            .is_ok_and(|builder| *builder.position() == Position::default()) =>
                {
                    builder = Err(self.error_at(
                        at,
                        format!("the moves begin at move {value}, with no FEN tag to start from"),
                    ));
                }
                Token::Number { value, .. } if depth == 0 => last_number = value,
                Token::Move(..) | Token::Null | Token::Word(_) => moves += 1,
                Token::Open => (depth, open_at) = (depth + 1, if depth == 0 { at } else { open_at }),
                Token::Close => depth = depth.saturating_sub(1),
                _ => {}
            }
            after_number = matches!(token, Token::Number { .. });
            if let Err(reason) = builder.as_mut().map_or(Ok(()), |builder| builder.take(token)) {
                builder = Err(self.error_at(at, reason));
            }
        }
        match builder {
            Ok(_) if depth > 0 => {
                Err(self.error_at(open_at, "a variation opened with '(' is never closed".into()))
            }
            other => other.map(|builder| builder.game),
        }
    }

    /// Takes the rest of `(1-0)` after its bracket, if that is what follows.
    fn take_bracketed_outcome(&mut self, builder: Option<&mut Builder>) -> bool {
        let mut ahead = self.lexer.clone();
        let (Token::Outcome(outcome), Token::Close) = (ahead.next(), ahead.next()) else { return false };
        self.lexer = ahead;
        self.finish(builder, outcome);
        true
    }

    /// Takes the result, and a comment that follows it on its line.
    fn finish(&mut self, builder: Option<&mut Builder>, outcome: Outcome) {
        let Some(builder) = builder else { return };
        if outcome != Outcome::Unknown {
            builder.game.outcome = outcome;
        }
        let mut ahead = self.lexer.clone();
        if let comment @ Token::Comment(_) = ahead.next()
            && !ahead.began_line()
            && builder.take(comment).is_ok()
        {
            self.lexer = ahead;
        }
    }

    /// Whether the `1.` just read begins another game.
    fn restarts(&self, builder: &Result<Builder, GameError>, moves: usize) -> bool {
        match (builder, self.lexer.peek()) {
            (Ok(builder), Token::Move(pattern, _)) if moves == 1 => {
                pattern.resolve(builder.position()).is_err()
            }
            (Ok(_), _) => true,
            (Err(_), next) => self.lexer.began_line() && matches!(next, Token::Move(..)),
        }
    }

    /// Whether `word`, the last token, is text around the game rather than a bad move in it.
    fn is_prose(&self, word: &str, after_number: bool, moves: usize, last_number: u32) -> bool {
        let closing = CLOSING_WORDS.contains(&word.trim_end_matches(['.', '!', ':']).to_lowercase().as_str());
        if !closing && (after_number || !self.lexer.began_line() || resembles_move(word)) {
            return false;
        }
        let mut ahead = self.lexer.clone();
        if !closing && matches!(ahead.peek(), Token::Outcome(_) | Token::Move(..)) {
            return false;
        }
        // If the game's moves go on afterwards, the word stood in the middle of them.
        for _ in 0..if moves == 0 { 0 } else { LOOK_AHEAD } {
            match ahead.next() {
                Token::End | Token::Tag | Token::Number { value: 1, black: false } => break,
                Token::Number { value, .. }
                    if value.wrapping_sub(last_number) <= 1 && matches!(ahead.peek(), Token::Move(..)) =>
                {
                    let (began_line, _) = (ahead.began_line(), ahead.next());
                    if began_line || !matches!(ahead.peek(), Token::Word(_) | Token::End | Token::Tag) {
                        return false;
                    }
                }
                _ => {}
            }
        }
        true
    }

    /// Skips the rest of a line of prose, up to a result or the game's first moves.
    fn skip_remark(&mut self) {
        loop {
            let token = self.lexer.next();
            let first_move = matches!(token, Token::Number { .. }) && self.begins_moves(token);
            let result = matches!(token, Token::Outcome(_))
                && matches!(self.lexer.peek(), Token::End | Token::Tag | Token::Number { .. });
            if first_move || result || self.lexer.began_line() || matches!(token, Token::End | Token::Tag) {
                return self.lexer.put_back();
            }
        }
    }
}

/// The tags at the start of `text` on an empty game, to describe one that was refused.
pub(crate) fn tags_only(text: &str) -> Game {
    let mut game = Game::new(Position::default());
    game.tags = Reader::new(text).read_tags();
    game.outcome =
        game.tag("Result").and_then(lexer::outcome).map_or(Outcome::Unknown, |(outcome, _)| outcome);
    game
}

enum Start {
    Tags,
    Fen,
    Moves,
}

/// Short, with a letter and a digit: more likely a mistyped move than a word.
fn resembles_move(word: &str) -> bool {
    word.chars().count() <= 7
        && word.starts_with(char::is_alphabetic)
        && word.contains(|letter: char| letter.is_ascii_digit())
}

impl Iterator for Reader<'_> {
    type Item = Entry;

    fn next(&mut self) -> Option<Entry> {
        let start = self.seek_game()?;
        let begin = self.lexer.at;
        let game = match start {
            Start::Tags => tags::start_game(self.read_tags()),
            Start::Fen => {
                let fen = self.fen_line().unwrap_or_default();
                self.lexer.at += fen.len();
                tags::start_game(vec![("FEN".into(), fen.trim().into())])
            }
            Start::Moves => Ok(Game::new(Position::default())),
        };
        let builder = game.map(Builder::new).map_err(|reason| self.error_at(begin, reason));
        let game = self.read_moves(builder);
        self.last_end = self.lexer.at;
        Some(Entry { span: begin..self.lexer.at, game })
    }
}
