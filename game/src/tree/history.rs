//! Undo and redo.

use super::{Edit, Game, NodeId, Path};

/// Edits that are made, and undone, as one.
pub type Change = Vec<(NodeId, Edit)>;

/// The changes that would take one game back, and forward again.
///
/// Each method returns the edits that it has made, for [`Game::apply_at`] in another copy.
#[derive(Clone, Debug, Default)]
pub struct History {
    undo: Vec<Change>,
    redo: Vec<Change>,
    /// The node whose comment is being typed, which is one change however many keys it takes.
    typing: Option<NodeId>,
}

impl History {
    pub fn can_undo(&self) -> bool {
        !self.undo.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.redo.is_empty()
    }

    /// An edit that is refused is passed over.
    pub fn apply(&mut self, game: &mut Game, change: Change) -> Vec<(Path, Edit)> {
        let typing = if let [(node, Edit::Comment(_))] = change[..] { Some(node) } else { None };
        let goes_on = std::mem::replace(&mut self.typing, typing).is_some_and(|node| Some(node) == typing);
        let (made, inverse) = game.apply_all(change);
        if !inverse.is_empty() {
            self.redo.clear();
            self.undo.extend((!goes_on).then_some(inverse));
        }
        made
    }

    pub fn undo(&mut self, game: &mut Game) -> Vec<(Path, Edit)> {
        self.typing = None;
        replay(game, &mut self.undo, &mut self.redo)
    }

    pub fn redo(&mut self, game: &mut Game) -> Vec<(Path, Edit)> {
        self.typing = None;
        replay(game, &mut self.redo, &mut self.undo)
    }
}

fn replay(game: &mut Game, from: &mut Vec<Change>, to: &mut Vec<Change>) -> Vec<(Path, Edit)> {
    let Some(change) = from.pop() else { return Vec::new() };
    let (made, inverse) = game.apply_all(change);
    to.push(inverse);
    made
}

impl Game {
    /// The edits that were made, and the change that takes them back.
    fn apply_all(&mut self, change: Change) -> (Vec<(Path, Edit)>, Change) {
        let (mut made, mut inverses) = (Vec::new(), Vec::new());
        for (node, edit) in change {
            let (path, inverse) = (self.path(node), self.inverse(node, &edit));
            if self.apply(node, &edit).is_ok() {
                made.push((path, edit));
                inverses.push(inverse);
            }
        }
        (made, inverses.into_iter().rev().flatten().collect())
    }

    /// What will undo `edit`, which is about to be made.
    fn inverse(&mut self, node: NodeId, edit: &Edit) -> Change {
        let order = |game: &Self, node: NodeId| {
            let place = game[game[node].parent?].children.iter().position(|&child| child == node)?;
            Some((node, Edit::Order(place)))
        };
        let removal = |game: &Self, node: NodeId| {
            let first_new = game.ancestors(node).take_while(|&node| !game.is_kept(node)).last();
            first_new.map(|first| (first, Edit::Delete))
        };
        match edit {
            Edit::Play(mv) if self[node].position.is_legal(*mv) => {
                let next = self.explore(node, *mv);
                removal(self, next).into_iter().collect()
            }
            Edit::Play(_) => Vec::new(),
            Edit::Delete => {
                let restore = |node: NodeId| (node, Edit::Restore(self[node].notes.clone()));
                self.branch(node).into_iter().map(restore).chain(order(self, node)).collect()
            }
            Edit::Promote => {
                let overtaker =
                    self.promotion(node).map(|(parent, places)| self[parent].children[*places.end()]);
                overtaker.ok().and_then(|node| order(self, node)).into_iter().collect()
            }
            Edit::Order(_) => order(self, node).into_iter().collect(),
            Edit::Tag(name, _) => {
                vec![(node, Edit::Tag(name.clone(), self.tag(name).unwrap_or_default().into()))]
            }
            Edit::Result(_) => vec![(node, Edit::Result(self.outcome))],
            Edit::Comment(_)
            | Edit::Assess(_)
            | Edit::Draw(_)
            | Edit::Erase(..)
            | Edit::Restore(_)
            | Edit::Replace(_) => {
                vec![removal(self, node).unwrap_or_else(|| (node, Edit::Replace(self[node].notes.clone())))]
            }
        }
    }
}
