//! Lines from an engine to a GUI.

use super::write_field;
use crate::score::{Score, Wdl};
use std::fmt;

/// A line from an engine. Moves are still text here.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Message {
    Name(String),
    Author(String),
    /// `declaration` is all that follows the word `type`.
    Option {
        name: String,
        declaration: String,
    },
    UciOk,
    ReadyOk,
    Info(Info),
    /// An `info string`.
    Note(String),
    /// No `mv` means that there is no legal move.
    BestMove {
        mv: Option<String>,
        ponder: Option<String>,
    },
    /// A line outside the protocol.
    Other(String),
}

/// A report on a search.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct Info {
    pub depth: Option<u64>,
    pub selective_depth: Option<u64>,
    /// Which of the best lines this is, from 1.
    pub line: Option<u64>,
    /// Left out when reading a score that is only a bound.
    pub score: Option<Score>,
    pub wdl: Option<Wdl>,
    pub nodes: Option<u64>,
    pub nodes_per_second: Option<u64>,
    pub table_fullness: Option<u64>,
    pub tablebase_hits: Option<u64>,
    pub time_ms: Option<u64>,
    pub moves: Vec<String>,
}

impl Message {
    /// Reads a line from any UCI engine.
    pub fn parse(line: &str) -> Self {
        let words: Vec<&str> = line.split_whitespace().collect();
        let real_move = |word: Option<&&str>| {
            word.filter(|word| !matches!(**word, "(none)" | "0000")).map(ToString::to_string)
        };
        match &words[..] {
            ["id", "name", rest @ ..] => Self::Name(rest.join(" ")),
            ["id", "author", rest @ ..] => Self::Author(rest.join(" ")),
            ["option", "name", rest @ ..] => {
                let at = rest.iter().position(|&word| word == "type").unwrap_or(rest.len());
                Self::Option {
                    name: rest[..at].join(" "),
                    declaration: rest.get(at + 1..).unwrap_or_default().join(" "),
                }
            }
            ["uciok"] => Self::UciOk,
            ["readyok"] => Self::ReadyOk,
            ["info", "string", rest @ ..] => Self::Note(rest.join(" ")),
            ["info", rest @ ..] => Self::Info(Info::from_words(rest)),
            ["bestmove", rest @ ..] => {
                Self::BestMove { mv: real_move(rest.first()), ponder: real_move(rest.get(2)) }
            }
            _ => Self::Other(line.into()),
        }
    }
}

impl Info {
    fn from_words(words: &[&str]) -> Self {
        fn number<T: std::str::FromStr>(words: &[&str], name: &str, offset: usize) -> Option<T> {
            words.get(words.iter().position(|&word| word == name)? + offset)?.parse().ok()
        }
        let count = |name| number(words, name, 1);
        let is_bound = words.iter().any(|word| matches!(*word, "lowerbound" | "upperbound"));
        let is_move = |word: &&&str| word.get(..2).and_then(crate::Square::parse).is_some();
        let score =
            number(words, "cp", 1).map(Score::Centipawns).or(number(words, "mate", 1).map(Score::Mate));
        let chance = |offset| number(words, "wdl", offset);
        Self {
            depth: count("depth"),
            selective_depth: count("seldepth"),
            line: count("multipv"),
            score: score.filter(|_| !is_bound),
            wdl: chance(1).zip(chance(2)).zip(chance(3)).map(|((win, draw), loss)| Wdl { win, draw, loss }),
            nodes: count("nodes"),
            nodes_per_second: count("nps"),
            table_fullness: count("hashfull"),
            tablebase_hits: count("tbhits"),
            time_ms: count("time"),
            moves: words
                .iter()
                .skip_while(|&&word| word != "pv")
                .skip(1)
                .take_while(is_move)
                .map(ToString::to_string)
                .collect(),
        }
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Name(name) => write!(f, "id name {name}"),
            Self::Author(author) => write!(f, "id author {author}"),
            Self::Option { name, declaration } => write!(f, "option name {name} type {declaration}"),
            Self::UciOk => f.write_str("uciok"),
            Self::ReadyOk => f.write_str("readyok"),
            Self::Note(text) => write!(f, "info string {text}"),
            Self::Other(text) => f.write_str(text),
            Self::BestMove { mv, ponder } => {
                write!(f, "bestmove {}", mv.as_deref().unwrap_or("(none)"))?;
                write_field(f, "ponder", ponder.as_ref())
            }
            Self::Info(info) => {
                f.write_str("info")?;
                write_field(f, "depth", info.depth)?;
                write_field(f, "seldepth", info.selective_depth)?;
                write_field(f, "multipv", info.line)?;
                write_field(f, "score", info.score)?;
                write_field(
                    f,
                    "wdl",
                    info.wdl.map(|Wdl { win, draw, loss }| format!("{win} {draw} {loss}")),
                )?;
                write_field(f, "nodes", info.nodes)?;
                write_field(f, "nps", info.nodes_per_second)?;
                write_field(f, "hashfull", info.table_fullness)?;
                write_field(f, "tbhits", info.tablebase_hits)?;
                write_field(f, "time", info.time_ms)?;
                write_field(f, "pv", (!info.moves.is_empty()).then(|| info.moves.join(" ")))
            }
        }
    }
}
