#!/usr/bin/env python3
"""check-endgames.py ENGINE SYZYGY: checks each position of the course, by tables or else by another UCI engine."""

import sys
from pathlib import Path

import chess
import chess.engine
import chess.syzygy

COURSE = Path(__file__).parent.parent / "game/src/endgames/course.txt"
LIMIT = chess.engine.Limit(nodes=5_000_000)
WON = 300
DRAWN = 40


def result(board: chess.Board, engine: chess.engine.SimpleEngine, tables: chess.syzygy.Tablebase) -> str:
    """What the side to move can reach: win, hold, or else what stands in the way."""
    if not board.is_valid():
        return "illegal"
    wdl = tables.get_wdl(board)
    if wdl is not None:
        return {2: "win", 0: "hold"}.get(wdl, "lost")
    score = engine.analyse(board, LIMIT, game=board.fen())["score"].relative.score(mate_score=10_000)
    return "win" if score >= WON else "hold" if abs(score) <= DRAWN else str(score)


def main(command: str, folder: str) -> int:
    lines = [line for line in COURSE.read_text().splitlines() if line and not line.startswith("#")]
    right = wrong = 0
    with chess.engine.SimpleEngine.popen_uci(command) as engine, chess.syzygy.open_tablebase(folder) as tables:
        engine.configure({"SyzygyPath": folder})
        for heading, fens in zip(lines[::3], lines[2::3], strict=True):
            key, goal, _ = heading.split(" | ")
            for fen in fens.split(" | "):
                found = result(chess.Board(f"{fen} w"), engine, tables)
                if found == goal.replace("mate", "win"):
                    right += 1
                else:
                    wrong += 1
                    print(f"{key}: {fen} is {found}, not {goal}")
    print(f"{right} of {right + wrong} positions, in {len(lines) // 3} lessons, have their result")
    return int(wrong > 0)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) == 3 else __doc__)
