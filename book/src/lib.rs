//! The opening book and opening names of the Whiteout chess engine.

/// What masters play, as a book file.
pub static MASTERS: &[u8] = include_bytes!("../masters.book");

/// Lichess's opening names: a position, an ECO code and a name on each line, between tabs.
pub static NAMES: &str = include_str!("../names.tsv");
