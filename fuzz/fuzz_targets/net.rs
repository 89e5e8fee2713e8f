//! Net and policy files. The input damages a sound file whose checksum is then put right, since
//! random bytes would never get past it.

#![cfg_attr(fuzzing, no_main)]

use std::sync::LazyLock;
use whiteout_core::internals::{Activation, FEATURES_PER_BUCKET, Shape, Weights};
use whiteout_core::{GameLine, Network, Policy};

whiteout_fuzz::target!(check);

const CHECKSUM_BYTES: usize = 4;
/// The checksum of a policy file leaves out its name and version.
const POLICY_HEADER_BYTES: usize = 10;

static SMALLEST_NET: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let shape = Shape {
        width: 64,
        king_map: [0; 32],
        output_buckets: 1,
        activation: Activation::Squared,
        relations: false,
        head: false,
    };
    let (input, input_bias) = (vec![40; FEATURES_PER_BUCKET * shape.width], vec![100; shape.width]);
    Weights {
        shape,
        input,
        relations: Vec::new(),
        input_bias,
        output: vec![100; 2 * shape.width],
        output_bias: vec![100_000],
        head: Vec::new(),
    }
    .encode()
});

fn check(data: &[u8]) {
    _ = (Network::from_bytes(data), Policy::from_bytes(data));
    let net = damaged(&SMALLEST_NET, 0, data);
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
