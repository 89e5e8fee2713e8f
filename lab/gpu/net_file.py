"""Writes a model as a net file of version 4. docs/nets.md gives the layout."""

import struct
import zlib

import leb128
import torch
from accumulators import KING_MAPS, ONE, Accumulators
from model import OUTPUT_ONE, SUM_ROWS, WEIGHT_ONE, Model
from records import OUTPUT_BUCKETS


def rice_rows(accumulators: Accumulators) -> tuple[torch.Tensor, torch.Tensor]:
    """For the header and each weight of every row: its length in bits, and its code. The low 32 bits of a code
    count the zeros that come first, and the high ones are the bits after those."""
    rows, pieces = accumulators.rounded()[:-1], 768 * accumulators.buckets
    rows = torch.cat([rows[:768], rows[768:pieces] - rows[: pieces - 768], rows[pieces:]])
    steps = accumulators.steps[:-2, None].int()
    numbers, is_used = zigzag(rows // steps), rows.any(1, keepdim=True)
    low_bits = torch.stack([((numbers >> low) + low).sum(1, keepdim=True) for low in range(8)]).argmin(0)
    zeros, rest = numbers >> low_bits, 2 * (numbers % (1 << low_bits)) + 1
    lengths = torch.cat([torch.full_like(low_bits, 11), (zeros + 1 + low_bits) * is_used], dim=1)
    codes = torch.cat([(steps * is_used | low_bits << 8) << 32, (rest << 32 | zeros) * is_used], dim=1)
    return lengths.flatten(), codes.flatten()


def pack_bits(lengths: torch.Tensor, codes: torch.Tensor) -> bytes:
    places, size = lengths.cumsum(0) - lengths + codes % (1 << 32), (int(lengths.sum()) + 7) // 8
    data, bits = lengths.new_zeros(size + 3), codes >> 32 << places % 8
    for byte in range(3):
        data.index_add_(0, places // 8 + byte, bits >> 8 * byte & 0xFF)
    return bytes(data[:size].byte().cpu().numpy())


def zigzag(numbers: torch.Tensor) -> torch.Tensor:
    return numbers << 1 ^ numbers >> 31


def encode(model: Model) -> bytes:
    accumulators = model.accumulators
    output, sum_biases, first, second, last = model.head_weights()
    parts = [sum_biases, first[:, :-1], first[:, -1], second[:, :-1], second[:, -1], last[:, :-1]]
    arrays = [
        accumulators.rounded()[-1],
        output.view(OUTPUT_BUCKETS, SUM_ROWS, 2, -1).transpose(1, 2) * OUTPUT_ONE,
        last[:, -1] * ONE * OUTPUT_ONE,
        torch.cat([part.reshape(OUTPUT_BUCKETS, -1) for part in parts], dim=1) * WEIGHT_ONE,
    ]
    numbers = zigzag(torch.cat([array.round().int().flatten() for array in arrays]))
    data = b"WOUTNNUE" + struct.pack("<HHBB", 4, accumulators.width, OUTPUT_BUCKETS, 1)
    data += bytes(KING_MAPS[accumulators.buckets]) + pack_bits(*rice_rows(accumulators))
    data += leb128.encode(numbers.cpu().numpy())
    return data + struct.pack("<I", zlib.crc32(data))
