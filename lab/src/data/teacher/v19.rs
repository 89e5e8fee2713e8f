//! Stockfish 19's full network.

use super::layers::{Accumulator, Features, Layer};
use super::pieces::{FEATURES, PieceCache};
use super::reader::{Reader, rows};
use super::relations::{self, PAWN_PAIRS, THREATS};
use super::{HEADS, WIDTH};
use anyhow::{Context, Result, ensure};
use multiversion::multiversion;
use std::ops::Range;
use wasmparser::{DataKind, Operator, Parser, Payload};
use whiteout_core::Position;

const VERSION: u32 = 0x6A44_8AFA;
/// Where `stockfish-19-single.wasm` keeps the network in its memory.
const ADDRESSES: Range<usize> = 36_144..36_144 + 98_511_183;

struct Head(Layer<WIDTH>, Layer<64>, Layer<128>);

pub struct Network {
    biases: Box<[i16; WIDTH]>,
    /// Threats, then pawn pairs.
    relations: Features<i8>,
    pieces: Features<i16>,
    heads: Vec<Head>,
}

impl Network {
    pub fn from_module(module: &[u8]) -> Result<Self> {
        let read = || Self::read(&mut Reader(&initial_memory(module)?[ADDRESSES]));
        read().context("it is not stockfish-19-single.wasm of the npm package stockfish@19.0.0")
    }

    fn read(reader: &mut Reader) -> Result<Self> {
        ensure!(reader.0.starts_with(&VERSION.to_le_bytes()), "the network is not in its place");
        reader.skip_header()?;
        let biases = Box::new(rows(reader.packed(WIDTH)?)[0]);
        let mut relations = Features { weights: Vec::new(), material: Vec::new() };
        for count in [THREATS, PAWN_PAIRS] {
            relations.weights.extend(rows::<_, WIDTH>(reader.plain(count * WIDTH, i8::from_le_bytes)?));
            relations.material.extend(rows::<i32, HEADS>(reader.packed(count * HEADS)?));
        }
        let weights = rows(reader.packed(FEATURES * WIDTH)?);
        let material = rows(reader.packed(FEATURES * HEADS)?);
        let mut head = || {
            let _hash = reader.word()?;
            Ok(Head(Layer::read(reader, 32)?, Layer::read(reader, 32)?, Layer::read(reader, 1)?))
        };
        let heads = (0..HEADS).map(|_| head()).collect::<Result<_>>()?;
        ensure!(reader.0.is_empty(), "the network is too long");
        Ok(Self { biases, relations, pieces: Features { weights, material }, heads })
    }
}

/// The module's memory up to the network's end, as its data segments fill it.
fn initial_memory(module: &[u8]) -> Result<Vec<u8>> {
    let mut memory = vec![0; ADDRESSES.end];
    for payload in Parser::new(0).parse_all(module) {
        let Payload::DataSection(segments) = payload? else { continue };
        for segment in segments {
            let segment = segment?;
            if let DataKind::Active { offset_expr, .. } = &segment.kind
                && let Operator::I32Const { value } = offset_expr.get_operators_reader().read()?
            {
                let bytes = memory.iter_mut().skip(value as usize).zip(segment.data);
                bytes.for_each(|(target, &byte)| *target = byte);
            }
        }
    }
    Ok(memory)
}

pub struct Evaluator<'a> {
    network: &'a Network,
    pieces: PieceCache,
    /// By side and mirroring: the features last seen, and their sums.
    relations: Vec<(Vec<u32>, Accumulator)>,
    active: Vec<u32>,
    /// Room for comparing two lists of features.
    marks: Vec<bool>,
    changes: Vec<(usize, i16)>,
}

impl<'a> Evaluator<'a> {
    pub fn new(network: &'a Network) -> Self {
        let relations = vec![(Vec::new(), Accumulator::new([0; WIDTH])); 4];
        Self {
            network,
            pieces: PieceCache::new(*network.biases),
            relations,
            active: Vec::new(),
            marks: vec![false; THREATS + PAWN_PAIRS],
            changes: Vec::new(),
        }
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
        let slot = 2 * side.index() + usize::from(relations::is_mirrored(position, side));
        let ((before, related), now) = (&mut evaluator.relations[slot], &mut evaluator.active);
        relations::list(position, side, now);
        let (marks, changes) = (&mut evaluator.marks, &mut evaluator.changes);
        changes.clear();
        for (these, others, sign) in [(&*now, &*before, 1), (&*before, &*now, -1)] {
            others.iter().for_each(|&feature| marks[feature as usize] = true);
            changes.extend(
                these
                    .iter()
                    .filter(|&&feature| !marks[feature as usize])
                    .map(|&feature| (feature as usize, sign)),
            );
            others.iter().for_each(|&feature| marks[feature as usize] = false);
        }
        for (index, &(feature, sign)) in changes.iter().enumerate() {
            if let Some(&(next, _)) = changes.get(index + 1) {
                network.relations.prefetch(next);
            }
            related.toggle(&network.relations, feature, sign);
        }
        std::mem::swap(before, now);

        let pieces = evaluator.pieces.update(&network.pieces, position, side);
        material[half] = pieces.material[head_index] + related.material[head_index];
        for index in 0..WIDTH / 2 {
            let neuron = |at: usize| pieces.sums[at].wrapping_add(related.sums[at]).clamp(0, 255) as u16;
            inputs[half * WIDTH / 2 + index] = ((neuron(index) * neuron(index + WIDTH / 2)) >> 9) as i16;
        }
    }

    let Head(first, second, third) = &network.heads[head_index];
    let sums = first.apply(&inputs);
    let hidden = activate(sums, 7);
    let mut both = [0; 128];
    both[..64].copy_from_slice(&hidden);
    both[64..].copy_from_slice(&activate(second.apply(&hidden), 6));
    let [output] = third.apply(&both);
    let output = i64::from(output + sums[30] - sums[31]) * 9600 / 16384;
    output as i32 / 16 + (material[0] - material[1]) / 2 / 16
}

/// The sums squared, then the sums clipped. `1 << shift` is a weight of 1.
#[inline(always)]
fn activate(sums: [i32; 32], shift: u32) -> [i16; 64] {
    let mut values = [0; 64];
    for (index, sum) in sums.into_iter().enumerate() {
        values[index] = (i64::from(sum).pow(2) >> (2 * shift + 7)).min(127) as i16;
        values[index + 32] = (sum >> shift).clamp(0, 127) as i16;
    }
    values
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    #[ignore = "needs TEACHER_19, the module, and TEACHER_19_VALUES, lines of FEN;value from Stockfish's eval"]
    fn the_values_are_stockfishs_own() {
        let read = |name| std::fs::read(std::env::var(name).unwrap()).unwrap();
        let network = Network::from_module(&read("TEACHER_19")).unwrap();
        let mut evaluator = Evaluator::new(&network);
        let values = String::from_utf8(read("TEACHER_19_VALUES")).unwrap();
        assert!(!values.is_empty());
        for (fen, value) in values.lines().map(|line| line.split_once(';').unwrap()) {
            assert_eq!(
                evaluate(&mut evaluator, &Position::from_fen(fen).unwrap()).to_string(),
                value,
                "{fen}"
            );
        }
    }

    #[test]
    fn another_module_is_refused() {
        assert!(Network::from_module(b"\0asm\x01\0\0\0").is_err());
    }
}
