//! Builds a game's tree from its tokens, with the piece letters of one language.

use super::error::{Fault, Placed, Warning, excerpt};
use super::lexer::Token;
use super::movetext::Movetext;
use super::result::Marker;
use super::{MAX_MOVES, MAX_NESTING, clock_text, comment, text};
use crate::clock::thousandths;
use crate::san::{self, Language, Pattern, SanError};
use crate::tree::{Game, NodeId, Outcome};
use std::borrow::Cow;
use whiteout_core::{Color, Move, Position};

/// The most moves that an electronic board records while the kings are put in the centre.
const MAX_CENTRING_MOVES: usize = 6;

/// A game as it reads in one language.
pub(super) struct Reading {
    pub game: Game,
    pub warnings: Vec<Warning>,
    /// Its last moves were left out.
    pub is_cut: bool,
}

/// Plays `movetext` in `start`, a game without moves.
pub(super) fn build(start: &Game, movetext: &Movetext, language: &Language) -> Result<Reading, Placed> {
    let mut builder = Builder {
        game: start.clone(),
        language,
        is_html: movetext.is_html,
        at: Game::ROOT,
        resume: Vec::new(),
        preface: None,
        prefixes: Vec::new(),
        number: None,
        white_number: None,
        main_number: None,
        warnings: Vec::new(),
    };
    let mut is_cut = false;
    for (index, &(at, token)) in movetext.tokens.iter().enumerate() {
        let Err(fault) = builder.take(at, token) else { continue };
        let rest = &movetext.tokens[index..];
        let Token::Move(written) = token else { return Err((at, fault)) };
        if !builder.centres_kings(rest, movetext.marker) {
            return Err((at, fault));
        }
        builder.warnings.push(Warning::KingsCentred(builder.numbered(written)));
        for (_, token) in rest {
            match token {
                // The times of the moves that are left out go with them.
                Token::Comment(text) if !text.trim_start().starts_with("[%") => builder.comment(text),
                _ => {}
            }
        }
        is_cut = true;
        break;
    }
    builder.attach_prefixes();
    match builder.resume.first() {
        Some(&(_, opened_at)) => Err((opened_at, Fault::UnclosedVariation)),
        None => Ok(Reading { game: builder.game, warnings: builder.warnings, is_cut }),
    }
}

/// Whether `word` would be a move but for its first letters, which are not ASCII.
fn has_strange_piece(word: &str) -> bool {
    let rest = word.trim_start_matches(|letter: char| !letter.is_ascii());
    rest.len() < word.len() && Pattern::is_move(&format!("K{rest}"))
}

struct Builder<'a> {
    game: Game,
    language: &'a Language,
    is_html: bool,
    at: NodeId,
    /// For each open variation, where to go on after it and its offset in the text.
    resume: Vec<(NodeId, usize)>,
    /// The comments so far of a variation that has no move yet.
    preface: Option<String>,
    /// Glyphs for the coming move.
    prefixes: Vec<u8>,
    /// The number before the coming move, and whether it says that the move is Black's.
    number: Option<(u32, bool)>,
    /// The number of the last move, if it was White's and had one.
    white_number: Option<u32>,
    /// The last number of the main line, and the position's own count there.
    main_number: Option<(u32, u32)>,
    warnings: Vec<Warning>,
}

impl Builder<'_> {
    fn position(&self) -> &Position {
        &self.game[self.at].position
    }

    fn take(&mut self, offset: usize, token: Token) -> Result<(), Fault> {
        match token {
            Token::Number { value, black } => return self.note_number(value, black),
            Token::Move(text) => return self.play(text),
            Token::Null => {
                let position =
                    self.position().after_pass().ok_or_else(|| self.fault("--", SanError::Illegal))?;
                return self.advance(None, position);
            }
            Token::Comment(text) => self.comment(text),
            Token::Elapsed(time) => {
                let ms = time
                    .split(':')
                    .try_fold(0u64, |ms, part| ms.checked_mul(60)?.checked_add(thousandths(part)?));
                if let Some(ms) = ms {
                    self.comment(&format!("[%emt {}]", clock_text(ms)));
                }
            }
            Token::Glyph(glyph) if self.preface.is_none() && self.prefixes.is_empty() => {
                if self.at != Game::ROOT {
                    self.game.notes_mut(self.at).glyphs.push(glyph);
                }
            }
            Token::Glyph(glyph) | Token::Prefix(glyph) => self.prefixes.push(glyph),
            Token::Open => return self.open_variation(offset),
            // `1) e4` is a way to number moves.
            Token::Close if self.resume.is_empty() && self.number.is_some() => {}
            Token::Close => return self.close_variation(),
            Token::UnclosedComment => return Err(Fault::UnclosedComment),
            // A file whose only foreign letters are its pieces says too little about its encoding.
            Token::Word(text) if has_strange_piece(text) => {
                return Err(Fault::StrangeLetter(self.numbered(text)));
            }
            Token::Word(text) => return Err(self.fault(text, SanError::Unreadable)),
            Token::Result(_) | Token::Tag | Token::End => {}
        }
        Ok(())
    }

    fn note_number(&mut self, value: u32, black: bool) -> Result<(), Fault> {
        if value >= 2 && self.game.node_count() == 1 && *self.position() == Position::default() {
            return Err(Fault::LateStart(value));
        }
        self.number = Some((value, black));
        Ok(())
    }

    fn comment(&mut self, text: &str) {
        let mut text = Cow::from(text);
        if text.contains('}') {
            text = text.replace("\\{", "{").replace("\\}", "}").into();
        }
        if self.is_html {
            text = text::without_html_line_ends(&text).into();
        }
        match &mut self.preface {
            Some(preface) => comment::append(preface, &text),
            None => comment::annotate(self.game.notes_mut(self.at), &text),
        }
    }

    /// Gives the waiting glyphs to the last move.
    fn attach_prefixes(&mut self) {
        if self.at != Game::ROOT && !self.prefixes.is_empty() {
            self.game.notes_mut(self.at).glyphs.append(&mut self.prefixes);
        }
    }

    fn open_variation(&mut self, offset: usize) -> Result<(), Fault> {
        if self.resume.len() >= MAX_NESTING {
            return Err(Fault::TooDeep);
        }
        self.resume.push((self.at, offset));
        if self.preface.is_none() {
            self.at = self.game[self.at].parent.ok_or(Fault::EarlyVariation)?;
        }
        self.preface.get_or_insert_default();
        (self.number, self.white_number) = (None, None);
        Ok(())
    }

    fn close_variation(&mut self) -> Result<(), Fault> {
        if self.preface.is_none() {
            self.attach_prefixes();
        }
        (self.at, _) = self.resume.pop().ok_or(Fault::StrayParenthesis)?;
        if let Some(preface) = self.preface.take() {
            self.comment(&preface);
        }
        self.attach_prefixes();
        (self.number, self.white_number) = (None, None);
        Ok(())
    }

    fn play(&mut self, text: &str) -> Result<(), Fault> {
        let mover = self.position().side_to_move();
        if let Some((number, black)) = self.number {
            let skips_black = !black && self.white_number.is_some_and(|last| number > last);
            if mover.pick(black, skips_black) {
                let written = format!("{number}{} {}", if black { "..." } else { "." }, excerpt(text));
                return Err(Fault::MissingMove { mover, written });
            }
        }
        let pattern = Pattern::parse_in(text, self.language).ok_or(SanError::Unreadable);
        let mv = pattern.and_then(|pattern| pattern.resolve(self.position()));
        let mv = mv.map_err(|problem| self.fault(text, problem))?;
        self.advance(Some(mv), self.position().after(mv))
    }

    fn advance(&mut self, mv: Option<Move>, position: Position) -> Result<(), Fault> {
        if self.game.node_count() > MAX_MOVES {
            return Err(Fault::TooManyMoves);
        }
        self.check_numbering();
        self.at = self.game.add(self.at, mv, position);
        if let Some(preface) = self.preface.take() {
            self.game.notes_mut(self.at).preface = preface;
        }
        self.attach_prefixes();
        self.white_number =
            self.number.take().filter(|_| position.side_to_move() == Color::Black).map(|(number, _)| number);
        Ok(())
    }

    /// Warns, once, if the main line's numbers run ahead of its moves, as when a comment has swallowed some.
    fn check_numbering(&mut self) {
        let Some((number, _)) = self.number.filter(|_| self.resume.is_empty()) else { return };
        let counted = self.position().fullmove_number();
        if let Some((last, last_counted)) = self.main_number.replace((number, counted))
            && number.saturating_sub(last) > counted - last_counted
            && self.warnings.is_empty()
        {
            self.warnings.push(Warning::NumbersJump(last, number));
        }
    }

    /// Whether `rest`, whose first move cannot be played, is what a board records after the game:
    /// a few king moves, which lead to the centre or end a game that is known to be over.
    fn centres_kings(&self, rest: &[(usize, Token)], marker: Option<Marker>) -> bool {
        let outcome = marker.map_or(self.game.outcome, Marker::outcome);
        let is_over = outcome != Outcome::Unknown || self.position().legal_moves().is_empty();
        let (mut moves, mut reaches_centre) = (0, false);
        for (_, token) in rest {
            match token {
                Token::Move(text) => {
                    let pattern = Pattern::parse_in(text, self.language);
                    let Some(target) = pattern.and_then(|pattern| pattern.king_target(self.position()))
                    else {
                        return false;
                    };
                    reaches_centre |= matches!((target.file(), target.rank()), (3 | 4, 3 | 4));
                    moves += 1;
                }
                Token::Open | Token::Close | Token::Word(_) | Token::UnclosedComment => return false,
                _ => {}
            }
        }
        // A longer run of king moves away from the centre is an ending with a slip in it.
        let most = if reaches_centre { MAX_CENTRING_MOVES } else { 2 };
        (reaches_centre || is_over) && moves <= most && self.resume.is_empty() && self.at != Game::ROOT
    }

    fn numbered(&self, text: &str) -> String {
        format!("{} {}", san::number(self.position()), excerpt(text))
    }

    fn fault(&self, text: &str, problem: SanError) -> Fault {
        Fault::Move { written: self.numbered(text), in_variation: !self.resume.is_empty(), problem }
    }
}
