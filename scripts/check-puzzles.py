#!/usr/bin/env python3
"""check-puzzles.py ENGINE: asks another UCI engine about a sample of the puzzles that `lab puzzles --list` pipes in."""

import random
import sys

import chess
import chess.engine

SAMPLE = 500
# A hard puzzle may need the second.
LIMITS = [chess.engine.Limit(nodes=nodes) for nodes in (300_000, 5_000_000)]
WINNING = chess.engine.Cp(200)


def agrees(engine: chess.engine.SimpleEngine, puzzle: str) -> bool:
    """Whether each move of the solution is the engine's choice, or mate, and wins."""
    fen, moves, *_ = puzzle.split("\t")
    board = chess.Board(fen)
    for ply, text in enumerate(moves.split()):
        before = board.copy()
        move = board.push_uci(text)
        if ply % 2 and not board.is_checkmate():
            looks = (engine.analyse(before, limit) for limit in LIMITS)
            if not any(found["pv"][0] == move and found["score"].relative >= WINNING for found in looks):
                print(f"disagrees: {puzzle}")
                return False
    return True


def main(command: str) -> int:
    puzzles = sys.stdin.read().splitlines()
    with chess.engine.SimpleEngine.popen_uci(command) as engine:
        agreed = sum(agrees(engine, puzzle) for puzzle in random.Random(1).sample(puzzles, SAMPLE))
    print(f"{agreed} of {SAMPLE} agreed")
    return int(agreed < 0.99 * SAMPLE)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]) if len(sys.argv) == 2 else __doc__)
