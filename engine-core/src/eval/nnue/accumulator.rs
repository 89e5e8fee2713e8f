//! Accumulators that follow the search, and catch up only when a position is evaluated.

use super::network::Network;
use super::shape::{FEATURES_PER_BUCKET, feature};
use super::simd::{Block, Kernel, Task, Vector, apply_few, apply_many};
use crate::board::{Bitboard, Color, Move, Piece, PieceKind, Position, Square};
use crate::eval::{Evaluator, WdlModel};
use crate::search::MAX_PLY;
use std::sync::Arc;

type Placed = (Piece, Square);

/// The pieces that one move takes off the board and puts on it.
#[derive(Clone, Copy)]
enum Change {
    Step {
        off: Placed,
        on: Placed,
    },
    Capture {
        off: [Placed; 2],
        on: Placed,
    },
    Castle {
        off: [Placed; 2],
        on: [Placed; 2],
    },
    /// The root, which has no parent to start from.
    Unknown,
}

#[derive(Clone, Copy)]
struct Frame {
    change: Change,
    /// For each side: whether its accumulator at this ply is up to date.
    ready: [bool; 2],
    /// For each side: whether its king changed bucket or half, which changes all of its inputs.
    needs_refresh: [bool; 2],
}

const ROOT: Frame = Frame { change: Change::Unknown, ready: [false; 2], needs_refresh: [true; 2] };

/// The neural evaluator of one thread.
pub struct Nnue {
    network: Arc<Network>,
    kernel: Kernel,
    frames: [Frame; MAX_PLY + 1],
    ply: usize,
    /// By ply and side.
    accumulators: Vec<Block>,
    /// The refresh cache: the last accumulator built for each side, bucket and half of the board.
    cached_accumulators: Vec<Block>,
    /// The pieces that each cached accumulator holds, by piece.
    cached_pieces: Vec<[Bitboard; 12]>,
}

impl Nnue {
    /// An evaluator that runs `network` on `kernel`.
    pub fn new(network: Arc<Network>, kernel: Kernel) -> Self {
        let perspectives = 4 * network.shape.king_buckets();
        Self {
            kernel,
            frames: [ROOT; MAX_PLY + 1],
            ply: 0,
            accumulators: network.input_bias.repeat(2 * (MAX_PLY + 1)),
            cached_accumulators: network.input_bias.repeat(perspectives),
            cached_pieces: vec![[Bitboard::EMPTY; 12]; perspectives],
            network,
        }
    }

    #[inline]
    fn offset(&self, ply: usize, side: Color) -> usize {
        (2 * ply + side.index()) * self.network.blocks()
    }

    #[inline(always)]
    fn catch_up<V: Vector>(&mut self, vector: V, position: &Position, side: Color) {
        let mut known = self.ply;
        while !self.frames[known].ready[side.index()] {
            if self.frames[known].needs_refresh[side.index()] {
                return self.refresh(vector, position, side);
            }
            known -= 1;
        }
        let network = &*self.network;
        let (bucket, flip) = network.shape.perspective(side, position.king(side));
        let row =
            |(piece, square)| network.row(bucket * FEATURES_PER_BUCKET + feature(side, flip, piece, square));
        for ply in known + 1..self.ply + 1 {
            let (from, to) = (self.offset(ply - 1, side), self.offset(ply, side));
            let (earlier, later) = self.accumulators.split_at_mut(to);
            let (source, target) = (&earlier[from..], &mut later[..network.blocks()]);
            match self.frames[ply].change {
                Change::Step { off, on } => apply_few(vector, source, target, [row(on)], [row(off)]),
                Change::Capture { off: [a, b], on } => {
                    apply_few(vector, source, target, [row(on)], [row(a), row(b)])
                }
                Change::Castle { off: [a, b], on: [c, d] } => {
                    apply_few(vector, source, target, [row(c), row(d)], [row(a), row(b)]);
                }
                Change::Unknown => unreachable!("the root is always refreshed"),
            }
            self.frames[ply].ready[side.index()] = true;
        }
    }

    #[inline(always)]
    fn refresh<V: Vector>(&mut self, vector: V, position: &Position, side: Color) {
        let network = &*self.network;
        let (bucket, flip) = network.shape.perspective(side, position.king(side));
        let slot = bucket * 4 + side.index() * 2 + (flip & 1);
        let (mut added, mut removed) = ([&[] as &[Block]; 32], [&[] as &[Block]; 32]);
        let (mut added_len, mut removed_len) = (0, 0);
        for color in Color::ALL {
            for kind in PieceKind::ALL {
                let (piece, now) = (Piece::new(color, kind), position.pieces(color, kind));
                let before = std::mem::replace(&mut self.cached_pieces[slot][piece.index()], now);
                let row =
                    |square| network.row(bucket * FEATURES_PER_BUCKET + feature(side, flip, piece, square));
                for square in now & !before {
                    added[added_len] = row(square);
                    added_len += 1;
                }
                for square in before & !now {
                    removed[removed_len] = row(square);
                    removed_len += 1;
                }
            }
        }
        let (offset, blocks) = (self.offset(self.ply, side), network.blocks());
        let cached = &mut self.cached_accumulators[slot * blocks..][..blocks];
        let target = &mut self.accumulators[offset..][..blocks];
        apply_many(vector, cached, target, &added[..added_len], &removed[..removed_len]);
        self.frames[self.ply].ready[side.index()] = true;
    }
}

impl Evaluator for Nnue {
    const WDL: WdlModel = WdlModel { even: 215, spread: [65, 177] };

    fn reset(&mut self, root: &Position) {
        self.ply = 0;
        self.frames[0] = ROOT;
        self.evaluate(root);
    }

    #[inline]
    fn push(&mut self, parent: &Position, mv: Move) {
        let (us, piece) = (parent.side_to_move(), parent.mover(mv));
        let off = (piece, mv.from());
        let on = (mv.promotion().map_or(piece, |kind| Piece::new(us, kind)), mv.landing());
        let change = match (mv.castling_wing(), parent.piece_at(mv.victim_square())) {
            (_, None) => Change::Step { off, on },
            (None, Some(victim)) => Change::Capture { off: [off, (victim, mv.victim_square())], on },
            (Some(wing), Some(rook)) => Change::Castle {
                off: [off, (rook, mv.to())],
                on: [on, (rook, wing.rook_target(mv.to().rank()))],
            },
        };
        let shape = &self.network.shape;
        let mut needs_refresh = [false; 2];
        needs_refresh[us.index()] =
            piece.kind() == PieceKind::King && shape.perspective(us, off.1) != shape.perspective(us, on.1);
        self.ply += 1;
        self.frames[self.ply] = Frame { change, ready: [false; 2], needs_refresh };
    }

    #[inline]
    fn pop(&mut self) {
        self.ply -= 1;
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
        let mover = position.side_to_move();
        for side in Color::ALL {
            nnue.catch_up(vector, position, side);
        }
        let perspective = |side| &nnue.accumulators[nnue.offset(nnue.ply, side)..][..nnue.network.blocks()];
        nnue.network.output(vector, [perspective(mover), perspective(!mover)], position.occupied().len())
    }
}
