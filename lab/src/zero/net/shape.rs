//! The kind and the size of a net, and the weights that they call for.

use crate::zero::subject::Kind;
use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

/// The channels of one attention head.
pub const HEAD_WIDTH: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Body {
    /// Blocks of two 3x3 convolutions
    Residual,
    /// Blocks of attention among the squares
    Transformer,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shape {
    pub game: Kind,
    pub body: Body,
    pub blocks: usize,
    pub width: usize,
}

/// One matrix of weights. There are no biases: each square has an input that is always on.
pub struct Matrix {
    pub name: String,
    pub size: [usize; 2],
    /// The standard deviation of its first weights.
    pub spread: f32,
}

impl Matrix {
    /// At first, the layer multiplies the size of its input by `gain`.
    pub fn new(name: impl Into<String>, inputs: usize, outputs: usize, gain: f32) -> Self {
        Self { name: name.into(), size: [inputs, outputs], spread: gain / (inputs as f32).sqrt() }
    }
}

impl Shape {
    pub fn check(self) -> Result<Self> {
        ensure!((1..=40).contains(&self.blocks), "a net has 1 to 40 blocks, not {}", self.blocks);
        let is_valid = (HEAD_WIDTH..=512).contains(&self.width) && self.width.is_multiple_of(HEAD_WIDTH);
        ensure!(is_valid, "a net's width is a multiple of {HEAD_WIDTH} up to 512, not {}", self.width);
        Ok(self)
    }

    /// The inputs of one square: the planes, and which square it is.
    pub fn inputs(self) -> usize {
        self.game.planes() + self.game.squares()
    }

    pub fn matrices(self) -> Vec<Matrix> {
        let width = self.width;
        let block = match self.body {
            Body::Residual => super::residual::matrices,
            Body::Transformer => super::transformer::matrices,
        };
        let ends = [
            Matrix { spread: 0.4, ..Matrix::new("stem", self.inputs(), width, 1.0) },
            Matrix::new("policy.from", width, width, 1.0),
            Matrix::new("policy.to", width, width, 0.2),
            Matrix::new("value.squares", width, width, 1.0),
            Matrix::new("value.hidden", width, width, 0.5),
            Matrix::new("value.out", width, 1, 0.05),
        ];
        (0..self.blocks).flat_map(|index| block(self, index)).chain(ends).collect()
    }
}

impl std::fmt::Display for Shape {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let body = if self.body == Body::Residual { "residual net" } else { "transformer" };
        let weights: usize = self.matrices().iter().map(|matrix| matrix.size[0] * matrix.size[1]).sum();
        write!(f, "a {}x{} {body} for {} ({weights} weights)", self.blocks, self.width, self.game.name())
    }
}
