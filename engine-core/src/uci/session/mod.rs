//! The engine's side of a UCI conversation. Hosts only carry its lines.

mod bench;
mod extras;
mod go;
mod inbox;
mod options;

use super::{Command, Message, excerpt};
use crate::board::{CastlingNotation, GameLine, Position};
use crate::facade::{Method, Whiteout};
use crate::host::Host;
use crate::search::OutOfMemory;
use crate::tablebases::Tablebases;
use inbox::Inbox;
use options::Options;
use std::sync::Arc;

/// Longer lines are refused, so a host need not keep more than one byte beyond this.
pub const MAX_LINE_BYTES: usize = 1 << 20;

/// What a [`Port`] has to read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Input {
    /// The next line.
    Line(String),
    /// No line has come yet.
    Pending,
    /// No line will ever come.
    Closed,
}

/// A host that can carry a UCI conversation.
pub trait Port: Host {
    /// The next line. With `wait`, it blocks until there is one or the input ends.
    fn receive(&self, wait: bool) -> Input;

    /// Delivers a line at once.
    fn send(&self, message: &Message);

    /// The contents of a file, or the reason why it cannot be read.
    fn read_file(&self, _path: &str) -> Result<Vec<u8>, String> {
        Err("there are no files here".into())
    }

    /// The endgame tables in the folders of `paths`. What was found and what is amiss goes to `note`.
    fn open_tablebases(&self, _paths: &str, _note: &dyn Fn(String)) -> Result<Arc<dyn Tablebases>, String> {
        Err("this build has no tablebase support".into())
    }

    /// The most threads that [`Host::run_with_helpers`] will use.
    fn max_threads(&self) -> usize {
        1
    }

    /// Free memory, if an allocation could succeed beyond it and do harm later.
    fn available_megabytes(&self) -> Option<usize> {
        None
    }
}

fn note(port: &dyn Port, text: impl Into<String>) {
    port.send(&Message::Note(text.into()));
}

/// One engine and the state of its conversation.
pub struct Session {
    engine: Whiteout,
    options: Options,
    default_method: Method,
    tablebases: Option<Arc<dyn Tablebases>>,
    /// `None` after a `position` that was refused.
    game: Option<GameLine>,
    inbox: Inbox,
}

impl From<Whiteout> for Session {
    fn from(engine: Whiteout) -> Self {
        Self {
            engine,
            options: Options::default(),
            default_method: Method::AlphaBeta,
            tablebases: None,
            game: Some(GameLine::default()),
            inbox: Inbox::default(),
        }
    }
}

impl Session {
    /// A session that evaluates with the net file `built_in_net`. `seed` varies the weaker levels.
    pub fn new(built_in_net: &'static [u8], seed: u64) -> Result<Self, OutOfMemory> {
        Whiteout::new(built_in_net, seed).map(Self::from)
    }

    /// Adds the policy file that the levels below full strength and the tree search need.
    pub fn with_policy(self, built_in_policy: &'static [u8]) -> Self {
        Self { engine: self.engine.with_policy(built_in_policy), ..self }
    }

    /// Adds the book file for the OwnBook option.
    pub fn with_book(self, built_in_book: &'static [u8]) -> Self {
        Self { engine: self.engine.with_book(built_in_book), ..self }
    }

    /// Makes `engine` the one that `Search` MCTS uses, and that the default.
    #[cfg(feature = "internals")]
    #[doc(hidden)]
    pub fn with_tree_engine(mut self, engine: crate::TreeEngine) -> Self {
        (self.options.method, self.default_method) = (Method::Tree, Method::Tree);
        Self { engine: self.engine.with_tree_engine(engine), ..self }
    }

    /// The engine itself, for a host that also takes typed requests. The session puts its own
    /// options back before it next searches.
    pub fn engine(&mut self) -> &mut Whiteout {
        &mut self.engine
    }

    /// Serves the port until `quit` or the end of its input.
    pub fn run(&mut self, port: &dyn Port) {
        self.configure();
        while let Some(command) = self.inbox.next(port) {
            match command {
                Command::Uci => self.introduce(port),
                Command::IsReady => {
                    self.prepare(port);
                    port.send(&Message::ReadyOk);
                }
                Command::NewGame => self.engine.clear(),
                Command::SetOption { name, value } => {
                    if let Err(reason) = self.set_option(&name, value.as_deref(), port) {
                        note(port, reason);
                    }
                    self.configure();
                }
                Command::Position { fen, moves } => {
                    self.game =
                        self.read_game(fen.as_deref(), &moves).map_err(|reason| note(port, reason)).ok();
                }
                Command::Go(go) => self.go(&go, port),
                Command::Stop | Command::PonderHit => {}
                Command::Quit => return,
                Command::Other(words) => {
                    if let Err(reason) = self.extra(&words, port) {
                        note(port, reason);
                    }
                }
            }
        }
    }

    fn introduce(&self, port: &dyn Port) {
        port.send(&Message::Name(concat!("Whiteout ", env!("CARGO_PKG_VERSION")).into()));
        port.send(&Message::Author("the Whiteout developers".into()));
        options::declarations(self.default_method).for_each(|option| port.send(&option));
        port.send(&Message::UciOk);
    }

    /// Does the slow part of starting up, which `uci` should not wait for.
    fn prepare(&mut self, port: &dyn Port) {
        self.engine.prepare(&mut |warning| note(port, warning.to_string()));
        let in_force = self.engine.options();
        (self.options.method, self.options.hash) = (in_force.method, in_force.hash_megabytes);
    }

    fn configure(&mut self) {
        self.engine.configure(self.options.for_engine());
    }

    fn read_game(&self, fen: Option<&str>, moves: &[String]) -> Result<GameLine, String> {
        let read = if self.options.chess960 { Position::from_fen } else { Position::from_standard_fen };
        let start = match fen {
            None => Position::default(),
            Some(fen) => read(fen).map_err(|error| format!("invalid FEN '{}': {error}", excerpt(fen)))?,
        };
        let mut game = GameLine::new(start);
        for (index, text) in moves.iter().enumerate() {
            game.push(
                game.position()
                    .parse_uci(text)
                    .map_err(|error| format!("illegal move at ply {}: {error}", index + 1))?,
            );
        }
        Ok(game)
    }

    fn position(&self) -> Result<Position, String> {
        self.game
            .as_ref()
            .map(|game| *game.position())
            .ok_or_else(|| "there is no position, because the last one was refused".into())
    }

    fn notation(&self) -> CastlingNotation {
        if self.options.chess960 { CastlingNotation::KingTakesRook } else { CastlingNotation::Standard }
    }
}
