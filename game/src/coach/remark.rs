//! What the coach shows: words in parts, marks on the board, and lines to step through.

use super::Line;
use crate::tree::NodeId;
use std::fmt;
use whiteout_core::{Color, Move, PieceKind, Position, Square};

#[derive(Clone, Debug, PartialEq, Eq)]
#[expect(clippy::large_enum_variant, reason = "a text has few parts")]
pub enum Part {
    Words(String),
    /// The last move of `line`.
    Move {
        san: String,
        line: Line,
    },
    Square(Square),
    /// A move of the game itself, such as "12... Nf6".
    GameMove {
        name: String,
        node: NodeId,
    },
}

/// Sentences whose moves and squares can be pointed at.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Text(pub Vec<Part>);

impl Text {
    /// `template` with each `{}` replaced by the next of `fillers`.
    pub(super) fn fill(template: &str, fillers: Vec<Self>) -> Self {
        let (mut text, mut fillers) = (Self::default(), fillers.into_iter());
        for words in template.split("{}") {
            text.push(Part::Words(words.into()));
            fillers.next().into_iter().flat_map(|filler| filler.0).for_each(|part| text.push(part));
        }
        text
    }

    /// `texts` with `separator` between those that are not empty.
    pub fn join(texts: impl IntoIterator<Item = Self>, separator: &str) -> Self {
        let mut joined = Self::default();
        for text in texts.into_iter().filter(|text| !text.0.is_empty()) {
            if !joined.0.is_empty() {
                joined.push(Part::Words(separator.into()));
            }
            text.0.into_iter().for_each(|part| joined.push(part));
        }
        joined
    }

    fn push(&mut self, part: Part) {
        match (self.0.last_mut(), part) {
            (_, Part::Words(words)) if words.is_empty() => {}
            (Some(Part::Words(last)), Part::Words(words)) => last.push_str(&words),
            (_, part) => self.0.push(part),
        }
    }
}

/// Like `format!` with bare `{}`, for a [`Text`].
macro_rules! say {
    ($template:expr $(, $filler:expr)* $(,)?) => {
        $crate::coach::Text::fill($template, vec![$($crate::coach::Text::from($filler)),*])
    };
}
pub(super) use say;

impl fmt::Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|part| match part {
            Part::Words(words) | Part::Move { san: words, .. } | Part::GameMove { name: words, .. } => {
                f.write_str(words)
            }
            Part::Square(square) => square.fmt(f),
        })
    }
}

impl From<Part> for Text {
    fn from(part: Part) -> Self {
        Self(vec![part])
    }
}

impl From<String> for Text {
    fn from(words: String) -> Self {
        Part::Words(words).into()
    }
}

impl From<&str> for Text {
    fn from(words: &str) -> Self {
        words.to_string().into()
    }
}

impl From<Square> for Text {
    fn from(square: Square) -> Self {
        Part::Square(square).into()
    }
}

impl From<PieceKind> for Text {
    fn from(kind: PieceKind) -> Self {
        kind.name().into()
    }
}

impl From<Color> for Text {
    fn from(color: Color) -> Self {
        color.to_string().into()
    }
}

/// What a mark means to the player whose move is explained.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Danger,
    Good,
    Note,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Arrow { from: Square, to: Square, tone: Tone },
    Square { square: Square, tone: Tone },
}

impl Mark {
    pub fn of_move(mv: Move, tone: Tone) -> Self {
        Self::Arrow { from: mv.from(), to: mv.landing(), tone }
    }
}

/// One move of a [`Demo`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    pub mv: Move,
    pub caption: Text,
    /// For the position after the move.
    pub marks: Vec<Mark>,
}

/// A line that shows a claim.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Demo {
    /// What it shows, for a button.
    pub label: &'static str,
    /// The position before the explained move; for a threat, the one after a pass.
    pub start: Position,
    pub steps: Vec<Step>,
}

impl Demo {
    pub fn moves(&self) -> Vec<Move> {
        self.steps.iter().map(|step| step.mv).collect()
    }
}

/// Something that the coach says, with what it draws and can play through.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Remark {
    pub text: Text,
    pub marks: Vec<Mark>,
    pub demos: Vec<Demo>,
}
