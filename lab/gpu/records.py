"""Labelled positions, as rows of 14 words. docs/nets.md gives the layout."""

import struct
from pathlib import Path

import numpy as np
import torch
from kernels import DEVICE

WORDS = 14
VALUE = 12
UNITS_PER_LOGIT = 200
OUTPUT_BUCKETS = 8
# So many records of one output bucket go through a head together.
TILE = 256

BIT_COUNTS = torch.tensor([byte.bit_count() for byte in range(256)], device=DEVICE)


def shards(paths: list[Path]) -> list[Path]:
    """The shards in these folders; a path may also name one shard."""
    return [shard for path in paths for shard in (sorted(path.glob("*.data")) if path.is_dir() else [path])]


def read(shard: Path) -> torch.Tensor:
    data = shard.read_bytes()
    if not data.startswith(b"WOUTDATA" + struct.pack("<II", 1, max(len(data) - 16, 0) // (2 * WORDS))):
        raise ValueError(f"{shard} is not a whole shard of version 1")
    return torch.tensor(np.frombuffer(data, "<i2", offset=16).reshape(-1, WORDS), device=DEVICE)


def output_buckets(records: torch.Tensor) -> torch.Tensor:
    pieces = BIT_COUNTS[records.view(torch.uint8)[..., :8].long()].sum(-1)
    return (pieces - 1) * OUTPUT_BUCKETS // 32


def tiles(records: torch.Tensor) -> torch.Tensor:
    """The records in tiles of one output bucket each. The few that are left over are dropped."""
    buckets, order = output_buckets(records).sort(stable=True)
    whole = len(records) // TILE * TILE
    buckets, order = buckets[:whole].view(-1, TILE), order[:whole].view(-1, TILE)
    return records[order[buckets[:, 0] == buckets[:, -1]]]
