//! Reads Stockfish 15.1's network and computes its static evaluation, to label positions with.
//!
//! The file is an input to the lab only. Debian's `stockfish` writes it with `export_net FILE`.

use anyhow::{Result, ensure};
use multiversion::multiversion;
use whiteout_core::internals::UNITS_PER_LOGIT;
use whiteout_core::{Bitboard, Color, PieceKind, Position};

const WIDTH: usize = 1024;
const FEATURES: usize = 32 * 704;
const HEADS: usize = 8;
const HEAD_LEN: usize = 4 + 16 * (4 + WIDTH) + 32 * (4 + 32) + 4 + 32;
/// The teacher's units in one logit of the training target.
const TEACHER_UNITS_PER_LOGIT: i32 = 395;

/// A fully connected layer, with its 8-bit weights widened so that the products vectorise well.
struct Layer<const INPUTS: usize> {
    biases: Vec<i32>,
    weights: Vec<[i16; INPUTS]>,
}

impl<const INPUTS: usize> Layer<INPUTS> {
    fn read(bytes: &mut Bytes, outputs: usize) -> Self {
        let biases = bytes.take(outputs, i32::from_le_bytes);
        let weights = bytes.take(outputs * INPUTS, |[byte]| i16::from(byte as i8));
        Self { biases, weights: weights.as_chunks().0.to_vec() }
    }

    #[inline(always)]
    fn apply<const OUTPUTS: usize>(&self, inputs: &[i16; INPUTS]) -> [i32; OUTPUTS] {
        let mut sums = [0; OUTPUTS];
        for ((sum, bias), weights) in sums.iter_mut().zip(&self.biases).zip(&self.weights) {
            *sum = *bias;
            for index in 0..INPUTS {
                *sum += i32::from(weights[index]) * i32::from(inputs[index]);
            }
        }
        sums
    }
}

struct Head(Layer<WIDTH>, Layer<32>, Layer<32>);

pub struct Teacher {
    biases: [i16; WIDTH],
    weights: Vec<[i16; WIDTH]>,
    material: Vec<[i32; HEADS]>,
    heads: Vec<Head>,
}

struct Bytes<'a>(&'a [u8]);

impl Bytes<'_> {
    fn take<T, const SIZE: usize>(&mut self, count: usize, convert: impl Fn([u8; SIZE]) -> T) -> Vec<T> {
        let (taken, rest) = self.0.split_at(count * SIZE);
        self.0 = rest;
        taken.as_chunks().0.iter().copied().map(convert).collect()
    }
}

impl Teacher {
    pub fn from_bytes(file: &[u8]) -> Result<Self> {
        let body_len = 2 * WIDTH + FEATURES * (2 * WIDTH + 4 * HEADS) + HEADS * HEAD_LEN;
        let description_len =
            file.get(8..).and_then(<[u8]>::first_chunk).map_or(0, |&len| u32::from_le_bytes(len));
        let header_len = 16 + description_len as usize;
        ensure!(file.len() == header_len + body_len, "it is not a network of Stockfish 15.1's shape");

        let mut bytes = Bytes(&file[header_len..]);
        let biases = bytes.take(WIDTH, i16::from_le_bytes).as_chunks().0[0];
        let weights = bytes.take(FEATURES * WIDTH, i16::from_le_bytes).as_chunks().0.to_vec();
        let material = bytes.take(FEATURES * HEADS, i32::from_le_bytes).as_chunks().0.to_vec();
        let mut head = || {
            let _hash = bytes.take(1, u32::from_le_bytes);
            Head(Layer::read(&mut bytes, 16), Layer::read(&mut bytes, 32), Layer::read(&mut bytes, 1))
        };
        Ok(Self { biases, weights, material, heads: (0..HEADS).map(|_| head()).collect() })
    }
}

/// The first layer's sums for the men last seen with one side's king on one square.
#[derive(Clone)]
#[repr(C, align(64))]
struct View {
    sums: [i16; WIDTH],
    material: [i32; HEADS],
    men: [[Bitboard; 2]; 6],
}

/// One thread's use of the teacher.
pub struct Labeller<'a> {
    teacher: &'a Teacher,
    views: Vec<View>,
}

impl<'a> Labeller<'a> {
    pub fn new(teacher: &'a Teacher) -> Self {
        let empty = View { sums: teacher.biases, material: [0; HEADS], men: Default::default() };
        Self { teacher, views: vec![empty; 2 * 64] }
    }

    /// The teacher's value for the side to move, in our evaluation units.
    pub fn value(&mut self, position: &Position) -> i32 {
        raw_value(self.teacher, &mut self.views, position) * UNITS_PER_LOGIT / TEACHER_UNITS_PER_LOGIT
    }
}

#[multiversion(targets(
    "x86_64+avx512f+avx512bw+avx512vl+avx512dq+bmi1+popcnt",
    "x86_64+avx2+fma+bmi1+popcnt"
))]
fn raw_value(teacher: &Teacher, views: &mut [View], position: &Position) -> i32 {
    let head_index = (position.occupied().len() - 1) / 4;
    let (mut inputs, mut material) = ([0; WIDTH], [0; 2]);
    for (half, side) in [position.side_to_move(), !position.side_to_move()].into_iter().enumerate() {
        let view = &mut views[side.index() * 64 + position.king(side).index()];
        update(teacher, view, position, side);
        material[half] = view.material[head_index];
        for index in 0..WIDTH / 2 {
            inputs[half * WIDTH / 2 + index] =
                (view.sums[index].clamp(0, 127) * view.sums[index + WIDTH / 2].clamp(0, 127)) >> 7;
        }
    }

    let Head(first, second, third) = &teacher.heads[head_index];
    let sums: [i32; 16] = first.apply(&inputs);
    let mut hidden = [0; 32];
    for index in 0..15 {
        hidden[index] = (i64::from(sums[index]).pow(2) >> 19).min(127) as i16;
        hidden[index + 15] = (sums[index] >> 6).clamp(0, 127) as i16;
    }
    let [output] = third.apply(&second.apply(&hidden).map(|sum| (sum >> 6).clamp(0, 127) as i16));
    (output + sums[15] * 9600 / 8128 + (material[0] - material[1]) / 2) / 16
}

#[inline(always)]
fn update(teacher: &Teacher, view: &mut View, position: &Position, side: Color) {
    let king = position.king(side);
    let flip = 56 * side.index() + if king.file() < 4 { 7 } else { 0 };
    let seen = king.index() ^ flip;
    let bucket = 4 * (7 - seen / 8) + (7 - seen % 8);
    for kind in PieceKind::ALL {
        for color in Color::ALL {
            let plane = (2 * kind.index() + usize::from(color != side)).min(10);
            let now = position.pieces(color, kind);
            let before = std::mem::replace(&mut view.men[kind.index()][color.index()], now);
            for square in now ^ before {
                let feature = 704 * bucket + 64 * plane + (square.index() ^ flip);
                let sign: i16 = if now.contains(square) { 1 } else { -1 };
                for (sum, weight) in view.sums.iter_mut().zip(&teacher.weights[feature]) {
                    *sum = sum.wrapping_add(sign.wrapping_mul(*weight));
                }
                for (sum, term) in view.material.iter_mut().zip(teacher.material[feature]) {
                    *sum += i32::from(sign) * term;
                }
            }
        }
    }
}
