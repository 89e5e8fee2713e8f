//! Principal variation search of one node.

use super::control::Aborted;
use super::history::{self, PieceTo};
use super::picker::Picker;
use super::pruning::Singularity;
use super::state::Search;
use super::table::{Bound, TtEntry};
use super::{MAX_PLY, params, value};
use crate::board::{Move, Position};
use crate::eval::Evaluator;

/// How many of the moves tried in vain are penalised after a cutoff.
const MAX_PENALISED: usize = 32;

/// What a node is asked to find out.
#[derive(Clone, Copy)]
pub(super) struct Request {
    pub ply: usize,
    pub depth: i32,
    pub alpha: i32,
    pub beta: i32,
    /// Whether the node is expected to fail high.
    pub cut: bool,
    /// The move to leave out, when testing whether it is the only good one.
    pub excluded: Option<Move>,
    /// Whether the endgame tables have been asked already.
    pub probed: bool,
}

impl Request {
    /// Asks for the value of a node of the principal variation.
    #[inline]
    pub fn pv(ply: usize, depth: i32, alpha: i32, beta: i32) -> Self {
        Self { ply, depth, alpha, beta, cut: false, excluded: None, probed: ply == 0 }
    }

    /// Asks whether the value reaches `beta`.
    #[inline]
    pub fn null_window(ply: usize, depth: i32, beta: i32, cut: bool) -> Self {
        Self { ply, depth, alpha: beta - 1, beta, cut, excluded: None, probed: false }
    }
}

/// A node, with all that is known before its moves are searched.
pub(super) struct Node<'a> {
    pub position: &'a Position,
    pub ply: usize,
    pub depth: i32,
    pub alpha: i32,
    pub beta: i32,
    pub cut: bool,
    pub excluded: Option<Move>,
    pub entry: TtEntry,
    /// Whether this position is, or once was, on the principal variation.
    pub was_pv: bool,
    pub raw_eval: i32,
    /// The corrected evaluation, and the size of its correction.
    pub eval: i32,
    pub correction: i32,
    /// Whether the evaluation has risen since the mover's last turn.
    pub improving: bool,
}

/// A move about to be searched.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub mv: Move,
    /// Its place in the move order, from 1.
    pub number: i32,
    pub history: i32,
    /// See [`Picker::prior`].
    pub prior: i32,
    pub is_killer: bool,
}

impl<E: Evaluator> Search<'_, E> {
    /// The value of `position`: exact inside the window, and otherwise a bound beyond it.
    #[inline(always)]
    pub fn search<const PV: bool>(&mut self, position: &Position, request: Request) -> Result<i32, Aborted> {
        if request.depth <= 0 {
            self.quiescence::<PV>(position, request.ply, request.alpha, request.beta)
        } else {
            self.search_node::<PV>(position, request)
        }
    }

    fn search_node<const PV: bool>(&mut self, position: &Position, request: Request) -> Result<i32, Aborted> {
        let Request { ply, depth, mut alpha, mut beta, cut, excluded, probed } = request;
        let root = PV && ply == 0;
        self.control.check()?;
        if PV {
            self.thread.lines[ply].clear();
            self.selective_depth = self.selective_depth.max(ply);
        }
        if !root {
            if let Some(value) = self.final_value(position, ply) {
                return Ok(value);
            }
            // No mate from here can beat a shorter one that is already known.
            alpha = alpha.max(value::mated_at(ply));
            beta = beta.min(-value::mated_at(ply + 1));
            if alpha >= beta {
                return Ok(alpha);
            }
        }

        let mut entry = if excluded.is_some() { TtEntry::EMPTY } else { self.probe(position, ply) };
        if !PV && entry.depth >= depth && entry.settles(position, beta) {
            if let Some(mv) = entry.mv.filter(|mv| entry.value >= beta && !mv.is_noisy()) {
                let recent = self.recent(ply);
                self.thread.history.update(position, mv, recent, history::bonus(depth) * 7 / 8);
            }
            return Ok(entry.value);
        }
        if self.probing.covers(position)
            && !probed
            && excluded.is_none()
            && let Some(value) = self.probe_tables::<PV>(position, request)?
        {
            return Ok(value);
        }
        if root && self.root_depth > 1 {
            entry.mv = Some(self.root_moves[self.line_index].mv);
        }

        let mut node = Node {
            position,
            ply,
            depth: depth.min(MAX_PLY as i32 - 1),
            alpha,
            beta,
            cut,
            excluded,
            entry,
            was_pv: PV || entry.was_pv,
            raw_eval: value::NONE,
            eval: value::NONE,
            correction: 0,
            improving: false,
        };
        self.set_static_eval(&mut node);
        node.depth += self.hindsight(&node);
        self.frame(ply).was_pv = node.was_pv;
        self.frame(ply + 1).killer = None;
        self.frame(ply + 2).cutoffs = 0;

        if !PV
            && excluded.is_none()
            && let Some(value) = self.prune_node(&node)?
        {
            return Ok(value);
        }
        node.improving |= !position.in_check() && node.eval >= beta;
        // Without a move to try first the search is costly; a shallower one finds that move for next time.
        if (PV || cut)
            && entry.mv.is_none()
            && excluded.is_none()
            && node.depth >= params::internal_reduction_depth()
        {
            node.depth -= 1;
        }
        match self.test_singularity::<PV>(&node)? {
            Singularity::MultiCut(value) => Ok(value),
            Singularity::Extend(extension) => {
                // Where one move stands far out, the others get a deeper look too.
                let shared = i32::from(extension >= 2 && node.depth < 12);
                node.depth += shared;
                self.search_moves::<PV>(&mut node, extension - shared)
            }
        }
    }

    /// Fills in the node's evaluation.
    #[inline(always)]
    fn set_static_eval(&mut self, node: &mut Node) {
        let (position, ply) = (node.position, node.ply);
        if node.excluded.is_some() {
            // The singular search has no entry, but is of the same position as its caller.
            let caller = self.earlier(ply, 0);
            (node.eval, node.correction, node.was_pv) = (caller.eval, caller.correction, caller.was_pv);
        } else if !position.in_check() {
            node.raw_eval = self.raw_eval(position, &node.entry);
            if node.entry.eval == value::NONE {
                self.table.store(
                    position.key(),
                    ply,
                    TtEntry { eval: node.raw_eval, was_pv: node.was_pv, ..TtEntry::EMPTY },
                );
            }
            let (eval, correction) = self.corrected(position, ply, node.raw_eval);
            (node.eval, node.correction) = (eval, correction.abs());

            // A quiet move that raised the evaluation is worth trying sooner next time.
            let parent = *self.earlier(ply, 1);
            if let Some(slot) = parent.quiet_slot.filter(|_| parent.eval != value::NONE) {
                self.thread.history.update_quiet(slot, history::by_eval_gain(-parent.eval - eval));
            }
        }
        (self.frame(ply).eval, self.frame(ply).correction) = (node.eval, node.correction);
        let before =
            [2, 4].into_iter().map(|back| self.earlier(ply, back).eval).find(|&eval| eval != value::NONE);
        node.improving = !position.in_check() && before.is_none_or(|before| node.eval > before);
    }

    #[inline(always)]
    fn search_moves<const PV: bool>(&mut self, node: &mut Node, tt_extension: i32) -> Result<i32, Aborted> {
        let (position, ply) = (node.position, node.ply);
        let root = PV && ply == 0;
        let recent = self.recent(ply);
        let mut picker = Picker::all(node.entry.mv, self.frame(ply).killer, recent);
        if !position.in_check() {
            picker.use_priors(self.kernel, [1, 2].map(|back| self.earlier(ply, back).mv));
        }
        let (mut best, mut best_move, mut best_prior, mut number) = (-value::INFINITE, None, 0, 0);
        let (mut failures, mut failure_count) = ([Move::FILLER; MAX_PENALISED], 0);

        while let Some(mv) = picker.next(position, &self.thread.history, &mut self.thread.buffers[ply]) {
            if Some(mv) == node.excluded || (root && !self.is_open_root_move(mv)) {
                continue;
            }
            number += 1;
            let history = if mv.is_noisy() {
                self.thread.history.noisy_score(position, mv)
            } else {
                self.thread.history.quiet_score(position, mv, recent)
            };
            let candidate =
                Candidate { mv, number, history, prior: picker.prior(), is_killer: picker.is_at_killer() };
            if !root && !value::is_loss(best) && node.prunes::<PV>(candidate, &mut picker) {
                continue;
            }

            let depth = node.depth - 1 + if Some(mv) == node.entry.mv { tt_extension } else { 0 };
            let nodes_before = self.control.nodes;
            let mut child = *position;
            self.make(position, ply, mv, &mut child);
            self.frame(ply).prior = candidate.prior;
            let value = self.search_child::<PV>(node, &child, candidate, depth, best)?;
            self.unmake();
            if root {
                self.record_root_move(candidate, value, node, self.control.nodes - nodes_before);
            }

            best = best.max(value);
            if value > node.alpha {
                (best_move, best_prior) = (Some(mv), candidate.prior);
                if PV {
                    self.extend_line(ply, mv);
                }
                if value >= node.beta {
                    self.frame(ply).cutoffs += 1;
                    break;
                }
                node.alpha = value;
                // With one good move in hand, the rest need less depth.
                node.depth -= i32::from(!root && (3..14).contains(&node.depth) && !value::is_proven(value));
            } else if failure_count < MAX_PENALISED {
                failures[failure_count] = mv;
                failure_count += 1;
            }
        }

        if number == 0 {
            return Ok(match node.excluded {
                Some(_) => node.alpha,
                None if position.in_check() => value::mated_at(ply),
                None => value::DRAW,
            });
        }
        if best >= node.beta {
            best = value::towards(best, node.beta, node.depth);
        }
        // The move that led here has held up, so it may become the best one.
        node.was_pv |= best_move.is_none() && number > 2 && self.earlier(ply, 1).was_pv;
        self.update_histories(node, best_move.map(|mv| (mv, best_prior)), &failures[..failure_count]);
        if node.excluded.is_none() && !(root && self.line_index > 0) {
            self.store(node, best, best_move);
        }
        Ok(best)
    }

    /// Searches the first move in full, and the others just enough to show that they are no better.
    #[inline(always)]
    fn search_child<const PV: bool>(
        &mut self,
        node: &Node,
        child: &Position,
        candidate: Candidate,
        mut depth: i32,
        best: i32,
    ) -> Result<i32, Aborted> {
        let (ply, alpha) = (node.ply + 1, node.alpha);
        let mut value = value::INFINITE;
        if node.depth >= 2 && candidate.number > 1 + i32::from(node.ply == 0) {
            let reduction = node.reduction::<PV>(candidate, child.in_check(), self.frame(ply).cutoffs);
            let reduced = (depth - reduction).clamp(1, depth + i32::from(PV));
            self.frame(node.ply).reduction = depth - reduced;
            value = -self.search::<false>(child, Request::null_window(ply, reduced, -alpha, true))?;
            self.frame(node.ply).reduction = 0;
            if value > alpha && reduced < depth {
                depth += i32::from(value > best + params::deeper_margin() + 2 * depth)
                    - i32::from(value < best + depth);
                if reduced < depth {
                    value =
                        -self.search::<false>(child, Request::null_window(ply, depth, -alpha, !node.cut))?;
                }
                if !candidate.mv.is_noisy() {
                    let bonus = if value > alpha { history::bonus(depth) } else { history::malus(depth) };
                    let (piece_to, recent) =
                        (PieceTo::of(node.position, candidate.mv), self.recent(node.ply));
                    self.thread.history.update_continuations(piece_to, recent, bonus);
                }
            }
        } else if !PV || candidate.number > 1 {
            let is_doubtful = node.depth >= 2
                && Some(candidate.mv) != node.entry.mv
                && node.reduction::<PV>(candidate, child.in_check(), self.frame(ply).cutoffs) >= 3;
            let depth = depth - i32::from(is_doubtful);
            value = -self.search::<false>(child, Request::null_window(ply, depth, -alpha, !node.cut))?;
        }
        if PV && value > alpha {
            // Quiescence could not follow a stored mate, or any stored line, to its end.
            let goes_on = node.entry.depth > 1 && (ply as i32) < 2 * self.root_depth;
            let follows_line = Some(candidate.mv) == node.entry.mv
                && node.entry.bound != Bound::None
                && (goes_on || value::is_proven(node.entry.value));
            let depth = depth.max(i32::from(follows_line));
            value = -self.search::<true>(child, Request::pv(ply, depth, -node.beta, -alpha))?;
        }
        Ok(value)
    }

    /// Rewards the best move and penalises those tried before it.
    #[inline]
    fn update_histories(&mut self, node: &Node, best_move: Option<(Move, i32)>, failures: &[Move]) {
        let (position, ply, recent) = (node.position, node.ply, self.recent(node.ply));
        let Some((best, prior)) = best_move else {
            // Nothing here was good enough, so the opponent's last move was.
            let parent = *self.earlier(ply, 1);
            if let Some(slot) = parent.quiet_slot {
                let bonus = history::bonus(node.depth) * if node.cut { 3 } else { 1 } * 7 / 16;
                let bonus = history::by_surprise(bonus, parent.prior, params::prior_reply_bonus());
                let before_parent = self.recent(ply - 1);
                self.thread.history.update_quiet(slot, bonus);
                self.thread.history.update_continuations(parent.piece_to, before_parent, bonus / 2);
            } else if let Some(slot) = parent.noisy_slot {
                self.thread.history.update_noisy(slot, params::capture_reply_bonus());
            }
            return;
        };
        if !best.is_noisy() {
            self.frame(ply).killer = Some(best);
            self.thread.history.set_counter(recent[0], best);
        }
        let bonus = history::by_surprise(history::bonus(node.depth), prior, params::prior_bonus());
        // Near the leaves, a quiet move that works at the first try has not shown that it beats any other.
        if node.depth > 3 || !failures.is_empty() || best.is_noisy() {
            self.thread.history.update(position, best, recent, bonus);
        }
        let mut malus = history::malus(node.depth);
        for &mv in failures.iter().filter(|mv| mv.is_noisy() || !best.is_noisy()) {
            self.thread.history.update(position, mv, recent, malus);
            // Little was expected of the later ones.
            malus -= malus * params::malus_decay() / 128;
        }
    }

    /// Stores the result in the table, and the evaluation's error in the correction history.
    #[inline]
    fn store(&mut self, node: &Node, value: i32, mv: Option<Move>) {
        let bound = match mv {
            None => Bound::Upper,
            Some(_) if value >= node.beta => Bound::Lower,
            Some(_) => Bound::Exact,
        };
        let entry = TtEntry { mv, value, eval: node.raw_eval, depth: node.depth, bound, was_pv: node.was_pv };
        self.table.store(node.position.key(), node.ply, entry);
        if !node.position.in_check() && !mv.is_some_and(Move::is_noisy) && entry.cuts_off(node.eval) {
            let recent = self.recent(node.ply);
            self.thread.corrections.update(node.position, recent, value - node.eval, node.depth);
        }
    }
}
