//! Where the search does less than its depth asks for, and where it does more.

use super::control::Aborted;
use super::node::{Candidate, Node, Request};
use super::ordering::PRIOR_ONE;
use super::params::{self, when};
use super::picker::Picker;
use super::reduction::{self, ONE_PLY};
use super::state::Search;
use super::table::{Bound, TtEntry};
use super::value;
use crate::board::PieceKind;
use crate::eval::Evaluator;

const NULL_VERIFICATION_DEPTH: i32 = 14;
/// For a side with one piece, which runs out of useful moves far more often.
const ZUGZWANG_VERIFICATION_DEPTH: i32 = 5;
const PROBCUT_REDUCTION: i32 = 4;

/// What searching without the table's move has shown.
pub(super) enum Singularity {
    /// Search that move so many plies deeper, or shallower.
    Extend(i32),
    /// Another move beats beta as well, so the node fails high with this value.
    MultiCut(i32),
}

impl<E: Evaluator> Search<'_, E> {
    /// A value, if a cheap test shows that the node's moves need no search.
    #[inline(always)]
    pub fn prune_node(&mut self, node: &Node) -> Result<Option<i32>, Aborted> {
        let Node { position, ply, depth, alpha, beta, entry, .. } = *node;
        // ProbCut from the table: a shallower search has come out far above beta.
        let target = beta + params::table_probcut_margin();
        if entry.is_lower_bound()
            && entry.depth >= depth - PROBCUT_REDUCTION
            && entry.value >= target
            && !value::is_proven(beta)
            && !value::is_proven(entry.value)
        {
            return Ok(Some(target));
        }
        // The evaluation knows nothing of a piece that can give itself up for stalemate.
        if position.in_check() || value::is_proven(beta) || position.is_boxed_in() {
            return Ok(None);
        }
        let estimate =
            if entry.cuts_off(node.eval) && !value::is_proven(entry.value) { entry.value } else { node.eval };

        // Reverse futility: so far ahead that the remaining plies are unlikely to undo it.
        if !node.was_pv
            && depth <= params::reverse_futility_depth()
            && estimate - self.reverse_futility_margin(node) >= beta
        {
            return Ok(Some(beta + (estimate - beta) * params::reverse_futility_trust() / 64));
        }
        // Razoring: so far behind that only a capture can help.
        if depth <= params::razor_depth()
            && alpha < 2000
            && estimate + params::razor_base() + params::razor_margin() * depth * depth / 2 < alpha
        {
            let value = self.quiescence::<false>(position, ply, alpha, beta)?;
            if value <= alpha {
                return Ok(Some(value));
            }
        }
        if let Some(value) = self.try_null_move(node, estimate)? {
            return Ok(Some(value));
        }
        self.try_probcut(node)
    }

    /// The lead that is safe, which is less where other signs point to a cutoff too.
    #[inline(always)]
    fn reverse_futility_margin(&self, node: &Node) -> i32 {
        let parent = self.earlier(node.ply, 1);
        let margin = params::reverse_futility_margin() * node.depth
            + node.correction * params::reverse_futility_correction() / 16
            + (node.eval.abs().min(600) - 150) * params::reverse_futility_imbalance() / 256
            + parent.prior * params::reverse_futility_prior() / PRIOR_ONE
            + when(!node.cut, params::reverse_futility_all_node())
            + when(parent.noisy_slot.is_some(), params::reverse_futility_after_capture())
            - when(node.entry.mv.is_some(), params::reverse_futility_table_move())
            - when(node.improving, params::reverse_futility_improving());
        margin.max(0)
    }

    /// If passing still beats beta, a real move almost surely does.
    #[inline(always)]
    fn try_null_move(&mut self, node: &Node, estimate: i32) -> Result<Option<i32>, Aborted> {
        let Node { position, ply, depth, beta, .. } = *node;
        let margin = 100
            + params::null_margin()
            + self.earlier(ply, 1).prior * params::prior_null_margin() / PRIOR_ONE;
        let promising = node.cut
            && depth >= params::null_depth()
            && estimate >= beta
            && node.eval + 16 * depth >= beta + margin
            && ply >= self.first_null_ply
            && self.earlier(ply, 1).mv.is_some()
            && position.has_pieces(position.side_to_move());
        let Some(child) = promising.then(|| position.after_pass()).flatten() else { return Ok(None) };
        let lead = ((estimate - beta) / params::null_lead_divisor()).min(4);
        let reduced = depth - (params::null_base() + params::null_per_depth() * depth) / ONE_PLY - lead;

        self.make_null_move(&child, ply);
        let value =
            -self.search::<false>(&child, Request::null_window(ply + 1, reduced, 1 - beta, !node.cut))?;
        self.unmake_null_move();
        if value < beta {
            return Ok(None);
        }
        // Deep cutoffs are checked with real moves, in case of zugzwang.
        let has_one_piece = position.piece_count(position.side_to_move()) == 1;
        let doubtful_depth =
            if has_one_piece { ZUGZWANG_VERIFICATION_DEPTH } else { NULL_VERIFICATION_DEPTH };
        if depth >= doubtful_depth && self.first_null_ply == 0 {
            let reduced = reduced.max(depth / 2);
            self.first_null_ply = ply + 1 + 3 * reduced as usize / 4;
            let verified = self.search::<false>(position, Request::null_window(ply, reduced, beta, false))?;
            self.first_null_ply = 0;
            if verified < beta {
                return Ok(None);
            }
        }
        Ok(Some(if value::is_proven(value) { beta } else { value }))
    }

    /// If a capture beats beta by a margin in a shallow search, it would beat beta in a deep one.
    #[inline(always)]
    fn try_probcut(&mut self, node: &Node) -> Result<Option<i32>, Aborted> {
        let Node { position, ply, depth, entry, .. } = *node;
        let target = node.beta + params::probcut_margin() - 50 * i32::from(node.improving);
        let known_to_fail = entry.bound != Bound::None && entry.value < target;
        if depth < params::probcut_depth() || known_to_fail || value::is_proven(target) {
            return Ok(None);
        }
        let reduced = depth - PROBCUT_REDUCTION;
        let mut picker = Picker::noisy(entry.mv, (target - node.eval) / 2, self.recent(ply));
        while let Some(mv) = picker.next(position, &self.thread.history, &mut self.thread.buffers[ply]) {
            let mut child = *position;
            self.make(position, ply, mv, &mut child);
            let mut value = -self.quiescence::<false>(&child, ply + 1, -target, 1 - target)?;
            if value >= target {
                value = -self
                    .search::<false>(&child, Request::null_window(ply + 1, reduced, 1 - target, !node.cut))?;
            }
            self.unmake();
            if value >= target {
                let (mv, depth, eval) = (Some(mv), reduced + 1, node.raw_eval);
                self.table.store(
                    position.key(),
                    ply,
                    TtEntry { mv, value, eval, depth, bound: Bound::Lower, was_pv: node.was_pv },
                );
                return Ok(Some(if value::is_proven(value) { value } else { value - (target - node.beta) }));
            }
        }
        Ok(None)
    }

    /// When all other moves fall well short of the table's, the line hangs on it and deserves more depth.
    #[inline(always)]
    pub fn test_singularity<const PV: bool>(&mut self, node: &Node) -> Result<Singularity, Aborted> {
        let Node { position, ply, depth, entry, .. } = *node;
        let trusted = entry.is_lower_bound() && entry.depth >= depth - 3 && !value::is_proven(entry.value);
        let may_extend = ply > 0 && (ply as i32) < 2 * self.root_depth;
        let Some(mv) = entry.mv.filter(|_| trusted && may_extend && depth >= params::singular_depth()) else {
            return Ok(Singularity::Extend(i32::from(may_extend && self.seems_forced::<PV>(node))));
        };
        let margin = depth * params::singular_margin() * (1 + i32::from(node.was_pv && !PV)) / 16;
        let target = (entry.value - margin).max(1 - value::PROVEN);
        let request =
            Request { excluded: Some(mv), ..Request::null_window(ply, (depth - 1) / 2, target, node.cut) };
        let rest = self.search::<false>(position, request)?;
        Ok(if rest < target {
            let double = !PV && rest < target - params::double_extension_margin();
            let triple = double && !mv.is_noisy() && rest < target - params::triple_extension_margin();
            Singularity::Extend(1 + i32::from(double) + i32::from(triple))
        } else if !PV && rest >= node.beta && !value::is_proven(rest) {
            Singularity::MultiCut(rest)
        } else if entry.value >= node.beta || node.cut {
            Singularity::Extend(-2)
        } else {
            Singularity::Extend(0)
        })
    }

    /// Whether the table's move is likely to be singular, where no search can tell: it lifts a poor
    /// position above beta, or takes back on the principal variation.
    #[inline(always)]
    fn seems_forced<const PV: bool>(&self, node: &Node) -> bool {
        if PV {
            let moves = node.entry.mv.zip(self.earlier(node.ply, 1).mv);
            return moves.is_some_and(|(mv, last)| mv.is_noisy() && last.is_noisy() && mv.to() == last.to());
        }
        node.cut
            && node.depth < params::singular_depth()
            && node.entry.bound == Bound::Lower
            && !node.position.in_check()
            && node.eval <= node.alpha - params::shallow_singular_margin()
    }

    /// The plies to add to a reduced move, now that its evaluation is known.
    #[inline(always)]
    pub fn hindsight(&self, node: &Node) -> i32 {
        let parent = self.earlier(node.ply, 1);
        if node.excluded.is_some() || node.eval == value::NONE || parent.eval == value::NONE {
            return 0;
        }
        let their_loss = node.eval + parent.eval;
        let is_worse = !node.was_pv && node.depth >= 2 && their_loss > params::hindsight_margin();
        i32::from(parent.reduction >= 3 && their_loss < 0) - i32::from(parent.reduction >= 1 && is_worse)
    }
}

impl Node<'_> {
    /// Whether a late move is too unpromising to search. It may tell `picker` to drop the quiet rest.
    #[inline(always)]
    pub fn prunes<const PV: bool>(&self, candidate: Candidate, picker: &mut Picker) -> bool {
        let Self { position, depth, alpha, eval, .. } = *self;
        let Candidate { mv, number, history, .. } = candidate;
        if !position.has_pieces(position.side_to_move()) || position.is_boxed_in() {
            return false;
        }
        if mv.is_noisy() {
            let likely_depth = (depth - reduction::base(depth, number) / ONE_PLY + history / 8192).max(0);
            let may_be_futile = !position.in_check() && likely_depth <= params::noisy_futility_depth();
            let gain = 150 * position.captured(mv).map_or(0, PieceKind::points);
            let hope = eval + gain + params::noisy_futility_margin() * (likely_depth + 1);
            return (may_be_futile && picker.is_at_bad_noisy() && hope <= alpha)
                || !position.see(mv, -params::noisy_exchange_margin() * depth - history / 64);
        }
        let gives_check = position.checks_directly(mv);
        let odds = self.spare_odds::<PV>(candidate, gives_check);
        if odds < 0 && !gives_check {
            picker.skip_quiets();
        }
        odds < 0
            || (odds < params::odds_sacrifice()
                && !position.see(mv, -params::quiet_exchange_margin())
                && !self.may_seek_stalemate())
    }

    /// Whether the mover is behind, with no pawn that can advance and one piece to give away.
    #[inline(always)]
    fn may_seek_stalemate(&self) -> bool {
        self.alpha < value::DRAW
            && self.position.piece_count(self.position.side_to_move()) == 1
            && self.position.has_blocked_pawns_only()
    }
}
