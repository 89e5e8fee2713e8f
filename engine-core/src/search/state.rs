//! The state of one searching thread, and the steps that all kinds of node share.

use super::control::Control;
use super::correction::Corrections;
use super::deepening::RootMove;
use super::endgame::Probing;
use super::engine::Task;
use super::history::{self, History, PieceTo, Recent, zeroed};
use super::picker::MoveBuffer;
use super::table::{TranspositionTable, TtEntry};
use super::{MAX_PLY, params, value};
use crate::board::{Move, Position};
use crate::eval::nnue::Kernel;
use crate::eval::{self, Evaluator};

/// Frames before the root, so that looking a few plies back needs no test.
const LOOK_BACK: usize = 4;
/// A power of two above `LOOK_BACK + MAX_PLY + 2`, which spares the bounds checks.
const FRAMES: usize = 256;

/// What a node leaves for the nodes above and below it.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    /// The corrected evaluation; `value::NONE` in check.
    pub eval: i32,
    /// The size of its correction.
    pub correction: i32,
    /// The move being searched, and its place in the quiet or the noisy history.
    pub mv: Option<Move>,
    pub piece_to: PieceTo,
    pub quiet_slot: Option<(usize, usize)>,
    pub noisy_slot: Option<(usize, usize)>,
    pub killer: Option<Move>,
    /// Beta cutoffs at this ply since the grandparent was entered.
    pub cutoffs: i32,
    pub was_pv: bool,
    /// The plies taken from the move being searched.
    pub reduction: i32,
    /// What the ordering net made of the move.
    pub prior: i32,
    /// How many plies back a repetition may lie: to the last capture, pawn move or null move.
    reversible: usize,
}

impl Frame {
    const EMPTY: Self = Self {
        eval: value::NONE,
        correction: 0,
        mv: None,
        piece_to: PieceTo::NONE,
        quiet_slot: None,
        noisy_slot: None,
        killer: None,
        cutoffs: 0,
        was_pv: false,
        reduction: 0,
        prior: 0,
        reversible: 0,
    };
}

/// What a thread keeps from one search to the next.
pub(super) struct ThreadData {
    pub history: History,
    pub corrections: Corrections,
    pub buffers: Box<[MoveBuffer; MAX_PLY]>,
    /// The best line from each ply.
    pub lines: Vec<Vec<Move>>,
    frames: Box<[Frame; FRAMES]>,
    /// The keys of the game and of the path from the root, the current position last.
    keys: Vec<u64>,
}

impl ThreadData {
    pub fn new() -> Self {
        Self {
            history: History::new(),
            corrections: Corrections::new(),
            buffers: zeroed(MoveBuffer::EMPTY),
            lines: vec![Vec::new(); MAX_PLY + 1],
            frames: zeroed(Frame::EMPTY),
            keys: Vec::new(),
        }
    }
}

pub(super) struct Search<'a, E> {
    pub table: &'a TranspositionTable,
    pub probing: &'a Probing,
    pub thread: &'a mut ThreadData,
    pub evaluator: &'a mut E,
    pub kernel: Kernel,
    pub control: Control<'a>,
    pub root_moves: Vec<RootMove>,
    /// Which of the best lines is being searched; the root moves before it are left out.
    pub line_index: usize,
    pub root_depth: i32,
    pub selective_depth: usize,
    /// While a null-move cutoff is being verified, no null move is tried before this ply.
    pub first_null_ply: usize,
    /// Whether short mates are looked for between iterations.
    pub proves_mates: bool,
}

impl<'a, E: Evaluator> Search<'a, E> {
    pub fn new(
        task: Task<'a>,
        thread: &'a mut ThreadData,
        evaluator: &'a mut E,
        control: Control<'a>,
        moves: &[Move],
    ) -> Self {
        let Task { table, probing, game, kernel, .. } = task;
        thread.history.age();
        thread.keys.clear();
        thread.keys.extend(game.repeatable().iter().map(Position::key));
        thread.frames[..LOOK_BACK + 2].fill(Frame::EMPTY);
        thread.frames[LOOK_BACK].reversible = thread.keys.len() - 1;
        evaluator.reset(game.position());
        let root_moves = moves.iter().copied().map(RootMove::new).collect();
        Self {
            table,
            probing,
            thread,
            evaluator,
            kernel,
            control,
            root_moves,
            line_index: 0,
            root_depth: 0,
            selective_depth: 0,
            first_null_ply: 0,
            proves_mates: false,
        }
    }

    #[inline]
    pub fn frame(&mut self, ply: usize) -> &mut Frame {
        &mut self.thread.frames[(ply + LOOK_BACK) % FRAMES]
    }

    /// The frame up to [`LOOK_BACK`] plies above `ply`.
    #[inline]
    pub fn earlier(&self, ply: usize, back: usize) -> &Frame {
        &self.thread.frames[(ply + LOOK_BACK - back) % FRAMES]
    }

    #[inline]
    pub fn recent(&self, ply: usize) -> Recent {
        [self.earlier(ply, 1).piece_to, self.earlier(ply, 2).piece_to, self.earlier(ply, 4).piece_to]
    }

    /// Plays `mv` in `child`, a copy of `position`. Returning the child would copy it a second time.
    pub fn make(&mut self, position: &Position, ply: usize, mv: Move, child: &mut Position) {
        child.move_pieces(mv);
        let piece_to = PieceTo::of(position, mv);
        self.prefetch(child, ply, piece_to);
        child.find_attacks();
        self.evaluator.push(position, mv);
        let frame = self.frame(ply);
        (frame.mv, frame.piece_to) = (Some(mv), piece_to);
        (frame.reduction, frame.prior) = (0, 0);
        frame.quiet_slot = (!mv.is_noisy()).then(|| history::quiet_slot(position, mv));
        frame.noisy_slot = mv.is_noisy().then(|| history::noisy_slot(position, mv));
        let reversible = frame.reversible + 1;
        self.descend(child, ply, reversible.min(child.halfmove_clock() as usize));
    }

    #[inline]
    pub fn unmake(&mut self) {
        self.evaluator.pop();
        self.thread.keys.pop();
    }

    /// Enters `child`, the position after a null move.
    #[inline]
    pub fn make_null_move(&mut self, child: &Position, ply: usize) {
        self.prefetch(child, ply, PieceTo::NONE);
        let frame = self.frame(ply);
        (frame.mv, frame.piece_to, frame.reduction, frame.prior) = (None, PieceTo::NONE, 0, 0);
        (frame.quiet_slot, frame.noisy_slot) = (None, None);
        self.descend(child, ply, 0);
    }

    #[inline]
    pub fn unmake_null_move(&mut self) {
        self.thread.keys.pop();
    }

    /// Asks for what `child` will look up first. `piece_to` leads there from `ply`.
    #[inline(always)]
    fn prefetch(&self, child: &Position, ply: usize, piece_to: PieceTo) {
        self.table.prefetch(child.key());
        self.thread.corrections.prefetch(child, [piece_to, self.earlier(ply, 1).piece_to, PieceTo::NONE]);
    }

    #[inline]
    fn descend(&mut self, child: &Position, ply: usize, reversible: usize) {
        self.control.nodes += 1;
        self.thread.keys.push(child.key());
        self.frame(ply + 1).reversible = reversible;
    }

    /// The value of a node below which nothing can be searched.
    #[inline]
    pub fn final_value(&mut self, position: &Position, ply: usize) -> Option<i32> {
        if self.is_draw(position, ply) {
            Some(value::DRAW)
        } else {
            (ply >= MAX_PLY).then(|| eval::static_value(self.evaluator, position))
        }
    }

    /// Whether a rule other than stalemate draws. One repetition inside the tree counts, because
    /// the side that chose it can choose it again.
    #[inline]
    fn is_draw(&self, position: &Position, ply: usize) -> bool {
        if position.is_insufficient_material() {
            return true;
        }
        if position.halfmove_clock() >= 100 {
            return !position.is_checkmate();
        }
        let keys = &self.thread.keys;
        let (mut back, mut seen) = (4, false);
        while back <= self.earlier(ply, 0).reversible {
            if keys[keys.len() - 1 - back] == position.key() {
                if back < ply || seen {
                    return true;
                }
                seen = true;
            }
            back += 2;
        }
        false
    }

    /// The table's entry, with its move checked for legality.
    #[inline(always)]
    pub fn probe(&self, position: &Position, ply: usize) -> TtEntry {
        let entry = self.table.probe(position.key(), ply, position.halfmove_clock());
        // An illegal move shows that the entry belongs to another position.
        if entry.mv.is_some_and(|mv| !position.is_legal(mv)) { TtEntry::EMPTY } else { entry }
    }

    /// The evaluation as the table stores it.
    #[inline]
    pub fn raw_eval(&mut self, position: &Position, entry: &TtEntry) -> i32 {
        if entry.eval == value::NONE { eval::static_value(self.evaluator, position) } else { entry.eval }
    }

    /// `raw` faded towards the fifty-move draw, plus the learned correction, which is returned too.
    #[inline]
    pub fn corrected(&self, position: &Position, ply: usize, raw: i32) -> (i32, i32) {
        // A known draw stays one.
        let correction = if raw == 0 { 0 } else { self.thread.corrections.get(position, self.recent(ply)) };
        let fade = position.halfmove_clock().min(100) as i32 * params::fifty_move_fade();
        (raw * (4096 - fade) / 4096 + correction, correction)
    }

    /// Makes `mv` and the best line below it the best line from `ply`.
    pub fn extend_line(&mut self, ply: usize, mv: Move) {
        if let [line, below, ..] = &mut self.thread.lines[ply..] {
            line.clear();
            line.push(mv);
            line.extend_from_slice(below);
        }
    }
}
