//! Tag pairs, and the start of a game that they describe.

use super::MAX_TAG_BYTES;
use super::error::{Fault, excerpt};
use super::result::{self, Marker};
use super::text::{first_html_line, first_line, prefix};
use crate::tree::Game;
use whiteout_core::{Color, Position};

/// Only these are recognised without quotes around the value, since prose has brackets too.
const COMMON: [&str; 14] = [
    "Event",
    "Site",
    "Date",
    "Round",
    "White",
    "Black",
    "Result",
    "FEN",
    "SetUp",
    "Variant",
    "WhiteElo",
    "BlackElo",
    "ECO",
    "TimeControl",
];
const QUOTES: [char; 8] = ['"', '“', '”', '„', '\'', '‘', '’', '«'];
const MAX_UNQUOTED_BYTES: usize = 256;
/// Names for standard chess that every program knows, so that they can be exported as they came.
const PLAIN_VARIANTS: [&str; 2] = ["Standard", "From Position"];

pub(super) type Tag = (String, String);

/// A tag as it stands in a text.
pub(super) struct Written<'a> {
    pub name: &'a str,
    value: &'a str,
    pub len: usize,
}

impl Written<'_> {
    pub fn unescaped(&self) -> Tag {
        let mut unescaped = String::with_capacity(self.value.len());
        let mut letters = self.value.trim().chars().peekable();
        while let Some(letter) = letters.next() {
            let escaped = letters.next_if(|next| letter == '\\' && matches!(next, '\\' | '"' | '\''));
            unescaped.push(escaped.unwrap_or(if letter == '\n' { ' ' } else { letter }));
        }
        (self.name.into(), unescaped)
    }
}

/// The tag at the start of `text`.
pub(super) fn scan(text: &str) -> Option<Written<'_>> {
    let window = prefix(text, MAX_TAG_BYTES);
    let inner = window.strip_prefix('[')?.trim_start();
    let name_len =
        inner.find(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_').unwrap_or(inner.len());
    let (name, after_name) = inner.split_at(name_len);
    if !name.starts_with(|letter: char| letter.is_ascii_alphabetic()) {
        return None;
    }
    let rest =
        after_name.trim_start_matches(|letter: char| letter.is_whitespace() || matches!(letter, ':' | '='));
    let (value, after) = if let Some(quoted) = rest.strip_prefix(QUOTES) {
        split_quoted(quoted, rest.starts_with('"'))
    } else if let Some(quoted) = rest.strip_prefix("&quot;") {
        first_line(quoted)
            .split_once("&quot;]")
            .map(|(value, _)| (value, &quoted[value.len() + "&quot;]".len()..]))?
    } else {
        COMMON.iter().find(|common| common.eq_ignore_ascii_case(name))?;
        let (value, _) = first_line(prefix(rest, MAX_UNQUOTED_BYTES)).split_once(']')?;
        let after = &rest[value.len() + 1..];
        // `[White]`, `[White resigns]` and `[White to move] and so on` are prose.
        let next = first_html_line(prefix(after, MAX_UNQUOTED_BYTES)).trim_start().chars().next();
        let alone = next.is_none_or(|next| next == '[' || next.is_ascii_digit());
        let is_remark = ["White", "Black"].contains(&name) && result::is_closing_remark(value);
        (alone && !value.is_empty() && !is_remark).then_some((value.trim_end_matches(QUOTES), after))?
    };
    let len = window.len() - after.len();
    // A tag that is still open at the limit takes the rest of its line with it.
    let overrun = if after.is_empty() && !window.ends_with(']') { first_line(&text[len..]).len() } else { 0 };
    Some(Written { name, value, len: len + overrun })
}

/// A value after its opening quote, and what follows the tag.
fn split_quoted(text: &str, straight: bool) -> (&str, &str) {
    let line = first_line(text);
    let closes = |letter: char| {
        if straight { matches!(letter, '"' | '”') } else { QUOTES.contains(&letter) || letter == '»' }
    };
    let end_within = |part: &str, mind_escapes: bool| {
        let mut escaped = false;
        part.char_indices().find_map(|(at, letter)| {
            let skip = std::mem::replace(&mut escaped, false);
            escaped = mind_escapes && letter == '\\' && !skip;
            let after = (!skip && closes(letter))
                .then(|| part[at + letter.len_utf8()..].trim_start().strip_prefix(']'))??;
            Some((&text[..at], &text[part.len() - after.len()..]))
        })
    };
    // Mail programs wrap long values; a line that opens another tag is not part of this one.
    let next_line = text.get(line.len() + 1..).map(first_line).filter(|next| !next.contains('['));
    let wrapped = || end_within(&text[..line.len() + 1 + next_line?.len()], true);
    end_within(line, true).or_else(|| end_within(line, false)).or_else(wrapped).unwrap_or_else(|| {
        let (value, end) = match (line.rfind(closes), line.find(']')) {
            (_, Some(bracket)) => (line[..bracket].trim_end_matches(closes), bracket + 1),
            (Some(quote), None) => (&line[..quote], line.len()),
            (None, None) => (line, line.len()),
        };
        (value, &text[end..])
    })
}

/// The last value given for `name`, unless it says "unknown".
pub(super) fn value<'a>(tags: &'a [Tag], name: &str) -> Option<&'a str> {
    let (_, value) = tags.iter().rfind(|tag| tag.0.eq_ignore_ascii_case(name))?;
    Some(value.as_str()).filter(|value| !matches!(*value, "" | "?" | "-"))
}

/// The game that `tags` begin, with no moves yet.
pub(crate) fn start_game(mut tags: Vec<Tag>) -> Result<Game, Fault> {
    let chess960 = value(&tags, "Variant").map_or(Ok(false), is_chess960)?;
    let start = match value(&tags, "FEN") {
        Some(fen) => read_start(fen, chess960).map_err(|error| Fault::Fen { fen: excerpt(fen), error })?,
        None => Position::default(),
    };
    let mut game = Game::new(start);
    game.chess960 |= chess960;
    game.outcome = value(&tags, "Result").map(|text| Marker::of_tag(text).outcome()).unwrap_or_default();
    tags.retain(|(name, value)| {
        let is_plain_variant =
            name == "Variant" && !game.chess960 && PLAIN_VARIANTS.contains(&value.as_str());
        is_plain_variant
            || !["Variant", "FEN", "SetUp", "Result"].iter().any(|field| field.eq_ignore_ascii_case(name))
    });
    game.tags = tags;
    Ok(game)
}

fn is_chess960(variant: &str) -> Result<bool, Fault> {
    let name: String = variant.to_lowercase().chars().filter(char::is_ascii_alphanumeric).collect();
    let other_rules =
        ["atomic", "crazy", "anti", "check", "hill", "bug"].iter().any(|word| name.contains(word));
    match name.as_str() {
        "standard" | "standardchess" | "chess" | "normal" | "classical" | "classic" | "orthodox"
        | "regular" | "fromposition" | "position" | "setup" | "custom" | "odds" | "oddschess"
        | "thematic" => Ok(false),
        "frc" | "dfrc" | "fr" | "wildfr" => Ok(true),
        _ if !other_rules
            && ["960", "9lx", "fischer", "fisher", "freestyle"].iter().any(|word| name.contains(word)) =>
        {
            Ok(true)
        }
        _ => Err(Fault::Variant(excerpt(variant))),
    }
}

/// Without a variant's name, odd castling rights are Chess960's only if both sides have the same
/// ones and none is impossible. Otherwise a board editor left them behind.
fn read_start(fen: &str, chess960: bool) -> Result<Position, whiteout_core::FenError> {
    let position = Position::from_fen(fen)?;
    let rooks = Color::ALL.map(|color| position.castling_rooks() & position.of_color(color));
    let claimed = fen.split_whitespace().nth(2).map_or(0, str::len);
    let mirrored = rooks[0].bits().swap_bytes() == rooks[1].bits()
        && position.king(Color::White).file() == position.king(Color::Black).file();
    if chess960 || (mirrored && claimed == position.castling_rooks().len()) {
        Ok(position)
    } else {
        Position::from_standard_fen(fen)
    }
}
