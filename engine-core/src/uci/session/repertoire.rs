//! Playing from an opening book.

use super::{Port, Session, note};
use crate::board::{GameLine, Move};
use crate::book::{Book, BookError};
use crate::polyglot::PolyglotBook;
use crate::search::Limits;

/// A book in either format.
pub(super) enum Repertoire {
    Own(Book),
    Polyglot(PolyglotBook),
}

impl Repertoire {
    pub fn from_bytes(bytes: Vec<u8>) -> Result<Self, String> {
        match Book::from_bytes(&bytes) {
            Err(BookError::NotABook) => PolyglotBook::new(bytes)
                .map(Self::Polyglot)
                .ok_or("it is neither a Polyglot book nor one of ours".into()),
            book => book.map(Self::Own).map_err(|error| error.to_string()),
        }
    }
}

impl Session {
    pub(super) fn load_book(&mut self, port: &dyn Port) {
        if self.options.own_book && self.repertoire.is_none() {
            let report = |error| note(port, format!("the built-in book cannot be used: {error}"));
            self.repertoire = Book::from_bytes(self.built_in_book).map(Repertoire::Own).map_err(report).ok();
        }
    }

    /// A book move, unless the search is for analysis or the book has led round in a circle.
    pub(super) fn book_move(&mut self, game: &GameLine, limits: &Limits) -> Option<Move> {
        let position = game.position();
        let is_repeated = game.repeatable().iter().filter(|other| other.key() == position.key()).count() > 1;
        let is_wanted =
            self.options.own_book && limits.is_bounded() && limits.mate.is_none() && limits.lines == 1;
        let mut moves = match self.repertoire.as_ref().filter(|_| is_wanted && !is_repeated)? {
            Repertoire::Own(book) => book.moves(position).to_vec(),
            Repertoire::Polyglot(book) => book.moves(position),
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
