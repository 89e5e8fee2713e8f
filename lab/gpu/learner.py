"""Steps of the optimiser. A GPU replays a recorded step, since launching its kernels one by one takes longer."""

import torch
from kernels import DEVICE, zeros
from model import Model
from playouts import Pool
from records import TILE, WORDS
from soap import Schedule

WARM_UP_STEPS = 300
# Libraries set themselves up in the first steps, which cannot be recorded.
STEPS_BEFORE_RECORDING = 3

torch.set_float32_matmul_precision("high" if DEVICE.type == "cuda" else "highest")


class Learner:
    def __init__(self, model: Model, pool: Pool, steps_done: int = 0) -> None:
        self.model, self.pool, self.schedule = model, pool, Schedule()
        self.batch = zeros(model.accumulators.views // 2 // TILE, TILE, WORDS, dtype=torch.int16)
        self.steps = self.next_renewal = steps_done
        self.recording_step = steps_done + STEPS_BEFORE_RECORDING
        self.graph: torch.cuda.CUDAGraph | None = None
        # Of all steps since it was cleared.
        self.squared_error = zeros(dtype=torch.float64)

    def step(self, rate: float) -> None:
        self.schedule.set(rate * min(1, (self.steps + 1) / WARM_UP_STEPS), self.steps)
        self.pool.draw(self.batch)
        if DEVICE.type == "cuda" and self.steps == self.recording_step:
            self.graph = torch.cuda.CUDAGraph()
            with torch.cuda.graph(self.graph):
                self.learn()
        if self.graph:
            self.graph.replay()
        else:
            self.learn()
        # The gradients' main directions change fastest at first.
        if self.steps == self.next_renewal:
            self.next_renewal += min(10 + self.steps // 4, 500)
            for matrix in self.model.matrices:
                matrix.renew_basis()
        self.steps += 1

    def learn(self) -> None:
        self.squared_error += self.model.learn(self.batch, self.schedule)

    def loss(self, tiles: torch.Tensor) -> float:
        """The mean squared error between predicted and target scores."""
        return float(sum(map(self.model.squared_error, tiles.split(len(self.batch))))) / (len(tiles) * TILE)
