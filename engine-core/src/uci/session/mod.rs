//! The engine's side of a UCI conversation. Hosts only carry its lines.

mod bench;
mod extras;
mod go;
mod inbox;
mod options;
mod repertoire;
mod tree;

use super::{Command, Message, excerpt};
use crate::board::{CastlingNotation, GameLine, Position};
use crate::eval::nnue::Network;
use crate::host::Host;
use crate::level::player::Player;
use crate::mcts::TreeEngine;
use crate::policy::Policy;
use crate::random::Random;
use crate::search::{Engine, OutOfMemory};
use crate::tablebases::Tablebases;
use inbox::Inbox;
use options::{Method, Options};
use repertoire::Repertoire;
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
    engine: Engine,
    options: Options,
    built_in_net: &'static [u8],
    built_in_policy: &'static [u8],
    built_in_book: &'static [u8],
    /// The net of the EvalFile option; the built-in one is unpacked when first needed.
    network: Option<Arc<Network>>,
    /// Made when a weaker level is first asked for.
    player: Option<Player>,
    /// Made when `Search` is first MCTS, unless the session was given one of its own.
    tree: Option<TreeEngine>,
    has_own_tree: bool,
    /// The book of the BookFile option; the built-in one is unpacked when first needed.
    repertoire: Option<Repertoire>,
    tablebases: Option<Arc<dyn Tablebases>>,
    /// Whether the engine has the evaluation that the options ask for.
    prepared: bool,
    /// `None` after a `position` that was refused.
    game: Option<GameLine>,
    inbox: Inbox,
    random: Random,
}

impl Session {
    /// A session that evaluates with the net file `built_in_net`. `seed` varies the weaker levels.
    pub fn new(built_in_net: &'static [u8], seed: u64) -> Result<Self, OutOfMemory> {
        Ok(Self {
            engine: Engine::new(None, 1)?,
            options: Options::default(),
            built_in_net,
            built_in_policy: &[],
            built_in_book: &[],
            network: None,
            player: None,
            tree: None,
            has_own_tree: false,
            repertoire: None,
            tablebases: None,
            prepared: false,
            game: Some(GameLine::default()),
            inbox: Inbox::default(),
            random: Random::new(seed),
        })
    }

    /// Adds the policy file that the levels below full strength and the tree search need.
    pub fn with_policy(self, built_in_policy: &'static [u8]) -> Self {
        Self { built_in_policy, ..self }
    }

    /// Adds the book file for the OwnBook option.
    pub fn with_book(self, built_in_book: &'static [u8]) -> Self {
        Self { built_in_book, ..self }
    }

    /// Serves the port until `quit` or the end of its input.
    pub fn run(&mut self, port: &dyn Port) {
        while let Some(command) = self.inbox.next(port) {
            match command {
                Command::Uci => self.introduce(port),
                Command::IsReady => {
                    self.prepare(port);
                    port.send(&Message::ReadyOk);
                }
                Command::NewGame => self.clear(),
                Command::SetOption { name, value } => {
                    if let Err(reason) = self.set_option(&name, value.as_deref(), port) {
                        note(port, reason);
                    }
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
        options::declarations(if self.has_own_tree { Method::Tree } else { Method::AlphaBeta })
            .for_each(|option| port.send(&option));
        port.send(&Message::UciOk);
    }

    /// Does the slow part of starting up, which `uci` should not wait for.
    fn prepare(&mut self, port: &dyn Port) {
        if !std::mem::replace(&mut self.prepared, true) {
            self.load_network(port);
            self.engine.set_network(self.active_network());
            self.player = None;
            self.tree.take_if(|_| !self.has_own_tree);
        }
        self.prepare_tree(port);
        if let Err(error) = self.share_hash(self.options.hash) {
            note(port, format!("Hash: {error}; using 1 MB"));
            self.options.hash = 1;
        }
        self.load_book(port);
        if self.options.rating().is_some() && self.player.is_none() {
            let report =
                |reason| note(port, format!("the levels cannot be used: {reason}; playing at full strength"));
            self.player = self.new_player().map_err(report).ok();
        }
    }

    fn clear(&mut self) {
        self.engine.clear();
        self.tree.iter_mut().for_each(TreeEngine::clear);
    }

    fn new_player(&mut self) -> Result<Player, String> {
        let policy = Policy::from_bytes(self.built_in_policy).map_err(|error| error.to_string())?;
        Player::new(self.active_network(), Arc::new(policy), self.random.next_u64())
            .map_err(|error| error.to_string())
    }

    fn load_network(&mut self, port: &dyn Port) {
        if self.options.use_nnue && self.network.is_none() {
            match Network::from_bytes(self.built_in_net) {
                Ok(network) => self.network = Some(Arc::new(network)),
                Err(error) => note(
                    port,
                    format!("the built-in net cannot be used: {error}; using the hand-written evaluation"),
                ),
            }
        }
    }

    fn active_network(&self) -> Option<Arc<Network>> {
        self.network.clone().filter(|_| self.options.use_nnue)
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
