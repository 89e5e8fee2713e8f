//! Tag pairs, and the start of a game that they describe.

use super::{excerpt, lexer};
use crate::tree::{Game, Outcome};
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
const MAX_TAG_BYTES: usize = 4096;

pub(super) type Tag = (String, String);

/// The tag at the start of `text`, and its length there.
pub(super) fn read(text: &str) -> Option<(Tag, usize)> {
    let window = lexer::prefix(text, MAX_TAG_BYTES);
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
    } else {
        let (value, after) = rest.split_once(']').filter(|(value, _)| !value.contains('\n'))?;
        let known = COMMON.iter().any(|common| common.eq_ignore_ascii_case(name));
        // `[White]` alone, or `[White resigns] and so on`, is prose.
        let alone = lexer::first_line(after)
            .trim_start()
            .chars()
            .next()
            .is_none_or(|next| next == '[' || next.is_ascii_digit());
        (known && alone && !value.is_empty()).then_some((value.trim_end_matches(QUOTES), after))?
    };
    let mut unescaped = String::new();
    let mut letters = value.trim().chars().peekable();
    while let Some(letter) = letters.next() {
        let escaped = letters.next_if(|next| letter == '\\' && matches!(next, '\\' | '"' | '\''));
        unescaped.push(escaped.unwrap_or(if letter == '\n' { ' ' } else { letter }));
    }
    Some(((name.into(), unescaped), window.len() - after.len()))
}

/// A value after its opening quote, and what follows the tag.
fn split_quoted(text: &str, straight: bool) -> (&str, &str) {
    let line = lexer::first_line(text);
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
    let next_line = text.get(line.len() + 1..).map(lexer::first_line).filter(|next| !next.contains('['));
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

/// The game that `tags` begin, with no moves yet.
pub(crate) fn start_game(mut tags: Vec<Tag>) -> Result<Game, String> {
    let mut take = |name: &str| {
        let value = tags.iter().rfind(|tag| tag.0.eq_ignore_ascii_case(name)).map(|tag| tag.1.clone());
        tags.retain(|tag| !tag.0.eq_ignore_ascii_case(name));
        value.filter(|value| !matches!(value.as_str(), "" | "?" | "-"))
    };
    let (variant, fen, result) = (take("Variant"), take("FEN"), take("Result"));
    take("SetUp");
    let chess960 = variant.map_or(Ok(false), |name| is_chess960(&name))?;
    let start = match fen {
        Some(fen) => read_start(&fen, chess960)
            .map_err(|error| format!("the FEN '{}' is invalid: {error}", excerpt(&fen)))?,
        None => Position::default(),
    };
    let mut game = Game::new(start);
    game.chess960 |= chess960;
    game.outcome = result.and_then(|text| Some(lexer::outcome(&text)?.0)).unwrap_or(Outcome::Unknown);
    game.tags = tags;
    Ok(game)
}

fn is_chess960(variant: &str) -> Result<bool, String> {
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
        _ => Err(unsupported_variant(variant)),
    }
}

pub(crate) fn unsupported_variant(name: &str) -> String {
    format!("the variant {} is not supported, only standard chess and Chess960", excerpt(name))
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
