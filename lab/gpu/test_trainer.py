"""Holds the trainer against `lab` and python-chess. `make test-gpu` runs this, with or without a GPU."""

import os
import re
import struct
import subprocess

import chess
import net_file
import pytest
import records
import rounding
import torch
import train
from kernels import ROOT
from learner import Learner
from model import Model
from playouts import Playouts, Pool
from teacher import Teacher


def lab(*arguments):
    command = [os.environ.get("LAB", ROOT / "target/release/lab"), *map(str, arguments)]
    return subprocess.run(command, check=True, capture_output=True, text=True).stderr


def write_shard(path, rows):
    rows = rows.reshape(-1, records.WORDS)
    path.write_bytes(b"WOUTDATA" + struct.pack("<II", 1, len(rows)) + rows.cpu().numpy().tobytes())
    return path


def board_of(record):
    data, board = record.cpu().numpy().tobytes(), chess.Board.empty()
    codes = int.from_bytes(data[8:24], "little")
    for index, square in enumerate(chess.SquareSet(int.from_bytes(data[:8], "little"))):
        kind, is_enemy = divmod(codes >> 4 * index & 15, 2)
        board.set_piece_at(square, chess.Piece(kind + 1, not is_enemy))
    return board


class Level:
    """A teacher for whom every position is level."""

    def label(self, rows):
        rows[:, records.VALUE] = 20


@pytest.fixture(scope="module")
def starts(tmp_path_factory):
    folder = tmp_path_factory.mktemp("starts")
    lab("datagen", folder, "--positions", "6k", "--shard-size", "6k", "--nodes", 100)
    return folder


@pytest.fixture(scope="module")
def learner(starts):
    torch.manual_seed(1)
    pool = Pool(1 << 13)
    pool.add(records.read(starts / "00000.data"))
    learner = Learner(Model(128, 16, 1024), pool)
    before = learner.loss(pool.tiles[: pool.added])
    for _ in range(100):
        learner.step(0.01)
    assert learner.loss(pool.tiles[: pool.added]) < before / 2
    return learner


@pytest.mark.parametrize("size", [200_000, 2_000_000])
def test_the_lab_finds_the_same_loss_in_a_net_file_of_the_size_asked_for(learner, size, tmp_path):
    tiles = learner.pool.tiles[: learner.pool.added]
    rounding.choose_steps(learner.model.accumulators, tiles, size)
    net, shard = tmp_path / "net.nnue", write_shard(tmp_path / "all.data", tiles)
    head_size = 120_000
    assert net.write_bytes(net_file.encode(learner.model)) < size + head_size
    report = lab("train", tmp_path / "run", "--start", net, "--data", shard, shard, "--samples", 1, "--rate", 1e-9)
    assert float(re.search(r"validation ([\d.]+)", report)[1]) == pytest.approx(learner.loss(tiles), rel=0.005)


def test_a_run_resumes_from_its_checkpoint_but_not_from_another_shape(learner, tmp_path):
    train.save(tmp_path, learner, 7)
    model = Model(128, 16, 1024)
    assert train.resume(tmp_path, model) == (7, 100)
    assert net_file.encode(model) == (tmp_path / "net.nnue").read_bytes()
    with pytest.raises(ValueError, match="another version or shape"):
        train.resume(tmp_path, Model(64, 16, 1024))


def test_games_reach_many_legal_positions_that_are_not_check(starts):
    playouts = Playouts(Level(), [starts], 300)
    boards = [board_of(record) for _ in range(10) for record in playouts.play(8)]
    assert len({board.fen() for board in boards}) > 1500
    assert all(board.is_valid() and not board.is_check() for board in boards)


def test_a_shard_that_is_cut_short_is_refused(starts, tmp_path):
    (tmp_path / "short.data").write_bytes((starts / "00000.data").read_bytes()[:-28])
    with pytest.raises(ValueError, match="not a whole shard"):
        records.read(tmp_path / "short.data")


@pytest.mark.skipif("TEACHER_19" not in os.environ, reason="needs TEACHER_19, the module")
def test_the_labels_are_the_labs(starts, tmp_path):
    lab("relabel", tmp_path, "--data", starts, "--teacher", os.environ["TEACHER_19"])
    rows = records.read(starts / "00000.data")
    Teacher(ROOT / os.environ["TEACHER_19"]).label(rows)
    assert rows.equal(records.read(tmp_path / "00000.data"))
