//! Any bytes as an opening book, in our format or Polyglot's.

#![cfg_attr(fuzzing, no_main)]

use whiteout_core::facade::Repertoire;
use whiteout_core::uci::Message;
use whiteout_core::{Book, Position};

whiteout_fuzz::target!(check);

fn check(data: &[u8]) {
    if let Ok(book) = Book::from_bytes(data) {
        assert!(Book::from_bytes(&book.to_bytes()).is_ok());
    }
    if Repertoire::from_bytes(data.into()).is_ok() {
        let lines = ["setoption name OwnBook value true", "setoption name BookFile value book", "go depth 1"];
        let Some(Message::BestMove { mv: Some(mv), .. }) = whiteout_fuzz::converse(&lines, data).pop() else {
            panic!("the engine gave no move");
        };
        assert!(Position::default().parse_uci(&mv).is_ok());
    }
}
