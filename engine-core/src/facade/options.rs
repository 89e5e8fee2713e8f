//! How the engine chooses its moves.

/// A kind of search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// The strongest.
    #[default]
    AlphaBeta,
    /// Monte Carlo tree search, on one thread.
    Tree,
}

/// What holds from one search to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// The search at full strength.
    pub method: Method,
    /// Threads for alpha-beta. The host must be able to run that many.
    pub threads: usize,
    /// The size of the transposition table, or of the tree.
    pub hash_megabytes: usize,
    /// Plays as a person of this rating, from 400 to 3300, whatever the method. `None` is full strength.
    pub rating: Option<u32>,
    /// `false` selects the hand-written evaluation.
    pub nnue: bool,
    /// Plays from the book, in searches for one line that end by themselves.
    pub own_book: bool,
    /// Chooses book moves by how often they were played; `false` keeps to the main line.
    pub book_variety: bool,
    /// The depth of the search that gives a book move its score; 0 for none.
    pub book_depth: u32,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            method: Method::AlphaBeta,
            threads: 1,
            hash_megabytes: 64,
            rating: None,
            nnue: true,
            own_book: false,
            book_variety: true,
            book_depth: 8,
        }
    }
}
