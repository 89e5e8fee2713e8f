//! Changing a game's tree.

use super::{Drawing, Game, NodeId, Notes, Outcome};
use whiteout_core::{Move, Square};

/// Where a node is, in terms that also hold in another copy of its game.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Path(Vec<Step>);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Step {
    mv: Option<Move>,
    /// How many earlier siblings have the same move: PGN may repeat a move as a variation.
    twin: usize,
}

/// One thing that a player does at a node. Doing it twice is the same as once, but for `Promote`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Edit {
    Play(Move),
    Delete,
    Promote,
    Comment(String),
    Assess(Option<u8>),
    Draw(Drawing),
    Erase(Square, Square),
    /// Makes the node part of the game, and adds these notes to it.
    Restore(Notes),
    /// Puts these notes in place of the node's.
    Replace(Notes),
    /// Gives the move this place among those from its position. The main continuation has 0.
    Order(usize),
    /// Sets a tag of the game, at any node. An empty value removes it.
    Tag(String, String),
    Result(Outcome),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum EditError {
    #[error("that move is not legal here")]
    Illegal,
    #[error("the moves of the game itself cannot be changed")]
    Played,
    #[error("the starting position is not a move")]
    Start,
    #[error("this line comes first already")]
    AlreadyFirst,
    #[error("this line is no longer part of the game")]
    Gone,
}

impl Game {
    /// Fixes the game's own moves as they are now. They can no longer be deleted or displaced, and
    /// moves added after the last one are only analysis.
    pub fn seal(&mut self) {
        let end = self.end();
        let Some(parent) = self[end].parent else { return };
        self.last = Some(end);
        // PGN holds such analysis as a variation that repeats the last move.
        let is_repeat = |&twin: &NodeId| {
            let says_nothing_new = self[twin].notes.is_empty() || self[twin].notes == self[end].notes;
            self[twin].mv == self[end].mv && says_nothing_new && !self[twin].children.is_empty()
        };
        for twin in self.variations(parent).iter().copied().filter(is_repeat).collect::<Vec<_>>() {
            for child in std::mem::take(&mut self.nodes[twin.0].children) {
                self.nodes[child.0].parent = Some(end);
                self.nodes[end.0].children.push(child);
            }
            self.detach(twin);
        }
    }

    /// Whether `node` is one of the moves that [`Self::seal`] has fixed.
    pub fn is_sealed(&self, node: NodeId) -> bool {
        self.last.is_some() && self.is_main(node)
    }

    /// Takes the move at `node` out of the game, with all that follows it and all their notes.
    pub fn delete(&mut self, node: NodeId) -> Result<(), EditError> {
        self.check_movable(node)?;
        self.detach(node);
        Ok(())
    }

    /// Moves the line that holds `node` ahead of its siblings, at the nearest branch where it is behind.
    /// In a sealed game it becomes the first variation, since the game's own move stays in place.
    pub fn promote(&mut self, node: NodeId) -> Result<(), EditError> {
        let (parent, places) = self.promotion(node)?;
        self.nodes[parent.0].children[places].rotate_right(1);
        Ok(())
    }

    pub fn can_promote(&self, node: NodeId) -> bool {
        self.promotion(node).is_ok()
    }

    /// The branch at which `node` would be promoted, and the children from its new place to its old one.
    pub(super) fn promotion(
        &self,
        node: NodeId,
    ) -> Result<(NodeId, std::ops::RangeInclusive<usize>), EditError> {
        self.check_movable(node)?;
        let overtakes = |node: NodeId| {
            let parent = self[node].parent?;
            let place = self[parent].children.iter().position(|&child| child == node).filter(|&at| at > 0)?;
            let first = usize::from(self.main_child(parent).is_some_and(|main| self.is_sealed(main)));
            (place > first).then_some((parent, first..=place))
        };
        self.ancestors(node).find_map(overtakes).ok_or(EditError::AlreadyFirst)
    }

    fn reorder(&mut self, node: NodeId, place: usize) -> Result<(), EditError> {
        self.check_movable(node)?;
        let parent = self[node].parent.unwrap_or(Self::ROOT);
        let first = usize::from(self.main_child(parent).is_some_and(|main| self.is_sealed(main)));
        let children = &mut self.nodes[parent.0].children;
        children.retain(|&child| child != node);
        children.insert(place.clamp(first, children.len()), node);
        Ok(())
    }

    fn check_movable(&self, node: NodeId) -> Result<(), EditError> {
        match node {
            Self::ROOT => Err(EditError::Start),
            _ if !self.is_kept(node) => Err(EditError::Gone),
            _ if self.is_sealed(node) => Err(EditError::Played),
            _ => Ok(()),
        }
    }

    /// The nodes stay, as if only explored, so that their ids and searches remain good.
    pub(super) fn detach(&mut self, node: NodeId) {
        let Some(parent) = self[node].parent else { return };
        self.nodes[parent.0].children.retain(|&child| child != node);
        self.nodes[parent.0].explored.push(node);
        let mut waiting = vec![node];
        while let Some(id) = waiting.pop() {
            let node = &mut self.nodes[id.0];
            (node.is_kept, node.notes) = (false, Notes::default());
            waiting.extend(&node.children);
            node.explored.append(&mut node.children);
            self.kept -= 1;
        }
    }

    /// Carries out `edit` at `node`, and returns where the player is afterwards. An error changes nothing.
    pub fn apply(&mut self, node: NodeId, edit: &Edit) -> Result<NodeId, EditError> {
        match *edit {
            Edit::Play(mv) if self[node].position.is_legal(mv) => return Ok(self.play(node, mv)),
            Edit::Play(_) => return Err(EditError::Illegal),
            Edit::Delete => return self.delete(node).map(|()| self[node].parent.unwrap_or(Self::ROOT)),
            Edit::Promote => self.promote(node)?,
            Edit::Comment(ref text) => self.notes_mut(node).set_text(text),
            Edit::Assess(_) if node == Self::ROOT => return Err(EditError::Start),
            Edit::Assess(glyph) => self.notes_mut(node).set_assessment(glyph),
            Edit::Draw(drawing) => self.notes_mut(node).draw(drawing),
            Edit::Erase(from, to) => self.notes_mut(node).erase(from, to),
            Edit::Restore(ref notes) => self.notes_mut(node).merge(notes),
            Edit::Replace(ref notes) => self.notes_mut(node).clone_from(notes),
            Edit::Order(place) => self.reorder(node, place)?,
            Edit::Tag(ref name, ref value) if value.is_empty() => {
                self.tags.retain(|(known, _)| !known.eq_ignore_ascii_case(name));
            }
            Edit::Tag(ref name, ref value) => self.set_tag(name, value),
            Edit::Result(outcome) => self.outcome = outcome,
        }
        Ok(node)
    }

    /// [`Self::apply`] at a place from another copy of the game. A note on a line that this copy
    /// lacks brings the line with it.
    pub fn apply_at(&mut self, path: &Path, edit: &Edit) -> Result<NodeId, EditError> {
        let node = self.reach(path)?;
        self.apply(node, edit)
    }

    pub fn path(&self, node: NodeId) -> Path {
        let step = |node: NodeId| {
            let twins = self.twins(self[node].parent?, self[node].mv).position(|twin| twin == node);
            Some(Step { mv: self[node].mv, twin: twins.unwrap_or(0) })
        };
        let mut steps: Vec<Step> = self.ancestors(node).filter_map(step).collect();
        steps.reverse();
        Path(steps)
    }

    /// `node` and all that follows it, each before its continuations, and those in their order.
    pub fn branch(&self, node: NodeId) -> Vec<NodeId> {
        let (mut found, mut waiting) = (Vec::new(), vec![node]);
        while let Some(node) = waiting.pop() {
            found.push(node);
            waiting.extend(self[node].children.iter().rev());
        }
        found
    }

    /// The node at `path`. Moves that the game lacks are explored.
    pub fn reach(&mut self, path: &Path) -> Result<NodeId, EditError> {
        path.0.iter().try_fold(Self::ROOT, |at, &Step { mv, twin }| {
            let known = self.twins(at, mv).nth(twin).or(self.twins(at, mv).next());
            match (known, mv) {
                (Some(node), _) => Ok(node),
                (None, Some(mv)) if self[at].position.is_legal(mv) => Ok(self.explore(at, mv)),
                (None, Some(_)) => Err(EditError::Illegal),
                (None, None) => self.explore_pass(at).ok_or(EditError::Illegal),
            }
        })
    }

    /// The children of `parent` whose move is `mv`.
    pub(super) fn twins(&self, parent: NodeId, mv: Option<Move>) -> impl Iterator<Item = NodeId> + '_ {
        self[parent].children.iter().copied().filter(move |&child| self[child].mv == mv)
    }
}
