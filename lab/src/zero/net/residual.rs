//! The residual body. Its convolutions gather each square's neighbours and multiply once, which is
//! several times faster on a CPU than candle's own, above all backwards.

use super::Net;
use super::shape::{Matrix, Shape};
use candle_core::{DType, Result, Tensor};

/// Each block starts close to doing nothing, which keeps a deep stack stable without normalisation.
pub fn matrices(shape: Shape, block: usize) -> Vec<Matrix> {
    let convolution = |name, gain| Matrix::new(format!("{block}.{name}"), 9 * shape.width, shape.width, gain);
    vec![convolution("first", 1.4), convolution("second", 0.3 / shape.blocks as f32)]
}

/// `squares` has a row for each square of each position.
pub fn forward(net: &Net, squares: &Tensor) -> Result<Tensor> {
    let (rows, width) = squares.dims2()?;
    let neighbours = Tensor::from_vec(neighbours(net.shape.game.side(), rows), 9 * rows, &net.device)?;
    let outside = Tensor::zeros((1, width), DType::F32, &net.device)?;
    let convolve = |input: &Tensor, name: String| {
        let patches = Tensor::cat(&[&input.relu()?, &outside], 0)?.index_select(&neighbours, 0)?;
        patches.reshape((rows, 9 * width))?.matmul(&net.weights[&name])
    };
    let block = |input: Tensor, block| {
        convolve(&convolve(&input, format!("{block}.first"))?, format!("{block}.second"))? + input
    };
    (0..net.shape.blocks).try_fold(squares.clone(), block)
}

/// The nine rows around each row; the one past the last stands for off the board.
fn neighbours(side: usize, rows: usize) -> Vec<u32> {
    let near = |row: usize, step: usize| {
        let (rank, file) =
            ((row / side % side + step / 3).wrapping_sub(1), (row % side + step % 3).wrapping_sub(1));
        if rank < side && file < side { row - row % (side * side) + rank * side + file } else { rows }
    };
    let board: Vec<usize> = (0..9 * side * side).map(|index| near(index / 9, index % 9)).collect();
    let boards = (0..rows).step_by(side * side);
    boards.flat_map(|first| board.iter().map(move |&row| (first + row).min(rows) as u32)).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn neighbours_stay_on_their_own_board() {
        let rows = super::neighbours(3, 18);
        assert_eq!(rows[9 * 8..][..9], [4, 5, 18, 7, 8, 18, 18, 18, 18]);
        assert_eq!(rows[9 * 9..][..9], [18, 18, 18, 18, 9, 10, 18, 12, 13]);
    }
}
