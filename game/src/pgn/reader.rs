//! Finds the games in a text, and tells them from the prose around them.

use super::error::{Fault, GameError, Placed, Warning};
use super::lexer::{Lexer, Token};
use super::movetext::{Movetext, begins_moves};
use super::tags::{self, Tag};
use super::text::{first_html_line, prefix};
use super::{MAX_GAME_BYTES, MAX_TAG_BYTES, MAX_TAGS, language, result};
use crate::tree::Game;
use std::ops::Range;
use whiteout_core::Position;

/// How much text one game is read from: the largest game, and room to see where it ends.
pub(super) const WINDOW_BYTES: usize = MAX_GAME_BYTES + (1 << 20);
/// How much text before a game is looked at, to see whether the game begins a line.
const CONTEXT_BYTES: usize = 256;
/// How many semicolons in one line of prose are looked behind. Each costs a pass over the line.
const MAX_SEMICOLONS: usize = 16;

/// One game of a text, or the reason why it was refused.
#[derive(Clone, Debug)]
pub struct Entry {
    /// Where it stands. Reading just this part gives the same game.
    pub span: Range<usize>,
    pub game: Result<Game, GameError>,
    pub warnings: Vec<Warning>,
}

/// The games of a text from [`decode`](super::decode()) or [`tidy`](super::tidy), in order.
pub struct Reader<'a> {
    text: &'a str,
    cursor: Cursor,
}

impl<'a> Reader<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, cursor: Cursor::default() }
    }
}

impl Iterator for Reader<'_> {
    type Item = Entry;

    fn next(&mut self) -> Option<Entry> {
        self.cursor.next(self.text)
    }
}

/// A place between the games of a text.
#[derive(Default)]
pub(super) struct Cursor {
    at: usize,
    /// An offset, and how many lines end before it.
    counted: (usize, usize),
    done: bool,
}

impl Cursor {
    pub fn at(&self) -> usize {
        self.at
    }

    pub fn is_done(&self) -> bool {
        self.done
    }

    pub fn stop(&mut self) {
        self.done = true;
    }

    /// The next game. `text` must hold the rest of the input, or [`WINDOW_BYTES`] more of it.
    pub fn next(&mut self, text: &str) -> Option<Entry> {
        if self.done {
            return None;
        }
        let from = self.at;
        let mut lexer = Lexer::new(prefix(text, from + WINDOW_BYTES), from);
        let found = seek_game(&mut lexer).map(|start| (lexer.at, read_game(&mut lexer, start)));
        self.at = lexer.at;
        let is_too_long = self.at - from > MAX_GAME_BYTES;
        self.done = is_too_long || found.is_none();
        let (span, read) = match found {
            Some((begin, _)) if is_too_long => (begin..begin, Err((begin, Fault::TooLong))),
            None if is_too_long => (from..from, Err((from, Fault::TooLong))),
            Some((begin, read)) => (begin..self.at, read),
            None => return None,
        };
        Some(match read {
            Ok((game, warnings)) => Entry { span, game: Ok(game), warnings },
            Err((at, reason)) => Entry {
                span,
                game: Err(GameError { line: self.line_at(text, at), reason }),
                warnings: Vec::new(),
            },
        })
    }

    /// Removes what has been read from `text`, and returns its length.
    pub fn discard_read(&mut self, text: &mut String) -> usize {
        let len = prefix(text, self.at.saturating_sub(CONTEXT_BYTES)).len();
        self.line_at(text, len.max(self.counted.0));
        text.drain(..len);
        (self.at, self.counted.0) = (self.at - len, self.counted.0 - len);
        len
    }

    /// The line of an offset, which is never before the last one asked for.
    fn line_at(&mut self, text: &str, at: usize) -> usize {
        let (from, lines) = self.counted;
        self.counted = (at, lines + text.as_bytes()[from..at].iter().filter(|&&byte| byte == b'\n').count());
        self.counted.1 + 1
    }
}

enum Start<'a> {
    Tags,
    Fen(&'a str),
    Moves,
}

/// Skips prose up to a tag, a FEN on a line of its own, or the first move of a game.
fn seek_game<'a>(lexer: &mut Lexer<'a>) -> Option<Start<'a>> {
    let (mut follows_game, mut semicolons) = (true, 0);
    loop {
        let token = lexer.next();
        let began_line = lexer.began_line();
        if began_line {
            semicolons = 0;
        }
        let start = match token {
            Token::End => return None,
            Token::Tag => Some(Start::Tags),
            // A semicolon in prose hides nothing.
            Token::Comment(_)
                if !began_line && semicolons < MAX_SEMICOLONS && lexer.rest().starts_with(';') =>
            {
                (lexer.at, semicolons) = (lexer.token_start + 1, semicolons + 1);
                None
            }
            _ => began_line
                .then(|| fen_line(lexer.rest()).map(Start::Fen))
                .flatten()
                .or_else(|| begins_moves(lexer, token, follows_game).then_some(Start::Moves)),
        };
        if start.is_some() {
            lexer.put_back();
            lexer.is_html = false;
            return start;
        }
        follows_game = false;
    }
}

/// The first line of `text`, if it is a FEN that no tags follow.
fn fen_line(text: &str) -> Option<&str> {
    let line = first_html_line(prefix(text, 200));
    let board = line.split(' ').next()?;
    let is_board = board.matches('/').count() == 7 && !board.contains(':');
    (is_board && !text[line.len()..].trim_start().starts_with('[')).then_some(line)
}

fn read_game<'a>(lexer: &mut Lexer<'a>, start: Start<'a>) -> Result<(Game, Vec<Warning>), Placed> {
    let begin = lexer.at;
    let (tags, fault) = match start {
        Start::Tags => read_tags(lexer),
        Start::Fen(line) => {
            lexer.at += line.len();
            (vec![("FEN".into(), line.trim().into())], None)
        }
        Start::Moves => (Vec::new(), None),
    };
    let result_tag =
        tags::value(&tags, "Result").map(|text| text.replace(char::is_control, " ").trim().to_owned());
    let start = tags::start_game(tags).map_err(|fault| (begin, fault));
    let has_fen = start.as_ref().is_ok_and(|game| game[Game::ROOT].position != Position::default());
    let movetext = Movetext::read(lexer, result_tag.as_deref(), has_fen);
    fault.map_or(Ok(()), Err)?;
    let (start, movetext) = (start?, movetext?);
    let mut reading = language::read(&start, &movetext)?;
    let doubts = result::decide(&mut reading.game, result_tag.as_deref(), movetext.marker, movetext.remark);
    reading.warnings.extend(doubts);
    Ok((reading.game, reading.warnings))
}

/// A game's tags, and the first limit that they pass.
fn read_tags(lexer: &mut Lexer) -> (Vec<Tag>, Option<Placed>) {
    let (mut found, mut fault) = (Vec::<Tag>::new(), None);
    loop {
        let mut ahead = lexer.clone();
        let mut token = ahead.next();
        // A damaged tag or a remark among the tags does not end them.
        if !found.is_empty() && matches!(token, Token::Word(_) | Token::Comment(_)) {
            ahead.at =
                ahead.at.max(ahead.token_start + first_html_line(prefix(ahead.rest(), MAX_TAG_BYTES)).len());
            token = ahead.next();
        }
        let Some(tag) = tags::scan(ahead.rest()).filter(|_| token == Token::Tag) else { break };
        if ["Event", "White"].contains(&tag.name) && found.iter().any(|known| known.0 == tag.name) {
            break;
        }
        if found.len() == MAX_TAGS || tag.len > MAX_TAG_BYTES {
            let passed = if found.len() == MAX_TAGS { Fault::TooManyTags } else { Fault::TagTooLong };
            fault.get_or_insert((ahead.token_start, passed));
        } else {
            found.push(tag.unescaped());
        }
        *lexer = ahead;
    }
    (found, fault)
}

/// The tags at the start of `text` on an empty game, to describe one that was refused.
pub(crate) fn tags_only(text: &str) -> Game {
    let mut game = Game::new(Position::default());
    (game.tags, _) = read_tags(&mut Lexer::new(text, 0));
    game.outcome =
        game.tag("Result").map(|value| result::Marker::of_tag(value).outcome()).unwrap_or_default();
    game
}
