//! Writing PGN that any program reads.

use super::clock_text;
use crate::san;
use crate::tree::{Game, NodeId};
use whiteout_core::{Color, Position};

const LINE_WIDTH: usize = 80;
/// The tags that every game must have, in their order, with what stands for "unknown".
const ROSTER: [(&str, &str); 6] =
    [("Event", "?"), ("Site", "?"), ("Date", "????.??.??"), ("Round", "?"), ("White", "?"), ("Black", "?")];

/// The game in export format, ending in a blank line.
pub fn write(game: &Game) -> String {
    let mut text = String::new();
    let mut tag = |name: &str, value: &str| {
        let value = value.replace('\\', "\\\\").replace('"', "\\\"").replace(char::is_control, " ");
        text += &format!("[{name} \"{value}\"]\n");
    };
    for (name, unknown) in ROSTER {
        tag(name, game.tag(name).unwrap_or(unknown));
    }
    tag("Result", game.outcome.text());
    for (name, value) in
        game.tags.iter().filter(|tag| !ROSTER.iter().any(|(name, _)| name.eq_ignore_ascii_case(&tag.0)))
    {
        tag(name, value);
    }
    let start = &game[Game::ROOT].position;
    if game.chess960 {
        tag("Variant", "Chess960");
    }
    if game.chess960 || *start != Position::default() {
        tag("SetUp", "1");
        tag("FEN", &start.fen());
    }

    let mut words = Words { game, words: Vec::new(), needs_number: true };
    words.comment(&game[Game::ROOT].comment, game[Game::ROOT].clock_ms);
    words.continuation(Game::ROOT);
    words.words.push(game.outcome.text().into());
    let mut column = LINE_WIDTH;
    for word in words.words {
        // A line that begins with % or [ would be skipped, or taken for a tag, by many readers.
        let wraps = column + 1 + word.len() > LINE_WIDTH && !word.starts_with(['%', '[']);
        column = if wraps { word.len() } else { column + 1 + word.len() };
        text.push(if wraps { '\n' } else { ' ' });
        text += &word;
    }
    text + "\n\n"
}

struct Words<'a> {
    game: &'a Game,
    words: Vec<String>,
    /// Something has come between the moves, so Black's needs its number too.
    needs_number: bool,
}

impl Words<'_> {
    fn continuation(&mut self, mut node: NodeId) {
        while let Some(main) = self.game.main_child(node) {
            self.ply(main);
            self.game.variations(node).iter().for_each(|&first| self.variation(&[first]));
            node = main;
        }
        // PGN has no place for analysis after the last move, so such a line repeats that move.
        self.game.variations(node).iter().for_each(|&first| self.variation(&[node, first]));
    }

    fn variation(&mut self, opening: &[NodeId]) {
        let first = self.words.len();
        self.needs_number = true;
        opening.iter().for_each(|&node| self.ply(node));
        opening.last().into_iter().for_each(|&node| self.continuation(node));
        self.words[first].insert(0, '(');
        self.words.last_mut().into_iter().for_each(|last| last.push(')'));
        self.needs_number = true;
    }

    fn ply(&mut self, id: NodeId) {
        let (node, before) = (&self.game[id], self.game.before(id));
        self.comment(&node.preface, None);
        let numbered = std::mem::take(&mut self.needs_number) || before.side_to_move() == Color::White;
        self.words.push(if numbered {
            format!("{} {}", san::number(before), self.game.san(id))
        } else {
            self.game.san(id)
        });
        self.words.extend(node.glyphs.iter().map(|glyph| format!("${glyph}")));
        self.comment(&node.comment, node.clock_ms);
    }

    fn comment(&mut self, text: &str, clock_ms: Option<u64>) {
        if text.is_empty() && clock_ms.is_none() {
            return;
        }
        self.words.push("{".into());
        self.words.extend(clock_ms.map(|ms| format!("[%clk {}]", clock_text(ms))));
        // A comment has no way to hold a closing brace.
        self.words.extend(text.split_whitespace().map(|word| word.replace('}', ")")));
        self.words.push("}".into());
        self.needs_number = true;
    }
}
