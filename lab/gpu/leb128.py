"""Whole arrays of LEB128 numbers. The libraries for it take one number at a time, and a net has millions."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Numbers: TypeAlias = NDArray[np.int32]


def decode(data: bytes, signed: bool) -> Numbers:
    """Numbers of up to four bytes."""
    digits = np.frombuffer(data, np.uint8)
    ends = np.flatnonzero(digits < 0x80)
    lengths = np.diff(ends, prepend=-1).astype(np.int8)
    numbers = digits[ends].astype(np.int32)
    if signed:
        numbers = numbers << 25 >> 25
    for back in range(1, 4):
        longer = np.flatnonzero(lengths > back)
        numbers[longer] = numbers[longer] << 7 | digits[ends[longer] - back] & 0x7F
    return numbers


def encode(numbers: Numbers) -> bytes:
    """Numbers from 0 up to four bytes."""
    rests = numbers[:, None] >> np.arange(0, 28, 7, dtype=np.int32)
    digits = (rests & 0x7F | (rests >= 0x80) << 7).astype(np.uint8)
    return bytes(digits[(rests > 0) | (np.arange(4) == 0)])
