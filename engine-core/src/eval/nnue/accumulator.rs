//! Accumulators that follow the search: each is its parent's, with the inputs that differ added or removed.

use super::coverage::Coverage;
use super::inputs::Inputs;
use super::network::Network;
use super::shape::{FEATURES_PER_BUCKET, Perspective};
use super::simd::{Block, Kernel, Rows, Task, Vector, apply};
use crate::board::{Color, Move, Position};
use crate::eval::{Evaluator, WdlModel};
use crate::search::MAX_PLY;
use std::sync::Arc;

/// The root's parent, the root and every ply below it.
const FRAMES: usize = MAX_PLY + 2;

/// How far a ply has been brought up to date.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Progress {
    Nothing,
    Pieces,
    Accumulators,
}

/// What the two accumulators of one ply hold.
#[derive(Clone, Copy)]
struct Frame {
    progress: Progress,
    inputs: Inputs,
    perspectives: [Perspective; 2],
}

/// The neural evaluator of one thread.
pub struct Nnue {
    network: Arc<Network>,
    kernel: Kernel,
    /// No king has the perspectives of the first, so the root is always refreshed.
    frames: Vec<Frame>,
    current: usize,
    /// By frame and side.
    accumulators: Vec<Block>,
    /// The refresh cache: the last accumulator built for each side, bucket and half of the board.
    cached_accumulators: Vec<Block>,
    cached_inputs: Vec<Inputs>,
    /// The rows to add, and those to remove.
    changes: [Rows; 2],
    /// That of the frame which was updated last.
    coverage: Coverage,
}

impl Nnue {
    /// An evaluator that runs `network` on `kernel`.
    pub fn new(network: Arc<Network>, kernel: Kernel) -> Self {
        let perspectives = 4 * network.shape.king_buckets();
        let nowhere = Perspective { bucket: usize::MAX, mask: 0 };
        let empty = Frame { progress: Progress::Nothing, inputs: Inputs::NONE, perspectives: [nowhere; 2] };
        Self {
            kernel,
            frames: vec![empty; FRAMES],
            current: 1,
            accumulators: network.input_bias.repeat(2 * FRAMES),
            cached_accumulators: network.input_bias.repeat(perspectives),
            cached_inputs: vec![Inputs::NONE; perspectives],
            changes: Default::default(),
            coverage: Coverage::NONE,
            network,
        }
    }

    #[inline(always)]
    fn note_pieces(&mut self, position: &Position) {
        let frame = &mut self.frames[self.current];
        if frame.progress == Progress::Nothing {
            frame.inputs.set_pieces(position);
            frame.progress = Progress::Pieces;
        }
    }

    /// Builds the accumulators of frame `index` from those of its parent.
    #[inline(always)]
    fn update<V: Vector>(&mut self, vector: V, index: usize) {
        let (network, blocks) = (&*self.network, self.network.blocks());
        let [parent, frame] = &mut self.frames[index - 1..=index] else { unreachable!() };
        if network.shape.relations {
            frame.inputs.find_threats(&mut self.coverage);
        }
        for side in Color::ALL {
            frame.perspectives[side.index()] = network.shape.perspective(side, frame.inputs.king(side));
        }
        let (sources, targets) = self.accumulators[(index - 1) * 2 * blocks..].split_at_mut(2 * blocks);

        list_changes(network, &parent.inputs, frame, &mut self.changes);
        for side in 0..2 {
            if frame.perspectives[side] == parent.perspectives[side] {
                let (source, target) = (&sources[side * blocks..], &mut targets[side * blocks..][..blocks]);
                apply(vector, network.tables(), &self.changes, side, source, target);
            }
        }
        // A king that changes its bucket or half changes all of its side's inputs.
        for side in 0..2 {
            let perspective = frame.perspectives[side];
            if perspective != parent.perspectives[side] {
                let slot = perspective.bucket * 4 + side * 2 + (perspective.mask & 1);
                let cached = &mut self.cached_accumulators[slot * blocks..][..blocks];
                let target = &mut targets[side * blocks..][..blocks];
                list_changes(network, &self.cached_inputs[slot], frame, &mut self.changes);
                apply(vector, network.tables(), &self.changes, side, cached, target);
                cached.copy_from_slice(target);
                self.cached_inputs[slot] = frame.inputs;
            }
        }
        frame.progress = Progress::Accumulators;
    }
}

/// Lists the rows that lead from `before` to `frame`.
#[inline(always)]
fn list_changes(network: &Network, before: &Inputs, frame: &Frame, [added, removed]: &mut [Rows; 2]) {
    let (after, [white, black]) = (&frame.inputs, frame.perspectives);
    let (changed, blocks, tables) = (after.changed_squares(before), network.blocks(), network.tables());
    for (rows, these, others) in [(added, after, before), (removed, before, after)] {
        rows.clear();
        these.pieces(changed, |feature| {
            let row = |view: Perspective| view.bucket * FEATURES_PER_BUCKET + (feature ^ view.mask);
            rows.add_piece(tables, [row(white) * blocks, row(black) * blocks]);
        });
        if network.shape.relations {
            these.relations(others, changed, [white.mask, black.mask], |[white, black]| {
                rows.add_relation(tables, [white * blocks, black * blocks]);
            });
        }
    }
}

impl Evaluator for Nnue {
    const WDL: WdlModel = include!("wdl.fit");

    fn reset(&mut self, _: &Position) {
        self.current = 1;
        self.frames[1].progress = Progress::Nothing;
    }

    #[inline]
    fn push(&mut self, parent: &Position, _: Move) {
        self.note_pieces(parent);
        self.current += 1;
        self.frames[self.current].progress = Progress::Nothing;
    }

    #[inline]
    fn pop(&mut self) {
        self.current -= 1;
    }

    #[inline]
    fn evaluate(&mut self, position: &Position) -> i32 {
        self.kernel.run(Evaluation { nnue: self, position })
    }
}

struct Evaluation<'a> {
    nnue: &'a mut Nnue,
    position: &'a Position,
}

impl Task for Evaluation<'_> {
    #[inline(always)]
    fn run<V: Vector>(self, vector: V) -> i32 {
        let Self { nnue, position } = self;
        nnue.note_pieces(position);
        // Many plies need no value, nor does any below them, so their accumulators wait until now.
        let is_ready = |frame: &Frame| frame.progress == Progress::Accumulators;
        let last_ready = nnue.frames[..=nnue.current].iter().rposition(is_ready).unwrap_or(0);
        // After a null move the accumulators are ready, but the coverage may be another frame's.
        if last_ready == nnue.current {
            nnue.frames[last_ready].inputs.find_threats(&mut nnue.coverage);
        }
        for index in last_ready + 1..nnue.current + 1 {
            nnue.update(vector, index);
        }
        let (mover, blocks) = (position.side_to_move(), nnue.network.blocks());
        let of = |side: Color| &nnue.accumulators[(2 * nnue.current + side.index()) * blocks..][..blocks];
        let board = (&nnue.frames[nnue.current].inputs, &nnue.coverage, mover);
        nnue.network.output(vector, [of(mover), of(!mover)], board)
    }
}
