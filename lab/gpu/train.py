"""Trains a net with a head on a GPU, on positions that it makes and labels as it goes.

The folder gets net.nnue and a checkpoint: run the same command again to resume.
"""

import argparse
import time
from pathlib import Path

import net_file
import records
import rounding
import torch
from accumulators import KING_MAPS, MAX_BATCH
from kernels import DEVICE
from learner import Learner
from model import Model
from playouts import Playouts, Pool
from records import TILE
from teacher import Teacher

CHECKPOINT_VERSION = 1
REPORTS = 25
# The reports after which the steps of the rows are chosen: once to learn with, and again as the weights have moved.
ROUNDING_REPORTS = (21, 24)
# The pool holds the positions of so many batches, and is played for this many before training begins.
POOL_BATCHES, FIRST_BATCHES = 8192, 256
# So many games go on at once. With few, most tiles would mix output buckets.
GAMES = 1 << 19
# The mean length of a game in positions, at first and at last. Long games are varied, and short ones lifelike.
STRIDES = (12, 4)


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter)
    parser.add_argument("folder", type=Path, help="folder for the results")
    parser.add_argument("--teacher", type=Path, required=True, help="stockfish-19-single.wasm")
    parser.add_argument("--starts", type=Path, nargs="+", required=True, help="shards that games start from")
    parser.add_argument("--validation", type=Path, nargs="+", required=True, help="shards to measure the loss on")
    parser.add_argument("--minutes", type=float, required=True, help="how long to train")
    parser.add_argument("--width", type=int, default=512, help="neurons for each side: a multiple of 64")
    parser.add_argument("--king-buckets", type=int, default=16, choices=KING_MAPS)
    parser.add_argument("--megabytes", type=float, default=4.8, help="the size of the net's first layer in its file")
    parser.add_argument("--rate", type=float, default=0.0009, help="the peak learning rate, which falls to zero")
    parser.add_argument("--batch", type=int, default=MAX_BATCH, help=f"positions in a step: a multiple of {TILE}")
    parser.add_argument("--reuse", type=float, default=4, help="how often a position is trained on, on average")
    args = parser.parse_args()
    if args.width not in range(64, 4097, 64) or args.batch not in range(TILE, MAX_BATCH + 1, TILE):
        parser.error(f"--width must be a multiple of 64 up to 4096, and --batch one of {TILE} up to {MAX_BATCH}")
    if not all(value > 0 for value in (args.minutes, args.megabytes, args.rate, args.reuse)):
        parser.error("--minutes, --megabytes, --rate and --reuse must be above 0")
    if DEVICE.type != "cuda":
        parser.error("PyTorch finds no NVIDIA GPU; `lab train` trains on the CPU")
    return args


def state(model: Model) -> list[torch.Tensor]:
    return [model.accumulators.steps, *(tensor for matrix in model.matrices for tensor in matrix.state())]


def save(folder: Path, learner: Learner, reports: int) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    part = folder / "part"
    part.write_bytes(net_file.encode(learner.model))
    part.replace(folder / "net.nnue")
    torch.save((CHECKPOINT_VERSION, reports, learner.steps, state(learner.model)), part)
    part.replace(folder / "checkpoint.pt")


def resume(folder: Path, model: Model) -> tuple[int, int]:
    """Restores `model` from the folder's checkpoint, if it has one. Returns the reports and the steps done."""
    path = folder / "checkpoint.pt"
    if not path.exists():
        return 0, 0
    version, reports, steps, saved = torch.load(path, map_location="cpu")
    if version != CHECKPOINT_VERSION or [part.shape for part in saved] != [part.shape for part in state(model)]:
        raise ValueError(f"{path} is of another version or shape")
    for own, part in zip(state(model), saved, strict=True):
        own.copy_(part)
    model.accumulators.round()
    return reports, steps


def train(args: argparse.Namespace) -> None:
    # A run that resumes must not play the same games again.
    torch.seed()
    model, pool = Model(args.width, args.king_buckets, args.batch), Pool(POOL_BATCHES * args.batch)
    done, steps = resume(args.folder, model)
    learner = Learner(model, pool, steps)
    validation = records.tiles(torch.cat([records.read(shard) for shard in records.shards(args.validation)]))
    if not len(validation):
        raise ValueError("there are too few positions to validate")
    playouts = Playouts(Teacher(args.teacher), args.starts, GAMES)
    seconds = 60 * args.minutes
    start = time.monotonic() - seconds * done / REPORTS
    for report in range(done + 1, REPORTS + 1):
        first = learner.steps
        while (progress := (time.monotonic() - start) / seconds) < report / REPORTS:
            if pool.added * TILE < (FIRST_BATCHES + (learner.steps - steps) / args.reuse) * args.batch:
                pool.add(playouts.play(round(STRIDES[0] + progress * (STRIDES[1] - STRIDES[0]))))
            else:
                learner.step(args.rate * (1 - progress))
        if report in ROUNDING_REPORTS and pool.added:
            rounding.choose_steps(model.accumulators, pool.tiles[: min(pool.added, 1 << 15)], 1e6 * args.megabytes)
        loss = float(learner.squared_error / ((learner.steps - first) * args.batch))
        learner.squared_error.zero_()
        print(f"{learner.steps * args.batch} samples: loss {loss:.6f}, validation {learner.loss(validation):.6f}")
        save(args.folder, learner, report)
        playouts.read_new_starts()


if __name__ == "__main__":
    try:
        train(arguments())
    except (OSError, ValueError) as error:
        raise SystemExit(f"error: {error}") from error
