//! The tree, and the steps of a simulation: descend to a leaf, expand it, and carry its Q back.

use super::game::{Game, Outcome, Prediction, Predictor};
use super::node::{Node, Proof};
use super::pruning;
use super::selection::Settings;
use std::collections::TryReserveError;

const MAX_MOVES: usize = u8::MAX as usize;

/// What the search knows of a first move.
#[derive(Clone, Debug, PartialEq)]
pub struct Choice<M> {
    /// The move, and the play expected after it.
    pub moves: Vec<M>,
    /// Simulations that began with it.
    pub visits: u32,
    /// From -1 to 1, for the side to move.
    pub q: f64,
    /// The plies to a proven end, negative if it is a loss.
    pub end: Option<i32>,
}

/// A simulation that waits for the predictor.
struct Leaf<M> {
    path: Vec<usize>,
    /// The moves to expand, each with whether it wins at once.
    moves: Vec<(M, bool)>,
}

/// A search tree of bounded size.
pub struct Tree<G: Game> {
    /// The root comes first.
    nodes: Vec<Node<G::Move>>,
    megabytes: usize,
    capacity: usize,
    leaves: Vec<Leaf<G::Move>>,
    /// If not empty, the root has only these moves.
    first_moves: Vec<G::Move>,
    /// How it explores.
    pub settings: Settings,
    /// The most plies that a simulation has gone since the root was set.
    pub reach: usize,
}

impl<G: Game> Tree<G> {
    /// An empty tree that will stay within `megabytes`.
    pub fn new(megabytes: usize, settings: Settings) -> Result<Self, TryReserveError> {
        let capacity =
            (megabytes.max(1).saturating_mul(1 << 20) / size_of::<Node<G::Move>>()).min(u32::MAX as usize);
        let mut nodes = Vec::new();
        nodes.try_reserve_exact(capacity)?;
        nodes.push(Node::new(None, 1.0));
        Ok(Self {
            nodes,
            megabytes,
            capacity,
            leaves: Vec::new(),
            first_moves: Vec::new(),
            settings,
            reach: 0,
        })
    }

    /// Forgets everything. If `first_moves` is not empty, only those will be tried at the root.
    pub fn restart(&mut self, first_moves: &[G::Move]) {
        self.nodes.truncate(1);
        self.leaves.clear();
        (self.nodes[0], self.first_moves, self.reach) = (Node::new(None, 1.0), first_moves.to_vec(), 0);
    }

    /// Moves the root along `moves`, and keeps what is known below it.
    pub fn advance(&mut self, moves: &[G::Move]) {
        let child = |node: usize, mv: &G::Move| {
            self.nodes[node].children().find(|&child| self.nodes[child].mv == Some(*mv))
        };
        let is_whole =
            |&root: &usize| self.nodes[root].child_count > 0 && (root > 0 || self.first_moves.is_empty());
        match moves.iter().try_fold(0, child).filter(is_whole) {
            Some(root) => {
                pruning::compact(&mut self.nodes, root, 0);
                (self.first_moves, self.reach) = (Vec::new(), 0);
            }
            None => self.restart(&[]),
        }
    }

    /// Starts up to `count` simulations from `game`, which is at the root, is not over, and is left as it
    /// was. Returns how many were started; those that need the predictor wait for [`Self::finish`].
    pub fn start(&mut self, game: &mut G, predictor: &mut dyn Predictor<G>, count: usize) -> usize {
        let count = count.min(self.capacity / MAX_MOVES / 4);
        if self.nodes.len() + count * MAX_MOVES > self.capacity {
            pruning::shrink(&mut self.nodes, self.capacity / 2);
        }
        (0..count).take_while(|_| self.descend(game, predictor)).count()
    }

    /// Ends the waiting simulations, taking the prediction for each from `predictions`.
    pub fn finish(&mut self, predictions: &mut dyn Iterator<Item = Prediction>) {
        for (Leaf { path, moves }, prediction) in
            std::mem::take(&mut self.leaves).into_iter().zip(predictions)
        {
            let (leaf, first_child) = (path[path.len() - 1], self.nodes.len() as u32);
            (self.nodes[leaf].first_child, self.nodes[leaf].child_count) = (first_child, moves.len() as u8);
            self.nodes.extend(moves.into_iter().zip(prediction.priors).map(|((mv, wins), prior)| Node {
                proof: if wins { Proof::Win(1) } else { Proof::Open },
                ..Node::new(Some(mv), prior)
            }));
            path.iter().for_each(|&node| self.nodes[node].waiting -= 1);
            self.back_up(&path, -f64::from(prediction.q));
        }
    }

    /// Runs one batch of at most `count` simulations, and returns their number: 0 if nothing is left to learn.
    pub fn simulate(
        &mut self,
        game: &mut G,
        predictor: &mut dyn Predictor<G>,
        count: usize,
    ) -> Result<usize, String> {
        // In a small tree, a full batch would go to moves that deserve no visit.
        let useful = predictor.batch_size().min(1 + self.visits() as usize / 8);
        let started = self.start(game, predictor, count.min(useful));
        let predictions = predictor.judge().inspect_err(|_| self.restart(&[]))?;
        self.finish(&mut predictions.into_iter());
        Ok(started)
    }

    /// The simulations below the root, those kept from earlier searches included.
    pub fn visits(&self) -> u32 {
        self.nodes[0].visits
    }

    /// The memory that it may use.
    pub fn megabytes(&self) -> usize {
        self.megabytes
    }

    /// The share of the memory that is in use, per thousand.
    pub fn fullness(&self) -> u32 {
        (self.nodes.len() as u64 * 1000 / self.capacity as u64) as u32
    }

    /// The best `count` first moves, best first. After a single simulation, that is the policy's order.
    pub fn choices(&self, count: usize) -> Vec<Choice<G::Move>> {
        let root = &self.nodes[0];
        let mut children: Vec<_> = self.nodes[root.children()].iter().collect();
        children.sort_by(|a, b| if root.visits == 1 { b.prior.total_cmp(&a.prior) } else { compare(b, a) });
        let best_reply = |node: &&Node<G::Move>| {
            let replies = self.nodes[node.children()].iter().rev();
            replies.max_by(|a, b| compare(a, b)).filter(|reply| reply.q().is_some())
        };
        let describe = |child| Choice {
            moves: std::iter::successors(Some(child), best_reply).filter_map(|node| node.mv).collect(),
            visits: child.visits,
            q: child.q().unwrap_or(-root.total / f64::from(root.visits)),
            end: match child.proof {
                Proof::Win(plies) => Some(plies.into()),
                Proof::Loss(plies) => Some(-i32::from(plies)),
                Proof::Open | Proof::Draw => None,
            },
        };
        children.into_iter().take(count).map(describe).collect()
    }

    /// The priors of the first moves, for self-play to add its noise to.
    #[cfg(feature = "internals")]
    pub fn root_priors(&mut self) -> impl ExactSizeIterator<Item = &mut f32> {
        let children = self.nodes[0].children();
        self.nodes[children].iter_mut().map(|child| &mut child.prior)
    }

    /// Whether a simulation could be started. None can if it meets a waiting one, or if all is proven.
    fn descend(&mut self, game: &mut G, predictor: &mut dyn Predictor<G>) -> bool {
        let mut path = vec![0];
        let is_started = loop {
            let (node, is_root) = (&self.nodes[path[path.len() - 1]], path.len() == 1);
            // A root that is won goes on, in case of a faster win.
            match node.proof {
                Proof::Draw if is_root => break false,
                Proof::Draw => {
                    self.back_up(&path, 0.0);
                    break true;
                }
                _ if node.child_count == 0 => {
                    break node.waiting == 0 && self.visit_leaf(&path, game, predictor);
                }
                _ => {}
            }
            let children = &self.nodes[node.children()];
            let Some(index) = self.settings.select(node, children, is_root) else { break false };
            children[index].mv.into_iter().for_each(|mv| game.play(mv));
            path.push(node.first_child as usize + index);
        };
        self.reach = self.reach.max(path.len() - 1);
        (1..path.len()).for_each(|_| game.undo());
        is_started
    }

    fn visit_leaf(&mut self, path: &[usize], game: &G, predictor: &mut dyn Predictor<G>) -> bool {
        let (leaf, is_root) = (path[path.len() - 1], path.len() == 1);
        // A draw that could be claimed at the root has not been, so a move is still wanted.
        if let Some(outcome) = game.outcome().filter(|_| !is_root) {
            self.nodes[leaf].proof = if outcome == Outcome::Lost { Proof::Win(1) } else { Proof::Draw };
            self.back_up(path, 0.0);
            return true;
        }
        let moves = if is_root && !self.first_moves.is_empty() {
            self.first_moves.clone()
        } else {
            game.legal_moves()
        };
        predictor.observe(game, &moves);
        path.iter().for_each(|&node| self.nodes[node].waiting += 1);
        let moves = moves.into_iter().map(|mv| (mv, game.wins_at_once(mv))).collect();
        self.leaves.push(Leaf { path: path.to_vec(), moves });
        true
    }

    /// Adds a visit along `path`, and carries proofs as far up as they hold. They overrule `q`.
    fn back_up(&mut self, path: &[usize], mut q: f64) {
        let mut may_be_proven = true;
        for &index in path.iter().rev() {
            let children = &self.nodes[self.nodes[index].children()];
            if may_be_proven && !children.is_empty() {
                let proof = Proof::before(children.iter().map(|child| child.proof));
                let node = &mut self.nodes[index];
                // Visits that were earned by hopes of a win must not get a draw played.
                if index > 0 && (node.proof, proof) == (Proof::Open, Proof::Draw) {
                    (node.visits, node.total) = (1, 0.0);
                }
                node.proof = proof;
            }
            let node = &mut self.nodes[index];
            may_be_proven = node.proof != Proof::Open;
            q = node.proof.q().unwrap_or(q);
            if node.visits < u32::MAX {
                (node.visits, node.total) = (node.visits + 1, node.total + q);
            }
            q = -q;
        }
    }
}

/// Proofs decide, then visits, then Q, then the prior.
fn compare<M>(a: &Node<M>, b: &Node<M>) -> std::cmp::Ordering {
    let key = |node: &Node<M>| (node.proof.rank(), node.visits, node.q().unwrap_or(-1.0), node.prior);
    key(a).partial_cmp(&key(b)).unwrap_or(std::cmp::Ordering::Equal)
}
