//! A game's result: in its tag, in the marker after its moves, and in words.

use super::error::{Warning, excerpt};
use super::text::{first_line, prefix};
use crate::san::plain;
use crate::tree::{Game, Outcome};
use whiteout_core::Color;

/// A side's score in half points. Longest first where one begins another.
const SCORES: [(&str, u8); 8] =
    [("1/2", 1), ("1⁄2", 1), ("0.5", 1), ("0,5", 1), ("½", 1), ("=", 1), ("1", 2), ("0", 0)];
/// After a score, these say that the game was not played.
const FORFEIT_NOTES: [&str; 8] = ["ff", "f", "forfeit", "by forfeit", "default", "def", "w/o", "kampflos"];

/// Words with which people end a game instead of, or before, its result.
#[rustfmt::skip]
const CLOSING_WORDS: &[&str] = &[
    "resigns", "resigned", "resign", "resignation", "res", "wins", "won", "loses", "lost", "forfeits", "forfeit",
    "draw", "drawn", "agreed", "checkmate", "checkmated", "mate", "mates", "mated", "stalemate", "adjourned",
    "abandoned", "time", "over", "result", "etc",
    "aufgegeben", "gibt", "aufgabe", "remis", "matt", "patt", "abandon", "abandonne", "abandonnent", "nulle", "mat",
    "abandona", "abandonan", "rinden", "tablas", "abbandona", "patta", "opgegeven", "remise",
    "сдался", "сдались", "ничья", "мат",
];

/// How a result is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Marker<'a> {
    Standard(Outcome),
    /// A forfeit or a penalty, such as `0-0`, `0-1/2` or `+:-`. It is neither a win nor a draw.
    Irregular(&'a str),
}

impl<'a> Marker<'a> {
    /// The marker at the start of `text`, and its length. Plain `0-0` is left to be castling.
    pub fn scan(text: &'a str) -> Option<(Self, usize)> {
        if text.starts_with('*') {
            return Some((Self::Standard(Outcome::Unknown), 1));
        }
        let window = prefix(text, 64);
        let irregular = |len: usize| Some((Self::Irregular(&text[..len]), len));
        if let Some(len) = ["+ : -", "- : +", "- : -"].iter().find_map(|signs| match_loosely(window, signs)) {
            return irregular(len);
        }
        let (white, white_forfeit, rest) = score(window)?;
        let second = skip_spaces(rest).strip_prefix(|letter| matches!(plain(letter), '-' | ':'));
        let (black, black_forfeit, rest) = match second.and_then(|second| score(skip_spaces(second))) {
            Some(black) => black,
            None if white == 1 && !text.starts_with(['=', '0']) => (1, false, rest),
            None => return None,
        };
        if continues_word(rest) {
            return None;
        }
        let note = first_line(rest).trim_end();
        let is_forfeit = FORFEIT_NOTES
            .iter()
            .any(|known| known.eq_ignore_ascii_case(note.trim_matches([' ', '(', ')', '.'])));
        let len = window.len() - rest.len();
        let outcome = match (white, black) {
            _ if is_forfeit => return irregular(len + note.len()),
            _ if white_forfeit || black_forfeit => return irregular(len),
            (0, 0) => return None,
            (2, 0) => Outcome::Win(Color::White),
            (0, 2) => Outcome::Win(Color::Black),
            (1, 1) => Outcome::Draw,
            _ => return irregular(len),
        };
        Some((Self::Standard(outcome), len))
    }

    /// What a Result tag says.
    pub fn of_tag(value: &'a str) -> Self {
        match Self::scan(value) {
            Some((standard @ Self::Standard(_), _)) => standard,
            _ => Self::Irregular(value),
        }
    }

    pub fn outcome(self) -> Outcome {
        if let Self::Standard(outcome) = self { outcome } else { Outcome::Unknown }
    }

    fn text(self) -> &'a str {
        match self {
            Self::Standard(outcome) => outcome.text(),
            Self::Irregular(text) => text,
        }
    }
}

/// A score, whether an F marks it as a forfeit, and the text after it.
fn score(text: &str) -> Option<(u8, bool, &str)> {
    let letter_o = || Some((0, text.strip_prefix(|letter| matches!(plain(letter), 'O' | 'o'))?));
    let (points, rest) = SCORES
        .iter()
        .find_map(|&(score, points)| Some((points, text.strip_prefix(score)?)))
        .or_else(letter_o)?;
    let unmarked = rest.strip_prefix(['F', 'f']).filter(|rest| !rest.starts_with(char::is_alphanumeric));
    Some((points, unmarked.is_some(), unmarked.unwrap_or(rest)))
}

fn skip_spaces(text: &str) -> &str {
    text.trim_start_matches(|letter: char| letter.is_whitespace() && letter != '\n')
}

fn continues_word(rest: &str) -> bool {
    rest.starts_with(|next: char| next.is_alphanumeric() || matches!(plain(next), '-' | ':' | '/'))
}

/// The length in `text` of `pattern`, if `text` begins with it. A space in it stands for any or none,
/// and a 0 for the letter O too.
pub(super) fn match_loosely(text: &str, pattern: &str) -> Option<usize> {
    let rest = pattern.chars().try_fold(text, |rest, wanted| match plain(wanted) {
        ' ' => Some(skip_spaces(rest)),
        '0' => rest.strip_prefix(|letter| matches!(plain(letter), '0' | 'O' | 'o')),
        wanted => rest.strip_prefix(|letter| plain(letter) == wanted),
    })?;
    (!continues_word(rest)).then_some(text.len() - rest.len())
}

/// Whether the last word of `text` is a result, as it is in every exported game that was not cut short.
pub fn ends_with_result(text: &str) -> bool {
    let last = text.split_whitespace().next_back().unwrap_or_default();
    ["1-0", "0-1", "1/2-1/2", "*"].contains(&last)
}

fn lowercase_words(text: &str) -> impl Iterator<Item = String> {
    text.split(|letter: char| !letter.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .map(str::to_lowercase)
}

/// Whether `text` tells how a game ended, as in "and Black resigned".
pub(super) fn is_closing_remark(text: &str) -> bool {
    lowercase_words(text).any(|word| CLOSING_WORDS.contains(&word.as_str()))
}

/// The outcome that a closing remark begins by stating, when `mover` is to move.
fn stated_outcome(remark: &str, mover: Color) -> Option<Outcome> {
    let words: Vec<String> =
        lowercase_words(remark).skip_while(|word| word == "and" || word == "game").take(3).collect();
    let words: Vec<&str> = words.iter().map(String::as_str).collect();
    let (side, verb) = match words[..] {
        ["white", verb, ..] => (Color::White, verb),
        ["black", verb, ..] => (Color::Black, verb),
        [verb @ "resigns"] => (mover, verb),
        ["draw" | "drawn" | "stalemate"] | ["draw" | "drawn", "agreed" | "by", ..] => {
            return Some(Outcome::Draw);
        }
        _ => return None,
    };
    match verb {
        "wins" | "won" => Some(Outcome::Win(side)),
        "resigns" | "resigned" | "lost" | "loses" | "checkmated" => Some(Outcome::Win(!side)),
        _ => None,
    }
}

/// Gives `game` its result. Its Result tag stays among its tags only if the outcome cannot stand for it.
pub(super) fn decide(
    game: &mut Game,
    tag: Option<&str>,
    marker: Option<Marker>,
    remark: &str,
) -> Vec<Warning> {
    let last = game[game.end()].position;
    let on_board = last
        .legal_moves()
        .is_empty()
        .then(|| Outcome::of_winner(last.in_check().then_some(!last.side_to_move())));
    let (tag, stated) = (tag.map(Marker::of_tag), stated_outcome(remark, last.side_to_move()));
    // A tag in words, such as "White wins", is no forfeit.
    let is_score = |text: &str| text.contains(|sign: char| sign.is_numeric() || "+-".contains(plain(sign)));
    let taken = match (tag, marker) {
        (Some(Marker::Irregular(text)), Some(Marker::Standard(outcome)))
            if !is_score(text) && outcome != Outcome::Unknown =>
        {
            Marker::Standard(outcome)
        }
        (Some(tag @ Marker::Irregular(_)), _)
        | (Some(tag), None | Some(Marker::Standard(Outcome::Unknown))) => tag,
        (Some(tag), Some(Marker::Standard(_))) if on_board == Some(tag.outcome()) => tag,
        (_, Some(marker)) => marker,
        (None, None) => Marker::Standard(stated.unwrap_or_default()),
    };
    game.outcome = taken.outcome();
    game.tags.retain(|(name, _)| !name.eq_ignore_ascii_case("Result"));
    if let Marker::Irregular(text) = taken {
        game.set_tag("Result", text);
    }

    let mut warnings = Vec::new();
    if let (Some(tag), Some(marker)) = (tag, marker)
        && (tag.outcome() != marker.outcome())
    {
        let (tag, marker) = (excerpt(tag.text()), excerpt(marker.text()));
        warnings.push(Warning::ResultsDiffer { tag, marker, taken: game.outcome.text() });
    }
    if stated.is_some_and(|stated| stated != game.outcome) && game.outcome != Outcome::Unknown {
        warnings.push(Warning::RemarkDiffers { given: game.outcome.text(), remark: excerpt(remark) });
    }
    if let Some(on_board) = on_board.filter(|&outcome| ![Outcome::Unknown, outcome].contains(&game.outcome)) {
        let ending = match on_board {
            Outcome::Win(winner) => winner.pick("checkmate by White", "checkmate by Black"),
            _ => "stalemate",
        };
        warnings.push(Warning::ResultAgainstBoard { given: game.outcome.text(), ending });
    }
    warnings
}
