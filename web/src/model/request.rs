//! What the screens ask of the engine. They share it, so each request sets every option that any changes.

use whiteout_core::uci::{Command, Go};
use whiteout_core::{CastlingNotation, GameLine, Level};
use whiteout_game::review::{HASH_MEGABYTES, Search};

pub const NOTATION: CastlingNotation = CastlingNotation::KingTakesRook;

pub struct Options {
    pub level: Level,
    pub tree_search: bool,
    pub threads: usize,
    pub lines: usize,
    pub book: bool,
    pub nnue: bool,
    pub hash_megabytes: usize,
    /// Whether to forget all earlier searches.
    pub fresh: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            level: Level::FULL_STRENGTH,
            tree_search: false,
            threads: 1,
            lines: 1,
            book: false,
            nnue: true,
            hash_megabytes: HASH_MEGABYTES,
            fresh: false,
        }
    }
}

impl Options {
    pub fn request(&self, line: &GameLine, go: Go) -> Vec<Command> {
        let options = [
            Command::set_option("Search", if self.tree_search { "MCTS" } else { "AlphaBeta" }),
            Command::set_option("Hash", self.hash_megabytes),
            Command::set_option("Threads", self.threads),
            Command::set_option("Skill Level", self.level.number()),
            Command::set_option("MultiPV", self.lines),
            Command::set_option("OwnBook", self.book),
            Command::set_option("UseNNUE", self.nnue),
            Command::set_option("UCI_Chess960", true),
        ];
        options
            .into_iter()
            .chain(self.fresh.then_some(Command::NewGame))
            .chain([Command::position(line, NOTATION), Command::Go(go)])
            .collect()
    }
}

pub fn for_time(ms: u64) -> Go {
    let mut go = Go::default();
    go.move_time = Some(ms);
    go
}

/// One of a review's searches, set up just as the command line runs it.
pub fn for_review(search: &Search) -> Vec<Command> {
    let mut go = Go::default();
    go.nodes = Some(search.nodes);
    go.search_moves = search.moves.iter().map(|mv| mv.to_uci(NOTATION)).collect();
    Options { fresh: true, ..Options::default() }.request(&search.line, go)
}
