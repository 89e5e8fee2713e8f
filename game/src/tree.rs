//! A game with its tags, variations and annotations.

use crate::san;
use std::ops::{Index, IndexMut};
use whiteout_core::{Color, GameLine, Move, Position};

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

/// A place in a [`Game`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NodeId(usize);

/// A position in the tree, and the move that led to it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Node {
    pub parent: Option<NodeId>,
    /// `None` at the root and after a null move.
    pub mv: Option<Move>,
    pub position: Position,
    /// The main continuation first.
    pub children: Vec<NodeId>,
    /// What is said before a variation's first move.
    pub preface: String,
    pub comment: String,
    /// Numeric annotation glyphs.
    pub glyphs: Vec<u8>,
    /// The mover's time after the move.
    pub clock_ms: Option<u64>,
}

impl Node {
    fn new(parent: Option<NodeId>, mv: Option<Move>, position: Position) -> Self {
        Self {
            parent,
            mv,
            position,
            children: Vec::new(),
            preface: String::new(),
            comment: String::new(),
            glyphs: Vec::new(),
            clock_ms: None,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    /// In order, without those that the fields below stand for.
    pub tags: Vec<(String, String)>,
    pub outcome: Outcome,
    pub chess960: bool,
    nodes: Vec<Node>,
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
            nodes: vec![Node::new(None, None, start)],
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

    /// Positions in the whole tree.
    pub fn node_count(&self) -> usize {
        self.nodes.len()
    }

    /// Every node, in the order in which they were added.
    pub fn node_ids(&self) -> impl Iterator<Item = NodeId> + use<> {
        (0..self.nodes.len()).map(NodeId)
    }

    /// Makes the game itself stop where it does now: moves added after that are only analysis.
    pub fn seal(&mut self) {
        self.last = Some(self.end());
    }

    /// The node after the legal move `mv`, which is added if it is new.
    pub fn play(&mut self, from: NodeId, mv: Move) -> NodeId {
        let known = self[from].children.iter().copied().find(|&child| self[child].mv == Some(mv));
        known.unwrap_or_else(|| self.add(from, Some(mv), self[from].position.after(mv)))
    }

    /// The node after the legal `moves` from the start, which are added where they are new.
    pub fn play_all(&mut self, moves: &[Move]) -> NodeId {
        moves.iter().fold(Self::ROOT, |node, &mv| self.play(node, mv))
    }

    pub(crate) fn add(&mut self, parent: NodeId, mv: Option<Move>, position: Position) -> NodeId {
        let id = NodeId(self.nodes.len());
        self.nodes.push(Node::new(Some(parent), mv, position));
        self[parent].children.push(id);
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

    /// The moves that lead to `node`, from the start or from the last null move.
    pub fn line_to(&self, node: NodeId) -> GameLine {
        let start = self.ancestors(node).find(|&node| self[node].mv.is_none()).unwrap_or(Self::ROOT);
        let moves: Vec<Move> = self.ancestors(node).map_while(|node| self[node].mv).collect();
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

impl Index<NodeId> for Game {
    type Output = Node;

    fn index(&self, id: NodeId) -> &Node {
        &self.nodes[id.0]
    }
}

impl IndexMut<NodeId> for Game {
    fn index_mut(&mut self, id: NodeId) -> &mut Node {
        &mut self.nodes[id.0]
    }
}
