//! Unpacking and sizing the parts that the options ask for.

use super::{Method, PartError, Repertoire, Warning, Whiteout};
use crate::book::Book;
use crate::eval::nnue::{NetError, Network};
use crate::level::player::Player;
use crate::mcts::TreeEngine;
use crate::policy::Policy;
use crate::search::OutOfMemory;
use std::sync::Arc;

impl Whiteout {
    /// Does the slow part of starting up or of a change of options, so that no clock runs meanwhile.
    pub fn prepare(&mut self, warn: &mut dyn FnMut(Warning)) {
        if !std::mem::replace(&mut self.has_evaluation, true) {
            let network = self.network(warn);
            self.alpha_beta.set_network(network);
            self.player = None;
            self.tree.take_if(|_| !self.has_own_tree);
        }
        if self.options.method == Method::Tree && self.tree.is_none() {
            self.tree = self.new_tree().map_err(|error| warn(Warning::Tree(error))).ok();
            if self.tree.is_none() {
                self.options.method = Method::AlphaBeta;
            }
        }
        if let Err(error) = self.set_hash(self.options.hash_megabytes) {
            warn(Warning::Hash(error));
            self.options.hash_megabytes = 1;
        }
        if self.options.own_book && self.repertoire.is_none() {
            let book = Book::from_bytes(self.built_in_book).map_err(|error| warn(Warning::Book(error)));
            self.repertoire = book.ok().map(Repertoire::from);
        }
        if self.options.rating.is_some() && self.player.is_none() {
            self.player = self.new_player().map_err(|error| warn(Warning::Levels(error))).ok();
        }
    }

    /// Gives the memory to the search in use at once, and the least possible to the other.
    /// On failure the size stays as it was.
    pub fn set_hash(&mut self, megabytes: usize) -> Result<(), OutOfMemory> {
        match &mut self.tree {
            Some(tree) if self.options.method == Method::Tree => {
                self.alpha_beta.set_hash(1).and_then(|()| tree.set_hash(megabytes))
            }
            Some(tree) => tree.set_hash(1).and_then(|()| self.alpha_beta.set_hash(megabytes)),
            None => self.alpha_beta.set_hash(megabytes),
        }?;
        self.options.hash_megabytes = megabytes;
        Ok(())
    }

    /// The net that the options ask for, or `None` for the hand-written evaluation.
    pub(crate) fn network(&mut self, warn: &mut dyn FnMut(Warning)) -> Option<Arc<Network>> {
        if self.options.nnue && self.network.is_none() {
            let network = Network::from_bytes(self.built_in_net).map_err(|error| warn(Warning::Net(error)));
            self.network = network.ok().map(Arc::new);
        }
        self.active_network()
    }

    pub(crate) fn active_network(&self) -> Option<Arc<Network>> {
        self.network.clone().filter(|_| self.options.nnue)
    }

    pub(super) fn policy(&mut self) -> Result<Arc<Policy>, NetError> {
        match &self.policy {
            Some(policy) => Ok(policy.clone()),
            None => Ok(self.policy.insert(Arc::new(Policy::from_bytes(self.built_in_policy)?)).clone()),
        }
    }

    fn new_player(&mut self) -> Result<Player, PartError> {
        Ok(Player::new(self.active_network(), self.policy()?, self.random.next_u64())?)
    }

    fn new_tree(&mut self) -> Result<TreeEngine, PartError> {
        let mut tree = TreeEngine::new(self.active_network(), self.policy()?, 1)?;
        tree.set_probing(self.probing.clone());
        Ok(tree)
    }
}
