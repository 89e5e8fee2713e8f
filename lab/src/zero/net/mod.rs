//! The deep nets: a body that works on the squares, and a policy and a value head on top of it.

mod checkpoint;
mod residual;
mod shape;
mod transformer;

use super::subject::{Kind, View};
use anyhow::{Context, Result, ensure};
use candle_core::{DType, Device, Tensor};
use rand::SeedableRng;
use rand_distr::{Distribution, StandardNormal};
use shape::{Body, Shape};
use std::{collections::BTreeMap, path::PathBuf};

/// The logit of a move that is only there to fill a row.
const NO_MOVE: f32 = -1e4;

/// The flags that say which net a run begins with.
#[derive(clap::Args, serde::Serialize)]
pub struct Origin {
    /// The kind of net [default: residual]
    #[arg(long = "net", value_name = "KIND", value_enum)]
    body: Option<Body>,
    /// 1 to 40 [default: 2]
    #[arg(long)]
    blocks: Option<usize>,
    /// Channels for each square: a multiple of 16, up to 512 [default: 32]
    #[arg(long)]
    width: Option<usize>,
    /// Begin with this checkpoint, not with random weights
    #[arg(long, value_name = "FILE")]
    start: Option<PathBuf>,
}

impl Origin {
    pub fn net(&self, game: Kind, seed: u64) -> Result<Net> {
        let asked = |Shape { body, blocks, width, .. }| Shape {
            game,
            body: self.body.unwrap_or(body),
            blocks: self.blocks.unwrap_or(blocks),
            width: self.width.unwrap_or(width),
        };
        let Some(path) = &self.start else {
            return Net::random(
                asked(Shape { game, body: Body::Residual, blocks: 2, width: 32 }).check()?,
                seed,
            );
        };
        let net = Net::load(path)?;
        net.expect(asked(net.shape).check()?).with_context(|| format!("cannot use {}", path.display()))?;
        Ok(net)
    }
}

#[derive(Clone)]
pub struct Net {
    pub shape: Shape,
    pub weights: BTreeMap<String, Tensor>,
    pub device: Device,
}

impl Net {
    fn random(shape: Shape, seed: u64) -> Result<Self> {
        let (device, mut random) = (device()?, rand::rngs::StdRng::seed_from_u64(seed));
        let mut weights = BTreeMap::new();
        for matrix in shape.matrices() {
            let draws = StandardNormal.sample_iter(&mut random).take(matrix.size[0] * matrix.size[1]);
            let values: Vec<f32> = draws.map(|draw: f32| draw * matrix.spread).collect();
            weights.insert(matrix.name, Tensor::from_vec(values, &matrix.size, &device)?);
        }
        Ok(Self { shape, weights, device })
    }

    pub fn expect(&self, shape: Shape) -> Result<()> {
        ensure!(self.shape == shape, "it is {}, not {shape}", self.shape);
        Ok(())
    }

    /// How many positions to take at once: on a CPU, as many as stay in its cache.
    pub fn batch_size(&self) -> usize {
        if self.device.is_cpu() { 512 / self.shape.game.squares() } else { 256 }
    }

    /// A row of move logits for each view, as long as the longest list of moves, and each view's Q.
    pub fn forward(&self, views: &[View]) -> candle_core::Result<(Tensor, Tensor)> {
        let (batch, squares, width) = (views.len(), self.shape.game.squares(), self.shape.width);
        let stem = self.inputs(views)?.matmul(&self.weights["stem"])?;
        let body = match self.shape.body {
            Body::Residual => residual::forward(self, &stem)?,
            Body::Transformer => transformer::forward(self, &stem)?,
        };
        let by_square = |name: &str| body.matmul(&self.weights[name])?.reshape((batch, squares, width));

        // A move's logit is the product of what its two squares say.
        let pairs = by_square("policy.from")?.matmul(&by_square("policy.to")?.t()?)?.reshape((batch, ()))?;
        let moves =
            padded(views.iter().map(|view| view.moves.iter().map(|&mv| u32::from(mv))), 0, &self.device)?;
        let mask = padded(views.iter().map(|view| view.moves.iter().map(|_| 0.0)), NO_MOVE, &self.device)?;
        let logits = ((pairs.gather(&moves, 1)? / (width as f64).sqrt())? + mask)?;

        let all = (Tensor::ones((batch, 1, squares), DType::F32, &self.device)? / (squares as f64).sqrt())?;
        let pooled = all.matmul(&by_square("value.squares")?.relu()?)?.squeeze(1)?;
        let q = pooled.matmul(&self.weights["value.hidden"])?.relu()?.matmul(&self.weights["value.out"])?;
        Ok((logits, q.squeeze(1)?.tanh()?))
    }

    fn inputs(&self, views: &[View]) -> candle_core::Result<Tensor> {
        let (squares, inputs) = (self.shape.game.squares(), self.shape.inputs());
        let mut values = vec![0f32; views.len() * squares * inputs];
        for (index, row) in values.chunks_mut(inputs).enumerate() {
            let (planes, square) = (&views[index / squares].planes, index % squares);
            row.iter_mut()
                .zip(planes)
                .for_each(|(input, plane)| *input = f32::from((plane >> square & 1) as u8));
            row[planes.len() + square] = 1.0;
        }
        Tensor::from_vec(values, (views.len() * squares, inputs), &self.device)
    }
}

/// Rows of unequal length as one tensor.
pub fn padded<T: candle_core::WithDType>(
    rows: impl ExactSizeIterator<Item: ExactSizeIterator<Item = T>> + Clone,
    filler: T,
    device: &Device,
) -> candle_core::Result<Tensor> {
    let size = (rows.len(), rows.clone().map(|row| row.len()).max().unwrap_or(0));
    Tensor::from_vec(
        rows.flat_map(|row| row.chain(std::iter::repeat(filler)).take(size.1)).collect(),
        size,
        device,
    )
}

/// The accelerator that the lab was built for, or the CPU.
fn device() -> Result<Device> {
    if cfg!(feature = "cuda") {
        Device::new_cuda(0).context("this lab was built for CUDA, and finds no GPU")
    } else if cfg!(feature = "metal") {
        Device::new_metal(0).context("this lab was built for Metal, and finds no GPU")
    } else {
        Ok(Device::Cpu)
    }
}
