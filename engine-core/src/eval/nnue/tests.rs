use super::file::{NetError, Weights};
use super::shape::{ACTIVATION_ONE, Activation, FEATURES_PER_BUCKET, OUTPUT_ONE, Shape, feature};
use super::{Kernel, Network, Nnue};
use crate::board::{Color, Position};
use crate::eval::{Evaluator, UNITS_PER_LOGIT};
use crate::random::Random;
use std::sync::Arc;

fn random_weights(width: usize, king_buckets: u8, activation: Activation, spread: i16) -> Weights {
    let mut random = Random::new(width as u64);
    let mut values = |len, spread: i16| {
        (0..len).map(|_| random.below(2 * spread as usize + 1) as i16 - spread).collect::<Vec<_>>()
    };
    let shape = Shape {
        width,
        king_map: std::array::from_fn(|square| square as u8 % king_buckets),
        output_buckets: 3,
        activation,
    };
    Weights {
        shape,
        input: values(usize::from(king_buckets) * FEATURES_PER_BUCKET * width, spread),
        input_bias: values(width, spread),
        output: values(3 * 2 * width, Weights::MAX_OUTPUT),
        output_bias: vec![-40_000, 0, 7],
    }
}

/// The net's definition, with no accumulators, caches or 16-bit sums.
fn by_definition(weights: &Weights, position: &Position) -> i32 {
    let (shape, mover) = (&weights.shape, position.side_to_move());
    let bucket = shape.output_bucket(position.occupied().len());
    let power = if shape.activation == Activation::Squared { 2 } else { 1 };
    let mut sum = 0;
    for (view, side) in [mover, !mover].into_iter().enumerate() {
        let (king_bucket, flip) = shape.perspective(side, position.king(side));
        for neuron in 0..shape.width {
            let weight = |(square, piece)| {
                weights.input[(king_bucket * FEATURES_PER_BUCKET + feature(side, flip, piece, square))
                    * shape.width
                    + neuron]
            };
            let total: i32 =
                position.placement().map(weight).chain([weights.input_bias[neuron]]).map(i32::from).sum();
            sum += i64::from(total.clamp(0, ACTIVATION_ONE).pow(power))
                * i64::from(weights.output[(2 * bucket + view) * shape.width + neuron]);
        }
    }
    let logit = sum / i64::from(ACTIVATION_ONE).pow(power - 1) + i64::from(weights.output_bias[bucket]);
    (logit * i64::from(UNITS_PER_LOGIT) / i64::from(ACTIVATION_ONE * OUTPUT_ONE)) as i32
}

#[test]
fn every_kernel_follows_the_definition_up_and_down_random_games() {
    for weights in [
        random_weights(64, 5, Activation::Squared, 60),
        random_weights(192, 1, Activation::Clipped, Weights::MAX_INPUT),
    ] {
        let network = Arc::new(Network::from_bytes(&weights.encode()).unwrap());
        for kernel in Kernel::available() {
            let (mut nnue, mut random) = (Nnue::new(network.clone(), kernel), Random::new(1));
            for _ in 0..12 {
                let mut path = vec![Position::chess960(random.below(960))];
                nnue.reset(&path[0]);
                while path.len() < 120 {
                    let position = path[path.len() - 1];
                    // Some positions go unevaluated, so that updates have to catch up over several plies.
                    if random.below(3) == 0 {
                        assert_eq!(
                            nnue.evaluate(&position),
                            by_definition(&weights, &position),
                            "{} in {position:?}",
                            kernel.name()
                        );
                    }
                    let moves = position.legal_moves();
                    let special = moves.iter().find(|mv| {
                        mv.castling_wing().is_some() || mv.is_en_passant() || mv.promotion().is_some()
                    });
                    match special.or(random.choose(&moves)) {
                        Some(&mv) if path.len() == 1 || random.below(4) > 0 => {
                            nnue.push(&position, mv);
                            path.push(position.after(mv));
                        }
                        _ => {
                            nnue.pop();
                            path.pop();
                        }
                    }
                }
            }
        }
    }
}

#[test]
fn a_position_and_its_mirror_images_are_worth_the_same() {
    let weights = random_weights(64, 5, Activation::Squared, 60);
    let value = |fen| by_definition(&weights, &Position::from_fen(fen).unwrap());
    assert_eq!(value("6k1/1p6/8/8/2N5/8/8/1K5R w"), value("1k6/6p1/8/8/5N2/8/8/R5K1 w"));
    assert_eq!(value("6k1/1p6/8/8/2N5/8/8/1K5R w"), value("1k5r/8/8/2n5/8/8/1P6/6K1 b"));
    assert_eq!(weights.shape.perspective(Color::Black, crate::Square::new(6, 7)), (1, 63));
}

#[test]
fn a_net_file_comes_back_whole_and_damage_is_named() {
    let weights = random_weights(64, 2, Activation::Squared, 300);
    let bytes = weights.encode();
    assert_eq!(Weights::decode(&bytes).as_ref(), Ok(&weights));

    let changed = |at: usize, byte: u8| Weights::decode(&[&bytes[..at], &[byte], &bytes[at + 1..]].concat());
    assert_eq!(changed(0, b'x'), Err(NetError::NotANet));
    assert_eq!(changed(8, 2), Err(NetError::Version(2)));
    assert_eq!(changed(500, !bytes[500]), Err(NetError::Checksum));
    assert!((0..80).chain([bytes.len() - 1]).all(|len| Weights::decode(&bytes[..len]).is_err()));

    let rewritten = |change: fn(&mut Weights)| {
        let mut other = weights.clone();
        change(&mut other);
        Weights::decode(&other.encode())
    };
    assert_eq!(rewritten(|other| other.input[9] = 1000), Err(NetError::WeightRange));
    assert_eq!(rewritten(|other| other.output[9] = -128), Err(NetError::WeightRange));
    assert_eq!(rewritten(|other| other.shape.width = 65), Err(NetError::Shape));
    assert_eq!(rewritten(|other| other.output_bias.push(0)), Err(NetError::Length));
}
