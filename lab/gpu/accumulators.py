"""The net's first layer in training. It runs on the rounded weights, so nothing is lost on saving."""

import torch
from kernels import DEVICE, launch, zeros
from soap import Matrix, Schedule

RELATIONS, COUNTS = 12_240, 40
# As in kernels/accumulators.h.
MAX_ROWS, SLICE, SEGMENT, VIEW_BITS = 128, 8192, 64, 17
MAX_BATCH = 1 << VIEW_BITS - 1
ONE = 255
# The bucket of each square on files a to d, as in `lab train`.
KING_MAPS = {
    8: [0, 0, 1, 2, 3, 3, 4, 4] + [5, 5, 6, 6] * 2 + [7] * 16,
    16: [*range(8), 8, 8, 9, 9, 10, 10, 11, 11] + [12, 12, 13, 13] * 2 + [14, 14, 15, 15] * 2,
}


def uniform(spread: float, *shape: int) -> torch.Tensor:
    return zeros(*shape).uniform_(-spread, spread)


class Accumulators:
    def __init__(self, width: int, buckets: int, batch: int) -> None:
        self.width, self.buckets, self.views = width, buckets, 2 * batch
        self.king_map = torch.tensor(KING_MAPS[buckets], dtype=torch.int32, device=DEVICE)
        # The pieces, the relations, the biases and a row of zeros.
        self.rows = 768 * buckets + RELATIONS + 2
        weights, limits = zeros(self.rows, width), zeros(self.rows, 1) + 495 / ONE
        weights[-2], limits[768 * buckets : -2] = 0.1, 127 / ONE
        self.own = Matrix(weights, limits)
        # What all king buckets share, by neuron and feature.
        self.shared = Matrix(uniform(0.08, width, 768), 495 / ONE)
        # What each row is rounded to.
        self.steps = zeros(self.rows) + 1
        self.table = zeros(self.rows, width // 2, dtype=torch.int32)
        self.lists = zeros(self.views, MAX_ROWS, dtype=torch.int16)
        self.lengths = zeros(self.views, dtype=torch.int32)
        self.uses = zeros(-(-self.views // SLICE) * self.rows, dtype=torch.int32)
        self.sorted = zeros(self.views * MAX_ROWS, dtype=torch.int32)
        self.round()

    def round(self) -> None:
        threads, weights = (768 + RELATIONS + 1) * self.width // 2, (self.own.weights, self.shared.weights)
        launch("round_table", threads, *weights, self.steps, self.buckets, self.width, self.table)

    def rounded(self) -> torch.Tensor:
        """The weights of the pieces, the relations and the biases, by row and neuron."""
        low = self.table << 16 >> 16
        return torch.stack([low, self.table - low >> 16], dim=2).flatten(1)[:-1]

    def forward(self, records: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        """For each record, the activated neurons and the counts, the mover's first."""
        counts = torch.empty(*records.shape[:-1], 2 * COUNTS, device=DEVICE)
        squares = torch.empty(*records.shape[:-1], 2 * self.width, dtype=torch.half, device=DEVICE)
        views, chunks, lists = counts.numel() // COUNTS, self.width // 8, (self.lists, self.lengths)
        assert views <= self.views
        launch("list_inputs", views, records, self.king_map, self.rows, *lists, counts, self.uses.zero_())
        launch("activate", views * chunks, *lists, self.table, self.rows, chunks, squares)
        return squares, counts

    def descend(self, squares: torch.Tensor, slopes: torch.Tensor, schedule: Schedule) -> None:
        """Takes a step, given the slopes for the last forward pass, which was of a whole batch."""
        chunks, gradient = self.width // 8, torch.zeros_like(self.own.weights)
        launch("deactivate", self.views * chunks, squares, slopes)
        places = self.uses.cumsum(0, dtype=torch.int32) - self.uses
        launch("sort_uses", 32 * self.views, self.lists, self.lengths, self.rows, places, self.sorted)
        threads = len(self.sorted) // SEGMENT * chunks
        launch("gather_slopes", threads, self.sorted, places[-1:], slopes, chunks, gradient)
        shared = gradient[: 768 * self.buckets].view(-1, 768, self.width).sum(0)
        # Every view has one king of its own.
        gradient[-2] = shared[640:704].sum(0)
        self.own.descend(gradient, schedule)
        self.shared.descend(shared.T, schedule)
        self.round()
