//! A game's moves, notes and variations in the order in which a list shows them.

use whiteout_core::Color;
use whiteout_game::clock::{self, Thinking};
use whiteout_game::san;
use whiteout_game::tree::{Game, NodeId, glyph_sign};

/// One cell of a list with three columns. No two cells of a game are equal.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Cell {
    Number(NodeId, u32),
    /// Stands for White's move in a row that begins with Black's.
    Gap(NodeId),
    Move {
        node: NodeId,
        text: String,
        spent: Option<String>,
    },
    Note(NodeId, String),
    Variation(Vec<Word>),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Word {
    Open,
    Move(NodeId, String),
    Note(String),
    Close,
}

pub fn cells(game: &Game) -> Vec<Cell> {
    let note = |node: NodeId| {
        let text = format!("{} {}", game[node].notes.preface_text(), game[node].notes.text());
        (!text.trim().is_empty()).then(|| Cell::Note(node, text.trim().into()))
    };
    let variations =
        |node| game.variations(node).iter().map(|&first| Cell::Variation(variation(game, first)));
    let (mut cells, mut parent) = (Vec::from_iter(note(Game::ROOT)), Game::ROOT);
    for node in game.main_line() {
        let before = game.before(node);
        let is_white = before.side_to_move() == Color::White;
        if is_white || !matches!(cells.last(), Some(Cell::Move { .. })) {
            cells.push(Cell::Number(node, before.fullmove_number()));
            cells.extend((!is_white).then_some(Cell::Gap(node)));
        }
        let spent = Thinking::of(game, node).map(|thinking| match thinking.spent_ms {
            ms @ ..59_500 => format!("{}s", (ms + 500) / 1000),
            ms => clock::face(ms),
        });
        cells.push(Cell::Move { node, text: with_glyphs(game, node), spent });
        cells.extend(note(node).into_iter().chain(variations(parent)));
        parent = node;
    }
    cells.extend(variations(parent));
    cells
}

/// [`cells`] in blocks of 50 moves, so that a browser need not lay out a long game anew for each label.
pub fn blocks(game: &Game) -> Vec<Vec<Cell>> {
    let goes_on = |_: &Cell, next: &Cell| !matches!(next, Cell::Number(_, number) if number % 50 == 1);
    cells(game).chunk_by(goes_on).map(<[Cell]>::to_vec).collect()
}

/// The line that begins at `first`, with its own variations in brackets.
fn variation(game: &Game, first: NodeId) -> Vec<Word> {
    let mut words = Vec::new();
    let (mut next, mut others): (_, &[NodeId]) = (Some(first), &[]);
    while let Some(node) = next {
        let note = |text: String| (!text.is_empty()).then_some(Word::Note(text));
        words.extend(note(game[node].notes.preface_text()));
        let (before, text) = (game.before(node), with_glyphs(game, node));
        let is_numbered =
            before.side_to_move() == Color::White || !matches!(words.last(), Some(Word::Move(..)));
        words.push(Word::Move(
            node,
            if is_numbered { format!("{} {text}", san::number(before)) } else { text },
        ));
        words.extend(note(game[node].notes.text()));
        for &other in others {
            words.extend([vec![Word::Open], variation(game, other), vec![Word::Close]].concat());
        }
        (next, others) = (game.main_child(node), game.variations(node));
    }
    words
}

/// A move with the player's own glyphs, such as "Nf6!? ±".
fn with_glyphs(game: &Game, node: NodeId) -> String {
    let notes = &game[node].notes;
    let sign = |glyph: u8| glyph_sign(glyph).map_or(format!("${glyph}"), |(sign, _)| sign.into());
    let first = game.san(node) + &notes.assessment().map(sign).unwrap_or_default();
    let others = notes.glyphs.iter().filter(|&&glyph| Some(glyph) != notes.assessment());
    others.fold(first, |text, &glyph| format!("{text} {}", sign(glyph)))
}

/// A move with its number, such as "3... Nf6".
pub fn move_name(game: &Game, node: NodeId) -> String {
    format!("{} {}", san::number(game.before(node)), game.san(node))
}

#[cfg(test)]
mod tests {
    use super::*;
    use whiteout_game::pgn;

    #[test]
    fn notes_glyphs_and_nested_variations_are_listed() {
        let text = "1. e4 $14 $5 {Mine [%cal Gd2d4]} e5 ({Or} 1... c5 2. Nf3 (2. c3) d6) 2. Nf3 Nc6 *";
        let game = pgn::Reader::new(text).next().unwrap().game.unwrap();
        let word = |word| match word {
            Word::Open => "(".into(),
            Word::Close => ")".into(),
            Word::Move(_, text) | Word::Note(text) => text,
        };
        let cell = |cell| match cell {
            Cell::Number(_, number) => number.to_string(),
            Cell::Gap(_) => "…".into(),
            Cell::Move { text, .. } | Cell::Note(_, text) => text,
            Cell::Variation(words) => words.into_iter().map(word).collect::<Vec<String>>().join(" "),
        };
        assert_eq!(
            cells(&game).into_iter().map(cell).collect::<Vec<String>>().join("|"),
            "1|e4!? ⩲|Mine|1|…|e5|Or 1... c5 2. Nf3 ( 2. c3 ) 2... d6|2|Nf3|Nc6"
        );
    }
}
