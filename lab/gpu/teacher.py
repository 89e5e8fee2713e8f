"""Stockfish 19's full network, which labels records. lab/src/data/teacher/v19.rs reads the same file."""

import hashlib
import io
from pathlib import Path

import leb128
import numpy as np
import torch
from kernels import DEVICE, launch, zeros

WIDTH, HEADS = 1024, 8
THREATS, PAWN_PAIRS, PIECES = 59_808, 4_560, 22_528
INPUT_BYTES = 384
# Where stockfish-19-single.wasm keeps the network in its memory.
ADDRESS, LENGTH = 36_144, 98_511_183
SHA_256 = "1a298aa575a085434d29027978dc36867fe9c5bcea9376654b7a8eba1e52dfc2"
DATA_SECTION = 11


def network_in(path: Path) -> bytes:
    """The network, as the module's data segments put it into memory."""
    module, memory = io.BytesIO(path.read_bytes()[8:]), bytearray(ADDRESS + LENGTH)

    def number() -> int:
        digit = int.from_bytes(module.read(1))
        return digit if digit < 0x80 else digit - 0x80 + (number() << 7)

    while (section := module.read(1)) and section[0] != DATA_SECTION:
        module.seek(number(), io.SEEK_CUR)
    _size, segments = number(), number()
    for _ in range(min(segments, 1 << 20)):
        _kind, _opcode, address, _end, size = (number() for _ in range(5))
        memory[address : address + size] = module.read(size)
    network = bytes(memory[ADDRESS : ADDRESS + LENGTH])
    if hashlib.sha256(network).hexdigest() != SHA_256:
        raise ValueError(f"{path} is not stockfish-19-single.wasm of the npm package stockfish@19.0.0")
    return network


def paired(rows: torch.Tensor) -> torch.Tensor:
    """Rows of 16-bit weights, in the words and the order that `teacher_neurons` sums."""
    low, high = rows.view(-1, 2, 32, 4, 2, 2).unbind(4)
    return (low + 65536 * high).permute(0, 1, 4, 2, 3).contiguous()


class Teacher:
    def __init__(self, path: Path) -> None:
        file = io.BytesIO(network_in(path))

        def plain(count: int) -> torch.Tensor:
            return torch.tensor(np.frombuffer(file.read(count), np.uint8), device=DEVICE)

        def packed() -> torch.Tensor:
            file.read(len("COMPRESSED_LEB128"))
            data = file.read(int.from_bytes(file.read(4), "little"))
            return torch.tensor(leb128.decode(data, signed=True), device=DEVICE)

        file.read(8)
        file.read(int.from_bytes(file.read(4), "little") + 4)
        self.biases = paired(packed())
        relations, material = zip(*((plain(count * WIDTH), packed()) for count in (THREATS, PAWN_PAIRS)))
        self.relations, self.relation_material = torch.cat(relations) ^ 0x80, torch.cat(material)
        self.pieces, self.piece_material = paired(packed()), packed()
        heads = plain(-1).view(HEADS, -1)
        _hash, biases, first, rest = heads.tensor_split([4, 4 + 128, 4 + 128 + 32 * WIDTH], dim=1)
        self.first = first.reshape(-1, WIDTH).view(torch.int8)
        self.heads = torch.cat([biases, rest], dim=1)
        self.threat_numbers = zeros(12, 12, 64, dtype=torch.int32) - 1
        launch("number_threats", 1, self.threat_numbers)

    def label(self, records: torch.Tensor) -> None:
        count = len(records)
        inputs = torch.empty(2 * count, INPUT_BYTES, dtype=torch.uint8, device=DEVICE)
        # The product below wants its rows in thirty-twos.
        neurons = torch.empty(count // 32 * 32 + 32, WIDTH, dtype=torch.int8, device=DEVICE)
        material = self.piece_material, self.relation_material
        launch("teacher_inputs", 2 * count, records, self.threat_numbers, *material, inputs)
        launch("teacher_neurons", 64 * count, inputs, self.biases, self.pieces, self.relations, neurons)
        launch("teacher_values", count, inputs, torch._int_mm(neurons, self.first.T), self.heads, records)
