//! Accumulators that follow the search: each is its parent's, with the inputs that differ added or removed.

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

/// What the two accumulators of one ply hold.
#[derive(Clone, Copy)]
struct Frame {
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
    /// Whether the current frame is up to date. Those above it always are.
    ready: bool,
    /// By frame and side.
    accumulators: Vec<Block>,
    /// The refresh cache: the last accumulator built for each side, bucket and half of the board.
    cached_accumulators: Vec<Block>,
    cached_inputs: Vec<Inputs>,
    /// The rows to add, and those to remove.
    changes: [Rows; 2],
}

impl Nnue {
    /// An evaluator that runs `network` on `kernel`.
    pub fn new(network: Arc<Network>, kernel: Kernel) -> Self {
        let perspectives = 4 * network.shape.king_buckets();
        let nowhere = Perspective { bucket: usize::MAX, mask: 0 };
        Self {
            kernel,
            frames: vec![Frame { inputs: Inputs::NONE, perspectives: [nowhere; 2] }; FRAMES],
            current: 1,
            ready: false,
            accumulators: network.input_bias.repeat(2 * FRAMES),
            cached_accumulators: network.input_bias.repeat(perspectives),
            cached_inputs: vec![Inputs::NONE; perspectives],
            changes: Default::default(),
            network,
        }
    }

    #[inline(always)]
    fn update<V: Vector>(&mut self, vector: V, position: &Position) {
        let (network, blocks) = (&*self.network, self.network.blocks());
        let [parent, frame] = &mut self.frames[self.current - 1..=self.current] else { unreachable!() };
        frame.inputs.set_pieces(position);
        if network.shape.relations {
            frame.inputs.find_threats();
        }
        for side in Color::ALL {
            frame.perspectives[side.index()] = network.shape.perspective(side, position.king(side));
        }
        let (sources, targets) =
            self.accumulators[(self.current - 1) * 2 * blocks..].split_at_mut(2 * blocks);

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
        self.ready = true;
    }
}

/// Lists the rows that lead from `before` to `frame`.
#[inline(always)]
fn list_changes(network: &Network, before: &Inputs, frame: &Frame, [added, removed]: &mut [Rows; 2]) {
    let (after, [white, black]) = (&frame.inputs, frame.perspectives);
    let (changed, blocks) = (after.changed_squares(before), network.blocks());
    for (rows, these, others) in [(added, after, before), (removed, before, after)] {
        rows.pieces.clear();
        rows.relations.clear();
        these.pieces(changed, |feature| {
            let row = |view: Perspective| view.bucket * FEATURES_PER_BUCKET + (feature ^ view.mask);
            rows.pieces.push([row(white) * blocks, row(black) * blocks]);
        });
        if network.shape.relations {
            these.relations(others, changed, [white.mask, black.mask], |[white, black]| {
                rows.relations.push([white * blocks, black * blocks]);
            });
        }
    }
}

impl Evaluator for Nnue {
    const WDL: WdlModel = include!("wdl.fit");

    fn reset(&mut self, _: &Position) {
        (self.current, self.ready) = (1, false);
    }

    #[inline]
    fn push(&mut self, parent: &Position, _: Move) {
        if !self.ready {
            self.kernel.run(Evaluation { nnue: self, position: parent, wants_value: false });
        }
        (self.current, self.ready) = (self.current + 1, false);
    }

    #[inline]
    fn pop(&mut self) {
        (self.current, self.ready) = (self.current - 1, true);
    }

    #[inline]
    fn evaluate(&mut self, position: &Position) -> i32 {
        self.kernel.run(Evaluation { nnue: self, position, wants_value: true })
    }
}

struct Evaluation<'a> {
    nnue: &'a mut Nnue,
    position: &'a Position,
    /// Otherwise only the accumulators are brought up to date.
    wants_value: bool,
}

impl Task for Evaluation<'_> {
    #[inline(always)]
    fn run<V: Vector>(self, vector: V) -> i32 {
        let Self { nnue, position, wants_value } = self;
        if !nnue.ready {
            nnue.update(vector, position);
        }
        if !wants_value {
            return 0;
        }
        let (mover, blocks) = (position.side_to_move(), nnue.network.blocks());
        let of = |side: Color| &nnue.accumulators[(2 * nnue.current + side.index()) * blocks..][..blocks];
        nnue.network.output(vector, [of(mover), of(!mover)], position.occupied().len())
    }
}
