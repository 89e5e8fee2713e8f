//! Writing PGN in the standard's export format, which any program reads.

use super::clock_text;
use crate::san;
use crate::tree::{Game, NodeId, Outcome};
use whiteout_core::{Color, Position};

/// The standard wants fewer than 80 characters in a line.
const LINE_BYTES: usize = 79;
/// The tags that every game must have before its result, in their order, with what stands for "unknown".
const ROSTER: [(&str, &str); 6] =
    [("Event", "?"), ("Site", "?"), ("Date", "????.??.??"), ("Round", "?"), ("White", "?"), ("Black", "?")];

/// The game in export format, ending in a blank line.
pub fn write(game: &Game) -> String {
    let mut words = Words { game, words: Vec::new(), needs_number: true };
    words.comment(&game[Game::ROOT].comment, game[Game::ROOT].clock_ms);
    words.continuation(Game::ROOT);
    words.words.push(game.outcome.text().into());

    let (mut text, mut column) = (tag_section(game), LINE_BYTES);
    for word in words.words {
        let gap = if word == ")" { "" } else { " " };
        if column + gap.len() + word.len() > LINE_BYTES {
            text.push('\n');
            column = 0;
        } else {
            text += gap;
            column += gap.len();
        }
        text += &word;
        column += word.len();
    }
    text + "\n\n"
}

/// The seven tags that every game has, then the others in the order of their names.
fn tag_section(game: &Game) -> String {
    // In this tag a hyphen says that there are no rounds.
    let no_round = game.tags.iter().any(|(name, value)| name == "Round" && value == "-");
    let unknown = |name, usual| if name == "Round" && no_round { "-" } else { usual };
    let mut tags =
        ROSTER.map(|(name, usual)| (name, game.tag(name).unwrap_or(unknown(name, usual)))).to_vec();
    let forfeit = game.tags.iter().find(|(name, _)| name == "Result" && game.outcome == Outcome::Unknown);
    tags.push(("Result", forfeit.map_or(game.outcome.text(), |(_, written)| written)));
    let required = tags.len();

    let start = &game[Game::ROOT].position;
    let fen = start.fen();
    if game.chess960 {
        tags.push(("Variant", "Chess960"));
    }
    if game.chess960 || *start != Position::default() {
        tags.extend([("SetUp", "1"), ("FEN", fen.as_str())]);
    }
    let given = tags.len();
    for (name, value) in &game.tags {
        if !tags[..given].iter().any(|(known, _)| known.eq_ignore_ascii_case(name)) {
            tags.push((name, value));
        }
    }
    tags[required..].sort_by_key(|&(name, _)| name);
    let line = |(name, value): (&str, &str)| {
        let value = value.replace('\\', "\\\\").replace('"', "\\\"").replace(char::is_control, " ");
        format!("[{name} \"{value}\"]\n")
    };
    tags.into_iter().map(line).collect()
}

struct Words<'a> {
    game: &'a Game,
    /// A line may end between any two.
    words: Vec<String>,
    /// Something has come between the moves, so Black's needs its number too.
    needs_number: bool,
}

impl Words<'_> {
    fn continuation(&mut self, mut node: NodeId) {
        while let Some(main) = self.game.main_child(node) {
            self.ply(main);
            self.game.variations(node).iter().for_each(|&first| self.variation(None, first));
            node = main;
        }
        // PGN has no place for analysis after the last move, so such a line repeats that move.
        self.game.variations(node).iter().for_each(|&first| self.variation(Some(node), first));
    }

    fn variation(&mut self, repeated: Option<NodeId>, node: NodeId) {
        let first = self.words.len();
        self.needs_number = true;
        repeated.into_iter().for_each(|last| self.bare_move(last));
        self.ply(node);
        self.continuation(node);
        self.words[first].insert(0, '(');
        self.words.push(")".into());
        self.needs_number = true;
    }

    fn ply(&mut self, id: NodeId) {
        let notes = &self.game[id].notes;
        self.comment(&notes.preface, None);
        self.bare_move(id);
        self.words.extend(notes.glyphs.iter().map(|glyph| format!("${glyph}")));
        self.comment(&notes.comment, notes.clock_ms);
    }

    fn bare_move(&mut self, id: NodeId) {
        let before = self.game.before(id);
        let numbered = std::mem::take(&mut self.needs_number) || before.side_to_move() == Color::White;
        self.words.push(if numbered {
            format!("{} {}", san::number(before), self.game.san(id))
        } else {
            self.game.san(id)
        });
    }

    fn comment(&mut self, text: &str, clock_ms: Option<u64>) {
        if text.is_empty() && clock_ms.is_none() {
            return;
        }
        let clock = clock_ms.map(|ms| format!("[%clk {}]", clock_text(ms)));
        // The standard's comments have no way to hold braces.
        let text = text.replace('{', "(").replace('}', ")");
        let mut last = String::from("{");
        for word in clock.into_iter().chain(comment_words(&text)) {
            // Many readers skip a line that begins with %, and take one that begins with [ for a tag.
            // A lone ) would lose the space before it.
            if !word.starts_with(['%', '[']) && word != ")" {
                self.words.push(std::mem::replace(&mut last, word));
                continue;
            }
            if last.len() + 1 + word.len() >= LINE_BYTES && last != "{" {
                self.words.extend([std::mem::replace(&mut last, "{".into()), "}".into()]);
            }
            last.extend([" ", &word]);
        }
        self.words.extend([last, "}".into()]);
        self.needs_number = true;
    }
}

/// The words of a comment. A command such as `[%eval 0.3]` is one word.
fn comment_words(text: &str) -> Vec<String> {
    let (mut words, mut command) = (Vec::<String>::new(), None);
    for word in text.split_whitespace() {
        words.push(word.into());
        if word.contains("[%")
            && (command.is_none() || !word.split("[%").next().is_some_and(|end| end.contains(']')))
        {
            command = Some(words.len() - 1);
        }
        if word.rsplit("[%").next().is_some_and(|end| end.contains(']'))
            && let Some(first) = command.take()
        {
            let whole = words.split_off(first).join(" ");
            words.extend(split_drawings(&whole).unwrap_or_else(|| vec![whole]));
        }
    }
    words
}

/// A list of arrows or circles that is too long for a line, as several commands.
fn split_drawings(command: &str) -> Option<Vec<String>> {
    const PER_COMMAND: usize = 10;
    let (name, list) = command.strip_suffix(']')?.split_once(' ')?;
    let items: Vec<&str> = list.split(',').map(str::trim).collect();
    (matches!(name, "[%cal" | "[%csl") && command.len() + "({ ".len() > LINE_BYTES && !list.contains(']'))
        .then(|| items.chunks(PER_COMMAND).map(|items| format!("{name} {}]", items.join(","))).collect())
}
