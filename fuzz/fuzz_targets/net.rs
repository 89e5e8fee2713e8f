//! Net and policy files. The input damages a sound file whose checksum is then put right, since
//! random bytes would never get past it.

#![cfg_attr(fuzzing, no_main)]

use std::sync::LazyLock;
use whiteout_core::internals::{Activation, FEATURES_PER_BUCKET, Shape, Weights, head};
use whiteout_core::{GameLine, Network, Policy};

whiteout_fuzz::target!(check);

const CHECKSUM_BYTES: usize = 4;
/// The checksum of a policy file leaves out its name and version.
const POLICY_HEADER_BYTES: usize = 10;
const NET_HEADER_BYTES: usize = 46;
const WIDTH: usize = 64;

/// The smallest nets of the first and the last version.
static NETS: LazyLock<[Vec<u8>; 2]> = LazyLock::new(|| [smallest(false).encode(), rice_coded()]);

fn smallest(has_head: bool) -> Weights {
    let shape = Shape {
        width: WIDTH,
        king_map: [0; 32],
        output_buckets: 1,
        activation: Activation::Squared,
        relations: has_head,
        head: has_head,
    };
    Weights {
        shape,
        input: vec![40; FEATURES_PER_BUCKET * WIDTH],
        relations: vec![0; shape.relation_count() * WIDTH],
        input_bias: vec![100; WIDTH],
        output: vec![100; 2 * shape.output_rows() * WIDTH],
        output_bias: vec![100_000],
        head: vec![100; usize::from(has_head) * head::LEN],
    }
}

/// Version 4, which only the GPU trainer writes. All rows but the first are zeros.
fn rice_coded() -> Vec<u8> {
    let weights = smallest(true);
    let (rows, mut file) = (FEATURES_PER_BUCKET + weights.shape.relation_count(), weights.encode());
    // A step of 1 and seven low bits make each number a byte, so that most damage leaves a sound file.
    let mut codes = [&[1][..], &[0x0F; WIDTH], &[0]].concat();
    codes.resize((11 * rows + 8 * WIDTH).div_ceil(8), 0);
    file.splice(NET_HEADER_BYTES..NET_HEADER_BYTES + rows * WIDTH, codes);
    file[8] = 4;
    let file = damaged(&file, 0, &[]);
    assert!(Network::from_bytes(&file).is_ok());
    file
}

fn check(data: &[u8]) {
    _ = (Network::from_bytes(data), Policy::from_bytes(data));
    // One byte after the last edit chooses the second net.
    let net = damaged(&NETS[usize::from(data.len() % 3 == 1)], 0, data);
    if Network::from_bytes(&net).is_ok() {
        whiteout_fuzz::converse(&["setoption name EvalFile value net", "eval", "go depth 1"], &net);
    }
    if let Ok(policy) = Policy::from_bytes(&damaged(whiteout_nets::POLICY, POLICY_HEADER_BYTES, data)) {
        assert_eq!(policy.chances(&GameLine::default(), 1500).len(), 20);
    }
}

/// `file` with a byte set for every three of `edits`. Its checksum is of all from `checked_from` on.
fn damaged(file: &[u8], checked_from: usize, edits: &[u8]) -> Vec<u8> {
    let mut body = file[..file.len() - CHECKSUM_BYTES].to_vec();
    for &[high, low, value] in edits.as_chunks().0 {
        // Small offsets reach the header, and small negative ones the output layer.
        let at = isize::from(i16::from_be_bytes([high, low])).rem_euclid(body.len().cast_signed());
        body[at.cast_unsigned()] = value;
    }
    body.extend(crc32fast::hash(&body[checked_from..]).to_le_bytes());
    body
}
