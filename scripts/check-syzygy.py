#!/usr/bin/env python3
"""check-syzygy.py ENGINE TABLES: judges the engine's endgame play with python-chess's prober."""

import random
import sys

import chess
import chess.engine
import chess.syzygy

POSITIONS = 1000
CONVERSIONS = 10
WIN = 2
LIMIT = chess.engine.Limit(nodes=2000)


def place(letters: str, chance: random.Random) -> chess.Board:
    """A legal position with these men."""
    while True:
        board = chess.Board(None)
        for square, letter in zip(chance.sample(chess.SQUARES, len(letters)), letters, strict=True):
            board.set_piece_at(square, chess.Piece.from_symbol(letter))
        board.turn = chance.choice(chess.COLORS)
        if board.is_valid() and any(board.legal_moves):
            return board


def won(letters: str | None, tables: chess.syzygy.Tablebase, chance: random.Random) -> chess.Board:
    """A position that the side to move wins; without `letters`, of any three or four men."""
    while True:
        board = place(letters or "Kk" + "".join(chance.choices("QRBNPqrbnp", k=chance.choice([1, 2, 2]))), chance)
        if tables.probe_wdl(board) == WIN:
            return board


def converts(board: chess.Board, engine: chess.engine.SimpleEngine, tables: chess.syzygy.Tablebase) -> bool:
    """Whether the engine mates a defender who always plays the longest defence."""

    def resistance(move: chess.Move) -> tuple[int, int]:
        after = board.copy(stack=False)
        after.push(move)
        return -tables.probe_wdl(after), tables.probe_dtz(after)

    winner = board.turn
    while not board.is_game_over() and not board.is_fifty_moves() and not board.is_repetition():
        move = engine.play(board, LIMIT).move if board.turn == winner else max(board.legal_moves, key=resistance)
        board.push(move or chess.Move.null())
    return board.is_checkmate() and board.turn != winner


def main(command: str, folder: str) -> int:
    chance, failures = random.Random(1), 0
    with chess.syzygy.open_tablebase(folder) as tables, chess.engine.SimpleEngine.popen_uci(command) as engine:
        engine.configure({"SyzygyPath": folder})
        for _ in range(POSITIONS):
            board = won(None, tables, chance)
            board.push(engine.play(board, LIMIT).move or chess.Move.null())
            failures += not board.is_checkmate() and tables.probe_wdl(board) != -WIN
        print(f"{POSITIONS - failures} of {POSITIONS} moves keep the win")
        for letters in ["KBNk", "KQkr"]:
            # The hardest of many, so that the fifty-move rule is near.
            boards = sorted((won(letters, tables, chance) for _ in range(300)), key=tables.probe_dtz)[-CONVERSIONS:]
            mates = sum(converts(board, engine, tables) for board in boards)
            failures += CONVERSIONS - mates
            print(f"{letters}: {mates} of {CONVERSIONS} converted")
    return min(failures, 1)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) == 3 else __doc__)
