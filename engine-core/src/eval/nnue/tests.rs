use super::file::{NetError, Weights};
use super::shape::{ACTIVATION_ONE, Activation, FEATURES_PER_BUCKET, OUTPUT_ONE, Perspective, Shape};
use super::{Kernel, Network, Nnue};
use crate::board::{Color, Piece, PieceKind, Position, Square, attacks};
use crate::eval::{Evaluator, UNITS_PER_LOGIT};
use crate::random::Random;
use std::sync::Arc;

fn random_weights(
    width: usize,
    king_buckets: u8,
    activation: Activation,
    spread: i16,
    relations: bool,
) -> Weights {
    let mut random = Random::new(width as u64);
    let mut values = |len, spread: i16| {
        (0..len).map(|_| random.below(2 * spread as usize + 1) as i16 - spread).collect::<Vec<_>>()
    };
    let shape = Shape {
        width,
        king_map: std::array::from_fn(|square| square as u8 % king_buckets),
        output_buckets: 3,
        activation,
        relations,
    };
    Weights {
        shape,
        input: values(usize::from(king_buckets) * FEATURES_PER_BUCKET * width, spread),
        relations: values(shape.relation_count() * width, 40)
            .into_iter()
            .map(|weight| weight as i8)
            .collect(),
        input_bias: values(width, spread),
        output: values(3 * 2 * width, Weights::MAX_OUTPUT),
        output_bias: vec![-40_000, 0, 7],
    }
}

/// The relations that `side` sees, straight from docs/nets.md.
fn relations(position: &Position, side: Color) -> Vec<usize> {
    let (mut found, king) = (Vec::new(), position.king(side));
    for (square, piece) in position.placement().filter(|(_, piece)| piece.kind() != PieceKind::King) {
        let is_reached = |by: &dyn Fn(Piece) -> bool| {
            let reaches = |from, other| attacks::of(other, from, position.occupied()).contains(square);
            position.placement().any(|(from, other)| by(other) && reaches(from, other))
        };
        let defended = usize::from(is_reached(&|other| other.color() == piece.color()));
        for kind in PieceKind::ALL {
            if is_reached(&|other| other == Piece::new(!piece.color(), kind)) {
                found.push(640 * (2 * kind.index() + defended) + feature(side, king, piece, square));
            }
        }
    }
    let pawns = || position.placement().filter(|(_, piece)| piece.kind() == PieceKind::Pawn);
    let number = |(square, piece): (Square, Piece)| {
        feature(side, king, piece, square) % 64 - 8 + if piece.color() == side { 0 } else { 48 }
    };
    for (a, b) in pawns().flat_map(|a| pawns().map(move |b| (a, b))) {
        if number(a) > number(b) && a.0.file().abs_diff(b.0.file()) <= 1 {
            found.push(7680 + number(a) * (number(a) - 1) / 2 + number(b));
        }
    }
    found
}

fn feature(side: Color, king: Square, piece: Piece, square: Square) -> usize {
    let file = if king.file() >= 4 { 7 - square.file() } else { square.file() };
    let rank = side.pick(square.rank(), 7 - square.rank());
    64 * (2 * piece.kind().index() + usize::from(piece.color() != side)) + Square::new(file, rank).index()
}

/// The net's definition, with no accumulators, caches or 16-bit sums.
fn by_definition(weights: &Weights, position: &Position) -> i32 {
    let (shape, mover) = (&weights.shape, position.side_to_move());
    let bucket = shape.output_bucket(position.occupied().len());
    let power = if shape.activation == Activation::Squared { 2 } else { 1 };
    let mut sum = 0;
    for (view, side) in [mover, !mover].into_iter().enumerate() {
        let king = position.king(side);
        let king_bucket = shape.perspective(side, king).bucket;
        let relations = if shape.relations { relations(position, side) } else { Vec::new() };
        for neuron in 0..shape.width {
            let weight = |(square, piece)| {
                weights.input[(king_bucket * FEATURES_PER_BUCKET + feature(side, king, piece, square))
                    * shape.width
                    + neuron]
            };
            let related = relations.iter().map(|row| weights.relations[row * shape.width + neuron].into());
            let all = position.placement().map(weight).chain(related).chain([weights.input_bias[neuron]]);
            let total: i32 = all.map(i32::from).sum();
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
        random_weights(128, 5, Activation::Squared, 60, true),
        random_weights(64, 5, Activation::Squared, 60, false),
        random_weights(192, 1, Activation::Clipped, Weights::MAX_INPUT, false),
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
    let weights = random_weights(64, 5, Activation::Squared, 60, true);
    let value = |fen| by_definition(&weights, &Position::from_fen(fen).unwrap());
    assert_eq!(value("6k1/1p6/8/8/2N5/8/8/1K5R w"), value("1k6/6p1/8/8/5N2/8/8/R5K1 w"));
    assert_eq!(value("6k1/1p6/8/8/2N5/8/8/1K5R w"), value("1k5r/8/8/2n5/8/8/1P6/6K1 b"));
    assert_eq!(value("6k1/1p6/p1p5/N7/1P6/8/8/1K4Rr b"), value("Rr4k1/8/8/6p1/7n/5P1P/6P1/1K6 w"));
    assert_eq!(
        weights.shape.perspective(Color::Black, Square::new(6, 7)),
        Perspective { bucket: 1, mask: 127 }
    );
}

#[test]
fn a_net_file_comes_back_whole_and_damage_is_named() {
    let weights = random_weights(64, 2, Activation::Squared, 300, true);
    let bytes = weights.encode();
    assert_eq!(Weights::decode(&bytes).as_ref(), Ok(&weights));

    let plain = random_weights(64, 2, Activation::Squared, 300, false);
    assert_eq!((plain.encode()[8], Weights::decode(&plain.encode()).as_ref()), (1, Ok(&plain)));

    let changed = |at: usize, byte: u8| Weights::decode(&[&bytes[..at], &[byte], &bytes[at + 1..]].concat());
    assert_eq!(changed(0, b'x'), Err(NetError::NotANet));
    assert_eq!(changed(8, 3), Err(NetError::Version(3)));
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
