//! Quiescence search: captures and check evasions only, until the position is quiet enough to evaluate.

use super::control::Aborted;
use super::picker::Picker;
use super::state::Search;
use super::table::{Bound, TtEntry};
use super::{params, value};
use crate::board::Position;
use crate::eval::Evaluator;

/// After this many moves, only recaptures and promotions are tried.
const MOVE_LIMIT: i32 = 2;

impl<E: Evaluator> Search<'_, E> {
    pub fn quiescence<const PV: bool>(
        &mut self,
        position: &Position,
        ply: usize,
        mut alpha: i32,
        beta: i32,
    ) -> Result<i32, Aborted> {
        self.control.check()?;
        if PV {
            self.thread.lines[ply].clear();
            self.selective_depth = self.selective_depth.max(ply);
        }
        if let Some(value) = self.final_value(position, ply) {
            return Ok(value);
        }
        let entry = self.probe(position, ply);
        if !PV && entry.settles(position, beta) {
            return Ok(entry.value);
        }

        let in_check = position.in_check();
        if !in_check && position.is_boxed_in() && position.legal_moves().is_empty() {
            return Ok(value::DRAW);
        }
        let mut result = TtEntry { depth: 0, was_pv: entry.was_pv, ..TtEntry::EMPTY };
        let (mut best, mut eval) = (value::mated_at(ply), value::NONE);
        if !in_check {
            result.eval = self.raw_eval(position, &entry);
            eval = self.corrected(position, ply, result.eval).0;
            best = if entry.cuts_off(eval) && !value::is_proven(entry.value) { entry.value } else { eval };
            if best >= beta {
                if entry.eval == value::NONE {
                    self.table.store(position.key(), ply, TtEntry { eval: result.eval, ..TtEntry::EMPTY });
                }
                return Ok(value::towards(best, beta, 1));
            }
            alpha = alpha.max(best);
        }

        let (recent, last_target) = (self.recent(ply), self.earlier(ply, 1).mv.map(|mv| mv.to()));
        let mut picker = if in_check {
            Picker::all(entry.mv, None, recent)
        } else {
            Picker::noisy(entry.mv, params::quiescence_exchange(), recent)
        };
        let mut tried = 0;
        while let Some(mv) = picker.next(position, &self.thread.history, &mut self.thread.buffers[ply]) {
            tried += 1;
            if in_check {
                if !value::is_loss(best) && (picker.is_at_bad_noisy() || !mv.is_noisy()) {
                    break;
                }
            } else if Some(mv.to()) != last_target && mv.promotion().is_none() {
                if tried > MOVE_LIMIT {
                    continue;
                }
                // Delta pruning: far below alpha, only a gain will do, and unless it checks, a large one.
                let hope = eval + params::delta_margin();
                let needed = || if position.checks_directly(mv) { 1 } else { ((alpha - hope) / 2).max(1) };
                if hope <= alpha && !position.see(mv, needed()) {
                    best = best.max(hope);
                    continue;
                }
            }
            let mut child = *position;
            self.make(position, ply, mv, &mut child);
            let value = -self.quiescence::<PV>(&child, ply + 1, -beta, -alpha)?;
            self.unmake();
            best = best.max(value);
            if value > alpha {
                (alpha, result.mv) = (value, Some(mv));
                if PV {
                    self.extend_line(ply, mv);
                }
                if value >= beta {
                    break;
                }
            }
            if !value::is_loss(best) {
                picker.skip_quiets();
            }
        }

        if best >= beta {
            best = value::towards(best, beta, 1);
        }
        result.value = best;
        result.bound = if best >= beta { Bound::Lower } else { Bound::Upper };
        self.table.store(position.key(), ply, result);
        Ok(best)
    }
}
