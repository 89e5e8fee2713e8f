use super::counts::{COUNT_ONE, COUNTS, counts};
use super::coverage::Coverage;
use super::file::{NetError, Weights};
use super::head::{
    self, FIRST, PARTS, SQUARE_LIMIT, SUM_GROUPS, SUM_ONE, SUM_ROWS, SUMS, VALUE_ONE, WEIGHT_ONE,
};
use super::inputs::Inputs;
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
        head: false,
    };
    Weights {
        shape,
        input: values(usize::from(king_buckets) * FEATURES_PER_BUCKET * width, spread),
        relations: values(shape.relation_count() * width, 127)
            .into_iter()
            .map(|weight| weight as i8)
            .collect(),
        input_bias: values(width, spread),
        output: values(3 * 2 * width, Weights::MAX_OUTPUT),
        output_bias: vec![-40_000, 0, 7],
        head: Vec::new(),
    }
}

fn random_weights_with_head(width: usize) -> Weights {
    let mut weights = random_weights(width, 2, Activation::Squared, 40, true);
    let mut random = Random::new(2);
    let mut values = |len, spread: i16| {
        (0..len).map(|_| random.below(2 * spread as usize + 1) as i16 - spread).collect::<Vec<_>>()
    };
    weights.shape.head = true;
    weights.output = values(3 * 2 * SUM_ROWS * width, Weights::MAX_OUTPUT);
    weights.head = values(3 * head::LEN, 500);
    weights
}

fn counts_of(position: &Position, color: Color) -> [i16; COUNTS] {
    let (mut inputs, mut coverage) = (Inputs::NONE, Coverage::NONE);
    inputs.set_pieces(position);
    inputs.find_threats(&mut coverage);
    counts(&inputs, &coverage, color)
}

/// The logit of a head, straight from docs/nets.md.
fn through_head(mut weights: &[i16], sums: [i64; SUMS], position: &Position) -> i64 {
    let [sum_biases, first, first_biases, second, second_biases, output] =
        PARTS.map(|len| weights.split_off(..len).unwrap());
    let (one, weight_one) = (i64::from(VALUE_ONE), i64::from(WEIGHT_ONE));
    let bias = |&bias: &i16| i64::from(bias) * one / weight_one;
    let dot =
        |values: &[i64], row: &[i16]| values.iter().zip(row).map(|(a, &b)| a * i64::from(b)).sum::<i64>();
    let layer = |inputs: &[i64], weights: &[i16], biases: &[i16]| {
        let neuron = |(row, own)| (dot(inputs, row).div_euclid(weight_one) + bias(own)).clamp(0, 32_767);
        let plain: Vec<i64> = weights.chunks(inputs.len()).zip(biases).map(neuron).collect();
        let squares = plain.iter().map(|&value| value.min(i64::from(SQUARE_LIMIT) * one).pow(2) / one);
        [plain.clone(), squares.collect()].concat()
    };
    let unit = i64::from(SUM_ONE) / one;
    let sums = sums.map(|sum| (sum + unit / 2).div_euclid(unit).clamp(-32 * one, 32 * one));
    let mut inputs = sums.to_vec();
    inputs.extend(sums.iter().zip(sum_biases).map(|(sum, own)| (sum + bias(own)).max(0)));
    for side in [position.side_to_move(), !position.side_to_move()] {
        inputs.extend(counts_of(position, side).map(|count| i64::from(count) * one / i64::from(COUNT_ONE)));
    }
    let first = layer(&inputs, first, first_biases);
    let correction = dot(&first, output) + dot(&layer(&first, second, second_biases), &output[2 * FIRST..]);
    let logit = sums.iter().step_by(SUM_ROWS).sum::<i64>() + correction / weight_one;
    logit * i64::from(ACTIVATION_ONE * OUTPUT_ONE) / one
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
    let (mut sums, rows) = ([0; SUMS], shape.output_rows());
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
            for row in 0..rows {
                sums[neuron / 64 % SUM_GROUPS * SUM_ROWS + row] +=
                    i64::from(total.clamp(0, ACTIVATION_ONE).pow(power))
                        * i64::from(
                            weights.output[((2 * bucket + view) * rows + row) * shape.width + neuron],
                        );
            }
        }
    }
    let logit = i64::from(weights.output_bias[bucket])
        + match weights.head.chunks(head::LEN).nth(bucket) {
            Some(head) => through_head(head, sums, position),
            None => sums.iter().sum::<i64>() / i64::from(ACTIVATION_ONE).pow(power - 1),
        };
    (logit * i64::from(UNITS_PER_LOGIT) / i64::from(ACTIVATION_ONE * OUTPUT_ONE)) as i32
}

#[test]
fn every_kernel_follows_the_definition_up_and_down_random_games() {
    for weights in [
        random_weights_with_head(448),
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
fn the_counts_are_those_on_the_board() {
    // The bishop pins the knight, Nc7+ forks king and rook, and Rh8+ loses the rook to the bishop.
    let position = Position::from_fen("r3k3/3n2b1/8/1B1N4/P7/8/8/4K2R w - - 0 1").unwrap();
    let counts = counts_of(&position, Color::White);
    let (checks, pins, fork) = (&counts[16..21], &counts[21..24], counts[29]);
    // Bxd7+ and Nf6+ are the other checks that can be taken.
    assert_eq!((checks, pins, fork), (&[8, 0, 0, 0, 12][..], &[8, 0, 0][..], 8));
    // The passed pawn cannot step past the rook, and the bishops are on opposite colours.
    assert_eq!(counts[32..], [4, 0, 0, 2, 8, 4, 0, 8]);

    let trapped = Position::from_fen("8/Bkp5/1p6/8/8/8/8/4K3 w - - 0 1").unwrap();
    assert_eq!(counts_of(&trapped, Color::White)[..7], [0, 0, 0, 0, 4, 4, 8]);
}

#[test]
fn the_counts_do_not_depend_on_the_colour_or_the_wing() {
    let mut random = Random::new(3);
    for _ in 0..20 {
        let mut position = Position::default();
        for _ in 0..150 {
            let Some(&mv) = random.choose(&position.legal_moves()) else { break };
            position = position.after(mv);
            let turn = |(square, piece): (Square, Piece)| {
                (Square::from_index(63 - square.index()), Piece::new(!piece.color(), piece.kind()))
            };
            let turned = Position::from_placement(position.placement().map(turn), !position.side_to_move());
            assert_eq!(
                counts_of(&position, Color::White),
                counts_of(&turned.unwrap(), Color::Black),
                "{position:?}"
            );
        }
    }
}

#[test]
fn a_net_file_comes_back_whole_and_damage_is_named() {
    let weights = random_weights(64, 2, Activation::Squared, 300, true);
    let bytes = weights.encode();
    assert_eq!(Weights::decode(&bytes).as_ref(), Ok(&weights));

    let plain = random_weights(64, 2, Activation::Squared, 300, false);
    assert_eq!((plain.encode()[8], Weights::decode(&plain.encode()).as_ref()), (1, Ok(&plain)));

    let deep = random_weights_with_head(64);
    assert_eq!((bytes[8], deep.encode()[8], Weights::decode(&deep.encode()).as_ref()), (2, 3, Ok(&deep)));

    let changed = |at: usize, byte: u8| Weights::decode(&[&bytes[..at], &[byte], &bytes[at + 1..]].concat());
    assert_eq!(changed(0, b'x'), Err(NetError::NotANet));
    assert_eq!(changed(8, 5), Err(NetError::Version(5)));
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
