//! Builds a game's tree from its moves, variations and annotations.

use super::lexer::Token;
use super::{MAX_MOVES, MAX_NESTING, comment, excerpt};
use crate::san::{self, Pattern};
use crate::tree::{Game, NodeId};
use whiteout_core::{Color, Position};

pub(super) struct Builder {
    pub game: Game,
    at: NodeId,
    /// Where to go on after each open variation.
    resume: Vec<NodeId>,
    /// The comments so far of a variation that has no move yet.
    preface: Option<String>,
    /// The number before the coming move, and whether it says that the move is Black's.
    number: Option<(u32, bool)>,
    /// The number of the last move, if it was White's and had one.
    white_number: Option<u32>,
    /// In Dutch, P is the knight, and the other letters are the German ones.
    saw_p: bool,
    saw_german: bool,
}

impl Builder {
    pub fn new(game: Game) -> Self {
        Self {
            game,
            at: Game::ROOT,
            resume: Vec::new(),
            preface: None,
            number: None,
            white_number: None,
            saw_p: false,
            saw_german: false,
        }
    }

    pub fn position(&self) -> &Position {
        &self.game[self.at].position
    }

    /// Takes one token of movetext, or says what is wrong with it.
    pub fn take(&mut self, token: Token) -> Result<(), String> {
        match token {
            Token::Number { value, black } => self.number = Some((value, black)),
            Token::Move(pattern, text) => return self.play(pattern, text),
            Token::Null => {
                let position = self
                    .position()
                    .after_pass()
                    .ok_or_else(|| self.fault("--", "is not legal: the king is in check"))?;
                return self.advance(None, position);
            }
            Token::Comment(text) => match &mut self.preface {
                Some(preface) => comment::append(preface, text),
                None => comment::annotate(&mut self.game[self.at], text),
            },
            Token::Glyph(glyph) if self.preface.is_none() && self.at != Game::ROOT => {
                self.game[self.at].glyphs.push(glyph)
            }
            Token::Open => return self.open_variation(),
            // `1) e4` is a way to number moves.
            Token::Close if self.resume.is_empty() && self.number.is_some() => {}
            Token::Close => {
                self.at = self.resume.pop().ok_or("a ')' closes no variation")?;
                comment::append(&mut self.game[self.at].comment, &self.preface.take().unwrap_or_default());
                (self.number, self.white_number) = (None, None);
            }
            Token::UnclosedComment => return Err("a comment opened with '{' is never closed".into()),
            Token::Word(text) => return Err(self.fault(text, "is not a move")),
            Token::Glyph(_) | Token::Outcome(_) | Token::Tag | Token::End => {}
        }
        Ok(())
    }

    fn open_variation(&mut self) -> Result<(), String> {
        if self.resume.len() >= MAX_NESTING {
            return Err(format!("variations are nested deeper than the limit of {MAX_NESTING}"));
        }
        self.resume.push(self.at);
        if self.preface.is_none() {
            self.at = self.game[self.at].parent.ok_or("a variation comes before any move")?;
        }
        (self.preface, self.number, self.white_number) = (Some(String::new()), None, None);
        Ok(())
    }

    fn play(&mut self, pattern: Pattern, text: &str) -> Result<(), String> {
        self.saw_p |= text.starts_with('P');
        self.saw_german |= text.starts_with(['L', 'T', 'D']) && text.len() > 2;
        if self.saw_p && self.saw_german {
            return Err(self.fault(text, "uses piece letters other than the English or German ones"));
        }
        let mover = self.position().side_to_move();
        let other_side = match (self.number, mover) {
            (Some((_, black)), Color::White) => black,
            (Some((number, black)), Color::Black) => {
                !black && self.white_number.is_some_and(|last| number > last)
            }
            (None, _) => false,
        };
        if let Some((number, black)) = self.number.filter(|_| other_side) {
            return Err(format!(
                "{mover}'s move is missing before {number}{} {}",
                if black { "..." } else { "." },
                excerpt(text)
            ));
        }
        let mv = pattern.resolve(self.position()).map_err(|error| self.fault(text, &error.to_string()))?;
        self.advance(Some(mv), self.position().after(mv))
    }

    fn advance(&mut self, mv: Option<whiteout_core::Move>, position: Position) -> Result<(), String> {
        if self.game.node_count() > MAX_MOVES {
            return Err(format!("the game has more than the limit of {MAX_MOVES} moves"));
        }
        self.at = self.game.add(self.at, mv, position);
        self.game[self.at].preface = self.preface.take().unwrap_or_default();
        self.white_number =
            self.number.take().filter(|_| position.side_to_move() == Color::Black).map(|(number, _)| number);
        Ok(())
    }

    fn fault(&self, text: &str, problem: &str) -> String {
        let place = if self.resume.is_empty() { "" } else { ", in a variation," };
        format!("{} {}{place} {problem}", san::number(self.position()), excerpt(text))
    }
}
