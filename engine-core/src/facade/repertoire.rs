//! Playing from an opening book.

use super::Whiteout;
use crate::board::{GameLine, Move};
use crate::book::{Book, BookError};
use crate::polyglot::PolyglotBook;
use crate::search::Limits;

/// An opening book in our format or Polyglot's.
pub struct Repertoire(Format);

enum Format {
    Own(Book),
    Polyglot(PolyglotBook),
}

impl Repertoire {
    /// Reads a book file. [`BookError::NotABook`] means that it is in neither format.
    pub fn from_bytes(bytes: Vec<u8>) -> Result<Self, BookError> {
        match Book::from_bytes(&bytes) {
            Err(BookError::NotABook) => {
                PolyglotBook::new(bytes).map(|book| Self(Format::Polyglot(book))).ok_or(BookError::NotABook)
            }
            book => book.map(Self::from),
        }
    }
}

impl From<Book> for Repertoire {
    fn from(book: Book) -> Self {
        Self(Format::Own(book))
    }
}

impl Whiteout {
    /// A book move, unless the search is for analysis or the book has led round in a circle.
    pub(super) fn book_move(&mut self, game: &GameLine, limits: &Limits) -> Option<Move> {
        let position = game.position();
        let is_repeated = game.repeatable().iter().filter(|other| other.key() == position.key()).count() > 1;
        let is_wanted =
            self.options.own_book && limits.is_bounded() && limits.mate.is_none() && limits.lines <= 1;
        let mut moves = match &self.repertoire.as_ref().filter(|_| is_wanted && !is_repeated)?.0 {
            Format::Own(book) => book.moves(position).to_vec(),
            Format::Polyglot(book) => book.moves(position),
        };
        moves.retain(|&(mv, weight)| weight > 0 && (limits.moves.is_empty() || limits.moves.contains(&mv)));
        moves.sort_by_key(|&(_, weight)| u16::MAX - weight);
        let chosen = if self.options.book_variety {
            self.random.weighted(moves.iter().map(|entry| entry.1.into()))?
        } else {
            0
        };
        moves.get(chosen).map(|entry| entry.0)
    }
}
