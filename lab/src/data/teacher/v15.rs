//! Stockfish 15.1's network.

use super::layers::{Features, Layer};
use super::pieces::{FEATURES, PieceCache};
use super::reader::{Reader, rows};
use super::{HEADS, WIDTH};
use anyhow::{Context, Result, ensure};
use multiversion::multiversion;
use whiteout_core::Position;

struct Head(Layer<WIDTH>, Layer<32>, Layer<32>);

pub struct Network {
    biases: Box<[i16; WIDTH]>,
    pieces: Features<i16>,
    heads: Vec<Head>,
}

impl Network {
    pub fn from_bytes(file: &[u8]) -> Result<Self> {
        Self::read(&mut Reader(file)).context("it is not a network of Stockfish 15.1's shape")
    }

    fn read(reader: &mut Reader) -> Result<Self> {
        reader.skip_header()?;
        let biases = Box::new(rows(reader.plain(WIDTH, i16::from_le_bytes)?)[0]);
        let weights = rows(reader.plain(FEATURES * WIDTH, i16::from_le_bytes)?);
        let material = rows(reader.plain(FEATURES * HEADS, i32::from_le_bytes)?);
        let mut head = || {
            let _hash = reader.word()?;
            Ok(Head(Layer::read(reader, 16)?, Layer::read(reader, 32)?, Layer::read(reader, 1)?))
        };
        let heads = (0..HEADS).map(|_| head()).collect::<Result<_>>()?;
        ensure!(reader.0.is_empty(), "the file is too long");
        Ok(Self { biases, pieces: Features { weights, material }, heads })
    }
}

pub struct Evaluator<'a> {
    network: &'a Network,
    pieces: PieceCache,
}

impl<'a> Evaluator<'a> {
    pub fn new(network: &'a Network) -> Self {
        Self { network, pieces: PieceCache::new(*network.biases) }
    }
}

/// The value for the side to move, in the network's own units.
#[multiversion(targets(
    "x86_64+avx512f+avx512bw+avx512vl+avx512dq+bmi1+popcnt",
    "x86_64+avx2+fma+bmi1+popcnt"
))]
pub fn evaluate(evaluator: &mut Evaluator, position: &Position) -> i32 {
    let network = evaluator.network;
    let head_index = (position.occupied().len() - 1) / 4;
    let (mut inputs, mut material) = ([0; WIDTH], [0; 2]);
    for (half, side) in [position.side_to_move(), !position.side_to_move()].into_iter().enumerate() {
        let pieces = evaluator.pieces.update(&network.pieces, position, side);
        material[half] = pieces.material[head_index];
        for index in 0..WIDTH / 2 {
            inputs[half * WIDTH / 2 + index] =
                (pieces.sums[index].clamp(0, 127) * pieces.sums[index + WIDTH / 2].clamp(0, 127)) >> 7;
        }
    }

    let Head(first, second, third) = &network.heads[head_index];
    let sums: [i32; 16] = first.apply(&inputs);
    let mut hidden = [0; 32];
    for index in 0..15 {
        hidden[index] = (i64::from(sums[index]).pow(2) >> 19).min(127) as i16;
        hidden[index + 15] = (sums[index] >> 6).clamp(0, 127) as i16;
    }
    let [output] = third.apply(&second.apply(&hidden).map(|sum| (sum >> 6).clamp(0, 127) as i16));
    (output + sums[15] * 9600 / 8128 + (material[0] - material[1]) / 2) / 16
}
