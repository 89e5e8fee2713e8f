"""The net in training: the accumulators, and a head for each output bucket."""

import torch
from accumulators import COUNTS, Accumulators, uniform
from kernels import DEVICE, zeros
from records import OUTPUT_BUCKETS, UNITS_PER_LOGIT, VALUE, output_buckets
from soap import Matrix, Schedule

# As in engine-core/src/eval/nnue/head.rs.
SUM_ROWS, SUM_GROUPS, FIRST, SECOND = 4, 6, 32, 16
SUMS = SUM_ROWS * SUM_GROUPS
OUTPUT_ONE, WEIGHT_ONE, SQUARE_LIMIT = 128, 2048, 4
# Every sample reaches every weight of a head, so they can take larger steps.
HEAD_PACE = 4
# Keeps the slopes within the range of 16-bit floats.
LOSS_SCALE = 32


class Model:
    def __init__(self, width: int, king_buckets: int, batch: int) -> None:
        def layer(weights: torch.Tensor, bias: float) -> Matrix:
            """The biases are the last column. The buckets start alike, so that they pull the neurons one way."""
            weights = torch.cat([weights, uniform(bias, len(weights), 1)], dim=1)
            return Matrix(weights.repeat(OUTPUT_BUCKETS, 1), 32767 / WEIGHT_ONE, HEAD_PACE)

        self.accumulators = Accumulators(width, king_buckets, batch)
        rows = torch.cat([uniform(1.5 / width**0.5, 1, 2 * width), uniform(0.3, SUM_ROWS - 1, 2 * width)])
        self.output = Matrix(rows.repeat(OUTPUT_BUCKETS, 1), 127 / OUTPUT_ONE)
        self.sum_biases = Matrix(zeros(OUTPUT_BUCKETS, SUMS), 8, HEAD_PACE)
        self.first = layer(uniform(0.15, FIRST, 2 * SUMS + 2 * COUNTS), 0.1)
        self.second = layer(uniform(0.15, SECOND, 2 * FIRST), 0.1)
        self.last = layer(uniform(0.002, 1, 2 * (FIRST + SECOND)), 0)
        self.head = [self.output, self.sum_biases, self.first, self.second, self.last]
        self.matrices = [self.accumulators.own, self.accumulators.shared, *self.head]
        groups = torch.arange(2 * width, device=DEVICE) % width // 64 % SUM_GROUPS
        self.groups = (groups == torch.arange(SUM_GROUPS, device=DEVICE)[:, None, None]).half()
        self.buckets = torch.arange(OUTPUT_BUCKETS, device=DEVICE)

    def head_weights(self) -> list[torch.Tensor]:
        output, *others = (matrix.weights.detach() for matrix in self.head)
        return [(output * OUTPUT_ONE).round() / OUTPUT_ONE, *others]

    def logits(
        self, tiles: torch.Tensor, squares: torch.Tensor, counts: torch.Tensor, weights: list[torch.Tensor]
    ) -> torch.Tensor:
        choice = (output_buckets(tiles[:, :1]) == self.buckets).float()

        def by_tile(matrix: torch.Tensor) -> torch.Tensor:
            return (choice @ matrix.reshape(OUTPUT_BUCKETS, -1)).view(len(tiles), -1, matrix.shape[1])

        def dense(inputs: torch.Tensor, matrix: torch.Tensor) -> torch.Tensor:
            return torch.baddbmm(by_tile(matrix[:, -1:]).mT, inputs, by_tile(matrix[:, :-1]).mT)

        def activated(sums: torch.Tensor) -> torch.Tensor:
            return torch.cat([sums.relu(), torch.nn.functional.hardtanh(sums, 0, SQUARE_LIMIT).square()], dim=2)

        output, sum_biases, first, second, last = weights
        rows = (by_tile(output).half()[:, None] * self.groups).flatten(1, 2)
        sums = torch.nn.functional.hardtanh((squares @ rows.mT).float(), -32, 32)
        firsts = activated(dense(torch.cat([sums, (sums + by_tile(sum_biases)).relu(), counts], dim=2), first))
        values = torch.cat([firsts, activated(dense(firsts, second))], dim=2)
        return dense(values, last).squeeze(2) + sums[..., ::SUM_ROWS].sum(2)

    def squared_error(self, tiles: torch.Tensor) -> torch.Tensor:
        return squared_error(self.logits(tiles, *self.accumulators.forward(tiles), self.head_weights()), tiles)

    def learn(self, tiles: torch.Tensor, schedule: Schedule) -> torch.Tensor:
        """Takes one step, and returns the squared error before it."""
        squares, counts = self.accumulators.forward(tiles)
        leaves = [leaf.requires_grad_() for leaf in (squares, *self.head_weights())]
        error = squared_error(self.logits(tiles, squares, counts, leaves[1:]), tiles)
        slopes, *gradients = torch.autograd.grad(LOSS_SCALE * error, leaves)
        self.accumulators.descend(squares, slopes, schedule)
        for matrix, gradient in zip(self.head, gradients, strict=True):
            matrix.descend(gradient, schedule)
        return error.detach()


def squared_error(logits: torch.Tensor, tiles: torch.Tensor) -> torch.Tensor:
    return (logits.sigmoid() - (tiles[..., VALUE] / UNITS_PER_LOGIT).sigmoid()).square().sum()
