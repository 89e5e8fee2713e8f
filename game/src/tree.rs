//! A game with its tags, variations and notes.
//!
//! Three things are kept apart. The tree holds the player's moves and [`Notes`]. Lines that the coach
//! shows hang beside it ([`Game::explore`]) and are never written. The engine's annotations live in a
//! review, and enter only the copy that is exported ([`Game::annotate`]).

mod annotation;
mod correction;
mod edit;
mod history;
mod merge;
mod notes;
mod released;

pub use annotation::Annotation;
pub use correction::Correction;
pub use edit::{Edit, EditError, Path};
pub use history::{Change, History};
pub use merge::OtherStart;
pub use notes::{Brush, Drawing, Notes, glyph_sign};

use crate::san;
use std::ops::{Deref, Index};
use whiteout_core::{Color, GameLine, Move, Position};

/// The fifty-move rule, in plies.
const DRAWN_AFTER: usize = 100;

/// How a game ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Outcome {
    Win(Color),
    Draw,
    #[default]
    Unknown,
}

impl Outcome {
    /// The outcome of a finished game.
    pub fn of_winner(winner: Option<Color>) -> Self {
        winner.map_or(Self::Draw, Self::Win)
    }

    /// As PGN writes it.
    pub fn text(self) -> &'static str {
        match self {
            Self::Win(color) => color.pick("1-0", "0-1"),
            Self::Draw => "1/2-1/2",
            Self::Unknown => "*",
        }
    }
}

/// A place in a [`Game`]. It stays valid, and names the same position, whatever is edited.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NodeId(usize);

/// A position in the tree, and the move that led to it. Only its game can change it.
#[derive(Clone, Debug)]
pub struct Node {
    pub parent: Option<NodeId>,
    /// `None` at the root and after a null move.
    pub mv: Option<Move>,
    pub position: Position,
    /// The main continuation first.
    pub children: Vec<NodeId>,
    pub notes: Notes,
    /// Continuations that are no part of the game: explored or deleted.
    explored: Vec<NodeId>,
    is_kept: bool,
}

impl Node {
    fn new(parent: Option<NodeId>, mv: Option<Move>, position: Position, is_kept: bool) -> Self {
        Self {
            parent,
            mv,
            position,
            children: Vec::new(),
            notes: Notes::default(),
            explored: Vec::new(),
            is_kept,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Game {
    /// In order, without those that the fields below stand for.
    pub tags: Vec<(String, String)>,
    pub outcome: Outcome,
    pub chess960: bool,
    nodes: Vec<Node>,
    /// How many of the nodes are part of the game.
    kept: usize,
    /// See [`Self::seal`].
    last: Option<NodeId>,
}

impl Game {
    pub const ROOT: NodeId = NodeId(0);

    pub fn new(start: Position) -> Self {
        Self {
            tags: Vec::new(),
            outcome: Outcome::Unknown,
            chess960: start.has_chess960_castling(),
            nodes: vec![Node::new(None, None, start, true)],
            kept: 1,
            last: None,
        }
    }

    pub fn from_line(line: &GameLine) -> Self {
        let mut game = Self::new(line.positions()[0]);
        game.play_all(line.moves());
        game.outcome = line.ending().map_or(Outcome::Unknown, |ending| Outcome::of_winner(ending.winner()));
        game
    }

    /// A tag's value, unless it is missing or one of PGN's ways of saying "unknown".
    pub fn tag(&self, name: &str) -> Option<&str> {
        let value = self
            .tags
            .iter()
            .find(|(known, _)| known.eq_ignore_ascii_case(name))
            .map(|(_, value)| value.as_str());
        value.filter(|value| !value.trim_matches(['?', '.', '-', ' ']).is_empty())
    }

    pub fn set_tag(&mut self, name: &str, value: impl Into<String>) {
        match self.tags.iter_mut().find(|(known, _)| known.eq_ignore_ascii_case(name)) {
            Some(tag) => tag.1 = value.into(),
            None => self.tags.push((name.into(), value.into())),
        }
    }

    /// A player's name, or else the colour's.
    pub fn player(&self, color: Color) -> &str {
        let side = color.pick("White", "Black");
        self.tag(side).unwrap_or(side)
    }

    /// Whether there are variations, comments, drawings or glyphs.
    pub fn has_notes(&self) -> bool {
        let is_noted =
            |node: &Node| !(node.comment.is_empty() && node.preface.is_empty() && node.glyphs.is_empty());
        self.node_ids().any(|node| is_noted(&self[node]) || !self.variations(node).is_empty())
    }

    /// Positions in the game and its variations.
    pub fn node_count(&self) -> usize {
        self.kept
    }

    /// Every node of the game and its variations, parents before their children.
    pub fn node_ids(&self) -> impl Iterator<Item = NodeId> + '_ {
        (0..self.nodes.len()).map(NodeId).filter(|&node| self.is_kept(node))
    }

    /// Whether `node` is part of the game or its variations, rather than explored or deleted.
    pub fn is_kept(&self, node: NodeId) -> bool {
        self[node].is_kept
    }

    /// The notes on `node`'s move. A move that is annotated is the player's, so it is kept.
    pub fn notes_mut(&mut self, node: NodeId) -> &mut Notes {
        self.keep(node);
        &mut self.nodes[node.0].notes
    }

    /// The node after `mv`, which joins the game if it is new, with the moves that lead to it.
    ///
    /// # Panics
    /// If `mv` is not legal. [`Self::apply`] gives an error instead.
    pub fn play(&mut self, from: NodeId, mv: Move) -> NodeId {
        let node = self.explore(from, mv);
        self.keep(node);
        node
    }

    /// The node after `mv`, to search or to show. If it is new it stays outside the game: it is
    /// nobody's child, and is not written, merged or compared until it is played.
    ///
    /// # Panics
    /// If `mv` is not legal.
    pub fn explore(&mut self, from: NodeId, mv: Move) -> NodeId {
        let position = &self[from].position;
        assert!(position.is_legal(mv), "{mv:?} is not legal in {}", position.fen());
        self.find_or_make(from, Some(mv), position.after(mv))
    }

    /// [`Self::explore`] for a null move. `None` in check.
    fn explore_pass(&mut self, from: NodeId) -> Option<NodeId> {
        Some(self.find_or_make(from, None, self[from].position.after_pass()?))
    }

    fn find_or_make(&mut self, from: NodeId, mv: Option<Move>, position: Position) -> NodeId {
        let parent = &self[from];
        if let Some(&known) =
            parent.children.iter().chain(&parent.explored).find(|&&next| self[next].mv == mv)
        {
            return known;
        }
        let id = NodeId(self.nodes.len());
        self.nodes.push(Node::new(Some(from), mv, position, false));
        self.nodes[from.0].explored.push(id);
        id
    }

    /// [`Self::explore`] for a line of legal moves: the node after each.
    pub fn explore_line(&mut self, from: NodeId, moves: &[Move]) -> Vec<NodeId> {
        let next = |at: &mut NodeId, &mv: &Move| {
            *at = self.explore(*at, mv);
            Some(*at)
        };
        moves.iter().scan(from, next).collect()
    }

    /// Makes `node`, and the moves that lead to it, part of the game.
    fn keep(&mut self, mut node: NodeId) {
        while let Some(parent) = self[node].parent.filter(|_| !self.is_kept(node)) {
            self.nodes[node.0].is_kept = true;
            self.nodes[parent.0].explored.retain(|&other| other != node);
            self.nodes[parent.0].children.push(node);
            self.kept += 1;
            node = parent;
        }
    }

    /// The node after the legal `moves` from the start, which are added where they are new.
    pub fn play_all(&mut self, moves: &[Move]) -> NodeId {
        moves.iter().fold(Self::ROOT, |node, &mv| self.play(node, mv))
    }

    /// A new last child, also if there is one with the same move. `position` must follow from `mv`.
    pub(crate) fn add(&mut self, parent: NodeId, mv: Option<Move>, position: Position) -> NodeId {
        let before = &self[parent].position;
        debug_assert!(Some(position) == mv.map_or_else(|| before.after_pass(), |mv| Some(before.after(mv))));
        let id = NodeId(self.nodes.len());
        self.nodes.push(Node::new(Some(parent), mv, position, false));
        self.keep(id);
        id
    }

    /// The nodes after `from`, always taking the main continuation.
    pub fn continuation(&self, from: NodeId) -> impl Iterator<Item = NodeId> + '_ {
        std::iter::successors(Some(from), |&node| self.main_child(node)).skip(1)
    }

    /// The main continuation of `node`.
    pub fn main_child(&self, node: NodeId) -> Option<NodeId> {
        self[node].children.first().copied().filter(|_| self.last != Some(node))
    }

    /// The moves after `node` other than its main continuation.
    pub fn variations(&self, node: NodeId) -> &[NodeId] {
        &self[node].children[usize::from(self.main_child(node).is_some())..]
    }

    /// The node after each move of the game itself.
    pub fn main_line(&self) -> impl Iterator<Item = NodeId> + '_ {
        self.continuation(Self::ROOT)
    }

    /// The last position of the game itself.
    pub fn end(&self) -> NodeId {
        self.main_line().last().unwrap_or(Self::ROOT)
    }

    /// `node`, its parent, and so on to the root.
    pub fn ancestors(&self, node: NodeId) -> impl Iterator<Item = NodeId> + '_ {
        std::iter::successors(Some(node), |&node| self[node].parent)
    }

    /// Whether `node` is the start or a move of the game itself.
    pub fn is_main(&self, node: NodeId) -> bool {
        self.ancestors(node)
            .all(|node| self[node].parent.is_none_or(|parent| self.main_child(parent) == Some(node)))
    }

    /// The moves that lead to `node`, from the start or from the last null move.
    pub fn line_to(&self, node: NodeId) -> GameLine {
        self.last_plies(node, usize::MAX)
    }

    /// As much of [`Self::line_to`] as the rules for draws look at, and at least its last move.
    /// Its size does not grow with the game.
    pub fn recent_line(&self, node: NodeId) -> GameLine {
        let reversible = |position: &Position| (position.halfmove_clock() as usize).min(DRAWN_AFTER);
        // The line must also serve with its last move taken back.
        self.last_plies(node, 1 + reversible(self.before(node)))
    }

    fn last_plies(&self, node: NodeId, most: usize) -> GameLine {
        let moves: Vec<Move> = self.ancestors(node).map_while(|node| self[node].mv).take(most).collect();
        let start = self.ancestors(node).nth(moves.len()).unwrap_or(Self::ROOT);
        let mut line = GameLine::new(self[start].position);
        moves.into_iter().rev().for_each(|mv| line.push(mv));
        line
    }

    /// The position in which `node`'s move was played.
    pub fn before(&self, node: NodeId) -> &Position {
        &self[self[node].parent.unwrap_or(node)].position
    }

    /// `node`'s move in algebraic notation.
    pub fn san(&self, node: NodeId) -> String {
        self[node].mv.map_or("--".into(), |mv| san::write(self.before(node), mv))
    }
}

/// Games are equal if they would be written alike, in whatever order they were built.
impl PartialEq for Game {
    fn eq(&self, other: &Self) -> bool {
        let mut pairs = vec![(Self::ROOT, Self::ROOT)];
        while let Some((ours, theirs)) = pairs.pop() {
            let (a, b) = (&self[ours], &other[theirs]);
            let same_shape = a.children.len() == b.children.len()
                && self.main_child(ours).is_some() == other.main_child(theirs).is_some();
            if !same_shape || (a.mv, &a.position, &a.notes) != (b.mv, &b.position, &b.notes) {
                return false;
            }
            pairs.extend(a.children.iter().copied().zip(b.children.iter().copied()));
        }
        (&self.tags, self.outcome, self.chess960) == (&other.tags, other.outcome, other.chess960)
    }
}

impl Eq for Game {}

impl PartialEq for Node {
    fn eq(&self, other: &Self) -> bool {
        (self.parent, self.mv, &self.position, &self.children, &self.notes)
            == (other.parent, other.mv, &other.position, &other.children, &other.notes)
    }
}

impl Deref for Node {
    type Target = Notes;

    fn deref(&self) -> &Notes {
        &self.notes
    }
}

impl Index<NodeId> for Game {
    type Output = Node;

    fn index(&self, id: NodeId) -> &Node {
        &self.nodes[id.0]
    }
}
