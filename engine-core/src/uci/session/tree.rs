//! The tree search's place in the session. It shares the Hash option with the alpha-beta table.

use super::options::Method;
use super::{Port, Session, note};
use crate::mcts::TreeEngine;
use crate::policy::Policy;
use crate::search::OutOfMemory;
use std::sync::Arc;

impl Session {
    /// Makes `engine` the one that `Search` MCTS uses, and that the default.
    #[cfg(feature = "internals")]
    #[doc(hidden)]
    pub fn with_tree_engine(mut self, engine: TreeEngine) -> Self {
        (self.tree, self.has_own_tree, self.options.method) = (Some(engine), true, Method::Tree);
        self
    }

    /// Builds the tree engine when it is first asked for, or goes back to alpha-beta and says why.
    pub(super) fn prepare_tree(&mut self, port: &dyn Port) {
        if self.options.method == Method::Tree && self.tree.is_none() {
            match self.new_tree_engine() {
                Ok(engine) => self.tree = Some(engine),
                Err(reason) => {
                    note(port, format!("MCTS cannot be used: {reason}; Search is AlphaBeta"));
                    self.options.method = Method::AlphaBeta;
                }
            }
        }
    }

    /// Gives the memory to the search in use, and the least possible to the other.
    pub(super) fn share_hash(&mut self, megabytes: usize) -> Result<(), OutOfMemory> {
        match &mut self.tree {
            Some(tree) if self.options.method == Method::Tree => {
                self.engine.set_hash(1).and_then(|()| tree.set_hash(megabytes))
            }
            Some(tree) => tree.set_hash(1).and_then(|()| self.engine.set_hash(megabytes)),
            None => self.engine.set_hash(megabytes),
        }
    }

    fn new_tree_engine(&self) -> Result<TreeEngine, String> {
        let policy =
            Policy::from_bytes(self.built_in_policy).map_err(|error| format!("the policy net: {error}"))?;
        let mut engine =
            TreeEngine::new(self.active_network(), Arc::new(policy), 1).map_err(|error| error.to_string())?;
        engine.set_probing(self.probing());
        Ok(engine)
    }
}
