//! What a player writes and draws on a move.

use std::ops::{Range, RangeInclusive};
use whiteout_core::Square;

/// The notes on one move, as PGN holds them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Notes {
    /// What is said before a variation's first move.
    pub preface: String,
    /// With its embedded commands, such as `[%cal Gd2d4]`.
    pub comment: String,
    /// Numeric annotation glyphs.
    pub glyphs: Vec<u8>,
    /// The mover's time after the move.
    pub clock_ms: Option<u64>,
}

/// The colours of `[%cal]` and `[%csl]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Brush {
    Green,
    Red,
    Yellow,
    Blue,
}

impl Brush {
    pub const ALL: [Self; 4] = [Self::Green, Self::Red, Self::Yellow, Self::Blue];

    fn letter(self) -> char {
        ['G', 'R', 'Y', 'B'][self as usize]
    }
}

/// An arrow, or a circle if both squares are the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Drawing {
    pub brush: Brush,
    pub from: Square,
    pub to: Square,
}

impl Drawing {
    /// Reads `Gd2d4` or `Re5`. A colour that we lack is drawn green.
    fn parse(text: &str) -> Option<Self> {
        let from = Square::parse(text.get(1..3)?)?;
        let to = if text.len() == 3 { from } else { Square::parse(text.get(3..)?)? };
        let brush = Brush::ALL.into_iter().find(|brush| text.starts_with(brush.letter()));
        Some(Self { brush: brush.unwrap_or(Brush::Green), from, to })
    }

    fn command(self) -> String {
        let Self { brush, from, to } = self;
        if from == to {
            format!("[%csl {}{from}]", brush.letter())
        } else {
            format!("[%cal {}{from}{to}]", brush.letter())
        }
    }
}

/// A `[%name arguments]` in a comment.
pub(super) struct Command<'a> {
    pub span: Range<usize>,
    pub name: &'a str,
    pub arguments: &'a str,
}

impl Command<'_> {
    pub fn is_drawing(&self) -> bool {
        matches!(self.name, "cal" | "csl")
    }

    pub fn items(&self) -> impl Iterator<Item = &str> {
        self.arguments.split([',', ' ']).filter(|item| !item.is_empty())
    }
}

pub(super) fn commands(comment: &str) -> impl Iterator<Item = Command<'_>> {
    let mut at = 0;
    std::iter::from_fn(move || {
        let first = at + comment[at..].find("[%")?;
        at = first + comment[first..].find(']')? + 1;
        // An unclosed `[%` before this one is text.
        let start = first + comment[first..at].rfind("[%")?;
        let inner = &comment[start + 2..at - 1];
        let (name, arguments) = inner.split_once(' ').unwrap_or((inner, ""));
        Some(Command { span: start..at, name, arguments })
    })
}

/// `comment` with each command replaced by what `change` makes of it, or kept for `None`.
pub(super) fn replace_commands(comment: &str, mut change: impl FnMut(&Command) -> Option<String>) -> String {
    let (mut text, mut at) = (String::new(), 0);
    for command in commands(comment) {
        if let Some(replacement) = change(&command) {
            text.extend([&comment[at..command.span.start], " ", &replacement, " "]);
            at = command.span.end;
        }
    }
    join(&[&text, &comment[at..]])
}

/// The words of all `parts`, with one space between each two.
pub(super) fn join(parts: &[&str]) -> String {
    parts.iter().flat_map(|part| part.split_whitespace()).collect::<Vec<_>>().join(" ")
}

/// Cuts `text` after each word that ends in a full stop, an exclamation mark or a question mark.
pub(super) fn sentences(text: &str) -> Vec<String> {
    let words: Vec<&str> = text.split_whitespace().collect();
    words.split_inclusive(|word| word.ends_with(['.', '!', '?'])).map(|sentence| sentence.join(" ")).collect()
}

/// `text` as it will be written: a PGN comment cannot hold braces.
pub(super) fn without_braces(text: &str) -> String {
    text.replace('{', "(").replace('}', ")")
}

fn without_commands(comment: &str) -> String {
    replace_commands(comment, |_| Some(String::new()))
}

impl Notes {
    /// The glyphs that judge the move: `!`, `?`, `!!`, `??`, `!?` and `?!`.
    pub const ASSESSMENTS: RangeInclusive<u8> = 1..=6;

    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// The comment without its commands.
    pub fn text(&self) -> String {
        without_commands(&self.comment)
    }

    /// The preface without its commands.
    pub fn preface_text(&self) -> String {
        without_commands(&self.preface)
    }

    /// Replaces the words of the comment, and keeps its commands.
    pub fn set_text(&mut self, text: &str) {
        // Typed text must come back as text: PGN would hide a `[%`.
        let text = without_braces(text).replace("[%", "[ %").replace(char::is_control, " ");
        let mut parts = vec![text.as_str()];
        parts.extend(commands(&self.comment).map(|command| &self.comment[command.span]));
        self.comment = join(&parts);
    }

    pub fn assessment(&self) -> Option<u8> {
        self.glyphs.iter().copied().find(|glyph| Self::ASSESSMENTS.contains(glyph))
    }

    pub fn set_assessment(&mut self, glyph: Option<u8>) {
        self.glyphs.retain(|known| !Self::ASSESSMENTS.contains(known));
        self.glyphs.splice(..0, glyph);
    }

    pub fn drawings(&self) -> Vec<Drawing> {
        let drawn = commands(&self.comment).filter(Command::is_drawing);
        drawn.flat_map(|command| command.items().filter_map(Drawing::parse).collect::<Vec<_>>()).collect()
    }

    /// Adds `drawing`, in place of any other between its squares.
    pub fn draw(&mut self, drawing: Drawing) {
        self.erase(drawing.from, drawing.to);
        self.comment = join(&[&self.comment, &drawing.command()]);
    }

    pub fn erase(&mut self, from: Square, to: Square) {
        let is_erased =
            |item: &&str| Drawing::parse(item).is_some_and(|old| (old.from, old.to) == (from, to));
        self.comment = replace_commands(&self.comment, |command| {
            let (erased, rest): (Vec<_>, Vec<_>) = command.items().partition(is_erased);
            (command.is_drawing() && !erased.is_empty()).then(|| {
                if rest.is_empty() {
                    String::new()
                } else {
                    format!("[%{} {}]", command.name, rest.join(","))
                }
            })
        });
    }
}

/// The sign and the meaning of a numeric annotation glyph, for those that are in common use.
pub fn glyph_sign(glyph: u8) -> Option<(&'static str, &'static str)> {
    Some(match glyph {
        1 => ("!", "Good move"),
        2 => ("?", "Mistake"),
        3 => ("!!", "Brilliant move"),
        4 => ("??", "Blunder"),
        5 => ("!?", "Interesting move"),
        6 => ("?!", "Dubious move"),
        7 | 8 => ("□", "Only move"),
        10..=12 => ("=", "Equal position"),
        13 => ("∞", "Unclear position"),
        14 => ("⩲", "White is slightly better"),
        15 => ("⩱", "Black is slightly better"),
        16 => ("±", "White is better"),
        17 => ("∓", "Black is better"),
        18 | 20 => ("+−", "White is winning"),
        19 | 21 => ("−+", "Black is winning"),
        22 | 23 => ("⨀", "Zugzwang"),
        32 | 33 => ("⟳", "Lead in development"),
        36 | 37 => ("↑", "Initiative"),
        40 | 41 => ("→", "Attack"),
        44 | 45 => ("=∞", "Compensation"),
        132 | 133 => ("⇆", "Counterplay"),
        136..=139 => ("⊕", "Time trouble"),
        140 => ("∆", "With the idea"),
        142 => ("⌓", "Better is"),
        146 => ("N", "Novelty"),
        _ => return None,
    })
}
