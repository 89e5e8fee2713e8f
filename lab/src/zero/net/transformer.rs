//! The transformer body: each square is a token.

use super::Net;
use super::shape::{HEAD_WIDTH, Matrix, Shape};
use candle_core::{D, DType, Result, Tensor};

/// A head's liking for an offset must grow to several units, far beyond any other weight.
const OFFSET_SCALE: f64 = 12.0;

pub fn matrices(shape: Shape, block: usize) -> Vec<Matrix> {
    let (width, offsets) = (shape.width, (2 * shape.game.side() - 1).pow(2));
    let matrix = |name, inputs, outputs, gain| Matrix::new(format!("{block}.{name}"), inputs, outputs, gain);
    vec![
        matrix("query", width, width, 0.5),
        matrix("key", width, width, 0.5),
        matrix("value", width, width, 1.0),
        Matrix { spread: 0.1, ..matrix("offsets", offsets, width / HEAD_WIDTH, 1.0) },
        matrix("merge", width, width, 0.3),
        matrix("expand", width, 2 * width, 1.4),
        matrix("contract", 2 * width, width, 0.3),
    ]
}

/// `squares` has a row for each square of each position.
pub fn forward(net: &Net, squares: &Tensor) -> Result<Tensor> {
    let (side, count) = (net.shape.game.side(), net.shape.game.squares());
    let offset = |from: usize, to: usize| {
        (side - 1 + to / side - from / side) * (2 * side - 1) + side - 1 + to % side - from % side
    };
    let offsets = Tensor::from_iter(
        (0..count * count).map(|pair| offset(pair / count, pair % count) as u32),
        &net.device,
    )?;
    let block = |input: Tensor, block| {
        let weights = |name: &str| &net.weights[&format!("{block}.{name}")];
        let mixed = (attend(net, &normalise(&input)?, &offsets, weights)? + input)?;
        normalise(&mixed)?.matmul(weights("expand"))?.relu()?.matmul(weights("contract"))? + mixed
    };
    (0..net.shape.blocks).try_fold(squares.clone(), block)
}

/// Besides what stands on two squares, each head weighs how they lie to each other.
fn attend<'a>(
    net: &Net,
    input: &Tensor,
    offsets: &Tensor,
    weights: impl Fn(&str) -> &'a Tensor,
) -> Result<Tensor> {
    let ((rows, width), count) = (input.dims2()?, net.shape.game.squares());
    let (batch, heads) = (rows / count, width / HEAD_WIDTH);
    let split = |matrix: &Tensor| {
        input.matmul(matrix)?.reshape((batch, count, heads, HEAD_WIDTH))?.transpose(1, 2)?.contiguous()
    };
    let query = split(&(weights("query") / (HEAD_WIDTH as f64).sqrt())?)?;
    let likings = (weights("offsets") * OFFSET_SCALE)?.index_select(offsets, 0)?.t()?.reshape((1, ()))?;
    // A product with ones stands in for a broadcast, whose gradient candle sums slowly.
    let likings = Tensor::ones((batch, 1), DType::F32, &net.device)?
        .matmul(&likings)?
        .reshape((batch, heads, count, count))?;
    let scores = (query.matmul(&split(weights("key"))?.t()?)? + likings)?;
    let attention = if scores.track_op() {
        candle_nn::ops::softmax(&scores, D::Minus1)?
    } else {
        candle_nn::ops::softmax_last_dim(&scores)?
    };
    attention
        .matmul(&split(weights("value"))?)?
        .transpose(1, 2)?
        .reshape((rows, width))?
        .matmul(weights("merge"))
}

fn normalise(input: &Tensor) -> Result<Tensor> {
    input.broadcast_div(&(input.sqr()?.mean_keepdim(1)? + 1e-5)?.sqrt()?)
}
