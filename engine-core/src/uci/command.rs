//! Lines from a GUI to an engine.

use super::{excerpt, write_field};
use crate::board::{CastlingNotation, GameLine, Position};
use std::{fmt, num::IntErrorKind};

/// A line to an engine. Positions, moves and option values are still text here.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Command {
    Uci,
    IsReady,
    NewGame,
    SetOption {
        name: String,
        value: Option<String>,
    },
    /// No `fen` means the start position.
    Position {
        fen: Option<String>,
        moves: Vec<String>,
    },
    Go(Go),
    Stop,
    PonderHit,
    Quit,
    /// A command outside the protocol or its grammar, as its words. A blank line has none.
    Other(Vec<String>),
}

/// The limits of a `go`. Times are in milliseconds, and negative numbers are read as 0.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct Go {
    /// White's, then Black's.
    pub time: [Option<u64>; 2],
    pub increment: [Option<u64>; 2],
    pub moves_to_go: Option<u64>,
    pub move_time: Option<u64>,
    pub depth: Option<u64>,
    pub nodes: Option<u64>,
    pub mate: Option<u64>,
    pub search_moves: Vec<String>,
    pub infinite: bool,
    pub ponder: bool,
    /// The limits that came without a number, each with what stood in its place.
    pub unreadable: Vec<(String, String)>,
}

const NUMERIC_LIMITS: [&str; 9] =
    ["wtime", "btime", "winc", "binc", "movestogo", "movetime", "depth", "nodes", "mate"];

impl Command {
    /// Reads a line. As the protocol asks, unknown words before a command are skipped.
    pub fn parse(line: &str) -> Self {
        let words: Vec<&str> = line.trim_start_matches('\u{feff}').split_whitespace().collect();
        (0..words.len())
            .find_map(|start| Self::from_words(&words[start..]))
            .unwrap_or_else(|| Self::Other(owned(&words)))
    }

    /// The `position` command for `game`.
    pub fn position(game: &GameLine, notation: CastlingNotation) -> Self {
        let start = game.positions().first().filter(|&&start| start != Position::default());
        Self::Position {
            fen: start.map(Position::fen),
            moves: game.moves().iter().map(|mv| mv.to_uci(notation)).collect(),
        }
    }

    /// The `setoption` command for an option with a value.
    pub fn set_option(name: &str, value: impl ToString) -> Self {
        Self::SetOption { name: name.into(), value: Some(value.to_string()) }
    }

    fn from_words(words: &[&str]) -> Option<Self> {
        Some(match words {
            ["uci", ..] => Self::Uci,
            ["isready", ..] => Self::IsReady,
            ["ucinewgame", ..] => Self::NewGame,
            ["stop", ..] => Self::Stop,
            ["ponderhit", ..] => Self::PonderHit,
            ["quit", ..] => Self::Quit,
            ["go", "perft", ..] => Self::Other(owned(words)),
            ["go", rest @ ..] => Self::Go(Go::from_words(rest)),
            ["setoption", rest @ ..] => {
                let (name, value) = split_at_word(rest, "value");
                let name = split_at_word(name, "name").1.unwrap_or(name);
                Self::SetOption { name: name.join(" "), value: value.map(|words| words.join(" ")) }
            }
            ["position", rest @ ..] => {
                let (start, moves) = split_at_word(rest, "moves");
                let fen = match start {
                    ["startpos"] => None,
                    _ if start.contains(&"startpos") => return Some(Self::Other(owned(words))),
                    ["fen", fen @ ..] | fen => Some(fen),
                };
                Self::Position {
                    fen: fen.map(|words| words.join(" ")),
                    moves: owned(moves.unwrap_or_default()),
                }
            }
            _ => return None,
        })
    }
}

fn owned(words: &[&str]) -> Vec<String> {
    words.iter().map(ToString::to_string).collect()
}

fn split_at_word<'a>(words: &'a [&'a str], marker: &str) -> (&'a [&'a str], Option<&'a [&'a str]>) {
    words
        .iter()
        .position(|&word| word == marker)
        .map_or((words, None), |at| (&words[..at], Some(&words[at + 1..])))
}

impl Go {
    fn from_words(words: &[&str]) -> Self {
        let is_keyword = |word: &&str| {
            NUMERIC_LIMITS.contains(word) || ["infinite", "ponder", "searchmoves"].contains(word)
        };
        let mut go = Self::default();
        let mut words = words.iter().copied().peekable();
        while let Some(word) = words.next() {
            let mut argument = || words.next_if(|word| !is_keyword(word));
            if let Some(index) = NUMERIC_LIMITS.iter().position(|&name| name == word) {
                let text = argument().unwrap_or_default();
                *go.numbers()[index] = read_amount(text);
                if go.numbers()[index].is_none() {
                    go.unreadable.push((word.into(), excerpt(text)));
                }
            } else if word == "searchmoves" {
                go.search_moves.extend(std::iter::from_fn(argument).map(String::from));
            } else {
                go.infinite |= word == "infinite";
                go.ponder |= word == "ponder";
            }
        }
        go
    }

    /// In the order of [`NUMERIC_LIMITS`].
    fn numbers(&mut self) -> [&mut Option<u64>; 9] {
        let Self { time: [white, black], increment: [white_increment, black_increment], .. } = self;
        [
            white,
            black,
            white_increment,
            black_increment,
            &mut self.moves_to_go,
            &mut self.move_time,
            &mut self.depth,
            &mut self.nodes,
            &mut self.mate,
        ]
    }
}

/// Some hosts send negative clocks, and some send fractions of a millisecond.
fn read_amount(text: &str) -> Option<u64> {
    let whole =
        text.split_once('.').filter(|(_, fraction)| fraction.bytes().all(|byte| byte.is_ascii_digit()));
    match whole.map_or(text, |(whole, _)| whole).parse::<i64>() {
        Ok(number) => Some(number.max(0).unsigned_abs()),
        Err(error) if *error.kind() == IntErrorKind::PosOverflow => Some(i64::MAX.unsigned_abs()),
        Err(error) => (*error.kind() == IntErrorKind::NegOverflow).then_some(0),
    }
}

impl fmt::Display for Command {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let list = |words: &[String]| (!words.is_empty()).then(|| words.join(" "));
        match self {
            Self::Uci => f.write_str("uci"),
            Self::IsReady => f.write_str("isready"),
            Self::NewGame => f.write_str("ucinewgame"),
            Self::Stop => f.write_str("stop"),
            Self::PonderHit => f.write_str("ponderhit"),
            Self::Quit => f.write_str("quit"),
            Self::Other(words) => f.write_str(&words.join(" ")),
            Self::SetOption { name, value } => {
                write!(f, "setoption name {name}")?;
                write_field(f, "value", value.as_ref())
            }
            Self::Position { fen, moves } => {
                f.write_str(if fen.is_some() { "position" } else { "position startpos" })?;
                write_field(f, "fen", fen.as_ref())?;
                write_field(f, "moves", list(moves))
            }
            Self::Go(go) => {
                f.write_str(if go.ponder { "go ponder" } else { "go" })?;
                for (name, number) in NUMERIC_LIMITS.iter().zip(go.clone().numbers()) {
                    write_field(f, name, *number)?;
                }
                f.write_str(if go.infinite { " infinite" } else { "" })?;
                write_field(f, "searchmoves", list(&go.search_moves))
            }
        }
    }
}
