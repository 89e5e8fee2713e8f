"""Fits a net into a download. A row that is seldom used can be rounded to a coarse step at little cost."""

import torch
from accumulators import Accumulators
from kernels import zeros
from net_file import rice_rows

MAX_STEP = 64


def frequencies(accumulators: Accumulators, tiles: torch.Tensor) -> torch.Tensor:
    """The share of the views of these records that use each row."""
    uses = zeros(accumulators.rows)
    for batch in tiles.split(accumulators.views // 2 // tiles.shape[1]):
        accumulators.forward(batch)
        uses += accumulators.uses.view(-1, accumulators.rows).sum(0)
    uses[-2] = views = 2 * tiles.shape[0] * tiles.shape[1]
    return uses / views


def choose_steps(accumulators: Accumulators, tiles: torch.Tensor, size: float) -> None:
    """Sets the finest steps that fit `size` bytes. The error is least if every row adds as much of it."""
    shape = frequencies(accumulators, tiles).add(1e-9).rsqrt()
    low, high = 0.0, 2.0
    for _ in range(12):
        middle = (low + high) / 2
        accumulators.steps.copy_((middle * shape).round().clamp(1, MAX_STEP))
        accumulators.round()
        low, high = (low, middle) if rice_rows(accumulators)[0].sum() <= 8 * size else (middle, high)
