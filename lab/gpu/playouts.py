"""The training data: fresh positions from games without a search, labelled as they are made."""

from pathlib import Path

import numpy as np
import records
import torch
from kernels import DEVICE, ROOT, launch, zeros
from records import TILE, WORDS
from teacher import Teacher

GAME_WORDS = 28
# Above 1, since a search also visits unlikely moves.
TEMPERATURE = 1.25
# The share of strides that look for a position where something hangs. About half find one.
UNSETTLED = 0.22


class Playouts:
    """Many games at once. They start from the records in `paths`, to which more may be added meanwhile."""

    def __init__(self, teacher: Teacher, paths: list[Path], games: int) -> None:
        self.teacher, self.paths = teacher, paths
        weights = ROOT / "engine-core/src/search/ordering/weights.bin"
        self.ordering = torch.tensor(np.fromfile(weights, np.uint8), device=DEVICE)
        self.games = zeros(games, GAME_WORDS, dtype=torch.int64)
        self.games[:, 0].random_()
        self.starts = zeros(0, WORDS, dtype=torch.int16)
        self.shards: set[Path] = set()
        self.read_new_starts()
        if not len(self.starts):
            raise ValueError("there are no positions to start from; `lab datagen` makes them")

    def read_new_starts(self) -> None:
        new = sorted(set(records.shards(self.paths)) - self.shards)
        self.starts = torch.cat([self.starts, *map(records.read, new)])
        self.shards.update(new)

    def play(self, strides: int) -> torch.Tensor:
        """The next position of most of the games. New games last about `strides` positions."""
        count = len(self.games)
        ends, wanted = zeros(count, WORDS, dtype=torch.int16), zeros(count, dtype=torch.bool)
        settings = self.starts, len(self.starts), strides, TEMPERATURE, UNSETTLED
        launch("propose", count, self.games, self.ordering, *settings, ends, wanted)
        places = wanted.nonzero().flatten()
        ends = ends[places]
        self.teacher.label(ends)
        launch("advance", len(places), self.games, places, ends)
        return ends


class Pool:
    """The latest positions, in tiles."""

    def __init__(self, capacity: int) -> None:
        self.tiles = torch.empty(capacity // TILE, TILE, WORDS, dtype=torch.int16, device=DEVICE)
        self.added = 0

    def add(self, positions: torch.Tensor) -> None:
        new = records.tiles(positions)
        self.tiles[torch.arange(self.added, self.added + len(new), device=DEVICE) % len(self.tiles)] = new
        self.added += len(new)

    def draw(self, batch: torch.Tensor) -> None:
        places = torch.randint(min(self.added, len(self.tiles)), (len(batch),), device=DEVICE)
        torch.index_select(self.tiles, 0, places, out=batch)
